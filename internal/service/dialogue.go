package service

import (
	"context"
	"slices"
	"strings"

	"routa/internal/core"
)

var yesPhrases = strings.Split("y,yes,yes please,approve,approved,i approve,approve it,approve the plan,i approve the plan,go ahead,proceed,looks good,lgtm", ",")

// IsYes reports whether a text is a yes and nothing else. "Yes, but" and "yes?" are not.
func IsYes(text string) bool {
	said := false
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",.!\n\uFEFF", r) }) {
		if phrase := strings.ToLower(core.OneLine(part)); phrase != "" {
			if said = slices.Contains(yesPhrases, phrase); !said {
				break
			}
		}
	}
	return said
}

// Respond takes the user's words where a door has nothing but words. A yes approves a plan that
// awaits it, if that is the revision that they saw, or resumes a paused run. All else is a reply.
func (s *Service) Respond(ctx context.Context, runID, text string, revision int) error {
	return s.carryOn(ctx, runID, core.Options{}, func(state *core.State) error {
		switch yes := IsYes(text); {
		case yes && state.Run.Status == core.RunAwaitingApproval:
			return state.Approve(revision)
		case yes && state.Run.Status == core.RunPaused:
			return state.Resume()
		}
		return state.Reply(state.Lead(), text)
	})
}

// RequireGuarded refuses to let the user's assistant steer a run in which its words would be acted
// on without the person's approval, or outside the sandbox.
func RequireGuarded(run *core.Run) error {
	if run.Options.AutoApprove || run.Options.NoSandbox {
		return core.Errorf(core.Forbidden, "Run %s has --yes or --no-sandbox, so only the user steers it. Ask them to type `routa reply %[1]s` or `routa resume %[1]s`, or call start_run", run.ID)
	}
	return nil
}
