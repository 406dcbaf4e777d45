package tui

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/term"
)

// command is a line of chat that starts with a slash.
type command struct {
	name, arguments, help string
	needsRun              bool
	do                    func(s *session, arguments string) error
}

// errEdit asks whoever has the screen to open the editor.
var errEdit = errors.New("editing needs a terminal. Ask for the change in words instead")

func commands() []command {
	return []command{
		{"/approve", "", "approve the plan that is shown", true, func(s *session, _ string) error { return s.approve() }},
		{"/plan", "", "show the plan", true, func(s *session, _ string) error { return s.showPlan() }},
		{"/edit", "", "edit the spec in your editor", true, func(*session, string) error { return errEdit }},
		{"/status", "", "show where the run stands", true, (*session).showStatus},
		{"/tasks", "", "list the tasks", true, (*session).showTasks},
		{"/agents", "", "list the team", true, (*session).showAgents},
		{"/message", "AGENT TEXT", "write to one agent; or @AGENT TEXT", true, (*session).message},
		{"/stop", "AGENT", "stop one agent", true, (*session).stopAgent},
		{"/resume", "", "carry on a paused run", true, func(s *session, _ string) error { return s.decided(s.Service.Resume(s.ctx, s.RunID, s.Options)) }},
		{"/diff", "", "show what has landed", true, (*session).showDiff},
		{"/apply", "", "merge the run into your branch", true, (*session).apply},
		{"/help", "", "list the commands and keys", false, (*session).help},
		{"/quit", "", "leave; a run carried here pauses", false, func(s *session, _ string) error { s.Quit = true; return nil }},
	}
}

// chat acts on what the user has entered.
func (s *session) chat(text string) error {
	text = strings.TrimSpace(text)
	word, rest := firstWord(text)
	switch choice := choose(s.choices(), text); {
	case text == "":
		return nil
	case choice != nil:
		return choice.take()
	case strings.HasPrefix(word, "@") && s.state != nil:
		return s.message(text)
	case !strings.HasPrefix(word, "/") || strings.ContainsAny(word[1:], "/."): // a path is no command
		return s.say("", text)
	case oneOf(word, "/exit", "/q"):
		word = "/quit"
	}
	for _, c := range commands() {
		switch {
		case !oneOf(word, c.name):
			continue
		case c.needsRun && s.state == nil:
			return errors.New("there is no run yet. Type a goal to start one")
		case c.arguments == "" && rest != "":
			return fmt.Errorf("%s takes nothing after it", c.name)
		}
		return c.do(s, rest)
	}
	return fmt.Errorf("there is no command %s. List them with /help", core.Clip(word, 80))
}

func firstWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func (s *session) help(string) error {
	var b strings.Builder
	entry := func(name, help string) {
		if s.story.width > 0 && s.story.width < narrow {
			fmt.Fprintf(&b, "%s  %s\n", term.Accent.Render(name), term.Faint.Render(help))
		} else {
			fmt.Fprintf(&b, "%s%s\n", term.Accent.Render(fmt.Sprintf("%-21s", name)), term.Faint.Render(help))
		}
	}
	for _, c := range commands() {
		entry(strings.TrimSpace(c.name+" "+c.arguments), c.help)
	}
	if s.story.width > 0 {
		b.WriteString("\n")
		entry("alt+enter, ctrl+j", "start a new line")
		entry("tab", "complete a command or an agent")
		entry("ctrl+c", "clear the input, else leave")
	}
	s.story.paragraph(b.String())
	return nil
}

func (s *session) showStatus(string) error {
	view, err := s.Service.View(s.ctx, s.RunID)
	if err == nil {
		s.story.paragraph(term.Headline(view) + "\n" + term.Indent("", view.Run.Reason))
	}
	return err
}

func (s *session) showTasks(string) error {
	if tasks := s.state.Tasks.All; len(tasks) > 0 {
		s.story.paragraph(term.TasksWithin(tasks, s.story.width))
	} else {
		s.story.paragraph("There are no tasks yet.")
	}
	return nil
}

func (s *session) showAgents(string) error {
	var b strings.Builder
	for _, agent := range s.state.Agents.All {
		fmt.Fprintf(&b, "%s %s %s\n", term.Strong.Render(term.Who(s.state, agent.ID)), agent.Role, term.Status(agent.Status))
		about := []string{"@" + handle(agent), agent.ID, engine(agent), cost(agent.Usage)}
		if task := s.state.TaskOf(agent); task != nil {
			about = append(about, task.Title)
		}
		b.WriteString("  " + term.Faint.Render(term.Brief(dotted(about...), 400)) + "\n")
	}
	s.story.paragraph(b.String())
	return nil
}

func (s *session) showDiff(string) error {
	var patch strings.Builder
	err := s.Service.Diff(s.ctx, &patch, s.RunID, "", false)
	if err == nil {
		s.story.paragraph(cmp.Or(term.Diff(patch.String()), "Nothing has landed."))
	}
	return err
}

func (s *session) apply(string) error {
	applied, err := s.Service.Apply(s.ctx, s.RunID, false)
	if err != nil {
		return err
	}
	if into := term.Safe(cmp.Or(applied.Into, "HEAD")); applied.Changed {
		s.story.paragraph(term.Good.Render("✓ ") + fmt.Sprintf("Merged into %s, which is now at %s.", into, brief.Short(applied.Commit)))
	} else {
		s.story.paragraph(into + " has all of the run already.")
	}
	return nil
}

func (s *session) message(arguments string) error {
	agent, text, err := addressee(s.state, arguments)
	if err != nil {
		return err
	}
	if text == "" {
		return fmt.Errorf("a message needs its text: @%s your words", handle(agent))
	}
	return s.say(agent.ID, text)
}

func (s *session) stopAgent(arguments string) error {
	agent, rest, err := addressee(s.state, arguments)
	if err != nil {
		return err
	}
	if rest != "" {
		return fmt.Errorf("no agent is called %q. List them with /agents", core.Clip(arguments, 80))
	}
	if err = s.Service.StopAgent(s.ctx, s.RunID, agent.ID); err == nil {
		s.story.paragraph("Stopped " + term.Strong.Render(term.Who(s.state, agent.ID)) + ". Its work is kept.")
	}
	return err
}
