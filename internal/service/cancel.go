package service

import (
	"context"
	"errors"

	"routa/internal/core"
)

// Cleaner saves and removes the checkouts of a finished run, or fails with ErrHosted.
type Cleaner func(ctx context.Context, svc *Service, runID string) error

// UseCleaner is called once, before the service is used. Without it, a cancelled run keeps its checkouts until its next host.
func (s *Service) UseCleaner(cleaner Cleaner) { s.cleaner = cleaner }

// Cancel ends a run for good, and saves and removes its checkouts.
func (s *Service) Cancel(ctx context.Context, runID string) error {
	if err := s.steer(ctx, runID, (*core.State).Cancel); err != nil {
		return err
	}
	return s.cleanUp(ctx, runID)
}

// cleanUp leaves a run that has a host to that host.
func (s *Service) cleanUp(ctx context.Context, runID string) error {
	if s.cleaner == nil || runID == "" {
		return nil
	}
	if err := s.cleaner(context.WithoutCancel(ctx), s, runID); !errors.Is(err, ErrHosted) {
		return err
	}
	return nil
}
