package orchestrator

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"routa/internal/core"
)

// lodge finds a site for each agent that is about to need one: a spare's, if there is one for the like of it.
func (h *host) lodge(ctx context.Context, s *core.State, effects []action) (*core.State, error) {
	sites, taken := map[string]string{}, map[string]bool{} // by agent, and by name
	for _, effect := range effects {
		agent := s.Agents.Get(effect.subject)
		if effect.verb != prompt && effect.verb != land || !h.homeless(s, agent) {
			continue
		}
		var site string
		if i := slices.IndexFunc(h.spares.all, func(sp *spare) bool { return sp.suits(agent) && !taken[sp.site] && !occupied(s, sp.site) }); i >= 0 {
			site = h.spares.all[i].site
		} else {
			site, _ = h.freeSite(s, taken)
			if effect.verb == prompt && agent.Session.ID == "" { // made as a spare is, its process and its checkout take their time together
				h.spares.furnished = nil
				h.spares.all = append(h.spares.all, h.newSpare(ctx, s, site, agent.Profile()))
			}
		}
		sites[agent.ID], taken[site] = site, true
	}
	if len(sites) > 0 {
		err := h.update(ctx, func(now *core.State) {
			for agentID, site := range sites {
				now.Lodge(now.Agents.Get(agentID), site)
			}
			s = now
		})
		if err != nil {
			return nil, err
		}
		boundary("lodged")
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	h.spares.all = slices.DeleteFunc(h.spares.all, func(sp *spare) bool {
		if !occupied(s, sp.site) {
			return sp.dropped && sp.idle()
		}
		agent := s.AgentAt(sp.site)
		close(sp.wanted)
		if h.handed[agent.ID] = sp; !sp.suits(agent) { // it has come back to the site that it had
			sp.drop()
		}
		return true
	})
	return s, nil
}

// homeless reports whether an agent has no site. Coordinators and leads keep the one that is named after them.
func (h *host) homeless(s *core.State, agent *core.Agent) bool {
	if agent.Site != "" || agent.Role == core.Routa || agent.ID == s.Run.LeadID {
		return false
	}
	_, err := os.Stat(filepath.Join(h.runDir(), agent.ID))
	return err != nil
}

func occupied(s *core.State, site string) bool {
	agent := s.AgentAt(site)
	return agent != nil && agent.HasCheckout
}

// freeSite names a site that nobody uses: one with a checkout to recycle, if there is one.
func (h *host) freeSite(s *core.State, taken map[string]bool) (site string, used bool) {
	free := func(site, label string) bool {
		return !taken[site] && !slices.ContainsFunc(h.spares.all, func(sp *spare) bool { return sp.site == site }) &&
			labelAt(filepath.Join(h.runDir(), site)) == label && !occupied(s, site)
	}
	entries, _ := os.ReadDir(h.runDir()) // there may be none yet
	for _, entry := range entries {
		if free(entry.Name(), holdsNothing) {
			return entry.Name(), true
		}
	}
	for n := 1; ; n++ {
		if site := fmt.Sprint("site-", n); free(site, "") {
			return site, false
		}
	}
}

// clearFreeSites gives back the disk of checkouts that no task is left to use. A spare holds each name meanwhile.
func (h *host) clearFreeSites(s *core.State) {
	for {
		site, used := h.freeSite(s, nil)
		if !used {
			return
		}
		sp := &spare{site: site, dropped: true, stop: func() {}, wanted: make(chan struct{})}
		sp.then(func() { _ = removeSite(filepath.Join(h.runDir(), site)) }) // tried again at the run's end
		h.spares.all = append(h.spares.all, sp)
		go h.announceEnd(sp.done)
	}
}
