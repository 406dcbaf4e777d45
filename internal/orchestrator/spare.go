package orchestrator

import (
	"context"
	"time"

	"routa/internal/core"
	"routa/internal/service"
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
			h.rush.letPass(sp.ctx, sp.wanted)
			err = w.furnishEarly(sp.ctx, s, profile.Role)
			secondOver = time.After(time.Until(time.Now().Truncate(time.Second).Add(time.Second + 10*time.Millisecond)))
		}()
		p, cannotStart := h.startEarly(sp.ctx, s, st, profile, func() error { <-furnished; return err })
		<-furnished
		sp.w, w.process, w.early.cannotStart = w, p, cannotStart
		select {
		case <-secondOver:
			h.rush.letPass(sp.ctx, sp.wanted)
			_ = w.RefreshIndex(sp.ctx) // it only saves time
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
	if err := w.furnish(ctx, s, role, s.Run.Tip); err != nil {
		return err
	}
	boundary("furnished")
	w.early.commit = s.Run.Tip
	return w.setLabel(holdsNothing)
}

func (h *host) setUpEarly(ctx context.Context, s *core.State, w *worker) {
	if w == nil || w.process == nil || ctx.Err() != nil || w.label() != holdsNothing || w.SetUpOtherwise(setupDigest(s)) || w.setLabel("") != nil {
		return
	}
	if receipts, err := h.setUp(ctx, s, w.site, w.early.commit, nil); err == nil && w.setLabel(holdsNothing) == nil {
		w.early.setup, w.early.receipts = setupDigest(s), receipts
	}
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

func (sp *spare) suits(agent *core.Agent) bool {
	return !sp.dropped && sp.profile == agent.Profile() && agent.Session.ID == ""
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

// startEarly starts the process of a spare, while its checkout is being made. If it returns no
// process and no error, the agent that needs one should try for itself.
func (h *host) startEarly(ctx context.Context, s *core.State, st *site, profile core.Profile, awaitDir func() error) (*process, error) {
	const slow = 15 * time.Second
	var launch service.Launch
	staff, err := h.svc.Staff(ctx, &s.Run)
	if err == nil {
		launch, err = staff.Launch(profile)
	}
	began, p := time.Now(), &process{launch: launch}
	if err == nil {
		p.caller = h.svc.Candidate(profile.Role, true)
		err = h.startProcess(ctx, st, p, "", func() error {
			err := awaitDir()
			began, p.began = time.Now(), time.Now()
			return err
		})
	}
	switch {
	case err == nil:
		return p, nil
	case time.Since(began) < slow: // it may have missed a file
		return nil, nil
	}
	return nil, err
}
