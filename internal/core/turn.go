package core

import "fmt"

// TurnEnd is what the host saw of a turn.
type TurnEnd struct {
	Turn       int
	StopReason string
	Reply      string // the agent's last message
	Fault      string // it crashed, stalled or answered with an error; another try may work
	Obstacle   string // it could not be started, or has to be stopped; another try will not help
	Lost       bool   // its checkout vanished, and with it what any report speaks of
}

const maxReplyBytes = 16 << 10

// BeginTurn hands an agent everything in its inbox, as one prompt.
func (s *State) BeginTurn(agent *Agent) {
	agent.Turn++
	agent.TurnsUnheard++
	agent.InTurn, agent.HasCheckout, agent.TurnBegan, agent.Activity = true, true, s.Now, ""
	s.setAgentStatus(agent, AgentActive, "")
	for _, message := range s.InboxOf(agent) {
		message.Delivering = true
	}
}

// EndTurn draws the consequences of a turn. It ignores one that was called off meanwhile.
func (s *State) EndTurn(agent *Agent, end TurnEnd) {
	if !agent.InTurn || agent.Turn != end.Turn {
		return
	}
	agent.InTurn, agent.Permission, agent.Activity = false, nil, ""
	agent.LastReply = ClipMiddle(end.Reply, maxReplyBytes)
	a := s.AssignmentOf(agent)
	if a != nil && a.Phase != Working {
		a = nil
	}

	if a != nil && end.Lost {
		a.Report = nil
	}
	if a != nil && s.Run.Workflow != nil {
		s.endStep(agent, a, end)
		return
	}
	reported := a != nil && a.Report != nil
	if !reported && (end.Fault != "" || end.Obstacle != "") {
		s.breakTurn(agent, a, end)
		return
	}
	agent.Faults, agent.Session.Briefed, agent.Session.Moved = 0, true, false
	s.discard(agent, func(m *Message) bool { return m.Delivering })
	switch {
	case reported:
		s.actOnReport(a)
	case a == nil:
		s.rest(agent)
	case len(s.InboxOf(agent)) > 0 || s.awaitsChildren(agent):
	case !a.Reminded:
		a.Reminded = true
		s.post(agent, Message{Kind: MsgReminder})
	default:
		s.giveUp(a, ResultFailed, fmt.Sprintf("The agent failed: it ended its turn (%s) without a report, also after a reminder. Its last words: %q", end.StopReason, Clip(end.Reply, 1000)))
	}
}

// breakTurn keeps the turn's messages for another try, if there is to be one.
func (s *State) breakTurn(agent *Agent, a *Assignment, end TurnEnd) {
	s.discard(agent, func(m *Message) bool { return m.Kind == MsgInterrupted })
	for _, message := range s.InboxOf(agent) {
		message.Delivering = false
	}
	if agent.Faults++; agent.Faults > 1 { // the session itself may be what breaks, so a new one takes over
		agent.Session.ID = ""
	}
	cause := end.Fault + end.Obstacle
	switch {
	case end.Obstacle == "" && agent.Faults < max(2, s.Run.Limits.Attempts): // one stall is always resumed
		s.post(agent, Message{Kind: MsgInterrupted, Text: cause})
		s.Emit(AgentFailed, agent.ID, Data{"error": cause, "retrying": true})
	case a != nil:
		s.discard(agent, func(*Message) bool { return true })
		result := ResultFailed
		if end.Obstacle != "" {
			result = ResultBlocked
		}
		s.giveUp(a, result, cause)
		s.setAgentStatus(agent, AgentError, cause) // a GATE has no task to show it
	case agent.ID == s.Run.LeadID:
		agent.Halted = cause
		s.post(agent, Message{Kind: MsgInterrupted, Text: cause})
		s.setAgentStatus(agent, AgentError, cause)
	default:
		s.discard(agent, func(*Message) bool { return true })
		s.setAgentStatus(agent, AgentError, cause)
	}
}

// rest follows a turn that owed no report. The lead stays active for as long as its run.
func (s *State) rest(agent *Agent) {
	if agent.ID != s.Run.LeadID {
		s.setAgentStatus(agent, AgentCompleted, "")
	}
}

// StopAgent is the user's order that one agent stop. Its parent hears of it, and its work is kept.
func (s *State) StopAgent(agent *Agent) {
	const reason = "The user stopped the agent."
	if agent.ID == s.Run.LeadID && agent.InTurn {
		agent.Halted = reason
	}
	s.stop(agent, reason)
}

func (s *State) stop(agent *Agent, reason string) {
	busy := agent.InTurn || agent.Status == AgentPending || agent.Status == AgentActive
	agent.InTurn, agent.Permission, agent.Activity = false, nil, ""
	if a := s.AssignmentOf(agent); a != nil && a.Open() {
		if task := s.Tasks.Get(a.TaskID); task != nil && task.Status != TaskCancelled {
			s.giveUp(a, ResultCancelled, reason)
		} else {
			s.end(a, ResultCancelled, reason)
		}
	}
	s.discard(agent, func(m *Message) bool { return m.Delivering || agent.ID != s.Run.LeadID || s.Run.Status == RunCancelled })
	if busy {
		s.setAgentStatus(agent, AgentCancelled, reason)
	}
}

func (s *State) setAgentStatus(agent *Agent, status AgentStatus, detail string) {
	if agent.Status == status {
		return
	}
	agent.Status = status
	switch status {
	case AgentCompleted:
		s.Emit(AgentFinished, agent.ID, Data{"name": agent.Name})
	case AgentError:
		s.Emit(AgentFailed, agent.ID, Data{"name": agent.Name, "error": detail})
	}
}

// Connect records the session that carries an agent from now on.
func (s *State) Connect(agent *Agent, sessionID, model string, continued bool) {
	if !continued {
		agent.Session = Session{ID: sessionID}
	}
	agent.Model = model
	s.Emit(AgentStarted, agent.ID, Data{"provider": agent.Provider, "model": model, "continued": continued})
}

// ChangeModel records that an agent has gone over to another model by itself, as one may on a rate limit.
func (s *State) ChangeModel(agent *Agent, model string) {
	agent.Model = Storable(Clip(model, MaxTitleBytes))
	s.Emit(Notice, agent.ID, Data{"text": agent.Name + " has changed to the model " + agent.Model + "."})
}

// Spend adds to the usage of an agent, its task and the run.
func (s *State) Spend(agent *Agent, spent Usage) {
	agent.Usage, s.Run.Usage = agent.Usage.Plus(spent), s.Run.Usage.Plus(spent)
	if task := s.TaskOf(agent); task != nil {
		task.Usage = task.Usage.Plus(spent)
	}
}

// Checkpoint records a commit that holds all that is in an agent's checkout. If the checkout is
// for a task of its own, that is where the task goes on from.
func (s *State) Checkpoint(agent *Agent, taskID, commit string) {
	agent.Checkpoint = commit
	if task := s.Tasks.Get(taskID); task != nil && task.AssignedTo == agent.ID && agent.Role.Duty() == Implement {
		task.Checkpoint = commit
	}
}

// Ask puts an unconfined agent's request to the user, and returns its id.
func (s *State) Ask(agent *Agent, title string) string {
	agent.Permission = &Permission{ID: s.NewID(), Title: title}
	s.Emit(PermissionRequested, agent.ID, Data{"permissionId": agent.Permission.ID, "title": title})
	return agent.Permission.ID
}

// Answer is the user's decision on a permission request.
func (s *State) Answer(permissionID string, allow bool) error {
	agent := s.Agents.Last(func(a *Agent) bool { return a.Permission != nil && a.Permission.ID == permissionID })
	if agent == nil {
		return Errorf(NotFound, "No agent waits for permission %q any more. See what the run needs with: routa status %s", Clip(permissionID, 80), s.Run.ID)
	}
	agent.Permission = &Permission{ID: permissionID, Title: agent.Permission.Title, Allowed: &allow}
	return nil
}

// Asking returns an agent whose permission request has no answer yet, or nil.
func (s *State) Asking() *Agent {
	for _, agent := range s.Agents.All {
		if agent.Permission != nil && agent.Permission.Allowed == nil {
			return agent
		}
	}
	return nil
}
