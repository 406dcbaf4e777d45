package term

import (
	"cmp"
	"fmt"
	"strings"

	"routa/internal/brief"
	"routa/internal/core"
	"routa/internal/service"
)

// Summary words where a run stands: its tasks, what it needs, and what to type next.
func Summary(view service.RunView) string {
	run := view.Run
	var b strings.Builder
	fmt.Fprintf(&b, "Run %s is %s on branch %s. Tokens: %s. Cost: %s.\n", run.ID, Status(run.Status), Safe(run.Branch), brief.Tokens(run.Usage), brief.TotalCost(run.Usage, view.Agents))
	if run.Approved {
		b.WriteString("\n" + Tasks(view.Tasks))
	}
	switch lead := view.Agents[0]; {
	case run.Status == core.RunCompleted && strings.TrimSpace(lead.LastReply) != "":
		b.WriteString("\n" + Indent("", lead.LastReply) + "\n")
	case run.Reason != "":
		b.WriteString("\n" + Indent("", run.Reason) + "\n")
	}
	if run.BranchBehind != "" {
		fmt.Fprintf(&b, "\nThe branch is behind the run, since %s. routa diff and routa apply use the run's own tip.\n", run.BranchBehind)
	}
	return b.String() + nextSteps(run)
}

func nextSteps(run core.Run) string {
	var steps [][2]string
	switch run.Status {
	case core.RunAwaitingApproval:
		steps = [][2]string{{"approve %s", "start the work"}, {`reply %s "…"`, "ask for a change"}}
	case core.RunNeedsInput:
		steps = [][2]string{{`reply %s "…"`, "answer, and go on"}, {"cancel %s", "give up; the work is kept"}}
	case core.RunPaused:
		steps = [][2]string{{"resume %s", "go on from where it stopped"}}
	case core.RunCompleted:
		steps = [][2]string{{"diff %s", "read the change"}, {"report %s", "see the evidence"}, {"apply %s", "merge it into your branch"}}
	default:
		return ""
	}
	text := "\n"
	for _, step := range steps {
		text += fmt.Sprintf("  %s %s\n", Accent.Render(fmt.Sprintf("%-30s", "routa "+fmt.Sprintf(step[0], run.ID))), Faint.Render(step[1]))
	}
	return text
}

// Tasks is a table of tasks.
func Tasks(tasks []*core.Task) string {
	rows := make([][]string, len(tasks))
	for i, task := range tasks {
		rows[i] = []string{task.ID, Status(task.Status), brief.Tokens(task.Usage), brief.Cost(task.Usage), Brief(task.Title, 120)}
	}
	return Table([]string{"TASK", "STATUS", "TOKENS", "COST", "TITLE"}, rows)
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
