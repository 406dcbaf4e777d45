package orchestrator

import (
	"context"

	"routa/internal/core"
)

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

// saveUnlanded takes the checkpoints that endTurn left to landings which a pause has put off.
func (h *host) saveUnlanded(ctx context.Context) {
	s, err := h.state(ctx)
	if err != nil {
		return
	}
	for _, w := range h.workers {
		if a := s.AssignmentOf(s.Agents.Get(w.agentID)); a != nil && a.Phase == core.Landing && a.Work == "" {
			record, _ := h.checkpoint(ctx, w) // the checkout stays, whether or not this works
			_ = h.update(ctx, record)
		}
	}
}
