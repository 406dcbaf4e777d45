package orchestrator

import (
	"cmp"
	"context"
	"strings"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
)

// compose gathers what the turn's prompt draws on.
func (h *host) compose(ctx context.Context, s *core.State, agent *core.Agent, p *process) (text string, err error) {
	m := brief.Material{Fresh: !agent.Session.Briefed, Reminder: p.launch.Specialist.RoleReminder}
	if m.Fresh {
		if !p.TookSystemPrompt {
			m.RolePrompt = p.launch.Specialist.SystemPrompt
		}
		note, err := h.svc.Note(ctx, service.NoteKey{WorkspaceID: s.Run.WorkspaceID, RunID: s.Run.ID, ID: core.SpecNoteID})
		if err == nil && agent.ID == s.Run.LeadID { // no other replaces it
			err = p.caller.Saw(ctx, note)
		}
		if err != nil {
			return "", err
		}
		m.Spec = note.Content
		if !p.prompted && (!p.Continued || agent.Turn > 1) {
			if m.History, _, err = h.svc.Conversation(ctx, service.ConversationQuery{AgentID: agent.ID, LastN: 6, MaxBytes: 64 << 10}); err != nil {
				return "", err
			}
		}
	}

	switch review, receipts := brief.Needs(s, agent, m.Fresh); {
	case review:
		m.Evidence, err = h.evidence(ctx, s, s.AssignmentOf(agent))
	case receipts:
		m.Evidence.Receipts, err = h.svc.Receipts(ctx, s.Run.ID, "")
	}
	return brief.Prompt(s, agent, m), err
}

// evidence gathers what a GATE judges: the whole run, or all that has landed for its task.
func (h *host) evidence(ctx context.Context, s *core.State, a *core.Assignment) (brief.Evidence, error) {
	span := core.Span{From: s.Run.Base, To: cmp.Or(a.Commit, s.Run.Tip)}
	if task := s.Tasks.Get(a.TaskID); task != nil && task.HasLanded() {
		span = s.SpanOf(task)
	}
	evidence, err := h.svc.Evidence(ctx, h.repo, s, span)
	if err != nil {
		return evidence, err
	}
	diff := cappedText{room: 60 << 10}
	err = h.repo.Diff(ctx, &diff, span, false)
	evidence.Diff = diff.text.String()
	if diff.room < 0 {
		evidence.Diff += "\n[The diff is cut here. Read the rest with git.]"
	}
	return evidence, err
}

// cappedText keeps the start of a stream.
type cappedText struct {
	text strings.Builder
	room int
}

func (c *cappedText) Write(p []byte) (int, error) {
	c.text.Write(p[:max(0, min(len(p), c.room))])
	c.room -= len(p)
	return len(p), nil
}
