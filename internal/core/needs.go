package core

import "fmt"

// NeedKind says what the user is asked for.
type NeedKind string

const (
	NeedApproval   NeedKind = "plan"
	NeedRevision   NeedKind = "revision"
	NeedAnswer     NeedKind = "question"
	NeedPermission NeedKind = "permission"
	NeedUnblocking NeedKind = "blocked"
	NeedResuming   NeedKind = "paused"
)

// Need is one thing that waits for the user.
type Need struct {
	Kind NeedKind
	ID   string // of the permission or task; for the others, it differs each time that the run asks anew
	Text string
}

// Needs lists what the run wants of the user.
func (s *State) Needs() []Need {
	run := &s.Run
	if run.Status.Finished() {
		return nil
	}
	var needs []Need
	switch occasion := fmt.Sprintf("%s-%d-%d", run.ID, run.PlanVersion, run.Replies); {
	case run.Status == RunAwaitingApproval && run.Revision != nil:
		needs = append(needs, Need{NeedRevision, occasion, "The approved plan would change."})
	case run.Status == RunAwaitingApproval:
		needs = append(needs, Need{NeedApproval, occasion, "The plan is ready for your approval."})
	case run.Status == RunNeedsInput && run.Workflow == nil: // a workflow takes no answer
		needs = append(needs, Need{NeedAnswer, occasion, run.Reason})
	case !run.Status.Working():
		needs = append(needs, Need{NeedResuming, occasion, run.Reason})
	}
	for _, agent := range s.Agents.All {
		if asked := agent.Permission; asked != nil && asked.Allowed == nil {
			needs = append(needs, Need{NeedPermission, asked.ID, agent.Name + " asks for permission: " + asked.Title})
		}
	}
	for _, task := range s.Tasks.All {
		if task.Status == TaskBlocked {
			needs = append(needs, Need{NeedUnblocking, task.ID, task.Title + ": " + task.Reason})
		}
	}
	return needs
}
