package orchestrator

import (
	"context"
	"regexp"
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
