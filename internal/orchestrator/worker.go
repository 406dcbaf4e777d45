package orchestrator

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"routa/internal/core"
)

// worker is what a host holds for one agent. Only the effect in that agent's lane uses it.
type worker struct {
	*site
	agentID   string
	process   *process // nil while it has none
	setUpOn   string   // the commit of the run that Setup has seen, if no work was put back since
	checkedOn string   // the inputs of its last checks, while all that they built is still there
	early     early
}

// early is what was done for a worker while it was a spare's.
type early struct {
	commit      string // that it holds, untouched
	setup       string // the digest of the Setup that has passed on it
	receipts    []core.Receipt
	cannotStart error
}

func (h *host) worker(ctx context.Context, agent *core.Agent) (*worker, error) {
	h.mu.Lock()
	w := h.workers[agent.ID]
	h.mu.Unlock()
	if w == nil {
		w = h.claim(ctx, agent.ID)
	}
	if w != nil && h.outdated(w) {
		w.stop()
		w.close()
		w = nil
	}
	if w == nil {
		st, err := h.openSite(agent.SiteName())
		if err != nil {
			return nil, err
		}
		w = &worker{site: st}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if w.agentID == "" {
		w.agentID, w.Owner, h.workers[agent.ID] = agent.ID, agent.ID, w
	}
	return w, nil
}

// outdated reports whether someone has deleted a worker's site, or has changed the sandbox since it was a spare's.
func (h *host) outdated(w *worker) bool {
	if _, err := os.Stat(w.home); err != nil || w.agentID != "" {
		return err != nil
	}
	settings, err := h.svc.Config()
	return err != nil || !slices.Equal(settings.Sandbox.Writable, w.policy.Writable) || !slices.Equal(settings.Sandbox.Readable, w.policy.Readable)
}

func (h *host) closeWorkers() {
	var closing sync.WaitGroup
	closing.Go(h.dropSpares)
	for _, w := range h.workers {
		closing.Go(func() {
			w.stop()
			w.close()
		})
	}
	closing.Wait()
	clear(h.workers)
}

// readOnly reports whether an agent may not write its checkout.
func readOnly(s *core.State, agent *core.Agent) bool {
	return agent.Role == core.Routa || !s.Run.Approved
}

// Labels of an agent's site start with one of these.
const (
	holdsNothing = "nothing"  // but what the next agent may use
	holdsTask    = "task "    // unlanded work on the task whose id follows
	holdsEdits   = "edits "   // a commit, with whatever the agent did that belongs to no task
	holdsCopy    = "copy "    // a commit; changes do not count
	holdsLanding = "landing " // a task's commit, merged with work that may never land
)

// purpose says what an agent's checkout must hold now: a label, and the commit to start it from.
func purpose(s *core.State, agent *core.Agent) (label, commit string) {
	if readOnly(s, agent) {
		return holdsCopy + s.Run.Tip, s.Run.Tip
	}
	switch a := s.AssignmentOf(agent); {
	case a == nil || a.Commit == "":
		label, commit = holdsEdits+s.Run.Tip, s.Run.Tip
	case a.Duty == core.Verify:
		label, commit = holdsCopy+a.Commit, a.Commit
	default:
		label, commit = holdsTask+a.TaskID+" "+a.Commit, s.Run.Tip
	}
	return label + " " + setupDigest(s), commit
}

func setupDigest(s *core.State) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(s.Run.Setup(), "\x00"))))
}

func holdsWork(label string) bool {
	return label != "" && label != holdsNothing && !strings.HasPrefix(label, holdsCopy)
}

func taskIn(label string) string {
	if rest, ok := strings.CutPrefix(label, holdsTask); ok {
		return strings.Fields(rest)[0]
	}
	return ""
}

// prepare brings an agent's checkout to its purpose: made, set up, and with its task's earlier work in it.
func (h *host) prepare(ctx context.Context, s *core.State, agent *core.Agent, w *worker) error {
	label, commit := purpose(s, agent)
	held := w.label()
	used := held == holdsNothing
	switch {
	case held == label && (h.confined || !readOnly(s, agent)): // only the sandbox makes sure that a reader has changed nothing
		return nil
	case held == "" || used:
		if err := w.furnish(ctx, s, agent.Role, commit); err != nil {
			return err
		}
	default:
		if _, err := w.save(ctx, s.Run.Tip); err != nil {
			return err
		}
		if err := errors.Join(w.setLabel(""), w.Reset(ctx, commit)); err != nil {
			return err
		}
	}

	task, done := s.Tasks.Get(taskIn(label)), w.early
	w.early, w.checkedOn = early{cannotStart: done.cannotStart}, ""
	if !readOnly(s, agent) {
		// Setup runs before earlier work is put back, or work that broke it could never be mended.
		var failure error
		if done.commit != commit || done.setup != setupDigest(s) {
			done.receipts, failure = h.setUp(ctx, s, w.site, commit, agent)
		}
		if used && (failure != nil || w.LacksSetup()) && ctx.Err() == nil { // what it carries over may be in Setup's way, so it is made anew
			return h.prepare(ctx, s, agent, w)
		}
		boundary("set-up")
		if err := errors.Join(failure, w.HandOver(), h.keep(ctx, taskIn(label), done.receipts)); err != nil {
			return err
		}
	}
	if w.setUpOn = commit; task != nil && task.Checkpoint != "" {
		w.setUpOn = ""
		if err := w.CatchUp(ctx, task.Checkpoint, commit); err != nil {
			return err
		}
	}
	return w.setLabel(label)
}

// furnish puts a commit into a site that holds no work, in the quickest way that is open. It leaves no label.
func (w *worker) furnish(ctx context.Context, s *core.State, role core.Role, commit string) error {
	used := w.label() == holdsNothing && !w.SetUpOtherwise(setupDigest(s))
	if role == core.Gate && w.early.commit == "" { // it judges nothing that another has built
		used = false
	}
	if err := w.setLabel(""); err != nil {
		return err
	}
	switch {
	case used && w.early.commit == commit:
	case used && w.early.commit != "" && w.early.setup == "" && w.Switch(ctx, commit) == nil:
	case used && w.Recycle(ctx, commit, s.Run.Copy) == nil:
	default:
		w.stop() // its sandbox may be tied to a folder that is gone
		w.early = early{}
		return w.Create(ctx, commit, s.Run.Copy)
	}
	return nil
}

func (h *host) keep(ctx context.Context, taskID string, receipts []core.Receipt) error {
	if len(receipts) == 0 {
		return nil
	}
	return h.update(ctx, func(*core.State) {}, forTask(taskID, receipts)...)
}

// save puts a checkout's work into the run's repository. It returns "" if there is none to save.
func (w *worker) save(ctx context.Context, tip string) (string, error) {
	if !holdsWork(w.label()) {
		return "", nil
	}
	return w.Save(context.WithoutCancel(ctx), tip)
}

// checkpoint saves a checkout, and returns the change that records it.
func (h *host) checkpoint(ctx context.Context, w *worker) (func(*core.State), error) {
	s, err := h.state(context.WithoutCancel(ctx))
	if err != nil {
		return func(*core.State) {}, err
	}
	taskID, a := taskIn(w.label()), s.AssignmentOf(s.Agents.Get(w.agentID))
	if taskID != "" && (w.process == nil || a.Report != nil || a.Reminded) { // another agent may go on from here, and gets only the work tree
		_ = w.Gather(context.WithoutCancel(ctx), s.Run.Tip) // what stays aside is saved all the same
	}
	commit, err := w.save(ctx, s.Run.Tip)
	boundary("saved")
	return func(s *core.State) {
		if commit != "" && err == nil {
			s.Checkpoint(s.Agents.Get(w.agentID), taskID, commit)
		}
	}, err
}

// reusable reports whether another agent may have this one's checkout. That its checks have passed there vouches for its dependencies.
func reusable(s *core.State, agent *core.Agent) bool {
	a := s.AssignmentOf(agent)
	return agent.Site != "" && !s.Run.Status.Finished() && a != nil && a.Duty == core.Implement && (a.Result == core.ResultLanded || a.Result == core.ResultNoChange)
}

// release ends an agent's process and removes or vacates its checkout, unless that cannot be saved first.
func (h *host) release(ctx context.Context, s *core.State, agent *core.Agent, reuse bool) error {
	w, err := h.worker(ctx, agent)
	if err != nil {
		return err
	}
	w.stop()
	h.mu.Lock()
	delete(h.workers, agent.ID)
	h.mu.Unlock()

	record, failure := h.checkpoint(ctx, w)
	if failure == nil {
		failure = h.update(ctx, record)
	}
	boundary("releasing")
	switch {
	case failure != nil:
		w.close()
	case reuse:
		failure = w.vacate(context.WithoutCancel(ctx), s.Run.Tip)
	default:
		failure = w.remove()
	}
	boundary("released")
	if Outage(failure) || fenced(failure) {
		return failure
	}
	return h.update(ctx, func(s *core.State) {
		now := s.Agents.Get(agent.ID)
		a := s.AssignmentOf(now)
		// It gets another if it was woken meanwhile, or if routa gc took this one in the middle of a turn or a landing.
		now.HasCheckout = now.Turn != agent.Turn || now.InTurn || a != nil && a.Phase == core.Landing
		if failure != nil {
			s.Emit(core.Notice, agent.ID, core.Data{"text": fmt.Sprintf("The checkout %s is kept, since it could not be saved and removed: %v", w.Dir, failure)})
		}
	})
}

// windDown ends the processes of an idle run. Of a finished one it removes all sites that hold no work.
func (h *host) windDown(ctx context.Context, s *core.State) error {
	h.closeWorkers()
	if h.roams { // or its checkouts would stay here for good when it goes on elsewhere
		if err := h.releaseAll(ctx); err != nil {
			return err
		}
		_ = os.Remove(h.runDir()) // as below
	}
	if s.Run.Status.Finished() {
		entries, _ := os.ReadDir(h.runDir()) // there may be none
		var removing sync.WaitGroup
		for _, entry := range entries {
			if home := filepath.Join(h.runDir(), entry.Name()); !holdsWork(labelAt(home)) {
				removing.Go(func() { _ = removeSite(home) }) // routa gc tries again
			}
		}
		removing.Wait()
		_ = os.Remove(h.runDir()) // fails, as it should, while a checkout is kept
	}
	if s.Run.BranchBehind != "" { // the user may have left the branch by now
		return h.publish(ctx, s)
	}
	return nil
}
