package orchestrator

import (
	"cmp"
	"context"
	"slices"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/git"
)

// check runs the task's checks on exactly the commit, but for those that have passed on the same files before.
func (l *landing) check(ctx context.Context, commit, onto string) error {
	if len(l.task.Checks) == 0 {
		return nil
	}
	inputs, err := l.inputsOf(ctx, l.s, commit)
	if err != nil {
		return err
	}
	passes, err := l.lease.Passes(ctx, inputs)
	if err != nil {
		return err
	}

	// Setup runs again if a merge has brought changes, now or through a conflict that the agent resolved.
	if l.w.setUpOn != onto && !allIn(passes, l.task.Checks) {
		l.w.setUpOn = ""
		if l.receipts, err = l.setUp(ctx, l.s, l.w.site, commit, l.agent); err != nil {
			return err
		}
		l.w.setUpOn = onto
	}
	receipts, err := l.checkUndisturbed(ctx, commit, inputs, passes)
	l.receipts = append(l.receipts, receipts...)
	switch failed := failureIn(receipts); {
	case err != nil || failed == nil:
		return err
	case lacksProgram(*failed):
		return &obstacle{"A check's program is not installed: " + brief.Failed(*failed)}
	default:
		return &git.Rejection{Problem: "With the run's branch merged into your checkout, the check " + brief.Failed(*failed)}
	}
}

// inputsOf names all that a check's result should depend on.
func (h *host) inputsOf(ctx context.Context, s *core.State, commit string) (string, error) {
	tree, err := h.repo.TreeOf(ctx, commit)
	return tree + "-" + setupDigest(s), err
}

// checkUndisturbed runs the checks a second time, with the agent stopped and no pass reused, if files
// have changed meanwhile: it may have had a hand in a pass, or a check may fail on what an earlier one wrote.
func (l *landing) checkUndisturbed(ctx context.Context, commit, inputs string, passes map[string]core.Receipt) ([]core.Receipt, error) {
	if l.checksLitter.Load() {
		l.w.stop()
	}
	receipts, err := l.runOrReuse(ctx, commit, inputs, passes)
	if err != nil {
		return nil, err
	}
	intact, err := l.w.Holds(ctx, commit)
	if err != nil {
		return nil, err
	}
	if intact {
		l.w.checkedOn = inputs
		for i := range receipts {
			receipts[i].Inputs = inputs
		}
		return receipts, nil
	}

	alone := l.w.process == nil
	if alone {
		l.checksLitter.Store(true)
	}
	reused := slices.ContainsFunc(receipts, func(r core.Receipt) bool { return r.ReusedFrom != "" })
	again := (!alone || reused) && failureIn(receipts) == nil
	if again {
		l.w.stop()
	}
	if err := l.reset(ctx, commit); err != nil || !again {
		return receipts, err
	}
	if allIn(passes, l.task.Checks) { // none has run, so they hold for the commit that is back
		return receipts, nil
	}
	return l.checkUndisturbed(ctx, commit, inputs, nil)
}

// runOrReuse goes through the checks until one fails. A check may need what an earlier one builds,
// so a pass stands in for a command only if none after it has to run, or if it was earned in this checkout.
func (l *landing) runOrReuse(ctx context.Context, commit, inputs string, passes map[string]core.Receipt) (receipts []core.Receipt, err error) {
	for i, command := range l.task.Checks {
		receipt, passed := passes[command]
		if passed && (allIn(passes, l.task.Checks[i:]) || l.w.checkedOn == inputs && receipt.TaskID == l.task.ID) {
			receipt.Commit, receipt.ReusedFrom = commit, cmp.Or(receipt.ReusedFrom, receipt.ID)
		} else if receipt, err = l.run(ctx, l.s, l.w.site, l.agent, core.Receipt{Stage: core.StageTask, Commit: commit, Command: command}); err != nil {
			return nil, err
		}
		if receipts = append(receipts, receipt); !receipt.Passed() {
			break
		}
	}
	return receipts, nil
}

func allIn(passes map[string]core.Receipt, commands []string) bool {
	return !slices.ContainsFunc(commands, func(command string) bool { return passes[command].ID == "" })
}
