package service

import (
	"context"

	"routa/internal/store"
)

type requestKey struct{}

// Once lets act start or change a run, unless the same request has done so before, or does meanwhile.
// Either way it returns that run's id.
func (s *Service) Once(ctx context.Context, request string, act func(context.Context) (runID string, err error)) (string, error) {
	hash := hashOf(request)
	if runID, err := s.store.RunOfRequest(ctx, hash); runID != "" || err != nil {
		return runID, err
	}
	runID, err := act(context.WithValue(ctx, requestKey{}, hash))
	if err != nil {
		if first, _ := s.store.RunOfRequest(ctx, hash); first != "" {
			return first, nil
		}
	}
	return runID, err
}

// noteRequest keeps Once's request in the transaction that acts on it.
func noteRequest(ctx context.Context, tx *store.Tx) error {
	hash, once := ctx.Value(requestKey{}).(string)
	if !once || len(tx.UpdatedStates()) == 0 {
		return nil
	}
	return tx.AddRequest(ctx, hash, tx.UpdatedStates()[0].Run.ID)
}
