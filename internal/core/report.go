package core

import (
	"slices"
	"strings"
)

// Verdict is a GATE's judgement.
type Verdict string

const (
	Approved    Verdict = "APPROVED"
	NotApproved Verdict = "NOT_APPROVED"
	Blocked     Verdict = "BLOCKED"
)

// Finding is a GATE's judgement of one criterion.
type Finding string

const (
	Verified  Finding = "VERIFIED"
	Deviation Finding = "DEVIATION"
	Absent    Finding = "MISSING"
)

// Report is an agent's own account of an assignment. It is a claim: only checks and verdicts count.
type Report struct {
	Summary             string      `json:"summary"`
	Success             bool        `json:"success"`
	FilesModified       []string    `json:"filesModified,omitempty"`
	VerificationResults string      `json:"verificationResults,omitempty"`
	Verdict             Verdict     `json:"verdict,omitempty"`
	Confidence          string      `json:"confidence,omitempty"`
	Criteria            []Criterion `json:"criteria,omitempty"`
}

// Criterion is one acceptance criterion beside the evidence for it.
type Criterion struct {
	Criterion string  `json:"criterion"`
	Status    Finding `json:"status"`
	Evidence  string  `json:"evidence"`
}

// Submit stores a report. It takes effect when the agent's turn ends. An agent whose assignment has
// ended, and which was then asked for more, opens it again by reporting.
func (s *State) Submit(agent *Agent, taskID string, report Report) (*Assignment, error) {
	if err := Require("summary", report.Summary, MaxTextBytes); err != nil {
		return nil, err
	}
	a, err := s.reportable(agent, taskID)
	if err != nil {
		return nil, err
	}
	if a.Duty == Verify {
		err = report.settleVerdict()
	} else {
		report.Verdict, report.Confidence, report.Criteria = "", "", nil
		err = s.requirePartsDone(a, report)
	}
	if err != nil {
		return nil, err
	}

	if !a.Open() {
		a = s.renew(a)
		s.beginWork(a)
	}
	if earlier := a.Report; earlier != nil && !strings.Contains(report.Summary, earlier.Summary) {
		report.Summary = ClipMiddle(earlier.Summary+"\n\nLater in the same turn: "+report.Summary, MaxTextBytes)
	}
	a.Report = &report
	s.Emit(ReportSubmitted, agent.ID, Data{"taskId": a.TaskID, "success": report.Success, "summary": report.Summary})
	return a, nil
}

func (s *State) reportable(agent *Agent, taskID string) (*Assignment, error) {
	a := s.AssignmentOf(agent)
	switch {
	case a == nil || a.Phase == Queued || a.Commit == "": // one that ended unstarted may still wait for its dependencies
		return nil, Errorf(Conflict, "You have no task to report on. Answer in your reply, and end your turn")
	case taskID != "" && taskID != a.TaskID:
		return nil, Errorf(Forbidden, "Task %q is not yours. Call report_to_parent again without taskId", Clip(taskID, 80))
	case s.Run.Workflow != nil && !a.Open():
		return nil, Errorf(Conflict, "Your step is over. Answer in your reply, and end your turn")
	case !agent.InTurn:
		return nil, Errorf(Conflict, "Your turn is over, so this report was not stored. Report again when you are next prompted")
	}
	if task := s.Tasks.Get(a.TaskID); task != nil && !a.Open() {
		if task.Status == TaskCancelled || a.Duty != Verify && task.AssignedTo != agent.ID {
			return nil, Errorf(Conflict, "Task %q is no longer yours. Answer with send_message_to_agent, and end your turn", task.Title)
		}
	}
	if !a.Open() && s.roundsUsed(a.TaskID, a.Duty) >= s.Run.Limits.Rounds { // or a message would buy fresh attempts without end
		return nil, Errorf(Conflict, "This work has used its %d rounds (limits.rounds), so the report was not stored. Say in your reply what is wrong, and end your turn", s.Run.Limits.Rounds)
	}
	return a, nil
}

func (s *State) requirePartsDone(a *Assignment, report Report) error {
	if a.Duty != Coordinate || !report.Success {
		return nil
	}
	open := slices.DeleteFunc(s.Subtasks(s.Tasks.Get(a.TaskID)), (*Task).HasLanded)
	if len(open) > 0 {
		return Errorf(Conflict, "These subtasks have not landed: %s. Delegate them and end your turn, or call cancel_task", Describe(open))
	}
	if s.Assignments.Last(func(c *Assignment) bool { return c.ParentID == a.AgentID && c.Open() }) != nil {
		return Errorf(Conflict, "Work that you delegated has not ended. End your turn; you are woken with its report")
	}
	return nil
}

// settleVerdict spells the verdict and findings the one way, and refuses an approval in part.
func (r *Report) settleVerdict() (err error) {
	switch {
	case r.Verdict != "":
		if r.Verdict, err = OneOf("verdict", string(r.Verdict), []Verdict{Approved, NotApproved, Blocked}); err != nil {
			return err
		}
	case r.Success:
		r.Verdict = Approved
	default:
		r.Verdict = NotApproved
	}
	if r.Verdict == Approved && !r.Success {
		return Errorf(Invalid, "verdict is APPROVED but success is false. Call report_to_parent again with the two in agreement")
	}
	r.Criteria = slices.Clone(r.Criteria)
	for i, c := range r.Criteria {
		if r.Criteria[i].Status, err = OneOf("criteria[].status", string(c.Status), []Finding{Verified, Deviation, Absent}); err != nil {
			return err
		}
		if r.Verdict == Approved && r.Criteria[i].Status != Verified {
			return Errorf(Invalid, "There is no approval in part, and %q is %s. Call report_to_parent again with the verdict NOT_APPROVED", Clip(c.Criterion, 200), r.Criteria[i].Status)
		}
	}
	return nil
}

func (s *State) actOnReport(a *Assignment) {
	switch {
	case a.Duty == Verify:
		s.judge(a)
	case a.Report.Success:
		a.Phase = Landing
	default:
		s.giveUp(a, ResultBlocked, "The agent reported that it could not finish: "+Clip(a.Report.Summary, 1000))
	}
}

func (s *State) judge(a *Assignment) {
	verdict := a.Report.Verdict
	s.Emit(VerdictGiven, a.AgentID, Data{"taskId": a.TaskID, "verdict": string(verdict), "summary": a.Report.Summary})
	defer s.end(a, ResultJudged, "")
	if verdict == Approved && s.vetoed(a) {
		return
	}
	for _, task := range s.LiveTasks() {
		// A verdict says nothing of work that landed, or was taken up again, after the GATE began.
		seen := task.HasLanded() && task.Landing <= a.Landings && !s.LastWorkOn(task).Open()
		if !seen || task.ID != a.TaskID && (!a.JudgesRun() || verdict != Approved) {
			continue
		}
		task.Verdict, task.VerificationReport = verdict, Clip(a.Report.Summary, maxReplyBytes)
		switch reason := "The GATE said: " + Clip(a.Report.Summary, 1000); verdict {
		case Approved:
			s.setTaskStatus(task, TaskCompleted, "")
		case NotApproved:
			s.setTaskStatus(task, TaskNeedsFix, reason)
		case Blocked:
			s.setTaskStatus(task, TaskBlocked, reason)
		}
	}
	if a.JudgesRun() && a.Commit == s.Run.Tip {
		s.Run.VerifiedTip = ""
		if verdict == Approved {
			s.Run.VerifiedTip = a.Commit
		}
	}
}

// vetoed reports whether a GATE that was delegated beside this one has rejected the same work, so
// that the result does not depend on which of them ends last.
func (s *State) vetoed(a *Assignment) bool {
	return s.Assignments.Last(func(other *Assignment) bool {
		beside := other.AgentID != a.AgentID && other.ParentID == a.ParentID && other.MadeIn == a.MadeIn && other.TaskID == a.TaskID
		return beside && other.Commit == a.Commit && other.Result == ResultJudged && other.Report.Verdict != Approved
	}) != nil
}
