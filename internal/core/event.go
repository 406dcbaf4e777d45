package core

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// EventType names what happened.
type EventType string

const (
	AgentCreated        EventType = "AGENT_CREATED"
	AgentStarted        EventType = "AGENT_STARTED"
	AgentFinished       EventType = "AGENT_COMPLETED"
	AgentFailed         EventType = "AGENT_ERROR"
	TaskCreated         EventType = "TASK_CREATED"
	TaskAssigned        EventType = "TASK_ASSIGNED"
	TaskStatusChanged   EventType = "TASK_STATUS_CHANGED"
	TaskLanded          EventType = "TASK_LANDED"
	TaskSentBack        EventType = "TASK_SENT_BACK"
	TaskFinished        EventType = "TASK_COMPLETED"
	CheckFinished       EventType = "CHECK_FINISHED"
	ReportSubmitted     EventType = "REPORT_SUBMITTED"
	VerdictGiven        EventType = "VERDICT_GIVEN"
	MessageSent         EventType = "MESSAGE_SENT"
	RunStatusChanged    EventType = "RUN_STATUS_CHANGED"
	PlanApproved        EventType = "PLAN_APPROVED"
	PermissionRequested EventType = "PERMISSION_REQUESTED"
	NoteUpdated         EventType = "NOTE_UPDATED"
	NoteDeleted         EventType = "NOTE_DELETED"
	Notice              EventType = "NOTICE"
	AgentNoise          EventType = "AGENT_LOG" // what an agent wrote that is not protocol

	// An agent's conversation is its events of these three types.
	AgentPrompted EventType = "AGENT_PROMPTED"
	AgentOutput   EventType = "AGENT_OUTPUT"
	AgentToolCall EventType = "AGENT_TOOL_CALL"
)

// Subscribable lists what an agent may ask to hear of. Conversations are left out: a prompt that
// reports output causes more output.
var Subscribable = []EventType{
	AgentCreated, AgentStarted, AgentFinished, AgentFailed, TaskCreated, TaskAssigned, TaskStatusChanged, TaskLanded, TaskSentBack,
	TaskFinished, CheckFinished, ReportSubmitted, VerdictGiven, MessageSent, RunStatusChanged, PlanApproved, NoteUpdated, NoteDeleted,
}

// Data is an event's payload.
type Data map[string]any

// Text returns a string field, or "".
func (d Data) Text(key string) string {
	text, _ := d[key].(string)
	return text
}

// Int returns a number field of a stored event, or 0.
func (d Data) Int(key string) int {
	number, _ := d[key].(float64)
	return int(number)
}

// Event is one entry of a workspace's history. Ids count up in commit order.
type Event struct {
	ID          int64     `json:"id"`
	Type        EventType `json:"type"`
	WorkspaceID string    `json:"workspaceId"`
	RunID       string    `json:"runId,omitempty"`
	AgentID     string    `json:"agentId,omitempty"`
	Data        Data      `json:"data"`
	CreatedAt   time.Time `json:"createdAt"`
	UpdatedAt   time.Time `json:"updatedAt"`
}

// Subscription asks for events as prompts.
type Subscription struct {
	ID          string      `json:"id"`
	EventTypes  []EventType `json:"eventTypes"`
	ExcludeSelf bool        `json:"excludeSelf"`
	OneShot     bool        `json:"oneShot"`
}

const maxSubscriptions = 100

// Emit records an event, and queues it for the agents that subscribed to it.
func (s *State) Emit(kind EventType, agentID string, data Data) {
	s.Events = append(s.Events, Event{Type: kind, WorkspaceID: s.Run.WorkspaceID, RunID: s.Run.ID, AgentID: agentID, Data: data, CreatedAt: s.Now})
	if s.Run.Status.Finished() {
		return
	}
	for _, agent := range s.Agents.All {
		matches := func(sub Subscription) bool {
			return slices.Contains(sub.EventTypes, kind) && (!sub.ExcludeSelf || agentID != agent.ID)
		}
		if !slices.ContainsFunc(agent.Subscriptions, matches) {
			continue
		}
		payload, _ := json.Marshal(data) // Data holds only plain values
		s.post(agent, Message{Kind: MsgEvent, From: agentID, Text: fmt.Sprintf("%s %s", kind, Clip(string(payload), 2000))})
		agent.dropSubscriptions(func(sub Subscription) bool { return sub.OneShot && matches(sub) })
	}
}

// Subscribe adds a subscription and returns its id.
func (s *State) Subscribe(agent *Agent, sub Subscription) (string, error) {
	if len(agent.Subscriptions) >= maxSubscriptions {
		return "", Errorf(Conflict, "You hold %d subscriptions, which is the limit. Call unsubscribe_from_events first", maxSubscriptions)
	}
	sub.ID = s.NewID()
	agent.Subscriptions = append(slices.Clip(agent.Subscriptions), sub)
	return sub.ID, nil
}

// Unsubscribe ends one of the agent's own subscriptions.
func (a *Agent) Unsubscribe(id string) error {
	if !a.dropSubscriptions(func(sub Subscription) bool { return sub.ID == id }) {
		return Errorf(NotFound, "You hold no subscription %q. Pass the subscriptionId that subscribe_to_events gave you", Clip(id, 80))
	}
	return nil
}

func (a *Agent) dropSubscriptions(match func(Subscription) bool) bool {
	before := len(a.Subscriptions)
	a.Subscriptions = slices.DeleteFunc(slices.Clone(a.Subscriptions), match)
	return len(a.Subscriptions) < before
}
