package orchestrator

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"routa/internal/acp"
	"routa/internal/core"
)

const (
	batchInterval = 25 * time.Millisecond
	batchBytes    = 256 << 10 // the most text in one event
	replyBytes    = 64 << 10  // of a message, kept to tell the user or a parent
	maxToolSteps  = 8         // events for one tool call before its last; some agents stream output in the title
)

// transcript stores a turn's updates in batches, and stops the turn if it goes silent.
type transcript struct {
	*host
	agent   *core.Agent
	process *process
	pending chan struct{} // there is something to store
	closing chan struct{}
	stored  chan error

	mu        sync.Mutex
	events    []core.Event
	text      []byte // not yet in an event
	reply     []byte // the last message
	replyOver bool   // a tool call has come since
	echo      echoFilter
	costErr   error             // of storing it
	open      map[string]string // the titles of unfinished tool calls
	steps     map[string]int    // by tool call
	explained map[string]bool   // what the user was told of the sandbox
	heard     time.Time
}

func (h *host) transcribe(ctx context.Context, stop context.CancelCauseFunc, s *core.State, agent *core.Agent, p *process, prompt string) *transcript {
	t := &transcript{
		host: h, agent: agent, process: p, heard: time.Now(),
		open: map[string]string{}, steps: map[string]int{}, explained: map[string]bool{},
		pending: make(chan struct{}, 1), closing: make(chan struct{}), stored: make(chan error),
	}
	t.emit(core.AgentPrompted, core.Data{"text": prompt})
	p.OnCost(func(total float64) {
		if err := t.spend(total); err != nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.costErr = err
			stop(err)
		}
	})
	go func() {
		err := t.watch(context.WithoutCancel(ctx), stop, s.Run.Limits.Stall)
		stop(err)
		t.stored <- err
	}()
	return t
}

func (t *transcript) emit(kind core.EventType, data core.Data) {
	data["turn"] = t.agent.Turn
	t.events = append(t.events, core.Event{Type: kind, WorkspaceID: t.agent.WorkspaceID, RunID: t.agent.RunID, AgentID: t.agent.ID, Data: data})
}

// add is called for every update, so it only takes notes.
func (t *transcript) add(update acp.Update) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.heard = time.Now()
	switch {
	case update.Text != "":
		if update.NewMessage && !t.replyOver {
			t.text = append(t.text, "\n\n"...)
		}
		if update.NewMessage || t.replyOver {
			t.reply, t.replyOver = nil, false
		}
		text := t.echo.news(update.Text)
		t.text = append(t.text, text...)
		if t.reply = append(t.reply, text...); len(t.reply) > 2*replyBytes {
			t.reply = slices.Clone(t.reply[len(t.reply)-replyBytes:])
		}
	case update.Tool != nil:
		t.addToolCall(update.Tool)
	default:
		return
	}
	select {
	case t.pending <- struct{}{}:
	default:
	}
}

func (t *transcript) addToolCall(call *acp.ToolCall) {
	t.emitText()
	t.replyOver = true
	if t.open[call.ID] = call.Title; call.Status == "completed" || call.Status == "failed" {
		delete(t.open, call.ID)
	} else if t.steps[call.ID]++; t.steps[call.ID] > maxToolSteps {
		return
	}
	data := core.Data{"toolCallId": call.ID, "title": call.Title, "kind": call.Kind, "status": call.Status, "paths": call.Paths, "output": call.Output}
	t.emit(core.AgentToolCall, data)
	if cause := t.process.box.Explain(call.Output); cause != "" && !t.explained[cause] {
		t.explained[cause] = true
		t.emit(core.Notice, core.Data{"text": cause})
	}
}

func (t *transcript) emitText() {
	for text := core.Storable(string(t.text)); text != ""; {
		cut := core.RuneStart(text, min(len(text), batchBytes))
		t.emit(core.AgentOutput, core.Data{"text": text[:cut]})
		text = text[cut:]
	}
	t.text = nil
}

func (t *transcript) watch(ctx context.Context, stop context.CancelCauseFunc, stall time.Duration) error {
	silence := time.NewTimer(stall)
	defer silence.Stop()
	for err := t.flush(ctx); ; {
		if err != nil {
			return err
		}
		select {
		case <-t.closing:
			return t.flush(ctx)
		case <-t.pending:
			err = t.flush(ctx)
			select { // what comes meanwhile makes the next batch
			case <-t.closing:
			case <-time.After(batchInterval):
			}
		case <-t.process.caller.Exhausted:
			stop(&obstacle{fmt.Sprintf("It was stopped after %d of its tool calls in one turn had been refused.", core.MaxRefusals)})
		case <-silence.C:
			if quiet := t.quietFor(ctx); quiet < stall {
				silence.Reset(stall - quiet)
			} else {
				stop(t.stalled(stall))
			}
		}
	}
}

// quietFor is how long the agent has shown no life. Waiting for the user does not count.
func (t *transcript) quietFor(ctx context.Context) time.Duration {
	s, err := t.state(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil && s.Agents.Get(t.agent.ID).Permission != nil {
		t.heard = time.Now()
	}
	return min(time.Since(t.heard), time.Since(t.process.caller.LastCall()))
}

func (t *transcript) stalled(limit time.Duration) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	during := ""
	if len(t.open) > 0 {
		during = " This tool call had not finished: " + strings.Join(slices.Sorted(maps.Values(t.open)), "; ")
	}
	return fmt.Errorf("the agent stalled: it was silent for %s (limits.stall), so its turn was cancelled.%s", limit, during)
}

func (t *transcript) flush(ctx context.Context) error {
	t.mu.Lock()
	t.emitText()
	events, err := t.events, t.costErr
	t.events = nil
	t.mu.Unlock()

	if len(events) == 0 {
		return err
	}
	return cmp.Or(t.lease.Append(ctx, events...), err)
}

// spend stores the session's running total at once, since it may come after the turn, just before the agent is stopped.
func (t *transcript) spend(total float64) error {
	spent := total - t.process.cost
	if spent < 0 { // its total has started again
		spent = total
	}
	err := t.update(context.Background(), func(s *core.State) {
		agent := s.Agents.Get(t.agent.ID)
		agent.Session.CostUSD = total
		s.Spend(agent, core.Usage{CostUSD: &spent})
	})
	if err == nil {
		t.process.cost = total
	}
	return err
}

// close stores what is left, and returns the agent's last message.
func (t *transcript) close(result acp.Result) (reply string, err error) {
	close(t.closing)
	if err = <-t.stored; err == nil && result.HasTokens {
		err = t.update(context.Background(), func(s *core.State) {
			s.Spend(s.Agents.Get(t.agent.ID), core.Usage{InputTokens: &result.InputTokens, OutputTokens: &result.OutputTokens})
		})
	}
	if model := t.process.Model; err == nil && model != t.agent.Model {
		err = t.update(context.Background(), func(s *core.State) { s.ChangeModel(s.Agents.Get(t.agent.ID), model) })
	}
	return core.Storable(string(t.reply)), err
}
