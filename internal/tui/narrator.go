package tui

import (
	"strings"
	"time"

	"routa/internal/core"
	"routa/internal/term"
)

// narrator turns a run's events into text for the scrollback.
type narrator struct {
	width int  // 0 without a screen
	chat  bool // the words of the lead, and of those whom the user addressed, are told too

	doing     map[string]*doing // by agent
	spans     map[string]span   // by task
	addressed map[string]bool
	speech    *speech // under way
	speaker   string  // whose words came last, with nothing after them

	out    []string
	spaced bool // the last text wants a blank line after it
	told   bool // something stands above
}

// doing is an agent's last tool call, or the end of its last words.
type doing struct {
	text  string
	words bool
}

// span is a stretch of work. It has no end while it lasts.
type span struct{ began, end time.Time }

// take returns what has been told since it was last called, without a final line break.
func (n *narrator) take() string {
	text := strings.Join(n.out, "\n")
	n.out = nil
	return text
}

func (n *narrator) add(text string, spaced bool) {
	if n.told && (spaced || n.spaced) {
		n.out = append(n.out, "")
	}
	n.out = append(n.out, term.Wrap(strings.Trim(text, "\n"), n.width))
	n.told, n.spaced, n.speaker = true, spaced, ""
}

func (n *narrator) line(text string)      { n.add(text, false) }
func (n *narrator) paragraph(text string) { n.add(text, true) }

func (n *narrator) user(text string) {
	n.paragraph(term.Accent.Render("› ") + strings.TrimPrefix(term.Indent("  ", core.ClipMiddle(text, 4000)), "  "))
}

func (n *narrator) tell(s *core.State, e core.Event) {
	switch d := e.Data; e.Type {
	case core.AgentOutput:
		n.noteWords(e.AgentID, d.Text("text"))
		if n.chat && (e.AgentID == s.Run.LeadID || n.addressed[e.AgentID]) {
			n.speak(s, e.AgentID, d.Int("turn"), d.Text("text"))
		}
	case core.AgentToolCall:
		n.doing[e.AgentID] = &doing{text: d.Text("title")}
		n.hushAgent(e.AgentID)
	case core.AgentPrompted:
		delete(n.doing, e.AgentID)
		n.hushAgent(e.AgentID)
	case core.MessageSent:
		if to := d.Text("toAgentId"); e.AgentID == "" {
			n.hush()
			if n.addressed[to] = true; to == s.Run.LeadID {
				n.user(d.Text("message"))
			} else {
				n.user("@" + handle(s.Agents.Get(to)) + " " + d.Text("message"))
			}
		}
	case core.RunStatusChanged: // the status line and the questions say it
		n.hush()
	case core.PermissionRequested:
		if n.width == 0 { // a screen asks it
			n.line(term.Milestone(s, e))
		}
	case core.TaskStatusChanged:
		status := core.TaskStatus(d.Text("status"))
		n.noteSpan(d.Text("taskId"), status, e.CreatedAt)
		if n.width == 0 || status != core.TaskInProgress && status != core.TaskCompleted { // the board shows those
			n.milestone(s, e)
		}
	default:
		n.milestone(s, e)
	}
}

func (n *narrator) milestone(s *core.State, e core.Event) {
	switch line := term.Milestone(s, e); {
	case line == "":
	case n.width == 0:
		n.line(line)
	case e.Type == core.AgentStarted:
		n.line(term.Faint.Render("· " + line))
	default:
		n.line(mark(e) + " " + line)
	}
}

// mark lets the eye find what went well or badly, also without colour.
func mark(e core.Event) string {
	verdict := core.Verdict(e.Data.Text("verdict"))
	switch {
	case e.Type == core.TaskLanded, e.Type == core.PlanApproved, verdict == "APPROVED":
		return term.Good.Render("✓")
	case e.Type == core.AgentFailed, e.Data.Int("exitCode") != 0, verdict != "":
		return term.Bad.Render("✗")
	case e.Type == core.CheckFinished:
		return term.Faint.Render("·")
	}
	return term.Warn.Render("!")
}

func (n *narrator) noteSpan(taskID string, status core.TaskStatus, at time.Time) {
	if last := n.spans[taskID]; status == core.TaskInProgress {
		n.spans[taskID] = span{began: at}
	} else if last.end.IsZero() {
		n.spans[taskID] = span{last.began, at}
	}
}

func (n *narrator) noteWords(agentID, text string) {
	const kept = 400
	if last := n.doing[agentID]; last != nil && last.words {
		text = last.text + text
	}
	n.doing[agentID] = &doing{text[core.RuneStart(text, max(0, len(text)-kept)):], true}
}

// doingNow says in one line what an agent was last seen to do.
func (n *narrator) doingNow(agentID string) string {
	last := n.doing[agentID]
	switch {
	case n.speech != nil && n.speech.agentID == agentID: // its words are on the screen
		return "writing"
	case last == nil:
		return ""
	}
	text := strings.TrimSpace(last.text)
	if last.words {
		text = text[strings.LastIndexByte(text, '\n')+1:]
	}
	return text
}

// speak takes a piece of an agent's words, and tells the blocks that it completes.
func (n *narrator) speak(s *core.State, agentID string, turn int, text string) {
	if n.speech == nil || n.speech.agentID != agentID {
		n.hush()
		n.speech = &speech{agentID: agentID, name: term.Who(s, agentID), turn: turn}
	}
	n.quote(n.speech.add(text))
}

func (n *narrator) quote(markdown string) {
	if text := n.render(markdown); text != "" {
		n.paragraph(text)
		n.speaker = n.speech.agentID
	}
}

func (n *narrator) render(markdown string) string {
	if strings.TrimSpace(markdown) == "" {
		return ""
	}
	text := "  " + strings.ReplaceAll(term.Markdown(markdown, max(0, n.width-2)), "\n", "\n  ")
	if n.speaker != n.speech.agentID {
		text = term.Strong.Render(n.speech.name) + "\n" + text
	}
	return text
}

// unfinished renders the end of the block that is being spoken.
func (n *narrator) unfinished() string {
	const shown = 4000
	if n.speech == nil {
		return ""
	}
	text := string(n.speech.text)
	return n.render(text[core.RuneStart(text, max(0, len(text)-shown)):])
}

// hush ends the speech that is under way.
func (n *narrator) hush() {
	if n.speech != nil {
		n.quote(string(n.speech.text))
		n.speech = nil
	}
}

func (n *narrator) hushAgent(agentID string) {
	if n.speech != nil && n.speech.agentID == agentID {
		n.hush()
	}
}

// settle ends a speech whose turn is over, for which there is no event.
func (n *narrator) settle(s *core.State) {
	if n.speech != nil {
		if agent := s.Agents.Get(n.speech.agentID); agent != nil && !agent.InTurn && agent.Turn >= n.speech.turn {
			n.hush()
		}
	}
}
