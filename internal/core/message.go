package core

import "slices"

// MessageKind says why an agent is prompted. Package brief words each kind.
type MessageKind string

const (
	MsgGoal        MessageKind = "goal"
	MsgUser        MessageKind = "user"
	MsgAgent       MessageKind = "agent"
	MsgApproved    MessageKind = "approved"
	MsgRevised     MessageKind = "revised"
	MsgDeclined    MessageKind = "declined"
	MsgEdited      MessageKind = "edited"
	MsgAssignment  MessageKind = "assignment"
	MsgRework      MessageKind = "rework"
	MsgReminder    MessageKind = "reminder"
	MsgInterrupted MessageKind = "interrupted"
	MsgOutcomes    MessageKind = "outcomes"
	MsgMissing     MessageKind = "missing"
	MsgEvent       MessageKind = "event"
)

// Message waits in an agent's inbox until a turn that carried it has ended.
type Message struct {
	Record
	AgentID     string      `json:"agentId"`
	Kind        MessageKind `json:"kind"`
	From        string      `json:"from,omitempty"`
	Text        string      `json:"text,omitempty"`
	Assignments []string    `json:"assignments,omitempty"`
	Delivering  bool        `json:"delivering,omitempty"` // it is part of the present turn
}

// InboxOf lists an agent's messages, oldest first.
func (s *State) InboxOf(agent *Agent) []*Message {
	return s.Inbox.Where(func(m *Message) bool { return m.AgentID == agent.ID })
}

func (s *State) post(to *Agent, message Message) {
	if s.standsForWorkflow(to) {
		return
	}
	message.Record, message.AgentID = s.NewRecord(), to.ID
	s.Inbox.Add(&message)
}

func (s *State) discard(of *Agent, match func(*Message) bool) {
	s.Inbox.Remove(func(m *Message) bool { return m.AgentID == of.ID && match(m) })
}

// maxUnread bounds a loop of messages within one turn, which limits.turns cannot.
const maxUnread = 1000

// SendMessage queues one agent's words for another, which is started again if it had stopped.
func (s *State) SendMessage(from *Agent, toID, text string) error {
	to, err := s.FindAgent(toID)
	if err != nil {
		return err
	}
	if s.standsForWorkflow(to) {
		return s.requireNoWorkflow(true)
	}
	if to.ID == from.ID {
		return Errorf(Invalid, "toAgentId is your own id. Call list_agents to find the others")
	}
	if err := Require("message", text, MaxTextBytes); err != nil {
		return err
	}
	if unread := s.Inbox.Where(func(m *Message) bool { return m.AgentID == to.ID && m.From == from.ID }); len(unread) >= maxUnread {
		return Errorf(Conflict, "Agent %s has %d unread messages of yours, which is the limit. End your turn; its answer wakes you", to.ID, maxUnread)
	}
	s.post(to, Message{Kind: MsgAgent, From: from.ID, Text: text})
	s.Emit(MessageSent, from.ID, Data{"fromAgentId": from.ID, "toAgentId": to.ID, "message": text})
	return nil
}

// resumed reports whether the agent's present turn repeats one that was cut short.
func (s *State) resumed(agent *Agent) bool {
	return slices.ContainsFunc(s.InboxOf(agent), func(m *Message) bool { return m.Delivering && m.Kind == MsgInterrupted })
}
