package core

import (
	"fmt"
	"slices"
)

// Revision is a change to what the user approved. It has no effect until they approve it too.
type Revision struct {
	Content string         `json:"content,omitempty"`
	Plan    *Plan          `json:"plan,omitempty"` // nil if it only cancels tasks
	Cancels []Cancellation `json:"cancels,omitempty"`
	Changes []Change       `json:"changes"`
}

// Cancellation asks to give up an approved task.
type Cancellation struct {
	TaskID string `json:"taskId"`
	Reason string `json:"reason"`
}

// Change is one difference from what was approved.
type Change struct {
	Text string `json:"text"`
	// Weakens is set where something approved is lost or altered, which only a person may allow.
	Weakens bool `json:"weakens"`
}

// Weakens reports whether any of its changes does.
func (r *Revision) Weakens() bool {
	return slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Weakens })
}

// hold makes r the run's revision, unless it changes nothing that is frozen.
func (s *State) hold(r Revision) bool {
	r.Changes = nil
	if r.Plan != nil {
		r.Changes = s.comparePlan(*r.Plan)
	}
	for _, c := range r.Cancels {
		r.Changes = append(r.Changes, Change{fmt.Sprintf("Cancels task %q: %s", s.Tasks.Get(c.TaskID).Title, c.Reason), true})
	}
	if len(r.Changes) > 0 {
		s.Run.Revision = &r
	}
	return len(r.Changes) > 0
}

func (s *State) dropRevision() {
	if s.Run.Revision != nil {
		s.Run.Revision = nil
		s.Run.PlanVersion++
	}
}

func (s *State) comparePlan(plan Plan) []Change {
	var changes []Change
	approved := s.Run.Terms
	if !slices.Equal(approved.Setup, plan.Terms.Setup) {
		changes = append(changes, Change{Text: fmt.Sprintf("Changes Setup from %q to %q", approved.Setup, plan.Terms.Setup)})
	}
	changes = append(changes, compareItems("acceptance criterion", "", approved.Criteria, plan.Terms.Criteria)...)
	changes = append(changes, compareItems("command", " in the Verification Plan", approved.Checks, plan.Terms.Checks)...)
	// Results appended to the spec read as new manual steps, so only the loss of one counts.
	steps := compareItems("step", " in the Verification Plan", approved.ManualSteps, plan.Terms.ManualSteps)
	changes = append(changes, slices.DeleteFunc(steps, func(c Change) bool { return !c.Weakens })...)

	blocks := map[string]TaskPlan{}
	for _, block := range plan.Tasks {
		blocks[TitleKey(block.Title)] = block
	}
	known := s.ByTitle()
	for _, task := range s.LiveTasks() {
		key := TitleKey(task.Title)
		switch block, listed := blocks[key]; {
		case !task.Approved || known[key] != task:
		case listed:
			changes = append(changes, s.compareTask(task, block)...)
		case task.InSpec:
			changes = append(changes, Change{fmt.Sprintf("Removes task %q", task.Title), true})
		}
	}
	return changes
}

func (s *State) compareTask(task *Task, block TaskPlan) []Change {
	where := fmt.Sprintf(" of task %q", task.Title)
	var before, after []string
	for _, id := range task.Dependencies {
		before = append(before, TitleKey(s.Tasks.Get(id).Title))
	}
	for _, title := range block.DependsOn {
		after = append(after, TitleKey(title))
	}
	changes := slices.Concat(
		compareItems("check", where, task.Checks, block.Checks),
		compareItems("criterion", where, task.Criteria, block.Criteria),
		compareItems("manual step", where, task.ManualSteps, block.ManualSteps),
		compareItems("dependency", where, before, after),
	)
	if task.Wording != block.Wording {
		changes = append(changes, Change{"Changes the text" + where, true})
	}
	return changes
}

func compareItems(noun, where string, before, after []string) []Change {
	var changes []Change
	for _, item := range without(before, after) {
		changes = append(changes, Change{fmt.Sprintf("Removes the %s %q%s", noun, item, where), true})
	}
	for _, item := range without(after, before) {
		changes = append(changes, Change{Text: fmt.Sprintf("Adds the %s %q%s", noun, item, where)})
	}
	return changes
}

func without(items, others []string) []string {
	excluded := make(map[string]bool, len(others))
	for _, other := range others {
		excluded[other] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return excluded[item] })
}

func (s *State) applyRevision() error {
	revision := s.Run.Revision
	s.Run.Revision, s.Run.TipCheck = nil, nil
	for _, c := range revision.Cancels {
		s.cancelTask(s.Tasks.Get(c.TaskID), c.Reason)
	}
	if revision.Plan == nil {
		return nil
	}

	before, terms := s.Clone(s.Now, s.NewID), revision.Plan.Terms
	if !slices.Equal(terms.Criteria, s.Run.Terms.Criteria) {
		s.Run.VerifiedTip = "" // the GATE judged other criteria
	}
	s.Run.Terms, s.Run.Warnings = terms, revision.Plan.Warnings
	s.writeSpec(revision.Content)
	if _, err := s.syncTasks(revision.Plan.Tasks, true); err != nil {
		return err
	}

	newSetup := !slices.Equal(before.Run.Terms.Setup, terms.Setup)
	for _, task := range s.LiveTasks() {
		old := before.Tasks.Get(task.ID)
		if old == nil {
			continue
		}
		if old.Wording != task.Wording || !slices.Equal(old.Criteria, task.Criteria) || !slices.Equal(old.ManualSteps, task.ManualSteps) {
			s.Run.VerifiedTip = "" // the GATE judged another task
		}
		if !slices.Equal(old.Checks, task.Checks) || newSetup && task.Status == TaskBlocked {
			s.recheck(task)
		}
	}
	return nil
}

// recheck tries again to land work that its agent had reported as done.
func (s *State) recheck(task *Task) {
	if last := s.LastWorkOn(task); last != nil && !last.Open() && last.Report != nil && last.Report.Success {
		last.Recheck = true
		s.recheckNext(s.Agents.Get(last.AgentID))
	}
}

// recheckNext begins one of an agent's rechecks, unless it is busy: it holds one assignment at a time.
func (s *State) recheckNext(agent *Agent) {
	for _, a := range s.Assignments.Where(func(a *Assignment) bool { return a.Recheck && a.AgentID == agent.ID }) {
		if s.AssignmentOf(agent).Open() {
			return
		}
		a.Recheck = false
		if task := s.Tasks.Get(a.TaskID); task.Status != TaskCancelled && s.LastWorkOn(task) == a {
			s.renew(a).Report = a.Report
		}
	}
}

// Proposed returns the text of the held revision if there is one, or else the text in force.
func (r *Run) Proposed(inForce string) string {
	if r.Revision != nil && r.Revision.Plan != nil {
		return r.Revision.Content
	}
	return inForce
}
