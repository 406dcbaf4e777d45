package orchestrator

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"routa/internal/core"
)

// spare is a checkout with an agent's process in it, made before any agent needs them. It has had
// no prompt, and the database knows nothing of it, so it may be lost at any time.
type spare struct {
	site    string
	profile core.Profile
	setup   string // the digest of the Setup that it has been told to run
	dropped bool

	ctx    context.Context
	stop   context.CancelFunc
	wanted chan struct{} // closed once it is handed to an agent
	done   chan struct{} // closed once all its jobs so far have ended
	w      *worker       // theirs until then; nil if it has none
}

// spares are a host's spares, oldest first. Only its loop uses them.
type spares struct {
	all       []*spare
	usual     map[core.Role]core.Profile
	furnished chan struct{} // closed once the newest has its files
	gone      chan struct{} // signals that one which was dropped has ended
}

// then does a job after the spare's earlier ones.
func (sp *spare) then(job func()) {
	earlier, done := sp.done, make(chan struct{})
	sp.done = done
	go func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		job()
	}()
}

func (sp *spare) idle() bool {
	select {
	case <-sp.done:
		return true
	default:
		return false
	}
}

// drop ends the spare's process. Its checkout stays for the next spare.
func (sp *spare) drop() {
	sp.dropped = true
	sp.stop()
	sp.then(func() {
		if sp.w != nil {
			sp.w.stop()
			sp.w.close()
			sp.w = nil
		}
	})
}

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

func (sp *spare) suits(agent *core.Agent) bool {
	return !sp.dropped && sp.profile == agent.Profile() && agent.Session.ID == ""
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

// stock keeps a spare for each agent that is upcoming.
func (h *host) stock(ctx context.Context, s *core.State) {
	if h.spares.usual == nil && len(s.Tasks.All) > 0 {
		h.spares.usual = h.usualProfiles(ctx, s)
	}
	lacking := upcoming(s, h.spares.usual)
	for _, sp := range h.spares.all {
		if i := slices.Index(lacking, sp.profile); i >= 0 && !sp.dropped {
			lacking = slices.Delete(lacking, i, i+1)
		} else if !sp.dropped {
			sp.drop()
			go h.announceEnd(sp.done)
		}
	}
	for _, profile := range lacking[:max(0, min(len(lacking), s.Run.Limits.Parallel-len(h.spares.all)))] {
		site, used := h.freeSite(s, nil)
		if !used && h.releasing() { // one is about to come free
			break
		}
		h.spares.all = append(h.spares.all, h.newSpare(ctx, s, site, profile))
	}
	if judging(s) {
		h.clearFreeSites(s)
	}
	if setup := setupDigest(s); s.Run.Approved && len(s.Run.Setup()) > 0 {
		for _, sp := range h.spares.all {
			if sp.setup != setup && !sp.dropped {
				sp.setup = setup
				sp.then(func() { h.setUpEarly(sp.ctx, s, sp.w) })
			}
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

func (h *host) announceEnd(done <-chan struct{}) {
	<-done
	select {
	case h.spares.gone <- struct{}{}:
	default:
	}
}

func (h *host) releasing() bool {
	for _, effect := range h.running {
		if effect.action.verb == release {
			return true
		}
	}
	return false
}

// usualProfiles leaves out a role that cannot be staffed. A delegation to it says why.
func (h *host) usualProfiles(ctx context.Context, s *core.State) map[core.Role]core.Profile {
	usual := map[core.Role]core.Profile{}
	if staff, err := h.svc.Staff(ctx, &s.Run); err == nil {
		for _, role := range []core.Role{core.Crafter, core.Gate} {
			if profile, err := staff.Usual(role); err == nil {
				usual[role] = profile
			}
		}
	}
	return usual
}

// newSpare begins a spare. What fails here is tried again by the agent that gets it, who can report it.
func (h *host) newSpare(ctx context.Context, s *core.State, site string, profile core.Profile) *spare {
	sp := &spare{site: site, profile: profile, wanted: make(chan struct{})}
	sp.ctx, sp.stop = context.WithCancel(ctx)
	earlier, furnished := h.spares.furnished, make(chan struct{})
	h.spares.furnished = furnished
	sp.then(func() {
		st, err := h.openSite(site)
		if err != nil {
			close(furnished)
			return
		}
		w := &worker{site: st}
		var secondOver <-chan time.Time
		go func() {
			defer close(furnished)
			if earlier != nil { // one at a time, so that the first is ready soon, and agents at work keep their share
				select {
				case <-earlier:
				case <-sp.ctx.Done():
				}
			}
			err = w.furnishEarly(sp.ctx, s, profile.Role)
			secondOver = time.After(time.Until(time.Now().Truncate(time.Second).Add(time.Second + 10*time.Millisecond)))
		}()
		p, cannotStart := h.startEarly(sp.ctx, s, st, profile, func() error { <-furnished; return err })
		<-furnished
		sp.w, w.process, w.early.cannotStart = w, p, cannotStart
		select {
		case <-secondOver:
			_ = w.Settle(sp.ctx) // it only saves time
		case <-sp.wanted:
		case <-sp.ctx.Done():
		}
	})
	return sp
}

func (w *worker) furnishEarly(ctx context.Context, s *core.State, role core.Role) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if role == core.Gate { // it judges nothing that another has built
		if err := w.setLabel(""); err != nil {
			return err
		}
	}
	if err := w.furnish(ctx, s.Run.Tip, s.Run.Copy); err != nil {
		return err
	}
	w.early.commit = s.Run.Tip
	return w.setLabel(holdsNothing)
}

func (h *host) setUpEarly(ctx context.Context, s *core.State, w *worker) {
	if w == nil || w.process == nil || ctx.Err() != nil || w.label() != holdsNothing || w.setLabel("") != nil {
		return
	}
	if receipts, err := h.setUp(ctx, s, w.site, w.early.commit, nil); err == nil && w.setLabel(holdsNothing) == nil {
		w.early.setup, w.early.receipts = setupDigest(s), receipts
	}
}

// claim waits for the spare that lodge has handed to an agent, and returns its worker, or nil.
func (h *host) claim(ctx context.Context, agentID string) *worker {
	h.mu.Lock()
	sp := h.handed[agentID]
	delete(h.handed, agentID)
	h.mu.Unlock()
	if sp == nil {
		return nil
	}
	defer sp.stop()
	defer context.AfterFunc(ctx, sp.stop)()
	waited := !sp.idle()
	<-sp.done
	if sp.w != nil && (!waited || ctx.Err() != nil) { // its cause may be gone by now
		sp.w.early.cannotStart = nil
	}
	return sp.w
}

// dropSpares returns once none is left, of those handed on too.
func (h *host) dropSpares() {
	for _, sp := range h.handed {
		h.spares.all = append(h.spares.all, sp)
	}
	for _, sp := range h.spares.all {
		sp.drop()
	}
	for _, sp := range h.spares.all {
		<-sp.done
	}
	h.spares.all = nil
	clear(h.handed)
}
