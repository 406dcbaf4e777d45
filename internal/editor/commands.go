package editor

import (
	"context"
	"fmt"
	"regexp"

	"routa/internal/brief"
	"routa/internal/core"
)

// command is a prompt that is a slash and a name.
type command struct {
	name, description string
	steers            bool
	do                func(*session, context.Context) error
}

var commandLike = regexp.MustCompile(`^/[A-Za-z]+$`)

var commands = []command{
	{"approve", "Approve the plan that was shown", true, func(s *session, ctx context.Context) error {
		if s.hasUnseenPlan(ctx) {
			return nil
		}
		return s.Service.Approve(ctx, s.id, s.planShown, core.Options{})
	}},
	{"resume", "Go on from where the run stopped", true, func(s *session, ctx context.Context) error {
		return s.Service.Resume(ctx, s.id, s.NewRun.Options)
	}},
	{"cancel", "End the run for good; its work is saved", true, func(s *session, ctx context.Context) error {
		return s.Service.Cancel(ctx, s.id)
	}},
	{"diff", "Show what has landed", false, (*session).diff},
	{"report", "Show the criteria beside their evidence", false, (*session).report},
	{"apply", "Merge the completed work into your branch", false, (*session).apply},
}

func (s *session) offerCommands() {
	var offered []object
	for _, c := range commands {
		offered = append(offered, object{"name": c.name, "description": c.description})
	}
	s.story.send(as("available_commands_update", object{"availableCommands": offered}))
}

func (s *session) diff(ctx context.Context) error {
	const maxBytes = 200 << 10
	diff, size, err := s.Service.DiffPart(ctx, s.id, 0, maxBytes)
	switch {
	case err != nil:
		return err
	case size == 0:
		s.story.note("Nothing has landed yet.")
	case size > maxBytes:
		s.story.note(fmt.Sprintf("The diff has %d bytes, too many for here. Read it with `routa diff %s`.", size, s.id))
	default:
		s.story.note(brief.Fenced(string(diff)))
	}
	return nil
}

func (s *session) report(ctx context.Context) error {
	report, err := s.Service.Report(ctx, s.id)
	if err == nil {
		s.story.note(report)
	}
	return err
}

func (s *session) apply(ctx context.Context) error {
	applied, err := s.Service.Apply(ctx, s.id, false)
	switch {
	case err != nil:
		return err
	case applied.Changed:
		s.story.note("Merged. Your checkout is now at " + brief.Code(brief.Short(applied.Commit)) + ".")
	default:
		s.story.note("Your branch has this work already.")
	}
	return nil
}
