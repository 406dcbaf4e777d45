package core

import "cmp"

// Location is a codebase's folder or, if it has none, its remote.
func (c *Codebase) Location() string { return cmp.Or(c.RepoPath, c.SourceURL) }

// Remote is the URL from which other machines can clone a codebase, or "". An import has commits of its own making.
func (c *Codebase) Remote() string {
	if c.SourceType == "github" {
		return ""
	}
	return c.SourceURL
}

// Location is the run's folder or, if it has none, its remote.
func (r *Run) Location() string { return cmp.Or(r.RepoPath, r.Remote) }

// Travels reports whether the run's commits are kept at a remote, from which any machine can go on.
func (r *Run) Travels() bool { return r.Remote != "" }

// Roams reports whether the run's next host may have another home, and so none of its checkouts.
func (r *Run) Roams() bool { return r.Travels() || r.Stays != "" }

// Arrive notes that a run goes on in another home. What the interrupted turns had done since their
// checkpoints is not there, so their reports do not count.
func (s *State) Arrive(carrier string) {
	s.Run.Carrier = carrier
	for _, agent := range s.Agents.All {
		if a := s.AssignmentOf(agent); agent.InTurn && a != nil && a.Phase == Working && a.Duty == Implement {
			a.Report = nil
			for _, message := range s.InboxOf(agent) {
				if message.Kind == MsgInterrupted {
					message.Text = "The run has moved to another machine. Your checkout is rebuilt from its last checkpoint, so look at what is in it, and report anew."
				}
			}
		}
	}
}

// Delay says what a working run waits for without needing the user; "" is nothing.
func (s *State) Delay(reason string) {
	if !s.Run.Status.Working() {
		return
	}
	if s.Run.Reason == "" && reason != "" {
		s.Emit(Notice, "", Data{"text": reason})
	}
	s.Run.Reason = reason
}
