package service

import (
	"cmp"
	"context"
	"fmt"

	"routa/internal/core"
	"routa/internal/store"
)

// Queue finds hosts for the runs that are started or steered through a process that serves.
type Queue interface {
	// Admit returns the options with which its hosts would carry a run, or why they cannot.
	Admit(core.Options) (core.Options, error)
	// Enqueue sees to it that a run, which the transaction has locked, has a host for as long as it needs one.
	Enqueue(ctx context.Context, tx *store.Tx, runID string) error
	// Hosts reports whether this process takes runs from the queue.
	Hosts() bool
	// Attend has a server call AdvanceBackgroundTask.
	Attend(ctx context.Context, tx *store.Tx, taskID string, priority core.Priority) error
	// Served reports whether any process takes work from the queue.
	Served(ctx context.Context) bool
	// Holds reports whether the run is in the queue.
	Holds(ctx context.Context, runID string) bool
}

// UseQueue is called once, before the service is used. Without it, whoever steers a run has to host it.
func (s *Service) UseQueue(queue Queue) { s.queue = queue }

// Storage gives a Queue the database that it shares with the runs.
func (s *Service) Storage() (*store.Store, Database) { return s.store, s.database }

// Shared reports whether other machines may use the database.
func (s *Service) Shared() bool { return s.database.Driver == "postgres" }

func (s *Service) admit(options core.Options) (core.Options, error) {
	if s.queue == nil {
		return options, nil
	}
	return s.queue.Admit(options)
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx) error {
	if s.queue == nil {
		return nil
	}
	for _, state := range tx.UpdatedStates() {
		if !state.NeedsHost() {
			continue
		}
		if err := s.queue.Enqueue(ctx, tx, state.Run.ID); err != nil {
			return err
		}
	}
	return nil
}

// awaited says what a queued run waits for.
func awaited(state *core.State) string {
	run, worker := &state.Run, "It waits for a free worker"
	if provider := state.Lead().Provider; provider != "" && !run.Options.Demo {
		worker += " that has the provider " + provider
	}
	if run.Stays != "" {
		worker += fmt.Sprintf(" on the machine that has %s, since %s", run.RepoPath, run.Stays)
	}
	return cmp.Or(run.Reason, worker+".")
}

func (s *Service) queued(ctx context.Context, runID string) bool {
	return s.queue != nil && s.queue.Holds(ctx, runID)
}
