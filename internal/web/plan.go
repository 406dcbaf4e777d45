package web

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"routa/internal/core"
	"routa/internal/service"
)

// passage is a piece of a spec: a task's block, or the text between two.
type passage struct {
	Text   string
	IsTask bool
}

// passages cuts a spec at the blocks that its plan was read from, so that what shows as a task is one.
func passages(text string) (all []passage) {
	plan, _ := service.CheckSpec(text)
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for _, task := range plan.Tasks {
		before, after, found := strings.Cut(text, task.Body)
		opening := strings.LastIndex(before, "@@@")
		between, rest, closed := strings.Cut(after, "@@@")
		if found && opening >= 0 && closed && strings.Count(strings.TrimSpace(before[opening:]), "\n") == 0 && strings.TrimSpace(between) == "" {
			all, text = append(all, passage{Text: before[:opening]}, passage{task.Body, true}), rest
		}
	}
	return append(all, passage{Text: text})
}

func revisionDiff(p service.Proposal) []fileDiff {
	return parsePatch("diff --git a/spec b/spec\n" + udiff.Unified("a/spec", "b/spec", p.Spec, p.Proposed))
}

// proposedPlan is what Routa would run once the user has approved.
func proposedPlan(state *core.State) core.Plan {
	if revision := state.Run.Revision; revision != nil && revision.Plan != nil {
		plan := *revision.Plan
		plan.Terms.Setup = (&core.Run{RepositorySetup: state.Run.RepositorySetup, Terms: plan.Terms}).Setup()
		return plan
	}
	return state.Plan()
}
