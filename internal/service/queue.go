package service

import (
	"context"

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
	// Holding returns those of the runs that are in the queue.
	Holding(ctx context.Context, runIDs ...string) (map[string]bool, error)
}

// UseQueue is called once, before the service is used. Without it, whoever steers a run has to host it.
func (s *Service) UseQueue(queue Queue) { s.queue = queue }

// Storage gives a Queue the database that it shares with the runs.
func (s *Service) Storage() (*store.Store, Database) { return s.store, s.database }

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
