package orchestrator

import "routa/internal/core"

// action is one thing that a run should do next. It is comparable, so that a host can tell which
// of the effects that it is asked for are under way already.
type action struct {
	verb    verb
	subject string // the id of an agent, assignment or task; or a commit
	number  int    // of the turn or attempt
	text    string
}

type verb string

// Steps only change the state, inside the transaction that decided on them.
const (
	beginTurn verb = "begin turn"
	start     verb = "start"
	takeTask  verb = "take task"
	wake      verb = "wake"
	accept    verb = "accept"
	await     verb = "await approval"
	nudge     verb = "nudge"
	needUser  verb = "need user"
	pause     verb = "pause"
	complete  verb = "complete"
	fail      verb = "fail"
	beginStep verb = "begin step"
	skipStep  verb = "skip step"
)

// Effects reach outside, and write their result back. Each is asked for until that result is
// there, and is stopped once it is no longer asked for, so each must be safe to repeat.
const (
	prompt   verb = "prompt"
	land     verb = "land"
	release  verb = "release"
	checkTip verb = "check tip"
	publish  verb = "publish"
)

func (a action) isEffect() bool {
	return a.verb == prompt || a.verb == land || a.verb == release || a.verb == checkTip || a.verb == publish
}

// lane names what an effect occupies. One lane runs one effect at a time.
func (a action) lane() string {
	if a.verb == checkTip || a.verb == publish {
		return string(a.verb)
	}
	return a.subject
}

// advance takes steps until none is left, and returns the effects that the run then needs.
func advance(s *core.State) ([]action, error) {
	for {
		actions := decide(s)
		stepped := false
		for _, a := range actions {
			if !a.isEffect() {
				if err := a.apply(s); err != nil {
					return nil, err
				}
				stepped = true
			}
		}
		if !stepped {
			return actions, nil
		}
	}
}

func (a action) apply(s *core.State) error {
	switch a.verb {
	case beginTurn:
		s.BeginTurn(s.Agents.Get(a.subject))
	case start:
		s.Start(s.Assignments.Get(a.subject))
	case takeTask:
		s.TakeTask(s.Tasks.Get(a.subject))
	case wake:
		parent := s.Agents.Get(a.subject)
		s.Tell(parent, newGraph(s).news()[parent.ID])
	case accept:
		return s.Accept()
	case await:
		s.SetStatus(core.RunAwaitingApproval, a.text)
	case nudge:
		s.Nudge(s.Missing())
	case needUser:
		s.SetStatus(core.RunNeedsInput, a.text)
	case pause:
		s.Pause(a.text)
	case fail:
		s.Fail(core.RunNeedsInput, a.text)
	case beginStep:
		s.BeginStep(s.Tasks.Get(a.subject), a.text)
	case skipStep:
		s.SkipStep(s.Tasks.Get(a.subject))
	case complete:
		s.Complete()
	}
	return nil
}
