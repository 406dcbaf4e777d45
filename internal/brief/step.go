package brief

import "routa/internal/core"

// step words one step of a workflow. The specialist's own prompt speaks of specs and reports, so it is overruled.
func (p *prompt) step(a *core.Assignment, task *core.Task) {
	edits := "What you leave in your checkout is committed when your turn ends, and later steps see it."
	if a.Duty == core.Verify {
		edits = "No edit of yours is kept."
	}
	p.addf("# How this run works\n\nYou do one step of a workflow that the user has approved. Whatever your role says, there is no spec to read or write, "+
		"nothing to delegate, and nobody to ask. %s Your last message is the step's output, and all that later steps are told: make it complete. "+
		"No report is needed, but if you cannot do the step, or do not approve what it asks you to judge, first call report_to_parent with success false.", edits)
	if earlier := p.s.Assignments.Last(func(e *core.Assignment) bool { return e.TaskID == task.ID && !e.Open() }); earlier != nil {
		p.add("This step was tried before, and failed. " + core.ClipMiddle(earlier.Detail, 4000))
	}
	if task.Conflict != nil {
		p.add("A merge left conflicts to resolve in: " + some(task.Conflict.Files, 50))
	}
	if a.Duty == core.Verify && len(p.Evidence.Files) > 0 {
		p.add("# What earlier steps have changed")
		p.changes()
	}
	p.addf("# Your step: %s\n\n%s", task.Title, task.Body)
}

// outputs quotes what each step of a workflow said.
func (t *text) outputs(s *core.State) {
	for _, task := range s.Tasks.All {
		if task.CompletionSummary != "" {
			t.addf("## %s: %s\n\n%s", plain(task.Title), s.StepStatus(task), Fenced(task.CompletionSummary))
		}
	}
}
