package term

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"routa/internal/core"
	"routa/internal/service"
)

// Proposal is ProposedPlan with what the lead has said of it.
func Proposal(p service.Proposal) string { return ProposedPlan(p) + lastWords(p.State) }

// ProposedPlan words what the user is asked to approve: the plan, or what a revision changes in it.
// Commands are shown whole, as Routa has read them and will run them.
func ProposedPlan(p service.Proposal) string {
	if p.State.Run.Revision != nil {
		return revision(p)
	}
	run := p.State.Run
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n%s\n", Strong.Render("Goal"), Indent("  ", core.Clip(run.Prompt, 1000)))
	section(&b, "Copied into checkouts, never committed", items("  - ", run.Copy))
	return b.String() + Plan(p.State.Plan())
}

// Plan words what a spec means, with its tasks in an order in which they can be done.
func Plan(plan core.Plan) string {
	var b strings.Builder
	section(&b, "Setup, in every checkout", commands("  ", plan.Terms.Setup))
	numbers := map[string]int{}
	for step, tasks := range plan.Waves() {
		var lines strings.Builder
		for _, task := range tasks {
			numbers[task.Title] = len(numbers) + 1
			fmt.Fprintf(&lines, "  %d. %s%s\n", numbers[task.Title], Strong.Render(Safe(task.Title)), after(task, numbers))
			if task.Objective != "" {
				lines.WriteString(Indent("     ", core.Clip(task.Objective, 1000)) + "\n")
			}
			lines.WriteString(items("     done when: ", task.Criteria) + commands("     ", task.Checks) + items("     by hand: ", task.ManualSteps))
		}
		section(&b, map[bool]string{true: "Tasks that start first", false: "Then"}[step == 0], lines.String())
	}
	section(&b, "Acceptance criteria", items("  - ", plan.Terms.Criteria))
	section(&b, "Verification of the whole", commands("  ", plan.Terms.Checks)+items("  by hand: ", plan.Terms.ManualSteps))
	section(&b, "Warnings", items("  "+Warn.Render("!")+" ", plan.Warnings))
	return b.String()
}

func after(task core.TaskPlan, numbers map[string]int) string {
	var earlier []string
	for _, title := range task.DependsOn {
		if numbers[title] == 0 {
			earlier = append(earlier, Safe(title))
		} else {
			earlier = append(earlier, fmt.Sprint(numbers[title]))
		}
	}
	if len(earlier) == 0 {
		return ""
	}
	return Faint.Render(" (after " + strings.Join(earlier, ", ") + ")")
}

func revision(p service.Proposal) string {
	var b strings.Builder
	b.WriteString(Strong.Render("Revision of the approved plan") + "\n")
	for _, change := range p.State.Run.Revision.Changes {
		mark := Good.Render("+")
		if change.Weakens {
			mark = Warn.Render("!")
		}
		b.WriteString(items("  "+mark+" ", []string{change.Text}))
	}
	section(&b, "Diff of the spec", Diff(udiff.Unified("approved", "revision", p.Spec, p.Proposed)))
	return b.String()
}

func lastWords(s *core.State) string {
	lead := s.Lead()
	if strings.TrimSpace(lead.LastReply) == "" {
		return ""
	}
	return fmt.Sprintf("\n%s\n%s\n", Strong.Render(Who(s, lead.ID)+" says"), Indent("  ", lead.LastReply))
}

// Diff colours a patch.
func Diff(patch string) string {
	var b strings.Builder
	for line := range strings.Lines(Safe(patch)) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case strings.HasPrefix(line, "diff "):
			line = Strong.Render(line)
		case strings.HasPrefix(line, "+"):
			line = Good.Render(line)
		case strings.HasPrefix(line, "-"):
			line = Bad.Render(line)
		case strings.HasPrefix(line, "@@ "):
			line = Accent.Render(line)
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}

func section(b *strings.Builder, heading, body string) {
	if body != "" {
		fmt.Fprintf(b, "\n%s\n%s", Strong.Render(heading), body)
	}
}

func items(lead string, texts []string) string {
	var b strings.Builder
	for _, text := range texts {
		b.WriteString(lead + Safe(core.OneLine(text)) + "\n")
	}
	return b.String()
}

func commands(margin string, scripts []string) string {
	var b strings.Builder
	for _, script := range scripts {
		lead := "$ "
		for line := range strings.SplitSeq(Safe(script), "\n") {
			b.WriteString(margin + Faint.Render(lead) + Accent.Render(line) + "\n")
			lead = "> "
		}
	}
	return b.String()
}
