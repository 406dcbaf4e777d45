package core

import "fmt"

// Checked is a commit on which a task's checks have passed.
type Checked struct {
	Commit string
	Onto   string // the tip that it contains
	Files  []string
}

// Land moves the run's tip to a checked commit, if the tip is still the one that it was checked on.
func (s *State) Land(a *Assignment, checked Checked) bool {
	if a.Phase != Landing || s.Run.Tip != checked.Onto {
		return false
	}
	s.Run.Tip = checked.Commit
	s.Run.Landings++

	task, result := s.Tasks.Get(a.TaskID), ResultLanded
	if checked.Commit == checked.Onto && a.Duty == Implement {
		result = ResultNoChange
	}
	if !task.HasLanded() {
		task.LandedOnto = checked.Onto
	}
	if result == ResultLanded || !task.HasLanded() {
		task.Landed = checked.Commit
	}
	task.Landing, task.Checkpoint, task.Conflict = s.Run.Landings, "", nil
	task.CompletionSummary, task.Verdict, task.VerificationReport = a.Report.Summary, "", ""
	a.Files = checked.Files
	s.Emit(TaskLanded, a.AgentID, Data{"taskId": task.ID, "title": task.Title, "commit": checked.Commit, "result": string(result), "files": len(checked.Files)})

	status := TaskReviewRequired
	if a.AgentID == s.Run.LeadID || s.Run.Workflow != nil { // a DEVELOPER or a step works without a GATE
		status = TaskCompleted
	}
	s.setTaskStatus(task, status, "")
	s.end(a, result, "")
	return true
}

// SendBack returns work that did not land to its author, or gives up when it has no attempt left.
func (s *State) SendBack(a *Assignment, problem string, conflict *MergeConflict) {
	if a.Phase != Landing {
		return
	}
	task := s.Tasks.Get(a.TaskID)
	if conflict != nil {
		task.Conflict = conflict
	}
	a.Attempts++
	if a.Attempts >= s.Run.Limits.Attempts {
		s.giveUp(a, ResultFailed, fmt.Sprintf("It failed to land in %d attempts. %s", a.Attempts, problem))
		return
	}
	a.Phase, a.Report, a.Work, a.Reminded = Working, nil, "", false
	s.post(s.Agents.Get(a.AgentID), Message{Kind: MsgRework, Text: problem})
	s.Emit(TaskSentBack, a.AgentID, Data{"taskId": task.ID, "title": task.Title, "attempt": a.Attempts, "problem": problem})
}

// Block ends a landing that no change by its author could save, so it costs no attempt.
func (s *State) Block(a *Assignment, cause string) {
	if a.Phase == Landing {
		s.giveUp(a, ResultBlocked, cause)
	}
}

// Committed records the commit that an assignment is landing. It is also the task's checkpoint.
func (s *State) Committed(a *Assignment, commit string) {
	s.Checkpoint(s.Agents.Get(a.AgentID), a.TaskID, commit)
	if a.Phase == Landing {
		a.Work, s.Tasks.Get(a.TaskID).Conflict = commit, nil // a commit is made only of a conflict that is resolved
	}
}

// Publish records that the repository's refs show a tip, and why the run's branch does not, if so.
func (s *State) Publish(tip, branchBehind string) {
	if branchBehind != "" && s.Run.BranchBehind == "" {
		s.Emit(Notice, "", Data{"text": fmt.Sprintf("The branch %s stays where it is, since %s. routa diff and routa apply use the run's own tip, refs/routa/%s/tip.", s.Run.Branch, branchBehind, s.Run.ID)})
	}
	s.Run.Published, s.Run.BranchBehind = tip, branchBehind
}
