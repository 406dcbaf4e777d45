package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/term"
)

// View draws what is still changing, below the scrollback. It never outgrows the window.
func (m *model) View() tea.View {
	if m.leaving || m.width == 0 {
		return tea.NewView("")
	}
	var field []string
	if m.listening() {
		m.input.Placeholder = m.placeholder()
		field = strings.Split(m.input.View(), "\n")
	}
	hints := m.hints()
	room := m.height - len(field) - len(hints) - 3 // a blank line, the rule, and a line of history

	var work, speech []string
	if text := m.story.unfinished(); text != "" {
		speech = append([]string{""}, strings.Split(text, "\n")...)
		speech = speech[len(speech)-min(len(speech), max(0, room/2)):]
	}
	if m.working() && !m.orphaned {
		work = m.board.lines(&m.story, time.Now(), m.width, room-len(speech))
	}

	lines := slices.Concat(speech, []string{"", m.rule()}, work, field, hints)
	lines = lines[max(0, len(lines)-m.height):]
	for i, line := range lines {
		lines[i] = term.Fit(line, m.width)
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	if field != nil {
		view.Cursor = m.input.Cursor()
		view.Cursor.Y = max(0, view.Cursor.Y+len(lines)-len(hints)-len(field))
	}
	return view
}

// rule is the line that parts history from the present, and says where the run stands.
func (m *model) rule() string {
	title, facts := term.Strong.Render("Routa"), ""
	if m.state != nil {
		run := m.state.Run
		var progress, clock, spent string
		if title = term.StatusInWords(run.Status); m.board.tasks > 0 {
			progress = fmt.Sprintf("%d/%d landed", m.board.landed, m.board.tasks)
		}
		if m.orphaned {
			title = term.Warn.Render("No process carries it")
		} else if m.working() {
			clock = elapsed(m.began, time.Now())
		}
		if run.Usage.CostUSD != nil {
			spent = brief.TotalCost(run.Usage, m.state.Agents.All)
		}
		if facts = dotted(progress, clock, spent); m.width >= narrow {
			facts = dotted(facts, run.ID)
		}
	}
	return term.Rule(title, facts, m.width)
}

func (m *model) placeholder() string {
	switch {
	case m.state == nil:
		return "What should the team build?"
	case m.asked.permission != "":
		return "Allow it?"
	case m.changing:
		return "What should change?"
	case m.asked.plan():
		return "Approve, or say what should change"
	case m.asked.status == core.RunNeedsInput:
		return "Your answer"
	case m.asked.status == core.RunCompleted:
		return "Ask for more"
	}
	return "Write to " + term.Who(m.state, m.state.Run.LeadID)
}

// hints lists the keys that matter now, on as many lines as they need.
func (m *model) hints() []string {
	var hints []string
	for _, c := range m.choices() {
		hints = append(hints, hint(c.words[0], c.label))
	}
	if len(hints) > 0 {
		hints = append(hints, term.Faint.Render("then enter"))
	}
	_, completions := m.completions(m.input.Value())
	switch {
	case m.Chat && completions != nil:
		return []string{"  " + term.Faint.Render(term.Brief(strings.Join(completions, " "), 1000))}
	case m.Chat && m.asked.plan():
		hints = []string{hint("y or /approve", "start"), hint("/edit", "the spec")}
	case hints != nil:
	case m.Chat && (m.orphaned || m.asked.status == core.RunPaused):
		hints = []string{hint("/resume", "go on"), hint("/quit", "leave")}
	case m.Chat && m.asked.status == core.RunCompleted:
		hints = []string{hint("/diff", "read it"), hint("/apply", "merge it")}
	case m.Chat:
		hints = []string{hint("alt+enter", "new line"), hint("/help", "commands")}
	case m.changing:
		hints = []string{hint("enter", "send"), hint("esc", "back")}
	case m.listening():
		hints = []string{hint("enter", "send"), hint("alt+enter", "new line"), hint("esc", "leave")}
	default:
		hints = []string{hint("ctrl+c", "pause")}
	}
	return term.Flow(hints, m.width)
}
