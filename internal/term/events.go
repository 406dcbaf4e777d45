package term

import (
	"cmp"
	"fmt"
	"strings"

	"routa/internal/brief"
	"routa/internal/core"
)

// Milestones are the events that Milestone words.
var Milestones = []core.EventType{
	core.Notice, core.AgentStarted, core.AgentFailed, core.PlanApproved, core.TaskStatusChanged, core.CheckFinished,
	core.TaskSentBack, core.TaskLanded, core.VerdictGiven, core.PermissionRequested, core.RunStatusChanged,
}

// Who names an agent.
func Who(s *core.State, agentID string) string {
	if agent := s.Agents.Get(agentID); agent != nil {
		return Brief(agent.Name, 80)
	}
	return "You"
}

func subject(s *core.State, taskID string) string {
	if task := s.Tasks.Get(taskID); task != nil {
		return Strong.Render(Brief(task.Title, 120))
	}
	return Strong.Render("The whole run")
}

// Milestone words an event that shows a run's progress, without a final line break. For others it returns "".
func Milestone(s *core.State, e core.Event) string {
	d, task := e.Data, subject(s, e.Data.Text("taskId"))
	switch e.Type {
	case core.Notice:
		return Warn.Render("Note:") + " " + Safe(d.Text("text"))
	case core.AgentStarted:
		agent := s.Agents.Get(e.AgentID)
		return fmt.Sprintf("%s %s runs on %s, model %s", agent.Role, agent.ID, Brief(d.Text("provider"), 80), Brief(cmp.Or(d.Text("model"), "unknown"), 80))
	case core.AgentFailed:
		toldByTask := func(t *core.Task) bool { return t.AssignedTo == e.AgentID && t.Reason == d.Text("error") }
		if d["retrying"] != true && s.Tasks.Last(toldByTask) != nil {
			return ""
		}
		return fmt.Sprintf("%s %s\n%s", Bad.Render("Error:"), Who(s, e.AgentID), Indent("  ", core.ClipMiddle(d.Text("error"), 2000)))
	case core.PlanApproved:
		return Good.Render("The plan is approved")
	case core.TaskStatusChanged:
		if status := core.TaskStatus(d.Text("status")); status != core.TaskPending && status != core.TaskReviewRequired {
			return withDetail(task+": "+Status(status), d.Text("reason"))
		}
	case core.CheckFinished:
		return checkLine(task, d)
	case core.TaskSentBack:
		return withDetail(fmt.Sprintf("%s: %s (attempt %d of %d)", task, Warn.Render("sent back to its author"), d.Int("attempt"), s.Run.Limits.Attempts), d.Text("problem"))
	case core.TaskLanded:
		if core.Result(d.Text("result")) == core.ResultNoChange {
			return task + ": " + Warn.Render("no change")
		}
		return fmt.Sprintf("%s: %s as %s", task, Good.Render("landed"), brief.Short(d.Text("commit")))
	case core.VerdictGiven:
		return withDetail(task+": the GATE's verdict is "+Status(d.Text("verdict")), d.Text("summary"))
	case core.PermissionRequested:
		return withDetail(Who(s, e.AgentID)+" asks for permission", d.Text("title"))
	case core.RunStatusChanged:
		if status := core.RunStatus(d.Text("status")); status.Working() {
			return "Run " + e.RunID + " is " + Status(status)
		}
	}
	return ""
}

func withDetail(line, detail string) string {
	var kept []string
	for part := range strings.SplitSeq(core.ClipMiddle(detail, 1500), "\n") {
		if strings.Trim(part, "` ") != "" { // fences are for agents
			kept = append(kept, part)
		}
	}
	if len(kept) == 0 {
		return line
	}
	return line + "\n" + Indent("  ", strings.Join(kept, "\n"))
}

func checkLine(task string, d core.Data) string {
	style := Good
	if d.Int("exitCode") != 0 {
		style = Bad
	}
	kind := map[core.Stage]string{core.StageSetup: "setup", core.StageTask: "check", core.StageFinal: "fresh check", core.StageBase: "on the base,"}[core.Stage(d.Text("stage"))]
	return fmt.Sprintf("%s: %s %s %s", task, kind, Accent.Render(Brief(d.Text("command"), 120)), style.Render(brief.Outcome(d.Int("exitCode"), int64(d.Int("duration")))))
}

// Log words a run's whole history, with what its agents said and did.
type Log struct {
	speaker string // whose words the last line holds, if it is still open
}

// Entry words one event.
func (l *Log) Entry(s *core.State, e core.Event) string {
	stamp, who := Faint.Render(e.CreatedAt.Local().Format("15:04:05"))+" ", Who(s, e.AgentID)
	line := Milestone(s, e)
	switch d := e.Data; e.Type {
	case core.AgentOutput:
		lead := ""
		if l.speaker != e.AgentID {
			lead = l.End() + stamp + Strong.Render(who) + ": "
		}
		l.speaker = e.AgentID
		return lead + strings.ReplaceAll(Safe(d.Text("text")), "\n", "\n  ")
	case core.AgentToolCall:
		if status := d.Text("status"); status == "completed" || status == "failed" {
			line = Faint.Render(fmt.Sprintf("%s: %s (%s)", who, Brief(d.Text("title"), 200), status))
		}
	case core.AgentNoise:
		line = Faint.Render(who + " wrote outside the protocol: " + Brief(d.Text("text"), 500))
	case core.MessageSent:
		line = withDetail(who+" to "+Who(s, d.Text("toAgentId")), d.Text("message"))
	case core.ReportSubmitted:
		line = withDetail(fmt.Sprintf("%s reports (success: %v)", who, d["success"]), d.Text("summary"))
	case core.RunStatusChanged:
		line = withDetail("Run "+e.RunID+" is "+Status(d.Text("status")), d.Text("reason"))
	}
	if line == "" {
		return ""
	}
	return l.End() + stamp + line + "\n"
}

// End closes a line that an agent's words have left open.
func (l *Log) End() string {
	if l.speaker == "" {
		return ""
	}
	l.speaker = ""
	return "\n"
}
