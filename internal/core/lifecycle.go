package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Open begins a run whose Record, goal, base and branch are set. With planned, the user brings the
// spec, and the lead gets no prompt before it is approved.
func (s *State) Open(lead Profile, planned bool) {
	s.Run.Tip, s.Run.Published = s.Run.Base, s.Run.Base
	s.SetStatus(RunPlanning, "")
	agent := s.newAgent(nil, lead)
	s.Run.LeadID = agent.ID
	s.writeSpec("")
	if s.Run.Workflow != nil {
		s.openSteps()
	} else if !planned {
		s.post(agent, Message{Kind: MsgGoal})
	}
}

// SetStatus moves the run, and says why.
func (s *State) SetStatus(status RunStatus, reason string) {
	if s.Run.Status == status && s.Run.Reason == reason {
		return
	}
	s.Run.Status, s.Run.Reason, s.Run.Failed = status, reason, false
	s.Emit(RunStatusChanged, "", Data{"status": string(status), "reason": reason})
}

// Fail stops a working run, in one of the statuses that wait for the user, because something went wrong.
func (s *State) Fail(status RunStatus, cause string) {
	if s.Run.Status.Working() {
		s.SetStatus(status, cause)
		s.Run.Failed = true
		s.Interrupt()
	}
}

// TryAgain renews the bounds of a run that has failed, and lets it go on.
func (s *State) TryAgain() {
	s.hearUser()
	s.carryOn()
}

// carryOn lets the run work again, and gives what had stopped it another chance.
func (s *State) carryOn() {
	for _, agent := range s.Agents.All {
		agent.Halted, agent.Faults = "", 0
	}
	if s.Run.TipCheck != nil && len(s.Run.TipCheck.Failures) > 0 {
		s.Run.TipCheck = nil
	}
	if s.Run.Approved {
		s.SetStatus(RunRunning, "")
	} else {
		s.SetStatus(RunPlanning, "")
	}
}

// RequireNotCancelled refuses a change to a cancelled run.
func (s *State) RequireNotCancelled() error {
	if s.Run.Status == RunCancelled {
		return Errorf(Conflict, "Run %s was cancelled; its work is on %s. Start a new run with: routa -p \"your goal\" --base %[2]s", s.Run.ID, s.Run.Branch)
	}
	return nil
}

// Reply gives the user's words to an agent. It opens a completed run again, renews the bounds on
// turns and rounds and, if the agent is the lead, declines a held revision.
func (s *State) Reply(to *Agent, text string) error {
	if err := s.RequireNotCancelled(); err != nil {
		return err
	}
	if err := Require("text", text, MaxTextBytes); err != nil {
		return err
	}
	if s.standsForWorkflow(to) {
		return s.requireNoWorkflow(false)
	}
	if s.Run.Revision != nil && to.ID == s.Run.LeadID {
		s.dropRevision()
		s.post(to, Message{Kind: MsgDeclined})
	}
	s.hearUser()
	s.post(to, Message{Kind: MsgUser, Text: text})
	s.Emit(MessageSent, "", Data{"toAgentId": to.ID, "message": text})
	s.carryOn()
	return nil
}

// hearUser renews the bounds that hold while nobody watches.
func (s *State) hearUser() {
	s.Run.Replies++
	s.Run.Nudged = false
	for _, agent := range s.Agents.All {
		agent.TurnsUnheard = 0
	}
}

// Resume lets a paused or waiting run look again at what it can do.
func (s *State) Resume() error {
	if s.Run.Workflow != nil && s.Run.Status == RunNeedsInput { // it takes no reply
		s.TryAgain()
	} else if !s.Run.Status.Finished() {
		s.carryOn()
	}
	return s.RequireNotCancelled()
}

// Pause stops a working run where it is. Its turns are prompted again when it resumes.
func (s *State) Pause(reason string) {
	if s.Run.Status.Working() {
		s.SetStatus(RunPaused, reason)
		s.Interrupt()
	}
}

// Interrupt notes that no process carries the turns that are under way.
func (s *State) Interrupt() {
	for _, agent := range s.Agents.All {
		s.Repeat(agent, "Routa was stopped.")
	}
}

// Repeat notes that an agent's turn, if it is in one, has to be prompted again. That costs it nothing.
func (s *State) Repeat(agent *Agent, why string) {
	agent.Permission, agent.Activity = nil, ""
	if agent.InTurn && !s.resumed(agent) {
		s.post(agent, Message{Kind: MsgInterrupted, Text: why, Delivering: true})
	}
}

// Cancel ends the run for good. Cancelling twice is not an error.
func (s *State) Cancel() error {
	if s.Run.Status == RunCompleted {
		return Errorf(Conflict, "Run %s has completed, so there is nothing to cancel. See its work with: routa diff %[1]s", s.Run.ID)
	}
	s.SetStatus(RunCancelled, "Cancelled by the user.")
	s.dropRevision()
	for _, task := range s.Tasks.All {
		if !task.Closed() && task.Status != TaskReviewRequired {
			s.cancelTask(task, "The run was cancelled.")
		}
	}
	for _, agent := range s.Agents.All {
		s.stop(agent, "The run was cancelled.")
	}
	return nil
}

// Complete ends a run of which nothing is Missing.
func (s *State) Complete() {
	s.SetStatus(RunCompleted, "")
	if s.Run.Workflow != nil {
		s.Lead().LastReply = ClipMiddle(s.output(), maxReplyBytes)
	}
	for _, agent := range s.Agents.All {
		if agent.Status == AgentActive {
			s.setAgentStatus(agent, AgentCompleted, "")
		}
	}
}

// Nudge tells the lead, once, why the run cannot complete.
func (s *State) Nudge(missing []string) {
	s.Run.Nudged = true
	s.post(s.Lead(), Message{Kind: MsgMissing, Text: "- " + strings.Join(missing, "\n- ")})
}

// TipCommands lists what must pass on the tip: the Verification Plan and the landed tasks' checks.
func (s *State) TipCommands() []string {
	commands := slices.Clone(s.Run.Terms.Checks)
	for _, task := range s.LiveTasks() {
		if task.HasLanded() {
			commands = append(commands, task.Checks...)
		}
	}
	return distinct(commands)
}

// TipChecked reports whether the present TipCommands have run on the present tip.
func (s *State) TipChecked() bool {
	check, commands := s.Run.TipCheck, s.TipCommands()
	return len(commands) == 0 || check != nil && check.Commit == s.Run.Tip && slices.Equal(check.Commands, commands)
}

// TipFailures lists the commands that are known to fail on the present tip.
func (s *State) TipFailures() []Failure {
	if s.Run.TipCheck == nil || len(s.TipCommands()) == 0 || !s.TipChecked() {
		return nil
	}
	return s.Run.TipCheck.Failures
}

// Missing lists what keeps the run from completing, as far as it is known.
func (s *State) Missing() []string {
	var missing []string
	for _, task := range s.Tasks.All {
		if !task.Closed() {
			missing = append(missing, strings.TrimSpace(fmt.Sprintf("Task %q (%s) is %s. %s", task.Title, task.ID, task.Status, Clip(task.Reason, 500))))
		}
	}
	if s.Run.Workflow == nil && s.Lead().Role != Developer && s.Run.VerifiedTip != s.Run.Tip {
		unverified := "No GATE has approved the whole run at its present tip."
		if a := s.Assignments.Last((*Assignment).JudgesRun); a != nil && a.Detail != "" {
			unverified += " The last one gave no verdict: " + ClipMiddle(a.Detail, 3000)
		}
		missing = append(missing, unverified)
	}
	for _, failure := range s.TipFailures() {
		missing = append(missing, failure.String())
	}
	return missing
}

func (f Failure) String() string {
	older := ""
	if f.AlsoOnBase {
		older = " It already failed on the base, before this run."
	}
	return strings.TrimSpace(fmt.Sprintf("`%s` fails on the run's tip.%s\n%s", f.Command, older, f.Output))
}

// Choose adds to the run's options those that are set in more. A new provider also replaces the lead's.
func (s *State) Choose(more Options, configured Limits) {
	o := &s.Run.Options
	o.Provider, o.Parallel, o.Budget = cmp.Or(more.Provider, o.Provider), cmp.Or(more.Parallel, o.Parallel), cmp.Or(more.Budget, o.Budget)
	o.AutoApprove, o.NoSandbox = o.AutoApprove || more.AutoApprove, o.NoSandbox || more.NoSandbox
	s.Run.Limits = o.Bound(configured)
	if more.Provider != "" && s.Run.Workflow != nil {
		s.moveSteps(more.Provider)
	}
	if lead := s.Lead(); more.Provider != "" && more.Provider != lead.Provider {
		lead.Provider, lead.Session = more.Provider, Session{}
	}
}
