package core

import "strings"

// Delegation is a parent's request that a task be done, or judged.
type Delegation struct {
	TaskID       string // "" asks a GATE to judge the whole run
	WaitMode     WaitMode
	Instructions string
}

// CreateAgent adds a child that has nothing to do yet.
func (s *State) CreateAgent(parent *Agent, profile Profile) (*Agent, error) {
	if err := s.mayDelegate(parent); err != nil {
		return nil, err
	}
	if len(s.Agents.All) >= MaxAgents {
		return nil, Errorf(Conflict, "A run holds at most %d agents. Call list_agents, and give the task to one that is idle with delegate_task", MaxAgents)
	}
	return s.newAgent(parent, profile), nil
}

func (s *State) newAgent(parent *Agent, profile Profile) *Agent {
	agent := s.Agents.Add(&Agent{
		Record: s.NewRecord(), Name: profile.Name, Role: profile.Role, ModelTier: profile.Tier, Provider: profile.Provider,
		Status: AgentPending, Metadata: AgentMetadata{Specialist: profile.Specialist},
	})
	if parent != nil {
		agent.ParentID, agent.Metadata.CreatedByAgentID = parent.ID, parent.ID
		agent.Metadata.DelegationDepth = parent.Metadata.DelegationDepth + 1
	}
	s.Emit(AgentCreated, agent.ID, Data{"name": agent.Name, "role": string(agent.Role), "parentId": agent.ParentID})
	return agent
}

func (s *State) mayDelegate(parent *Agent) error {
	switch {
	case s.Run.Workflow != nil:
		return s.requireNoWorkflow(true)
	case parent.Metadata.DelegationDepth >= MaxDepth:
		return Errorf(Forbidden, "Cannot create sub-agent: maximum delegation depth (%d) reached.", MaxDepth)
	case parent.Role != Routa:
		return Errorf(Forbidden, "Only a coordinator delegates. Do the work yourself, or call report_to_parent")
	case !s.Run.Approved:
		return Errorf(Conflict, "The user has not approved the plan, so nothing can start. Save the spec with set_note_content and end your turn; you are woken on approval")
	case s.Run.Revision != nil:
		return Errorf(Conflict, "A revision of the approved spec awaits the user's approval, so nothing new can start. End your turn, or withdraw it by saving the approved text again with set_note_content")
	}
	return nil
}

// Delegate gives a task to a new agent.
func (s *State) Delegate(parent *Agent, profile Profile, d Delegation) (*Assignment, error) {
	if existing, err := s.admit(parent, profile.Role.Duty(), d); existing != nil || err != nil {
		return existing, err
	}
	agent, err := s.CreateAgent(parent, profile)
	if err != nil {
		return nil, err
	}
	return s.assign(parent, agent, d), nil
}

// DelegateTo gives a task to an idle child of the parent.
func (s *State) DelegateTo(parent, agent *Agent, d Delegation) (*Assignment, error) {
	if agent.ParentID != parent.ID {
		return nil, Errorf(Forbidden, "Agent %s is not your child. Call create_agent, or delegate_task_to_agent", agent.ID)
	}
	if existing, err := s.admit(parent, agent.Role.Duty(), d); existing != nil || err != nil {
		return existing, err
	}
	if a := s.AssignmentOf(agent); a != nil && a.Open() {
		return nil, Errorf(Conflict, "Agent %s has not finished its present work. Call delegate_task_to_agent to start another", agent.ID)
	}
	return s.assign(parent, agent, d), nil
}

// admit checks a delegation. If it repeats one that stands, that one gets its instructions and is returned.
func (s *State) admit(parent *Agent, duty Duty, d Delegation) (*Assignment, error) {
	if err := s.mayDelegate(parent); err != nil {
		return nil, err
	}
	if err := CheckSize("additionalInstructions", d.Instructions, MaxTextBytes); err != nil {
		return nil, err
	}
	subject, err := s.admitSubject(parent, duty, d.TaskID)
	if err != nil {
		return nil, err
	}

	for _, a := range s.alike(d.TaskID, duty) {
		own, thisTurn := a.ParentID == parent.ID, a.MadeIn == parent.Turn
		switch {
		case own && thisTurn && s.resumed(parent), own && !thisTurn && a.Open() && (duty != Verify || a.TaskID != ""):
			return a, s.instruct(parent, a, d.Instructions)
		case a.Open() && duty != Verify:
			return nil, Errorf(Conflict, "%s is already delegated to agent %s. End your turn, and you are woken with its report; or call send_message_to_agent", subject, a.AgentID)
		}
	}
	if rounds := s.roundsUsed(d.TaskID, duty); rounds >= s.Run.Limits.Rounds {
		return nil, Errorf(Conflict, "%s has used its %d rounds (limits.rounds). End your turn, and tell the user what is wrong and what you propose", subject, rounds)
	}
	if s.Rejections() >= s.Run.Limits.Rounds {
		return nil, Errorf(Conflict, "GATEs have rejected the run %d times (limits.rounds). End your turn, and tell the user what is wrong and what you propose", s.Rejections())
	}
	return nil, nil
}

// instruct passes on what a repeated delegation adds to one that stands.
func (s *State) instruct(parent *Agent, a *Assignment, instructions string) error {
	if instructions = strings.TrimSpace(instructions); !a.Open() || strings.Contains(a.Instructions, instructions) {
		return nil
	}
	return s.SendMessage(parent, a.AgentID, instructions)
}

// alike lists the assignments to land a task, or else those to judge it.
func (s *State) alike(taskID string, duty Duty) []*Assignment {
	return s.Assignments.Where(func(a *Assignment) bool { return a.TaskID == taskID && (a.Duty == Verify) == (duty == Verify) })
}

// roundsUsed counts those since the user last wrote. An approval of the whole run costs none.
func (s *State) roundsUsed(taskID string, duty Duty) (rounds int) {
	for _, a := range s.alike(taskID, duty) {
		if a.Replies == s.Run.Replies && (!a.JudgesRun() || a.Report == nil || a.Report.Verdict != Approved) {
			rounds++
		}
	}
	return rounds
}

// admitSubject checks what a delegation is about, and names it.
func (s *State) admitSubject(parent *Agent, duty Duty, taskID string) (string, error) {
	if taskID == "" {
		if duty != Verify || parent.ID != s.Run.LeadID {
			return "", Errorf(Invalid, "taskId is required, except for the lead's GATE over the whole run. Call list_tasks for the ids")
		}
		return "The whole run's review", nil
	}
	task, err := s.FindTask(taskID)
	if err != nil {
		return "", err
	}
	switch work := s.LastWorkOn(task); {
	case task.Status == TaskCancelled:
		return "", Errorf(Conflict, "Task %q was cancelled. Call create_task for new work", task.Title)
	case task == s.TaskOf(parent):
		return "", Errorf(Conflict, "Task %q is your own. Split it with create_task, and delegate the parts", task.Title)
	case duty == Verify && !task.HasLanded() && (work == nil || !work.Open()):
		return "", Errorf(Conflict, "Task %q has not landed, so a GATE has nothing to judge. Call delegate_task_to_agent with the specialist CRAFTER first", task.Title)
	}
	return "Task " + Describe([]*Task{task}), nil
}

// Rejections counts the verdicts against the whole run since the user last wrote.
func (s *State) Rejections() int {
	return len(s.Assignments.Where(func(a *Assignment) bool {
		return a.JudgesRun() && a.Replies == s.Run.Replies && a.Result == ResultJudged && a.Report.Verdict != Approved
	}))
}

// TakeTask has a lead DEVELOPER do a task itself.
func (s *State) TakeTask(task *Task) { s.assign(nil, s.Lead(), Delegation{TaskID: task.ID}) }

func (s *State) assign(parent, agent *Agent, d Delegation) *Assignment {
	a := s.Assignments.Add(&Assignment{
		Record: s.NewRecord(), AgentID: agent.ID, TaskID: d.TaskID, Duty: agent.Role.Duty(), Instructions: d.Instructions,
		Phase: Queued, WaitMode: d.WaitMode, Replies: s.Run.Replies,
	})
	if parent != nil {
		a.ParentID, a.MadeIn, a.Group = parent.ID, parent.Turn, parent.Turn
	}
	s.Run.Nudged = false
	if task := s.Tasks.Get(d.TaskID); task != nil && s.decides(a) {
		task.AssignedTo = agent.ID
		s.setTaskStatus(task, TaskPending, "")
		s.adoptWaiting(a)
	}
	s.Emit(TaskAssigned, agent.ID, Data{"taskId": d.TaskID, "agentId": agent.ID, "role": string(agent.Role)})
	return a
}

// renew gives an agent its ended assignment once more, without a new brief.
func (s *State) renew(old *Assignment) *Assignment {
	a := s.assign(s.Agents.Get(old.ParentID), s.Agents.Get(old.AgentID), Delegation{TaskID: old.TaskID, WaitMode: Immediate, Instructions: old.Instructions})
	a.MadeIn, a.Commit, a.Landings = old.MadeIn, old.Commit, old.Landings
	return a
}

// adoptWaiting moves what the parent gave up on, for want of this task, into the new assignment's group.
func (s *State) adoptWaiting(a *Assignment) {
	for _, waiting := range s.Assignments.All {
		task := s.Tasks.Get(waiting.TaskID)
		if waiting.Phase != Queued || !waiting.Told || task == nil || task.ID != a.TaskID && !task.DependsOn(a.TaskID) {
			continue
		}
		waiting.Told = false
		if waiting.ParentID == a.ParentID {
			waiting.Group, waiting.WaitMode = a.Group, a.WaitMode
		}
		s.adoptWaiting(waiting)
	}
}

// Start begins a queued assignment. One that already holds a report goes straight to its checks.
func (s *State) Start(a *Assignment) {
	agent := s.Agents.Get(a.AgentID)
	a.Commit, a.Landings = s.Run.Tip, s.Run.Landings
	s.beginWork(a)
	if a.Report != nil {
		a.Phase, agent.HasCheckout = Landing, true
		return
	}
	s.post(agent, Message{Kind: MsgAssignment})
	s.BeginTurn(agent)
}

func (s *State) beginWork(a *Assignment) {
	a.Phase, a.Told = Working, false
	s.setAgentStatus(s.Agents.Get(a.AgentID), AgentActive, "")
	if task := s.Tasks.Get(a.TaskID); s.decides(a) {
		task.Started = true
		s.setTaskStatus(task, TaskInProgress, "")
	}
}

// Tell wakes a parent with how its assignments stand.
func (s *State) Tell(parent *Agent, assignments []*Assignment) {
	ids := make([]string, len(assignments))
	for i, a := range assignments {
		a.Told, ids[i] = true, a.ID
	}
	s.post(parent, Message{Kind: MsgOutcomes, Assignments: ids})
}

// awaitsChildren reports whether the agent has yet to hear of something that it delegated.
func (s *State) awaitsChildren(agent *Agent) bool {
	return s.Assignments.Last(func(a *Assignment) bool { return a.ParentID == agent.ID && !a.Told }) != nil
}

// end closes an assignment, with whatever its agent had delegated in turn.
func (s *State) end(a *Assignment, result Result, detail string) {
	agent := s.Agents.Get(a.AgentID)
	agent.Activity = ""
	a.Phase, a.Result, a.Detail, a.Work, a.Told = Ended, result, detail, "", a.ParentID == ""
	if result != ResultCancelled {
		defer s.recheckNext(agent)
	}
	if agent.ID == s.Run.LeadID {
		return
	}
	for _, child := range s.Assignments.Where(func(c *Assignment) bool { return c.ParentID == agent.ID }) {
		if child.Open() {
			s.stop(s.Agents.Get(child.AgentID), "Its coordinator has stopped.")
		}
		child.Told = true
	}
	agent.Subscriptions = nil
	s.discard(agent, func(m *Message) bool { return m.Kind != MsgUser && m.Kind != MsgAgent })
	switch result {
	case ResultCancelled:
		s.setAgentStatus(agent, AgentCancelled, detail)
	case ResultFailed:
		s.setAgentStatus(agent, AgentError, detail)
	default:
		s.setAgentStatus(agent, AgentCompleted, detail)
	}
}

// giveUp ends an assignment that brought no result.
func (s *State) giveUp(a *Assignment, result Result, detail string) {
	if s.decides(a) {
		status := TaskBlocked
		if result == ResultFailed {
			status = TaskNeedsFix
		}
		s.setTaskStatus(s.Tasks.Get(a.TaskID), status, detail)
	}
	s.end(a, result, detail)
}
