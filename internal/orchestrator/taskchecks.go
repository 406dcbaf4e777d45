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
	tree, err := l.repo.TreeOf(ctx, commit)
	if err != nil {
		return err
	}
	inputs := tree + "-" + setupDigest(l.s)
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

// checkUndisturbed lets no pass count in which the agent may have had a hand: if the files have
// changed meanwhile, it is stopped, and the checks run again.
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
	alone := l.w.process == nil
	if l.w.checkedOn = inputs; intact || alone {
		for i := range receipts {
			receipts[i].Inputs = inputs
		}
	}
	if intact {
		return receipts, nil
	}

	if alone {
		l.checksLitter.Store(true)
	}
	again := !alone && failureIn(receipts) == nil
	if again {
		l.w.stop()
	}
	if err := l.reset(ctx, commit); err != nil || !again {
		return receipts, err
	}
	return l.checkUndisturbed(ctx, commit, inputs, passes)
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
