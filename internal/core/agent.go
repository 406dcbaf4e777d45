package core

import (
	"cmp"
	"time"
)

// AgentStatus says how far an agent is.
type AgentStatus string

const (
	AgentPending   AgentStatus = "PENDING"
	AgentActive    AgentStatus = "ACTIVE"
	AgentCompleted AgentStatus = "COMPLETED"
	AgentError     AgentStatus = "ERROR"
	AgentCancelled AgentStatus = "CANCELLED"
)

// AgentStatuses lists every status of an agent.
var AgentStatuses = []AgentStatus{AgentPending, AgentActive, AgentCompleted, AgentError, AgentCancelled}

// Agent is one conversation with a coding agent. It outlives the processes that carry it.
type Agent struct {
	Record
	Name      string        `json:"name"`
	Role      Role          `json:"role"`
	ModelTier Tier          `json:"modelTier"`
	ParentID  string        `json:"parentId"`
	Status    AgentStatus   `json:"status"`
	Metadata  AgentMetadata `json:"metadata"`
	Provider  string        `json:"provider"`
	Model     string        `json:"model"` // as its session reports it
	Usage     Usage         `json:"usage"`

	Turn         int       `json:"turn"` // the present turn, or the last
	InTurn       bool      `json:"inTurn"`
	TurnBegan    time.Time `json:"turnBegan,omitzero"`
	TurnsUnheard int       `json:"turnsUnheard,omitempty"` // since the user last wrote
	Faults       int       `json:"faults,omitempty"`       // broken turns in a row
	Halted       string    `json:"halted,omitempty"`       // why it gets no prompt until the user acts
	Activity     string    `json:"activity,omitempty"`     // what Routa is doing for it, or waits for
	LastReply    string    `json:"lastReply,omitempty"`

	Session       Session        `json:"session,omitzero"`
	HasCheckout   bool           `json:"hasCheckout,omitempty"`
	Site          string         `json:"site,omitempty"` // see SiteName
	Checkpoint    string         `json:"checkpoint,omitempty"`
	Permission    *Permission    `json:"permission,omitempty"`
	Subscriptions []Subscription `json:"subscriptions,omitempty"`
}

// SiteName names the folder of its present or last checkout. No other agent has the same.
func (a *Agent) SiteName() string { return cmp.Or(a.Site, a.ID) }

// Profile returns what the agent was made from, but for its name.
func (a *Agent) Profile() Profile {
	return Profile{Specialist: a.Metadata.Specialist, Role: a.Role, Tier: a.ModelTier, Provider: a.Provider}
}

// Lodge gives an agent a site, which one that has finished may have had before.
func (s *State) Lodge(agent *Agent, site string) {
	if earlier := s.AgentAt(site); earlier != nil {
		earlier.Site = ""
	}
	agent.Site, agent.Session.Moved = site, agent.Session.ID != ""
}

// AgentAt returns the agent that has a site or had it last, or nil.
func (s *State) AgentAt(site string) *Agent {
	return s.Agents.Last(func(a *Agent) bool { return a.SiteName() == site })
}

// AgentMetadata says where an agent came from.
type AgentMetadata struct {
	DelegationDepth  int    `json:"delegationDepth"`
	CreatedByAgentID string `json:"createdByAgentId,omitempty"`
	Specialist       string `json:"specialist"`
}

// Session is the provider's own record of the conversation.
type Session struct {
	ID      string  `json:"id"`
	Briefed bool    `json:"briefed,omitempty"` // it has finished a turn, so it knows its role
	Moved   bool    `json:"moved,omitempty"`   // it has yet to hear that its checkout is in another folder
	CostUSD float64 `json:"costUsd,omitempty"` // the last running total
}

// Permission is a request of an unconfined agent, which only the user can answer.
type Permission struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Allowed *bool  `json:"allowed,omitempty"`
}

// Profile is a specialist resolved to what a new agent needs.
type Profile struct {
	Specialist string
	Name       string
	Role       Role
	Tier       Tier
	Provider   string
}
