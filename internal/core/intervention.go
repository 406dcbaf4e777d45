package core

import (
	"fmt"
	"slices"
)

// AddUserTask adds a task that the user wrote, which therefore is as approved as the plan that it joins.
func (s *State) AddUserTask(text TaskText, dependencies []string) (*Task, error) {
	if err := s.RequireNotCancelled(); err != nil {
		return nil, err
	}
	for _, name := range dependencies {
		if s.Tasks.Get(name) == nil && s.ByTitle()[TitleKey(name)] == nil {
			return nil, Errorf(Invalid, "dependencies: run %s has no task %q. See its tasks with: routa task list --run %[1]s", s.Run.ID, Clip(name, 80))
		}
	}
	task, err := s.CreateTask(nil, text, dependencies)
	if err != nil {
		return nil, err
	}
	task.Approved = s.Run.Approved
	s.tellLead(fmt.Sprintf("I added task %q (%s). Have it done too.", task.Title, task.ID))
	return task, nil
}

// CancelUserTask gives a task up at the user's word, so no revision is held. Cancelling twice is not an error.
func (s *State) CancelUserTask(task *Task) error {
	switch {
	case task.Status == TaskCancelled:
		return nil
	case task.Status == TaskCompleted || task.HasLanded():
		return Errorf(Conflict, "Task %q has landed. Ask for it to be undone with: routa reply %s \"…\"", task.Title, s.Run.ID)
	}
	waiting := slices.DeleteFunc(s.LiveTasks(), func(t *Task) bool { return !t.DependsOn(task.ID) || t.HasLanded() })
	if len(waiting) > 0 {
		return Errorf(Conflict, "Other tasks wait for %q: %s. Cancel those first with: routa task cancel %s", task.Title, Clip(Describe(waiting), 1000), waiting[0].ID)
	}
	s.cancelTask(task, "The user cancelled it.")
	s.Run.PlanVersion++
	s.tellLead(fmt.Sprintf("I cancelled task %q (%s). Go on without it.", task.Title, task.ID))
	return nil
}

// tellLead follows the user's change to the tasks. Before approval the lead need not hear of it,
// since approval lists the tasks, and a DEVELOPER is handed each in turn.
func (s *State) tellLead(text string) {
	if lead := s.Lead(); s.Run.Approved && lead.Role != Developer {
		s.post(lead, Message{Kind: MsgUser, Text: text})
	}
	if s.Run.Status == RunNeedsInput || s.Run.Status == RunCompleted {
		s.hearUser()
		s.carryOn()
	}
}

// AddUserAgent gives a coordinator of the run a child that the user chose.
func (s *State) AddUserAgent(parent *Agent, profile Profile) (*Agent, error) {
	if err := parent.RequireRoomBelow(); err != nil {
		return nil, err
	}
	switch {
	case s.Run.Workflow != nil:
		return nil, s.requireNoWorkflow(false)
	case parent.Role != Routa:
		return nil, Errorf(Invalid, "parentId: in a run only a ROUTA has children, and agent %s is a %s. Choose one from: routa agent list --run %s", parent.ID, parent.Role, s.Run.ID)
	case s.Run.Status.Finished() || !s.Run.Approved || s.Run.Revision != nil:
		return nil, Errorf(Conflict, "runId: a run takes new agents only while it works on an approved plan, and this one is %s. See what it needs with: routa status %s", s.Run.Status, s.Run.ID)
	}
	agent, err := s.CreateAgent(parent, profile)
	if err == nil {
		agent.Metadata.CreatedByAgentID = ""
	}
	return agent, err
}

// RequireRoomBelow refuses a parent whose child would be too deep.
func (a *Agent) RequireRoomBelow() error {
	if a.Metadata.DelegationDepth >= MaxDepth {
		return Errorf(Invalid, "Cannot create sub-agent: maximum delegation depth (%d) reached. Choose another parentId from: routa agent list", MaxDepth)
	}
	return nil
}
