package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"routa/internal/core"
	"routa/internal/git"
)

// landing takes one report of success to its end: landed, sent back or blocked.
type landing struct {
	*host
	s          *core.State
	assignment *core.Assignment
	agent      *core.Agent
	task       *core.Task

	w        *worker
	work     string // the author's commit
	receipts []core.Receipt
	conflict *core.MergeConflict
}

var errRecalled = errors.New("the work that this was merged onto has not landed")

func (h *host) land(ctx context.Context, s *core.State, a *core.Assignment) error {
	l := &landing{host: h, s: s, assignment: a, agent: s.Agents.Get(a.AgentID), task: s.Tasks.Get(a.TaskID)}
	err := l.attempt(ctx)
	if l.disturbed(ctx, err) {
		l.w.stop()
		err = l.attempt(ctx)
	}
	if l.w != nil && a.Duty == core.Coordinate {
		defer l.w.remove() //nolint:errcheck // routa gc tries again
	}
	switch rejection, rejected := errors.AsType[*git.Rejection](err); {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case h.fatal(err) != nil:
		return h.fatal(err)
	case rejected:
		return l.conclude(ctx, func(s *core.State, a *core.Assignment) { s.SendBack(a, rejection.Problem, l.conflict) })
	default:
		return l.conclude(ctx, func(s *core.State, a *core.Assignment) { s.Block(a, err.Error()) })
	}
}

func (l *landing) attempt(ctx context.Context) error {
	merged := l.rush.begin()
	defer merged()
	err := l.commit(ctx)
	if err == nil {
		for err = errRecalled; errors.Is(err, errRecalled) && ctx.Err() == nil; {
			err = l.try(ctx, merged)
		}
	}
	return err
}

// disturbed reports whether a failure may come from the checkout being deleted, or written by something that the agent left running.
func (l *landing) disturbed(ctx context.Context, err error) bool {
	if err == nil || ctx.Err() != nil || l.w == nil || l.assignment.Duty != core.Implement {
		return false
	}
	_, gitFailed := errors.AsType[*git.Error](err)
	return gitFailed && l.w.process != nil || l.work != "" && l.w.label() == ""
}

// commit fixes what is to land, so that nothing written later can slip in unchecked.
func (l *landing) commit(ctx context.Context) (err error) {
	if l.assignment.Duty == core.Coordinate { // its parts have landed, so only its checks are left
		st, err := l.scratchSite(ctx, l.s, "parts-"+l.agent.ID, l.s.Run.Tip)
		if err == nil {
			l.w, l.work = &worker{site: st}, l.s.Run.Tip
		}
		return err
	}
	if l.w, err = l.worker(ctx, l.agent); err != nil {
		return err
	}
	if err := l.prepare(ctx, l.s, l.agent, l.w); err != nil {
		return err
	}
	if l.work = cmp.Or(l.work, l.assignment.Work); l.work == "" {
		work, err := l.w.Commit(ctx, git.CommitOptions{
			Message: l.task.Title + "\n\n" + core.Clip(l.assignment.Report.Summary, 4000),
			Tip:     l.s.Run.Tip, Conflict: l.task.Conflict, HookLimit: l.s.Run.Limits.Check,
		})
		if err != nil {
			return err
		}
		boundary("committed")
		if err := l.update(ctx, func(s *core.State) { s.Committed(s.Assignments.Get(l.assignment.ID), work) }); err != nil {
			return err
		}
		l.work = work
		boundary("commit-recorded")
	}
	return l.w.setLabel(holdsLanding + l.work)
}

// try merges, checks and lands once. errRecalled asks for another try, which costs no attempt.
func (l *landing) try(ctx context.Context, merged func()) error {
	l.receipts, l.conflict = nil, nil
	if err := l.restore(ctx, l.work); err != nil {
		return err
	}
	car, boarded := l.train.join(ctx, l.task.Checks)
	checked, err := l.merge(ctx, car)
	boarded(checked.Commit)
	merged()
	defer l.train.leave(car, false)
	if err == nil {
		boundary("merged")
		if car.repeatsOneAhead() && !car.counts(ctx) { // whose receipts will serve it too
			return errRecalled
		}
		err = l.check(car.ctx, checked.Commit, checked.Onto)
	}
	recalled := errors.Is(err, context.Canceled)
	if err != nil {
		l.train.leave(car, false) // at once, so that those behind need not wait for those ahead
	}
	if recalled || !car.counts(ctx) {
		return errRecalled
	}
	if err != nil {
		return err
	}

	boundary("checked")
	landed := false
	err = l.update(ctx, func(s *core.State) { landed = s.Land(s.Assignments.Get(l.assignment.ID), checked) }, forTask(l.task.ID, l.receipts)...)
	boundary("landed")
	if l.train.leave(car, landed && err == nil); err == nil && !landed {
		return errRecalled
	}
	return err
}

// merge makes the commit that would be the tip once this car has landed.
func (l *landing) merge(ctx context.Context, c *car) (core.Checked, error) {
	s, err := l.state(ctx)
	if err != nil {
		return core.Checked{}, err
	}
	onto := s.Run.Tip
	if c.ahead != nil {
		onto = c.ahead.commit
	}
	merged, conflicts, err := l.w.Merge(ctx, onto, "Merge the run into: "+l.task.Title)
	if err != nil {
		return core.Checked{}, err
	}
	if len(conflicts) > 0 {
		l.conflict = &core.MergeConflict{Sides: []string{l.work, onto}, Files: conflicts}
		return core.Checked{}, &git.Rejection{Problem: fmt.Sprintf("Your work conflicts with work that has landed, in: %s. The merge is in progress in your checkout. "+
			"Resolve it so that both sides' intent is kept, and remove the conflict markers.", strings.Join(conflicts, ", "))}
	}

	// The clone's git answers to its agent, so the user's own has the last word.
	if sound, err := l.repo.Descends(ctx, merged, onto); err != nil || !sound {
		return core.Checked{}, errors.Join(err, &obstacle{"The merge in the agent's checkout does not contain the run's branch."})
	}
	changes, err := l.repo.Changes(ctx, core.Span{From: onto, To: merged})
	if err == nil && len(changes) == 0 && merged != onto { // commits that change nothing are not worth landing
		merged, err = onto, l.w.Reset(ctx, onto)
	}
	if err != nil {
		return core.Checked{}, err
	}
	return core.Checked{Commit: merged, Onto: onto, Files: git.Paths(changes)}, nil
}

// restore makes the checkout hold exactly a commit again, and saves whatever else was in it.
func (l *landing) restore(ctx context.Context, commit string) error {
	if intact, err := l.w.Holds(context.WithoutCancel(ctx), commit); intact || err != nil {
		return err
	}
	return l.reset(ctx, commit)
}

func (l *landing) reset(ctx context.Context, commit string) error {
	ctx = context.WithoutCancel(ctx) // a git that is killed leaves its lock
	l.w.checkedOn = ""
	if _, err := l.w.save(ctx, l.s.Run.Tip); err != nil {
		return err
	}
	return l.w.Reset(ctx, commit)
}

// conclude gives the checkout back to its agent, and records why the work did not land.
func (l *landing) conclude(ctx context.Context, outcome func(*core.State, *core.Assignment)) error {
	record := func(*core.State) {}
	if l.w != nil && l.assignment.Duty == core.Implement {
		if strings.HasPrefix(l.w.label(), holdsLanding) {
			label, _ := purpose(l.s, l.agent)
			if err := l.w.setLabel(label); err != nil {
				return err
			}
		}
		var err error
		if record, err = l.checkpoint(ctx, l.w); Outage(err) { // any other checkout that cannot be saved is kept, and release says so
			return err
		}
	}
	return l.update(ctx, func(s *core.State) {
		record(s)
		outcome(s, s.Assignments.Get(l.assignment.ID))
	}, forTask(l.task.ID, l.receipts)...)
}

// publish has the repository's refs follow the tip that the database holds.
func (h *host) publish(ctx context.Context, s *core.State) error {
	run := s.Run
	behind, err := h.repo.Publish(ctx, run.ID, run.Branch, run.Published, run.Tip)
	if err != nil {
		return err
	}
	boundary("published")
	return h.update(ctx, func(s *core.State) { s.Publish(run.Tip, behind) })
}
