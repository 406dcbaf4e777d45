package orchestrator

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/sandbox"
	"routa/internal/service"
)

// process is a running agent.
type process struct {
	*acp.Session
	caller   *service.Caller
	launch   service.Launch
	box      *sandbox.Box
	began    time.Time
	readOnly bool
	prompted bool
	cost     float64 // its session's running total

	mu    sync.Mutex
	agent *core.Agent // nil while it is a spare's
	noise []string    // what it has printed until then
}

// stop ends the worker's agent with all that it started, if it has one.
func (w *worker) stop() {
	if p := w.process; p != nil {
		w.process = nil
		p.caller.Disconnect()
		p.Close()
		p.box.Close()
		_ = w.Unlock() // git names a lock that is still in its way
	}
}

// cannotStart is an agent that does not come up: it is missing, mute, not logged in, or without Routa's tools.
type cannotStart struct{ error }

func (e cannotStart) Unwrap() error { return e.error }

// ensureProcess leaves the worker with an agent that is ready for a prompt, in its earlier session if it can.
func (h *host) ensureProcess(ctx context.Context, s *core.State, agent *core.Agent, w *worker) error {
	p, failedJustNow := w.process, w.early.cannotStart
	if w.early.cannotStart = nil; failedJustNow != nil { // a mute agent is not waited for twice
		return cannotStart{failedJustNow}
	}
	fits := p != nil && p.alive() && p.readOnly == readOnly(s, agent)
	if fits && p.agent != nil && p.launch.Provider.Name == agent.Provider {
		return nil
	}
	staff, err := h.svc.Staff(ctx, &s.Run)
	if err != nil {
		return err
	}
	launch, err := staff.Launch(agent.Profile())
	if err != nil {
		return cannotStart{err}
	}
	if fits && p.agent == nil && reflect.DeepEqual(p.launch, launch) && !instructionsChanged(w.Dir, p.began) {
		h.bind(ctx, p, agent, w)
	} else {
		w.stop()
		p = &process{launch: launch, readOnly: readOnly(s, agent), caller: h.svc.Candidate(agent.Role, agent.ParentID != "")}
		h.bind(ctx, p, agent, w)
		if err := h.startProcess(ctx, w.site, p, agent.Session.ID, nil); err != nil {
			return cannotStart{err}
		}
	}
	w.process = p
	if p.Continued {
		p.cost = agent.Session.CostUSD
	}
	return h.update(ctx, func(s *core.State) {
		now := s.Agents.Get(agent.ID)
		if now.Provider == agent.Provider { // whoever started the run may have left the choice, or the spelling, to its host
			now.Provider = p.launch.Provider.Name
		}
		s.Connect(now, p.ID, p.Model, p.Continued)
	})
}

func (p *process) alive() bool {
	select {
	case <-p.Done():
		return false
	default:
		return true
	}
}

// instructionsChanged reports whether a file that agents read as they start has been written since.
func instructionsChanged(dir string, since time.Time) bool {
	return slices.ContainsFunc(strings.Fields("AGENTS.md CLAUDE.md GEMINI.md QWEN.md"), func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && info.ModTime().After(since)
	})
}

// bind makes a process the agent's: its token says so from now on, and its noise is logged under that name.
func (h *host) bind(ctx context.Context, p *process, agent *core.Agent, w *worker) {
	p.caller = h.lease.Connect(p.caller, agent, func(ctx context.Context) []string {
		var files []string
		if s, err := h.state(ctx); err == nil {
			files, _ = w.Touched(ctx, s.Run.Tip) // a summary is of use without them
		}
		return files
	})
	p.mu.Lock()
	p.agent = agent
	p.mu.Unlock()
	h.log(ctx, p)
}

func (h *host) log(ctx context.Context, p *process, lines ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.noise = append(p.noise, lines...); p.agent == nil {
		return
	}
	for _, line := range p.noise {
		_ = h.lease.Append(context.WithoutCancel(ctx), core.Event{ // noise is not worth a failure
			Type: core.AgentNoise, WorkspaceID: p.agent.WorkspaceID, RunID: p.agent.RunID, AgentID: p.agent.ID, Data: core.Data{"text": line},
		})
	}
	p.noise = nil
}

func (h *host) startProcess(ctx context.Context, st *site, p *process, sessionID string, awaitDir func() error) (err error) {
	defer func() {
		if err != nil {
			p.caller.Disconnect()
		}
	}()
	providerState, err := p.launch.Provider.State()
	if err != nil {
		return err
	}
	policy := st.policy
	policy.Writable = slices.Concat(policy.Writable, providerState)
	if p.readOnly {
		policy.Own = nil
	}
	if p.box, err = sandbox.New(policy); err != nil {
		return err
	}

	tools := h.Tools
	tools.Token, p.began = p.caller.Token, time.Now()
	supervised := !h.confined && h.Attended
	p.Session, err = startWithTools(ctx, p.caller, acp.Options{
		Provider: p.launch.Provider, Box: p.box, Dir: st.Dir, AwaitDir: awaitDir, TempDir: policy.TempDir,
		Model: p.launch.Model, StrictModel: p.launch.StrictModel, SystemPrompt: p.launch.Specialist.SystemPrompt,
		ReadOnly: p.readOnly, Confined: h.confined, Supervised: supervised, Tools: tools, SessionID: sessionID,
		Permit: func(ctx context.Context, request acp.Permission) bool { // only in a turn, so it has its agent
			allowed, ask := rule(request, p.readOnly, h.confined, supervised)
			return allowed || ask && h.askUser(ctx, p.agent.ID, request.Title)
		},
		Log: func(line string) { h.log(ctx, p, line) },
	})
	if err != nil {
		p.box.Close()
		return explained(p.box, err)
	}
	return nil
}

// explained adds the sandbox's part in a failure, if it had one.
func explained(box *sandbox.Box, err error) error {
	if cause := box.Explain(err.Error()); cause != "" {
		return fmt.Errorf("%w\n%s", err, cause)
	}
	return err
}

// startWithTools starts an agent and waits until it has Routa's tools, since a prompt without them is paid for in vain.
func startWithTools(ctx context.Context, caller *service.Caller, options acp.Options) (*acp.Session, error) {
	const toReach, toList = 20 * time.Second, 3 * time.Second
	session, err := acp.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	select {
	case <-caller.Reached:
		select {
		case <-caller.Ready:
		case <-time.After(toList): // it can reach them, and may list them when it needs them
		}
		return session, nil
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-session.Done():
		err = fmt.Errorf("`%s` exited before it had connected to Routa's MCP server. Test it with: routa doctor", strings.Join(options.Provider.Command, " "))
	case <-time.After(toReach):
		err = fmt.Errorf("`%s` started, but did not connect to Routa's MCP server within %s: it seems to ignore the mcpServers of session/new, and cannot work without those tools. "+
			"No prompt was sent. Update it, or choose another with --provider", strings.Join(options.Provider.Command, " "), toReach)
	}
	session.Close()
	return nil, err
}
