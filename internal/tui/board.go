package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/term"
)

// Below this many columns, what would stand side by side gets lines of its own.
const narrow = 64

// urgency orders rows for a window that is too low for all of them.
type urgency int

const (
	active urgency = iota
	troubled
	waiting
	over
)

// row is a task, or an agent that works on no single task.
type row struct {
	title   string
	urgency urgency
	note    string // how it stands, where no agent says more
	agent   *core.Agent
	usage   core.Usage
	span
}

// board is the live view of a run's work.
type board struct {
	rows          []row
	landed, tasks int
}

func newBoard(s *core.State, story *narrator) board {
	var b board
	latest := map[string]*core.Assignment{} // by task
	for _, a := range s.Assignments.All {
		latest[a.TaskID] = a
	}

	shown := map[*core.Agent]bool{}
	for _, task := range s.Tasks.Where(func(t *core.Task) bool { return s.Run.Approved && t.Status != core.TaskCancelled }) {
		r := taskRow(s, task, latest[task.ID])
		r.span = story.spans[task.ID]
		if r.began.IsZero() && r.urgency == active { // before this command was there
			r.began = r.agent.TurnBegan
		}
		if b.rows = append(b.rows, r); r.urgency == active {
			shown[r.agent] = true
		}
		if b.tasks++; task.HasLanded() {
			b.landed++
		}
	}
	for _, agent := range s.Agents.All {
		if !shown[agent] && (agent.InTurn || agent.Activity != "") {
			b.rows = append(b.rows, row{title: errand(s, agent), agent: agent, usage: agent.Usage, began: agent.TurnBegan})
		}
	}
	return b
}

func taskRow(s *core.State, task *core.Task, a *core.Assignment) row {
	r := row{title: task.Title, usage: task.Usage, urgency: waiting}
	if a != nil && a.Phase != core.Queued {
		r.agent = s.Agents.Get(a.AgentID)
	}
	switch {
	case a != nil && a.Phase == core.Landing:
		r.urgency, r.note = active, "landing"
	case a != nil && a.Phase == core.Working:
		r.urgency = active
	case task.Status == core.TaskNeedsFix:
		r.urgency, r.note = troubled, "needs a fix"
	case task.Status == core.TaskBlocked:
		r.urgency, r.note = troubled, "blocked"
	case task.Status == core.TaskCompleted:
		r.urgency, r.note = over, "done"
	case task.Status == core.TaskReviewRequired:
		r.urgency, r.note = over, "landed"
	default:
		r.note = "queued"
		if i := slices.IndexFunc(task.Dependencies, func(id string) bool { return !s.Tasks.Get(id).HasLanded() }); i >= 0 {
			r.note = "after " + s.Tasks.Get(task.Dependencies[i]).Title
		}
	}
	return r
}

func errand(s *core.State, agent *core.Agent) string {
	if a := s.AssignmentOf(agent); a != nil && a.Open() && a.TaskID == "" {
		return "The whole run"
	}
	return agent.Name
}

// lines draws the board within a width and a height. What does not fit gives way, the least urgent first.
func (b board) lines(story *narrator, now time.Time, width, height int) []string {
	order := make([]int, len(b.rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(b.rows[i].urgency, b.rows[j].urgency) })
	atWork := 0
	for atWork < len(order) && b.rows[order[atWork]].urgency == active {
		atWork++
	}
	depth := min(3, max(1, (height-1)/max(1, atWork))) // lines for each of them

	drawn, used := make([][]string, len(b.rows)), 0
	left := len(order)
	for _, i := range order {
		lines := b.rows[i].lines(story, now, width, depth)
		if used += len(lines); used+min(1, left-1) > height {
			break
		}
		drawn[i] = lines
		left--
	}
	lines := slices.Concat(drawn...)
	if left > 0 && height > 0 {
		lines = append(lines, term.Faint.Render(fmt.Sprintf("  and %d more", left)))
	}
	return lines
}

func (r row) lines(story *narrator, now time.Time, width, depth int) []string {
	title, who, spent := term.Brief(r.title, 200), "", ""
	if r.agent != nil {
		if who = engine(r.agent); r.agent.Name != r.title {
			who = dotted(r.agent.Name, who)
		}
		if r.urgency == active {
			r.end = now
		}
		spent = term.Faint.Render(strings.TrimSpace(elapsed(r.began, r.end) + "  " + cost(r.usage)))
	}
	aside := func(text string) string { return "  " + term.Faint.Render(term.Brief(text, 400)) }
	if r.urgency != active {
		mark := map[urgency]string{troubled: term.Bad.Render("✗"), waiting: term.Faint.Render("○"), over: term.Good.Render("✓")}[r.urgency]
		if width < narrow {
			who = ""
		}
		return []string{term.Spread(mark+" "+title+aside(dotted(r.note, who)), spent, width)}
	}

	head := spinner(now) + " " + term.Strong.Render(title)
	doing := cmp.Or(r.agent.Activity, r.note, story.doingNow(r.agent.ID), "thinking")
	if r.agent.Permission != nil && r.agent.Permission.Allowed == nil {
		head, doing = term.Warn.Render("? ")+term.Strong.Render(title), "waits for your permission"
	}
	second := term.Fit("  "+term.Brief(doing, 400), width)
	switch {
	case depth == 1:
		return []string{term.Spread(head+aside(doing), spent, width)}
	case depth == 3 && lipgloss.Width(head+aside(who)+"  "+spent) > width:
		return []string{term.Spread(head, spent, width), term.Fit(aside(who), width), second}
	}
	return []string{term.Spread(head+aside(who), spent, width), second}
}

func spinner(now time.Time) string {
	frames := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	return term.Accent.Render(string(frames[now.UnixMilli()/frameTime.Milliseconds()%int64(len(frames))]))
}

// engine names what an agent runs on.
func engine(agent *core.Agent) string { return strings.TrimSuffix(agent.Provider+"/"+agent.Model, "/") }

func cost(usage core.Usage) string {
	if usage.CostUSD == nil {
		return ""
	}
	return brief.Cost(usage)
}

func elapsed(from, to time.Time) string {
	if from.IsZero() {
		return ""
	}
	seconds := max(0, int(to.Sub(from).Seconds()))
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
