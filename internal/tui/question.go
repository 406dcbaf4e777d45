package tui

import (
	"errors"
	"strings"

	"routa/internal/core"
	"routa/internal/term"
)

// question is what a run wants from the user at one moment; the zero value is nothing. An answer
// counts only for the very question that was shown.
type question struct {
	status      core.RunStatus
	reason      string
	planVersion int
	leadTurn    int
	permission  string // its id
}

func (q question) plan() bool { return q.status == core.RunAwaitingApproval }

func (s *session) question() question {
	if s.state == nil || !s.Chat && (s.Options.AutoApprove || s.state.Run.Workflow != nil) && !s.working() {
		return question{}
	}
	switch run, asking := s.state.Run, s.state.Asking(); {
	case s.working() && asking != nil:
		return question{permission: asking.Permission.ID}
	case Waits(run.Status), s.Chat && !s.working():
		return question{status: run.Status, reason: run.Reason, planVersion: run.PlanVersion, leadTurn: s.state.Lead().Turn}
	}
	return question{}
}

// Waits reports whether a run in this status has a question for the user, for which its host should stay.
func Waits(status core.RunStatus) bool {
	return status == core.RunAwaitingApproval || status == core.RunNeedsInput
}

// ask shows the run's present question, and returns it.
func (s *session) ask() (question, error) {
	q, run := s.question(), s.state.Run
	switch {
	case q.permission != "":
		agent := s.state.Asking()
		s.story.paragraph(term.Warn.Render("? ") + term.Strong.Render(term.Who(s.state, agent.ID)) + " asks for permission, outside any sandbox:\n" + term.Indent("  ", agent.Permission.Title))
	case q.plan():
		if q.planVersion != s.planShown {
			if err := s.showPlan(); err != nil {
				return question{}, err
			}
		}
		s.quoteLead()
	case q.status == core.RunCompleted:
		s.story.paragraph(term.Good.Render("✓ ") + run.Achievement() + ", on branch " + term.Safe(run.Branch) + ".")
	default:
		reason, reply := strings.TrimSpace(run.Reason), strings.TrimSpace(s.state.Lead().LastReply)
		if reply != "" && strings.Contains(reason, reply) {
			s.quoteLead()
			reason = strings.TrimSpace(strings.Replace(reason, reply, "", 1))
		}
		if reason != "" {
			s.story.paragraph(term.Warn.Render("! ") + strings.TrimPrefix(term.Indent("  ", reason), "  "))
		}
	}
	return q, nil
}

// quoteLead shows the lead's last reply, unless the user has seen it.
func (s *session) quoteLead() {
	if lead := s.state.Lead(); !s.Chat && lead.Turn != s.heardTurn {
		s.heardTurn = lead.Turn
		s.story.speak(s.state, lead.ID, lead.Turn, lead.LastReply)
		s.story.hush()
	}
}

func (s *session) showPlan() error {
	proposal, err := s.Service.Proposal(s.ctx, s.RunID)
	if err != nil {
		return err
	}
	if strings.TrimSpace(proposal.Proposed) == "" {
		return errors.New("there is no plan yet")
	}
	s.planShown = proposal.State.Run.PlanVersion
	s.story.paragraph(term.ProposedPlan(proposal))
	return nil
}

func (s *session) approve() error {
	if !s.asked.plan() {
		return errors.New("no plan that you have seen awaits approval. See where the run stands with /status")
	}
	return s.decided(s.Service.Approve(s.ctx, s.RunID, s.asked.planVersion, s.Options))
}

func (s *session) permit(allow bool) error {
	if err := s.Service.Answer(s.ctx, s.RunID, s.asked.permission, allow); err != nil {
		return err
	}
	s.asked = question{}
	if allow {
		s.story.line(term.Good.Render("✓ ") + "Allowed, this once")
	} else {
		s.story.line(term.Bad.Render("✗ ") + "Denied")
	}
	return nil
}

// choice is an answer that takes one key, or one word.
type choice struct {
	label string
	words []string // the first is shown
	take  func() error
}

// choices lists the answers to what was asked that mean the same with and without a screen.
func (s *session) choices() []choice {
	switch {
	case s.asked.permission != "":
		return []choice{
			{"allow", []string{"y", "yes", "a", "allow"}, func() error { return s.permit(true) }},
			{"deny", []string{"n", "no", "d", "deny"}, func() error { return s.permit(false) }},
		}
	case s.asked.plan():
		return []choice{{"approve", []string{"y", "yes", "a", "approve"}, s.approve}}
	}
	return nil
}

func choose(choices []choice, text string) *choice {
	for i, c := range choices {
		if oneOf(text, c.words...) {
			return &choices[i]
		}
	}
	return nil
}
