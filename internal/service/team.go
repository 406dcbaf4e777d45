package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"routa/internal/core"
	"routa/internal/store"
)

// Team gives the calling agent its run and itself.
func (s *Service) Team(ctx context.Context) (*core.State, *core.Agent, error) { return s.look(ctx) }

// Rename sets the calling agent's name.
func (s *Service) Rename(ctx context.Context, name string) (string, error) {
	if err := core.Require("name", name, core.MaxTitleBytes); err != nil {
		return "", err
	}
	words := strings.Fields(name)
	name = core.Clip(strings.Join(words[:min(len(words), 5)], " "), 80)
	return name, s.act(ctx, func(_ *store.Tx, _ *core.State, agent *core.Agent) error {
		agent.Name = name
		return nil
	})
}

// SendMessage has another agent of the run prompted with the calling agent's words.
func (s *Service) SendMessage(ctx context.Context, toAgentID, text string) error {
	return s.act(ctx, func(_ *store.Tx, state *core.State, from *core.Agent) error {
		return state.SendMessage(from, toAgentID, text)
	})
}

// SendMessageToTask is SendMessage to whoever has the task.
func (s *Service) SendMessageToTask(ctx context.Context, taskID, text string) (agentID string, err error) {
	err = s.act(ctx, func(_ *store.Tx, state *core.State, from *core.Agent) error {
		task, err := state.FindTask(taskID)
		if err != nil {
			return err
		}
		if agentID = task.AssignedTo; agentID == "" {
			return core.Errorf(core.Conflict, "Task %q has no agent yet. Leave word with append_to_note on %s", task.Title, task.NoteID())
		}
		return state.SendMessage(from, agentID, text)
	})
	return agentID, err
}

// Subscribe has the calling agent prompted with its run's events of these types.
func (s *Service) Subscribe(ctx context.Context, eventTypes []string, excludeSelf, oneShot bool) (id string, err error) {
	subscription := core.Subscription{ExcludeSelf: excludeSelf, OneShot: oneShot}
	if len(eventTypes) == 0 {
		eventTypes = []string{""} // to be refused with the list of types
	}
	for _, name := range eventTypes {
		kind, err := core.OneOf("each of eventTypes", name, core.Subscribable)
		if err != nil {
			return "", err
		}
		subscription.EventTypes = append(subscription.EventTypes, kind)
	}
	err = s.act(ctx, func(_ *store.Tx, state *core.State, agent *core.Agent) error {
		id, err = state.Subscribe(agent, subscription)
		return err
	})
	return id, err
}

// Unsubscribe ends a subscription of the calling agent.
func (s *Service) Unsubscribe(ctx context.Context, id string) error {
	return s.act(ctx, func(_ *store.Tx, _ *core.State, agent *core.Agent) error { return agent.Unsubscribe(id) })
}

// Agent finds an agent with the state of its run, which is empty if it has none. An agent finds
// only those of its own run, and itself with "".
func (s *Service) Agent(ctx context.Context, id string) (*core.Agent, *core.State, error) {
	if _, isAgent := CallerOf(ctx); isAgent {
		state, self, err := s.look(ctx)
		if err != nil {
			return nil, nil, err
		}
		agent, err := state.FindAgent(cmp.Or(id, self.ID))
		return agent, state, err
	}
	agent, err := store.Agents.Get(ctx, s.store.Reader, id)
	if err != nil || agent.RunID == "" {
		return agent, &core.State{}, err
	}
	state, err := s.State(ctx, agent.RunID)
	return agent, state, err
}

// TaskRef is a task in a few words.
type TaskRef struct {
	ID     string          `json:"id"`
	Title  string          `json:"title"`
	Status core.TaskStatus `json:"status"`
}

// AgentStatus says who an agent is and what it works on.
type AgentStatus struct {
	AgentID  string           `json:"agentId"`
	Name     string           `json:"name"`
	Role     core.Role        `json:"role"`
	Status   core.AgentStatus `json:"status"`
	ParentID string           `json:"parentId"`
	Tasks    []TaskRef        `json:"tasks"`
}

// AgentSummary adds what it has said and done.
type AgentSummary struct {
	AgentStatus
	LastResponse string   `json:"lastResponse"`
	FilesTouched []string `json:"filesTouched"`
	MoreFiles    int      `json:"moreFiles,omitempty"`
}

// AgentStatus describes an agent, found as Agent finds it.
func (s *Service) AgentStatus(ctx context.Context, id string) (AgentStatus, error) {
	agent, state, err := s.Agent(ctx, id)
	if err != nil {
		return AgentStatus{}, err
	}
	return statusOf(state, agent), nil
}

func statusOf(state *core.State, agent *core.Agent) AgentStatus {
	status := AgentStatus{agent.ID, agent.Name, agent.Role, agent.Status, agent.ParentID, []TaskRef{}}
	for _, task := range state.TasksOf(agent) {
		status.Tasks = append(status.Tasks, TaskRef{task.ID, task.Title, task.Status})
	}
	return status
}

// AgentSummary is AgentStatus with the agent's last response and the files that it has touched.
func (s *Service) AgentSummary(ctx context.Context, id string) (AgentSummary, error) {
	const maxFiles = 500
	agent, state, err := s.Agent(ctx, id)
	if err != nil {
		return AgentSummary{}, err
	}
	summary := AgentSummary{AgentStatus: statusOf(state, agent)}
	said, _, err := s.Conversation(ctx, ConversationQuery{AgentID: agent.ID, LastN: 1, OnlyReplies: true})
	if len(said) > 0 {
		summary.LastResponse = core.ClipMiddle(said[0].Content, 4000)
	}
	files := slices.Compact(slices.Sorted(slices.Values(s.filesTouched(ctx, state, agent))))
	summary.FilesTouched, summary.MoreFiles = files[:min(len(files), maxFiles)], max(0, len(files)-maxFiles)
	return summary, err
}

// filesTouched asks git, not the agent: what landed, and what is in its checkout or else its checkpoint.
func (s *Service) filesTouched(ctx context.Context, state *core.State, agent *core.Agent) []string {
	var files []string
	for _, a := range state.Assignments.All {
		if a.AgentID == agent.ID {
			files = append(files, a.Files...)
		}
	}
	a := state.AssignmentOf(agent)
	if a == nil || a.Duty != core.Implement || a.Phase == core.Queued || a.Result == core.ResultLanded {
		return files
	}
	if live := s.connected(agent.ID); live != nil && a.Phase == core.Working {
		return append(files, live.touched(ctx)...)
	}
	if agent.Checkpoint == "" {
		return files
	}
	if repo, err := s.repository(ctx, &state.Run, agent.Checkpoint); err == nil {
		own, _ := repo.OwnChanges(ctx, agent.Checkpoint, state.Run.Tip) // a summary is of use without them
		files = append(files, own...)
	}
	return files
}
