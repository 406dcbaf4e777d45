package brief

import (
	"fmt"
	"slices"

	"routa/internal/core"
)

// assignment words what an agent is asked to do.
func (p *prompt) assignment(a *core.Assignment) {
	switch {
	case p.s.Run.Workflow != nil:
		p.step(a, p.s.Tasks.Get(a.TaskID))
	case a.Duty == core.Verify:
		p.review(a)
	default:
		p.task(a, p.s.Tasks.Get(a.TaskID))
	}
	if a.Instructions != "" {
		p.add("# From your coordinator\n\n" + a.Instructions)
	}
}

func (p *prompt) task(a *core.Assignment, task *core.Task) {
	p.addf("# Your task (taskId %s, note `%s`)\n\n%s", task.ID, task.NoteID(), task.Body)
	p.list("It lands when Routa has run these on it, and they pass:", each(task.Checks, Code))
	if p.agent.ID != p.s.Run.LeadID {
		p.add("It is a part of this goal of the user's:\n" + Fenced(core.Clip(p.s.Run.Prompt, 2000)))
	}
	p.list("These have landed, and are in your checkout:", each(task.Dependencies, func(id string) string {
		dependency := p.s.Tasks.Get(id)
		return dependency.Title + ": " + core.Clip(dependency.CompletionSummary, 500)
	}))
	if a.Duty == core.Coordinate {
		p.list("It has these subtasks already:", each(p.s.Subtasks(task), p.taskLine))
	}

	if earlier := p.s.Assignments.Last(func(e *core.Assignment) bool { return e.TaskID == task.ID && e.Duty != core.Verify && !e.Open() }); earlier != nil {
		p.addf("# This task was tried before\n\nThat work is in your checkout. It ended as %q. %s", earlier.Result, core.ClipMiddle(earlier.Detail, 4000))
	}
	if task.Conflict != nil {
		p.add("A merge left conflicts to resolve in: " + some(task.Conflict.Files, 50))
	}
	if task.Verdict != "" && task.Verdict != core.Approved {
		p.add("A GATE did not approve it:\n" + Fenced(task.VerificationReport))
	}
}

func (p *prompt) review(a *core.Assignment) {
	tasks, criteria, steps := p.s.LiveTasks(), p.s.Run.Terms.Criteria, slices.Clone(p.s.Run.Terms.ManualSteps)
	if a.JudgesRun() {
		p.addf("# Verify the whole run, at commit %s", Short(a.Commit))
	} else {
		task := p.s.Tasks.Get(a.TaskID)
		tasks, criteria, steps = []*core.Task{task}, task.Criteria, nil
		p.addf("# Verify one task (taskId %s), at commit %s\n\n%s", task.ID, Short(a.Commit), Fenced(task.Body))
		p.list("The run's criteria, of which this task may serve only some:", p.s.Run.Terms.Criteria)
	}
	p.add("The user's goal:\n" + Fenced(p.s.Run.Prompt))
	p.list("## Criteria to judge", criteria)

	var receipts []*core.Receipt
	for _, task := range tasks {
		steps = append(steps, task.ManualSteps...)
		receipts = append(receipts, latest(p.Evidence.Receipts, core.StageTask, task.ID)...)
	}
	if a.JudgesRun() {
		p.list("## Tasks", each(tasks, func(task *core.Task) string {
			var t text
			t.list(p.taskLine(task), task.Criteria)
			t.add("Its agent claims: " + core.Clip(task.CompletionSummary, 500))
			return t.String()
		}))
		if final := latest(p.Evidence.Receipts, core.StageFinal, ""); len(final) > 0 && final[0].Commit == a.Commit {
			receipts = final // the same commands, on the very commit
		}
	}
	p.list("## Manual steps", steps)
	p.list("## Receipts", each(receipts, receiptWithOutput))
	p.list("## Checks that already failed on the base, before this run", olderFailures(p.s))
	p.changes()
}

func (p *prompt) changes() {
	p.list("## Existing tests that were edited or deleted", p.Evidence.touchedTests(p.s))
	p.addf("## Diff\n\nFiles: %s\n\nAll of it: `git diff %s %s`\n\n%s",
		some(each(p.Evidence.Files, func(f File) string { return f.Path }), 200), Short(p.Evidence.From), Short(p.Evidence.To), Fenced(p.Evidence.Diff))
}

// outcomes words a parent's wake-up, with all that it needs to decide what comes next.
func (p *prompt) outcomes(ids []string) {
	p.add("# Reports")
	for _, id := range ids {
		a := p.s.Assignments.Get(id)
		task, subject := p.s.Tasks.Get(a.TaskID), "the whole run"
		if task != nil {
			subject = fmt.Sprintf("%q (taskId %s, now %s)", task.Title, task.ID, task.Status)
		}
		who := fmt.Sprintf("%s %s", p.s.Agents.Get(a.AgentID).Role, a.AgentID)
		switch {
		case a.Open():
			p.addf("## %s on %s: not started", who, subject)
			p.stuck(task)
			continue
		case a.Result == core.ResultJudged:
			p.addf("## %s on %s: %s", who, subject, a.Report.Verdict)
			if task == nil && a.Commit != p.s.Run.Tip || task != nil && task.Landing > a.Landings {
				p.addf("It saw commit %s, and work has landed since, so this verdict does not count. Call delegate_task_to_agent for a new GATE.", Short(a.Commit))
			}
		default:
			p.addf("## %s on %s: %s", who, subject, a.Result)
		}
		p.add(core.ClipMiddle(a.Detail, 7000))
		p.claim(a.Report)
		if len(a.Files) > 0 {
			p.add("Files changed: " + some(a.Files, 50))
		}
		if a.Result == core.ResultLanded || a.Result == core.ResultNoChange {
			p.list("Receipts:", each(latest(p.Evidence.Receipts, core.StageTask, a.TaskID), receiptLine))
		}
		if a.JudgesRun() {
			p.list("The run cannot complete while these fail:", each(p.s.TipFailures(), core.Failure.String))
		}
	}
}

func (p *prompt) stuck(task *core.Task) {
	if task == nil {
		return
	}
	if waiting := p.s.Unlanded(task); len(waiting) > 0 {
		p.addf("It cannot start before its dependencies have landed: %s. It stays delegated, and starts once they have.", core.Describe(waiting))
	}
}

func (p *prompt) claim(report *core.Report) {
	if report == nil {
		return
	}
	p.add("Its report:\n" + Fenced(core.ClipMiddle(report.Summary, 6000)+"\n"+core.ClipMiddle(report.VerificationResults, 1000)))
	unmet := slices.DeleteFunc(slices.Clone(report.Criteria), func(c core.Criterion) bool { return c.Status == core.Verified })
	p.list("Criteria that are not met:", each(unmet, func(c core.Criterion) string {
		return fmt.Sprintf("%s: %s. %s", c.Status, core.Clip(c.Criterion, 500), core.Clip(c.Evidence, 1000))
	}))
}
