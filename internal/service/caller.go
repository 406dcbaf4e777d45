package service

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"routa/internal/core"
	"routa/internal/store"
)

// Caller is one agent process, as its token makes it known. The token lives in the host's memory
// alone, and ends with the process.
type Caller struct {
	Token                       string
	AgentID, RunID, WorkspaceID string
	Role                        core.Role
	HasParent                   bool

	// Reached is closed on its first request, and Ready once it has listed the tools.
	Reached, Ready chan struct{}
	// Exhausted gets a signal when too many calls of one turn were refused.
	Exhausted chan struct{}

	touched        func(context.Context) []string
	epoch          int64
	reached, ready sync.Once
	lastCall       atomic.Int64
	refusals       atomic.Int32
	dropped        atomic.Bool
	saw            sync.Map // note id to the version that Saw last stored
	service        *Service
}

type connections struct {
	mu      sync.RWMutex
	callers map[[sha256.Size]byte]*Caller // by hash, so that a lookup's time says nothing of a token
}

func (s *Service) connect(c *Caller) *Caller {
	c.service = s
	c.Reached, c.Ready, c.Exhausted = make(chan struct{}), make(chan struct{}), make(chan struct{}, 1)
	s.connections.mu.Lock()
	defer s.connections.mu.Unlock()
	if s.connections.callers == nil {
		s.connections.callers = map[[sha256.Size]byte]*Caller{}
	}
	s.connections.callers[sha256.Sum256([]byte(c.Token))] = c
	return c
}

// Candidate returns the caller of a process that is no agent yet: it can list a role's tools, and use none.
func (s *Service) Candidate(role core.Role, hasParent bool) *Caller {
	return s.connect(&Caller{Token: rand.Text(), Role: role, HasParent: hasParent})
}

// Disconnect makes the caller's token worthless.
func (c *Caller) Disconnect() {
	c.service.connections.mu.Lock()
	defer c.service.connections.mu.Unlock()
	delete(c.service.connections.callers, sha256.Sum256([]byte(c.Token)))
}

// Listed notes that the agent has fetched its tools.
func (c *Caller) Listed() { c.ready.Do(func() { close(c.Ready) }) }

// LastCall is when the agent last made a request.
func (c *Caller) LastCall() time.Time { return time.Unix(0, c.lastCall.Load()) }

// Refused counts a call that failed, so that an agent cannot repeat one for ever.
func (c *Caller) Refused() {
	if c.refusals.Add(1) == core.MaxRefusals {
		select {
		case c.Exhausted <- struct{}{}:
		default:
		}
	}
}

// Dropped reports whether an outage of the database has cost it a call.
func (c *Caller) Dropped() bool { return c.dropped.Load() }

// NewTurn forgets the calls that were refused so far.
func (c *Caller) NewTurn() {
	c.refusals.Store(0)
	select {
	case <-c.Exhausted:
	default:
	}
}

// RequireSelf refuses an argument that names anyone but the caller.
func (c *Caller) RequireSelf(argument, value string) error {
	own := c.AgentID
	if argument == "workspaceId" {
		own = c.WorkspaceID
	}
	if value != "" && value != own {
		return core.Errorf(core.Forbidden, "%s must be your own, %s: no agent acts as another. Call again without it", argument, own)
	}
	return nil
}

type callerKey struct{}

// AsAgent returns a context in which the token's agent is the caller.
func (s *Service) AsAgent(ctx context.Context, token string) (context.Context, error) {
	s.connections.mu.RLock()
	caller := s.connections.callers[sha256.Sum256([]byte(token))]
	s.connections.mu.RUnlock()
	if caller == nil {
		return nil, core.Errorf(core.Unauthorized, "This needs the bearer token that Routa gave a running agent")
	}
	caller.lastCall.Store(time.Now().UnixNano())
	caller.reached.Do(func() { close(caller.Reached) })
	return context.WithValue(ctx, callerKey{}, caller), nil
}

// CallerOf returns the agent that calls, if it is not the user.
func CallerOf(ctx context.Context) (*Caller, bool) {
	caller, ok := ctx.Value(callerKey{}).(*Caller)
	return caller, ok
}

func agentCaller(ctx context.Context) (*Caller, error) {
	if caller, ok := CallerOf(ctx); ok && caller.RunID != "" {
		return caller, nil
	}
	return nil, core.Errorf(core.Forbidden, "Only an agent of a run can call this")
}

// look gives the calling agent its run as it stands.
func (s *Service) look(ctx context.Context) (*core.State, *core.Agent, error) {
	caller, err := agentCaller(ctx)
	if err != nil {
		return nil, nil, err
	}
	state, err := s.store.State(ctx, caller.RunID)
	if err != nil {
		return nil, nil, err
	}
	return state, state.Agents.Get(caller.AgentID), nil
}

// act runs one of the calling agent's use cases on its run, fenced like its host.
func (s *Service) act(ctx context.Context, change func(*store.Tx, *core.State, *core.Agent) error) error {
	caller, err := agentCaller(ctx)
	if err != nil {
		return err
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.UpdateState(ctx, caller.RunID, caller.epoch, func(state *core.State) error {
			if state.Run.Status.Finished() {
				return core.Errorf(core.Conflict, "The run is %s. End your turn", state.Run.Status)
			}
			return change(tx, state, state.Agents.Get(caller.AgentID))
		})
		return err
	})
	if errors.Is(err, ErrDatabaseAway) {
		caller.dropped.Store(true)
	}
	return err
}

// connected returns the caller of an agent whose process runs under this one, or nil.
func (s *Service) connected(agentID string) *Caller {
	s.connections.mu.RLock()
	defer s.connections.mu.RUnlock()
	for _, caller := range s.connections.callers {
		if caller.AgentID == agentID {
			return caller
		}
	}
	return nil
}
