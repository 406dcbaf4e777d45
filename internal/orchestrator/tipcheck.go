package orchestrator

import (
	"context"
	"errors"
	"slices"

	"routa/internal/brief"
	"routa/internal/core"
)

// checkTip runs all that must pass on the tip in a fresh checkout, and what fails there on the base too.
func (h *host) checkTip(ctx context.Context, s *core.State) error {
	check := &core.TipCheck{Commit: s.Run.Tip, Commands: s.TipCommands()}
	receipts, err := h.checkFresh(ctx, s, core.StageFinal, check.Commit, check.Commands)
	if err != nil {
		return err
	}
	var failed []string
	for i, receipt := range receipts {
		if !receipt.Passed() {
			if receipts[i].Inputs, err = h.inputsOf(ctx, s, check.Commit); err != nil { // so that no earlier pass is reused
				return err
			}
			check.Failures = append(check.Failures, core.Failure{Command: receipt.Command, Output: brief.Excerpt(receipt.Output, 3000)})
			failed = append(failed, receipt.Command)
		}
	}

	onBase, err := h.checkFresh(ctx, s, core.StageBase, s.Run.Base, failed)
	if err != nil {
		return err
	}
	for i, failure := range check.Failures {
		check.Failures[i].AlsoOnBase = slices.ContainsFunc(onBase, func(r core.Receipt) bool { return r.Command == failure.Command && !r.Passed() })
	}
	boundary("tip-checked")
	return h.update(ctx, func(s *core.State) { s.Run.TipCheck = check }, slices.Concat(receipts, onBase)...)
}

// checkFresh runs every command in a new checkout of a commit. If Setup fails, its receipt stands in for theirs.
func (h *host) checkFresh(ctx context.Context, s *core.State, stage core.Stage, commit string, commands []string) (receipts []core.Receipt, err error) {
	if len(commands) == 0 {
		return nil, nil
	}
	st, err := h.scratchSite(ctx, s, string(stage), commit)
	if err != nil {
		return nil, err
	}
	defer st.remove() //nolint:errcheck // routa gc tries again
	receipts, err = h.setUp(ctx, s, st, commit, nil)
	if _, failed := errors.AsType[*obstacle](err); failed {
		failureIn(receipts).Stage = stage
		return receipts, nil
	}
	for _, command := range commands {
		var receipt core.Receipt
		if err == nil {
			receipt, err = h.run(ctx, s, st, nil, core.Receipt{Stage: stage, Commit: commit, Command: command})
		}
		receipts = append(receipts, receipt)
	}
	return receipts, err
}
