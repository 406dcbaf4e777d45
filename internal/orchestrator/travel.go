package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/service"
)

// Outage reports whether a host failed only because the database or the run's remote was away.
func Outage(err error) bool {
	return errors.Is(err, service.ErrDatabaseAway) || errors.Is(err, git.ErrRemoteAway)
}

func fenced(err error) bool {
	return errors.Is(err, service.ErrFenced) || errors.Is(err, git.ErrClaimed)
}

// arrive makes a run go on from what the database says, if another home has carried it since this one.
func (h *host) arrive(ctx context.Context, s *core.State) error {
	here, err := h.svc.Carrier()
	if err != nil || s.Run.Carrier == here {
		return err
	}
	sites, _ := os.ReadDir(h.runDir()) // there are none, unless the run has been here before
	for _, site := range sites {
		if err := h.retire(ctx, s, site.Name()); err != nil {
			return err
		}
	}
	return h.update(ctx, func(s *core.State) { s.Arrive(here) })
}

// retire removes a site that the run has moved on from. Its work is saved, but is no checkpoint.
func (h *host) retire(ctx context.Context, s *core.State, name string) error {
	st, err := h.openSite(name)
	if err != nil {
		return err
	}
	if agent := s.AgentAt(name); agent != nil {
		st.Owner = agent.ID
	}
	_, failure := (&worker{site: st}).save(ctx, s.Run.Tip)
	if failure == nil {
		return st.remove()
	}
	st.close()
	if fatal := h.fatal(failure); fatal != nil {
		return fatal
	}
	kept, err := os.MkdirTemp(h.svc.Home, fmt.Sprintf("unsaved-%s-", h.lease.RunID))
	if err == nil {
		err = os.Rename(st.home, filepath.Join(kept, name))
	}
	if err != nil {
		return err
	}
	return h.notice(ctx, "", "An earlier checkout could not be saved, and is kept in %s: %v", kept, failure)
}
