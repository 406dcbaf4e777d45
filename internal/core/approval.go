package core

import (
	"fmt"
	"slices"
)

// SavePlan takes a new text of the spec. If it changes what the user approved, it is held as the
// run's Revision and nothing else changes. The warnings name blocks that had no effect.
func (s *State) SavePlan(content string, plan Plan) (warnings []string, err error) {
	if err := s.requireNoWorkflow(false); err != nil {
		return nil, err
	}
	s.Run.PlanVersion++
	if s.Run.Approved && s.hold(Revision{Content: content, Plan: &plan}) {
		return nil, nil
	}
	s.Run.Revision = nil
	if !s.Run.Approved {
		s.Run.Terms = plan.Terms
	}
	s.Run.Warnings = plan.Warnings
	s.writeSpec(content)
	return s.syncTasks(plan.Tasks, false)
}

// EditPlan saves a spec that the user wrote. What they change needs approval like any other plan.
func (s *State) EditPlan(content string, plan Plan) error {
	if err := s.RequireNotCancelled(); err != nil {
		return err
	}
	if _, err := s.SavePlan(content, plan); err != nil {
		return err
	}
	lead := s.Lead()
	if s.Run.Approved && s.Run.Revision == nil {
		s.post(lead, Message{Kind: MsgEdited})
	}
	if s.Run.Status != RunPaused {
		s.carryOn()
	}
	return nil
}

// Approve is the user's yes to the plan, or to its revision. A version other than zero must be the
// present one, so that nobody approves a text that they have not seen.
func (s *State) Approve(version int) error {
	switch {
	case s.Run.Status != RunAwaitingApproval:
		return Errorf(Conflict, "Run %s is %s, and has no plan that awaits approval. See what it needs with: routa status %[1]s", s.Run.ID, s.Run.Status)
	case version != 0 && version != s.Run.PlanVersion:
		return Errorf(Conflict, "The plan has changed since revision %d. Read it again with: routa status %s", version, s.Run.ID)
	}
	s.hearUser()
	return s.Accept()
}

// Accept puts the plan or its revision into force, and freezes it.
func (s *State) Accept() error {
	kind := MsgApproved
	if s.Run.Revision != nil {
		kind = MsgRevised
		if err := s.applyRevision(); err != nil {
			return err
		}
	}
	s.Run.Approved, s.Run.Nudged = true, false
	for _, task := range s.LiveTasks() {
		task.Approved = true
	}
	s.Emit(PlanApproved, "", Data{"revision": s.Run.PlanVersion})
	if lead := s.Lead(); lead.Role != Developer { // a DEVELOPER's next prompt is its first task
		s.post(lead, Message{Kind: kind})
	}
	s.carryOn()
	return nil
}

func (s *State) writeSpec(content string) {
	s.writeNote(SpecNoteID, "Spec", content, SpecNote)
}

func (s *State) writeNote(id, title, content string, kind NoteType) {
	note := Note{Record: s.NewRecord(), Title: title, Content: content, Type: kind}
	note.ID = id
	s.Notes = append(s.Notes, note)
}

// ByTitle indexes the tasks by TitleKey. Of two with one title, the spec's wins, then the newer.
func (s *State) ByTitle() map[string]*Task {
	tasks := map[string]*Task{}
	for _, task := range s.Tasks.All {
		key := TitleKey(task.Title)
		if other := tasks[key]; (other == nil || !other.InSpec) && (task.InSpec || task.Status != TaskCancelled) {
			tasks[key] = task
		}
	}
	return tasks
}

// syncTasks makes the tasks follow the spec's blocks. Only the user's word, force, reaches a task
// that is approved or has started.
func (s *State) syncTasks(blocks []TaskPlan, force bool) (warnings []string, err error) {
	known, listed := s.ByTitle(), map[string]bool{}
	for _, block := range blocks {
		key := TitleKey(block.Title)
		if known[key] == nil {
			if known[key], err = s.addTask(block.TaskText); err != nil {
				return nil, err
			}
		}
		known[key].InSpec, listed[known[key].ID] = true, true
	}
	for _, block := range blocks {
		task := known[TitleKey(block.Title)]
		if task.Dropped {
			task.Dropped, task.Approved = false, false
			s.setTaskStatus(task, TaskPending, "")
		}
		switch {
		case task.Status == TaskCancelled:
			warnings = append(warnings, fmt.Sprintf("Task %q was cancelled, and stays so. Give the block another title to do it after all.", task.Title))
		case force || !task.Approved && !task.Started:
			s.rewriteTask(task, block, known)
		case s.compareTask(task, block) != nil:
			warnings = append(warnings, fmt.Sprintf("Task %q has started, and keeps its earlier text.", task.Title))
		}
	}
	for _, task := range s.LiveTasks() {
		if task.InSpec && !listed[task.ID] && (!task.Started || force && task.Approved) {
			s.cancelTask(task, "Its block was removed from the spec.")
			task.Dropped = true
		}
	}
	return warnings, s.requireNoCycle()
}

func (s *State) rewriteTask(task *Task, block TaskPlan, known map[string]*Task) {
	if task.Body != block.Body && !task.Started { // afterwards the note holds its agent's findings
		s.writeNote(task.NoteID(), block.Title, block.Body, TaskNote)
	}
	task.TaskText, task.Dependencies = block.TaskText, []string{}
	for _, title := range block.DependsOn {
		task.Dependencies = append(task.Dependencies, known[TitleKey(title)].ID)
	}
}

// requireNoCycle covers what the spec's parser cannot see: tasks made by create_task, and started
// tasks that keep their earlier dependencies.
func (s *State) requireNoCycle() error {
	const visiting, visited = 1, 2
	marks := map[string]int{}
	var cyclic func(id string) bool
	cyclic = func(id string) bool {
		if marks[id] != 0 {
			return marks[id] == visiting
		}
		marks[id] = visiting
		found := slices.ContainsFunc(s.Tasks.Get(id).Dependencies, cyclic)
		marks[id] = visited
		return found
	}
	for _, task := range s.Tasks.All {
		if cyclic(task.ID) {
			return Errorf(Invalid, "Nothing was saved: the dependencies of task %q would form a cycle. Remove one of them", task.Title)
		}
	}
	return nil
}

// Remark saves a text of the spec that means the same as before, and likewise that of a held revision.
func (s *State) Remark(content, proposed string) {
	s.writeSpec(content)
	if s.Run.Revision != nil {
		revision := *s.Run.Revision
		revision.Content = proposed
		s.Run.Revision = &revision
	}
}
