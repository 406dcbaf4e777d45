package orchestrator

import (
	"context"
	"errors"

	"routa/internal/core"
)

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
		if err := errors.Join(failure, w.HandOver(), h.storeReceipts(ctx, taskIn(label), done.receipts)); err != nil {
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
	case used && w.early.commit == commit && w.HasRepository():
	case used && w.early.commit != "" && w.early.setup == "" && w.Switch(ctx, commit) == nil:
	case used && w.Recycle(ctx, commit, s.Run.Copy) == nil:
		w.early.setup = ""
	default:
		w.stop() // its sandbox may be tied to a folder that is gone
		w.early = early{}
		return w.Create(ctx, commit, s.Run.Copy)
	}
	return nil
}

func (h *host) storeReceipts(ctx context.Context, taskID string, receipts []core.Receipt) error {
	if len(receipts) == 0 {
		return nil
	}
	return h.update(ctx, func(*core.State) {}, forTask(taskID, receipts)...)
}
