package orchestrator

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/sandbox"
	"routa/internal/service"
	"routa/internal/spec"
)

// obstacle is a failure that is not an agent's doing, and that another try would not cure.
type obstacle struct{ cause string }

func (o *obstacle) Error() string { return o.cause }

// shell returns the program line that runs a command of a spec.
func shell(command string) []string {
	script := spec.Script(command)
	if service.Installed("bash") {
		return []string{"bash", "-e", "-o", "pipefail", "-c", script}
	}
	return []string{"/bin/sh", "-e", "-c", "if (set -o pipefail) 2>/dev/null; then set -o pipefail; fi\n" + script}
}

// run runs one command in a site that holds the commit. If agent is not nil, the user sees it as that agent's activity.
func (h *host) run(ctx context.Context, s *core.State, st *site, agent *core.Agent, receipt core.Receipt) (core.Receipt, error) {
	if agent != nil {
		if err := h.setActivity(ctx, agent.ID, "running "+core.Clip(core.OneLine(receipt.Command), 200)); err != nil {
			return receipt, err
		}
	}
	began := time.Now()
	result, err := st.box.Capture(ctx, sandbox.Command{Argv: shell(receipt.Command), Dir: st.Dir}, s.Run.Limits.Check)
	receipt.ExitCode, receipt.Output, receipt.Duration = result.ExitCode, result.Output, time.Since(began).Milliseconds()
	// A pipe, a ! or a $(…) hides the shell's exit code for a missing program, and can even turn it into a pass.
	if !strings.Contains(receipt.Command, "||") && shellFoundNone.MatchString(receipt.Output) && callsMissingProgram(receipt.Command) {
		receipt.ExitCode = notFound
	}
	if err == nil && !receipt.Passed() {
		err = h.diskFull()
	}
	return receipt, err
}

func failureIn(receipts []core.Receipt) *core.Receipt {
	if n := len(receipts); n > 0 && !receipts[n-1].Passed() {
		return &receipts[n-1]
	}
	return nil
}

func forTask(taskID string, receipts []core.Receipt) []core.Receipt {
	for i := range receipts {
		receipts[i].TaskID = taskID
	}
	return receipts
}

// setUp runs Setup. A command that fails is an *obstacle.
func (h *host) setUp(ctx context.Context, s *core.State, st *site, commit string, agent *core.Agent) (receipts []core.Receipt, err error) {
	if len(s.Run.Setup()) == 0 {
		return nil, nil
	}
	err = st.SetUp(ctx, setupDigest(s), func() error {
		for _, command := range s.Run.Setup() {
			receipt, err := h.run(ctx, s, st, agent, core.Receipt{Stage: core.StageSetup, Commit: commit, Command: command})
			if err != nil {
				return err
			}
			if receipts = append(receipts, receipt); !receipt.Passed() {
				break
			}
		}
		return nil
	})
	if failed := failureIn(receipts); err == nil && failed != nil {
		err = &obstacle{"Setup failed: " + brief.Failed(*failed)}
	}
	return receipts, err
}

// lacksProgram reports whether a check failed for want of a program, which no change to the code can supply.
func lacksProgram(receipt core.Receipt) bool {
	return receipt.ExitCode == notFound && callsMissingProgram(receipt.Command)
}

const notFound = 127

var shellFoundNone = regexp.MustCompile(`(?m)^(bash: line|/bin/sh:) \d+: [^\s:]+: (command )?not found$`)

func callsMissingProgram(command string) bool {
	return len(spec.MissingPrograms(core.Plan{Terms: core.Terms{Checks: []string{command}}}, service.Installed)) > 0
}

func (h *host) setActivity(ctx context.Context, agentID, activity string) error {
	return h.update(ctx, func(s *core.State) { s.Agents.Get(agentID).Activity = activity })
}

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
