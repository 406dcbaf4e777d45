package editor

import (
	"fmt"
	"slices"
	"strings"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/term"
)

// story words a run as ACP updates: the lead speaks, the tasks are the plan, and each delegation is a tool call.
type story struct {
	send      func(update object)
	replaying bool // else the editor has the user's words already

	speaker string           // of the open paragraph
	calls   map[string]*call // by assignment
	plan    []planEntry
}

// call is a delegation as the editor knows it.
type call struct {
	title, status string
	lines         []string // its latest progress
	stale         bool
}

const maxProgressLines = 20

type planEntry struct {
	Content  string `json:"content"`
	Priority string `json:"priority"`
	Status   string `json:"status"`
}

func as(kind string, update object) object {
	update["sessionUpdate"] = kind
	return update
}

func textBlock(text string) object { return object{"type": "text", "text": text} }

func toolContent(text string) []object {
	return []object{{"type": "content", "content": textBlock(text)}}
}

func (t *story) user(text string) {
	t.speaker = ""
	t.send(as("user_message_chunk", object{"content": textBlock(text)}))
}

// say goes on with the open paragraph if it is the same speaker's.
func (t *story) say(speaker, text string) {
	if t.speaker != "" && t.speaker != speaker {
		text = "\n\n" + text
	}
	t.speaker = speaker
	t.send(as("agent_message_chunk", object{"content": textBlock(text)}))
}

// note is a paragraph of Routa's own.
func (t *story) note(text string) {
	if text = strings.TrimSpace(text); text != "" {
		t.say("Routa", text)
		t.speaker = "nobody"
	}
}

func (t *story) tell(s *core.State, events []core.Event) {
	for _, e := range events {
		t.event(s, e)
	}
	for _, a := range s.Assignments.All {
		if t.calls[a.ID] != nil {
			t.sync(s, a)
		}
	}
	if plan := planOf(s); !slices.Equal(plan, t.plan) {
		t.plan = plan
		t.send(as("plan", object{"entries": plan}))
	}
}

func (t *story) event(s *core.State, e core.Event) {
	byLead := e.AgentID == s.Run.LeadID
	switch {
	case e.Type == core.AgentOutput && byLead:
		t.say(fmt.Sprint("turn ", e.Data.Int("turn")), e.Data.Text("text"))
	case e.Type == core.MessageSent && e.AgentID == "" && t.replaying:
		t.user(e.Data.Text("message"))
	case e.Type == core.TaskAssigned:
		t.progress(s, e, "")
	case e.Type == core.RunStatusChanged, e.Type == core.PermissionRequested: // the session tells those
	default:
		line := lineOf(s, e)
		if line == "" || t.progress(s, e, line) {
			return
		}
		if e.Type == core.AgentToolCall {
			t.send(as("agent_thought_chunk", object{"content": textBlock(brief.Code(line) + "\n\n")}))
		} else if e.Type != core.TaskStatusChanged { // the plan shows that
			t.note(line)
		}
	}
}

func lineOf(s *core.State, e core.Event) string {
	switch status := e.Data.Text("status"); {
	case e.Type == core.AgentToolCall && (status == "completed" || status == "failed"):
		return term.Brief(e.Data.Text("title"), 200)
	case e.Type == core.ReportSubmitted:
		return term.Safe(core.ClipMiddle(e.Data.Text("summary"), 1500))
	}
	return term.Plain(term.Milestone(s, e))
}

// progress adds a line to the delegation that an event belongs to, if there is one.
func (t *story) progress(s *core.State, e core.Event, line string) bool {
	taskID := e.Data.Text("taskId")
	a := s.Assignments.Last(func(a *core.Assignment) bool {
		return !a.CreatedAt.After(e.CreatedAt) && (a.AgentID == e.AgentID || e.AgentID == "" && taskID != "" && a.TaskID == taskID)
	})
	if a == nil {
		return false
	}
	if t.calls[a.ID] == nil {
		t.sync(s, a)
	}
	if c := t.calls[a.ID]; line != "" {
		c.lines, c.stale = append(c.lines[max(len(c.lines)+1-maxProgressLines, 0):], line), true
	}
	return true
}

// sync announces a delegation, or sends what has changed in it.
func (t *story) sync(s *core.State, a *core.Assignment) {
	subject := "The whole run"
	if task := s.Tasks.Get(a.TaskID); task != nil {
		subject = term.Brief(task.Title, 120)
	}
	title, status := subject+" · "+term.Who(s, a.AgentID), statusOf(s, a)
	c, kind := t.calls[a.ID], "tool_call_update"
	if c == nil {
		c, kind, t.speaker = &call{}, "tool_call", ""
		t.calls[a.ID] = c
	}
	if c.title == title && c.status == status && !c.stale {
		return
	}
	c.title, c.status, c.stale = title, status, false
	update := object{"toolCallId": a.ID, "title": title, "kind": "other", "status": status}
	if len(c.lines) > 0 {
		update["content"] = toolContent(brief.Fenced(strings.Join(c.lines, "\n")))
	}
	t.send(as(kind, update))
}

func statusOf(s *core.State, a *core.Assignment) string {
	switch {
	case a.Open() && (a.Phase == core.Queued || !s.Run.Status.Working()):
		return "pending"
	case a.Open():
		return "in_progress"
	case a.Result == core.ResultLanded, a.Result == core.ResultNoChange, a.Result == core.ResultJudged:
		return "completed"
	}
	return "failed"
}

func planOf(s *core.State) []planEntry {
	plan := []planEntry{}
	for _, task := range s.LiveTasks() {
		entry := planEntry{task.Title, "medium", "pending"}
		switch task.Status {
		case core.TaskCompleted:
			entry.Status = "completed"
		case core.TaskInProgress, core.TaskReviewRequired:
			entry.Status = "in_progress"
		case core.TaskNeedsFix:
			entry.Content += " (needs a fix)"
		case core.TaskBlocked:
			entry.Content += " (blocked)"
		}
		plan = append(plan, entry)
	}
	return plan
}
