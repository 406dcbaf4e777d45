package term

import (
	"cmp"
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
)

// Headline says in one line where a run stands.
func Headline(view service.RunView) string {
	run := view.Run
	return fmt.Sprintf("Run %s is %s on branch %s. Tokens: %s. Cost: %s.", run.ID, Status(run.Status), Safe(run.Branch), brief.Tokens(run.Usage), brief.TotalCost(run.Usage, view.Agents))
}

// Summary words where a run stands: its tasks, what it needs, and what to type next. A width of 0 is no bound.
func Summary(view service.RunView, width int) string {
	run := view.Run
	var b strings.Builder
	b.WriteString(Headline(view) + "\n")
	if run.Approved {
		b.WriteString("\n" + TasksWithin(view.Tasks, width))
	}
	switch lead := view.Agents[0]; {
	case run.Status == core.RunCompleted && strings.TrimSpace(lead.LastReply) != "":
		b.WriteString("\n" + Markdown(lead.LastReply, width) + "\n")
	case run.Reason != "":
		b.WriteString("\n" + Indent("", run.Reason) + "\n")
	}
	if run.BranchBehind != "" {
		fmt.Fprintf(&b, "\nThe branch is behind the run, since %s. routa diff and routa apply use the run's own tip.\n", run.BranchBehind)
	}
	return Wrap(b.String()+nextSteps(run, width), width)
}

func nextSteps(run core.Run, width int) string {
	var steps [][2]string
	switch run.Status {
	case core.RunAwaitingApproval:
		steps = [][2]string{{"approve %s", "start the work"}, {`reply %s "…"`, "ask for a change"}}
	case core.RunNeedsInput:
		steps = [][2]string{{`reply %s "…"`, "answer, and go on"}, {"cancel %s", "give up; the work is kept"}}
		if run.Workflow != nil {
			steps[0] = [2]string{"resume %s", "try the step again"}
		}
	case core.RunPaused:
		steps = [][2]string{{"resume %s", "go on from where it stopped"}}
	case core.RunCompleted:
		steps = [][2]string{{"diff %s", "read the change"}, {"report %s", "see the evidence"}, {"apply %s", "merge it into your branch"}}
		if run.Options.Demo {
			steps[2][1] = "merge it in the sample repository"
		} else {
			steps = append(steps, [2]string{"pr %s", "open a pull request on GitHub"})
		}
	default:
		return ""
	}
	var b strings.Builder
	for _, step := range steps {
		command := "routa " + fmt.Sprintf(step[0], run.ID)
		if width > 0 && width < 64 {
			fmt.Fprintf(&b, "  %s\n    %s\n", Accent.Render(command), Faint.Render(step[1]))
		} else {
			fmt.Fprintf(&b, "  %s %s\n", Accent.Render(fmt.Sprintf("%-30s", command)), Faint.Render(step[1]))
		}
	}
	return "\n" + b.String()
}

// Tasks is a table of tasks.
func Tasks(tasks []*core.Task) string {
	rows := make([][]string, len(tasks))
	for i, task := range tasks {
		rows[i] = []string{task.ID, Status(task.Status), brief.Tokens(task.Usage), brief.Cost(task.Usage), Brief(task.Title, 120)}
	}
	return Table([]string{"TASK", "STATUS", "TOKENS", "COST", "TITLE"}, rows)
}

// TasksWithin is Tasks, or a list where that is too wide. A width of 0 is no bound.
func TasksWithin(tasks []*core.Task, width int) string {
	if table := Tasks(tasks); width == 0 || lipgloss.Width(table) <= width {
		return table
	}
	var b strings.Builder
	for _, task := range tasks {
		fmt.Fprintf(&b, "%s\n  %s %s\n", Brief(task.Title, 120), Status(task.Status), Faint.Render(task.ID+", cost "+brief.Cost(task.Usage)))
	}
	return b.String()
}

// Agents is a table of agents, with the provider and model that each really runs on.
func Agents(agents []*core.Agent) string {
	rows := make([][]string, len(agents))
	for i, agent := range agents {
		name := Brief(agent.Name, 80)
		if agent.Activity != "" {
			name += Faint.Render(" (" + Brief(agent.Activity, 80) + ")")
		}
		rows[i] = []string{
			agent.ID, string(agent.Role), Status(agent.Status), Brief(cmp.Or(agent.Provider, "-"), 40), Brief(cmp.Or(agent.Model, "unknown"), 40),
			brief.Tokens(agent.Usage), brief.Cost(agent.Usage), name,
		}
	}
	return Table([]string{"AGENT", "ROLE", "STATUS", "PROVIDER", "MODEL", "TOKENS", "COST", "NAME"}, rows)
}
