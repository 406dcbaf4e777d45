package brief

import (
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
)

// Material is what a prompt draws on beside the run's state.
type Material struct {
	// Fresh says that the session knows nothing yet. It is then told who it is and, if it takes over
	// from an earlier session, where that one stood.
	Fresh      bool
	RolePrompt string // "" if the session has it as its system prompt
	Reminder   string
	Spec       string
	History    []core.Utterance
	Evidence   Evidence
}

// Needs says which of the costly parts of Material an agent's present turn uses.
func Needs(s *core.State, agent *core.Agent, fresh bool) (review, receipts bool) {
	a := s.AssignmentOf(agent)
	review = a != nil && a.Duty == core.Verify && (fresh || delivers(s, agent, core.MsgAssignment))
	return review, delivers(s, agent, core.MsgOutcomes)
}

func delivers(s *core.State, agent *core.Agent, kind core.MessageKind) bool {
	return slices.ContainsFunc(s.InboxOf(agent), func(m *core.Message) bool { return m.Delivering && m.Kind == kind })
}

type prompt struct {
	text
	Material
	s     *core.State
	agent *core.Agent
}

// Prompt words an agent's present turn.
func Prompt(s *core.State, agent *core.Agent, material Material) string {
	p := &prompt{Material: material, s: s, agent: agent}
	if p.Fresh {
		p.introduce()
	}
	if agent.Session.Moved {
		p.add("Your checkout has moved to your present working directory. The folder that you had before is now another agent's.")
	}
	for _, message := range s.InboxOf(agent) {
		if message.Delivering {
			p.message(message)
		}
	}
	if !p.Fresh && p.Reminder != "" && s.Run.Workflow == nil {
		p.add("Reminder: " + p.Reminder)
	}
	return p.String()
}

func (p *prompt) introduce() {
	p.add(p.RolePrompt)
	identity := fmt.Sprintf("You are agent %s, with the role %s, in a Routa run.", p.agent.ID, p.agent.Role)
	if p.agent.ParentID != "" && p.s.Run.Workflow == nil {
		identity += fmt.Sprintf(" Your parent is agent %s.", p.agent.ParentID)
	}
	p.addf("%s Routa's tools are on the MCP server `routa`; if you do not see them, search your tools for that name: %s.",
		identity, strings.Join(p.agent.Role.Tools(p.agent.ParentID != ""), ", "))

	isLead := p.agent.ID == p.s.Run.LeadID
	if isLead && !delivers(p.s, p.agent, core.MsgGoal) {
		p.goal()
	}
	if isLead && p.Spec != "" {
		p.add("# The spec (note `spec`)\n\n" + Fenced(core.ClipMiddle(p.Spec, 60_000)))
	}
	if len(p.History) == 0 {
		return
	}
	p.add("# Hand-over\n\nYou take over from an earlier session of this agent, whose memory is gone. Its work is in your checkout. Do not redo what is done.")
	if !isLead && p.Spec != "" && p.agent.Role != core.Gate {
		p.add("The spec:\n" + Fenced(core.ClipMiddle(p.Spec, 12_000)))
	}
	if p.s.Run.Workflow == nil && (isLead || p.agent.Role == core.Routa) {
		p.addf("The run is %s, and its plan is %s.", p.s.Run.Status, map[bool]string{true: "approved", false: "not approved"}[p.s.Run.Approved])
		p.list("Its tasks:", each(p.s.LiveTasks(), p.taskLine))
		if p.s.Run.VerifiedTip == p.s.Run.Tip {
			p.add("A GATE has approved the whole run at its present tip.")
		}
	}
	p.list("Its last messages:", each(p.History, func(u core.Utterance) string {
		return fmt.Sprintf("%s:\n%s", u.Role, Fenced(core.ClipMiddle(u.Content, 1500)))
	}))
	if a := p.s.AssignmentOf(p.agent); a != nil && !delivers(p.s, p.agent, core.MsgAssignment) {
		p.assignment(a)
	}
}

func (p *prompt) goal() { p.add("# The user's goal\n\n" + p.s.Run.Prompt) }

func (p *prompt) taskLine(task *core.Task) string {
	line := fmt.Sprintf("%s: %s (%s", task.ID, task.Title, task.Status)
	if work := p.s.LastWorkOn(task); work != nil && work.Open() {
		line += ", delegated"
	}
	if len(task.Dependencies) > 0 {
		line += ", after " + some(task.Dependencies, 10)
	}
	return line + ")"
}

func (p *prompt) message(m *core.Message) {
	switch m.Kind {
	case core.MsgGoal:
		p.goal()
	case core.MsgUser:
		p.add("# The user writes\n\n" + m.Text)
	case core.MsgAgent:
		from := p.s.Agents.Get(m.From)
		p.addf("# Message from agent %s (%s), not from the user\n\n%s", from.ID, from.Role, Fenced(m.Text))
	case core.MsgApproved:
		p.add("# The user approved the plan")
		p.list("Delegate these tasks, as approved, and end your turn:", each(p.s.LiveTasks(), p.taskLine))
	case core.MsgRevised:
		p.add("# The revision is approved\n\nIt is now in force. Routa itself rechecks the work whose checks changed, and wakes you with the result.")
		p.list("Go on from here:", each(p.s.LiveTasks(), p.taskLine))
	case core.MsgDeclined:
		p.add("# The user declined your revision\n\nThe spec stands as it was approved.")
	case core.MsgEdited:
		p.list("# The user edited the spec\n\nRead it again with read_note. The tasks are now:", each(p.s.LiveTasks(), p.taskLine))
	case core.MsgAssignment:
		p.assignment(p.s.AssignmentOf(p.agent))
	case core.MsgRework:
		a, then := p.s.AssignmentOf(p.agent), "call report_to_parent again"
		if p.s.Run.Workflow != nil {
			then = "give the step's whole result again in your last message"
		}
		p.addf("# Your work did not land (attempt %d of %d)\n\n%s\n\nFix the cause, then %s.", a.Attempts, p.s.Run.Limits.Attempts, m.Text, then)
	case core.MsgReminder:
		p.add("# You have not reported\n\nYour turn ended without a call to report_to_parent, so nothing counts yet. Finish, then call it; " +
			"if you cannot finish, call it with success false. Without a report, this counts as a failure.")
	case core.MsgInterrupted:
		p.interruption(m.Text)
	case core.MsgOutcomes:
		p.outcomes(m.Assignments)
	case core.MsgMissing:
		p.addf("# The run cannot complete yet\n\n%s\n\nStart what is missing. If you cannot, tell the user what you need; the run then waits for them.", m.Text)
	case core.MsgEvent:
		p.add("Event: " + m.Text)
	}
}

func (p *prompt) interruption(cause string) {
	p.addf("# This turn was interrupted\n\n%s\nWhat you saved or did before that still stands, so look before you repeat anything.", cause)
	if p.agent.Role == core.Routa && !p.Fresh { // a session that was loaded may have lost its last steps
		p.list("The tasks are now:", each(p.s.LiveTasks(), p.taskLine))
	}
	if a := p.s.AssignmentOf(p.agent); a != nil && a.Open() && a.Report != nil {
		p.add("Your report is stored. If nothing is left to do, end your turn.")
	}
}
