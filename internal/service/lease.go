package service

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"time"

	"routa/internal/core"
	"routa/internal/sandbox"
	"routa/internal/store"
)

// LeaseTerm is how long a host that has gone quiet keeps its run. One that is known to be dead keeps nothing.
const LeaseTerm = 15 * time.Second

// Errors of hosting.
var (
	ErrHosted   = errors.New("another process hosts this run")
	ErrFenced   = store.ErrFenced
	ErrDatabase = store.ErrDatabase

	ErrDatabaseAway = store.ErrDatabaseAway
)

// Lease is the right to host a run. Each write through it fails with ErrFenced once it has passed to another.
type Lease struct {
	RunID string
	// Usurped says that the last host had only gone quiet, so that its agents may still be at work.
	Usurped bool

	service *Service
	held    store.Lease
}

func alive(lease store.Lease, now time.Time) bool {
	return now.Before(lease.Until) && holderExists(lease)
}

func holderExists(lease store.Lease) bool {
	var holder sandbox.Identity
	return json.Unmarshal([]byte(lease.Holder), &holder) == nil && !holder.Dead()
}

// Hosted reports whether a live process hosts the run.
func (s *Service) Hosted(ctx context.Context, runID string) (bool, error) {
	lease, err := s.store.Lease(ctx, runID)
	return alive(lease, time.Now()), err
}

// Acquire takes a run's lease, or fails with ErrHosted. The run gets the limits that are configured now.
func (s *Service) Acquire(ctx context.Context, runID string) (*Lease, error) {
	settings, err := s.Config()
	if err != nil {
		return nil, err
	}
	holder, err := json.Marshal(sandbox.Self())
	if err != nil {
		return nil, err
	}
	lease := &Lease{RunID: runID, service: s}
	return lease, s.write(ctx, func(tx *store.Tx) error {
		current, err := tx.LockLease(ctx, runID, 0)
		if err != nil {
			return err
		}
		if alive(current, tx.Now) {
			return ErrHosted
		}
		lease.Usurped = holderExists(current)
		lease.held = store.Lease{Epoch: current.Epoch + 1, Holder: string(holder), Until: tx.Now.Add(LeaseTerm)}
		if err := tx.SetLease(ctx, runID, lease.held); err != nil {
			return err
		}
		_, err = tx.UpdateState(ctx, runID, 0, func(state *core.State) error {
			state.Run.Limits = state.Run.Options.Bound(settings.Limits)
			state.Interrupt()
			return nil
		})
		return err
	})
}

func (l *Lease) write(ctx context.Context, fn func(*store.Tx) error) error {
	return l.service.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.LockLease(ctx, l.RunID, l.held.Epoch); err != nil {
			return err
		}
		return fn(tx)
	})
}

// State returns the run's state, which is shared and must not be changed.
func (l *Lease) State(ctx context.Context) (*core.State, error) {
	return l.service.store.HostedState(ctx, l.RunID, l.held.Epoch)
}

// Renew extends the lease by LeaseTerm.
func (l *Lease) Renew(ctx context.Context) error {
	return l.write(ctx, func(tx *store.Tx) error {
		renewed := l.held
		renewed.Until = tx.Now.Add(LeaseTerm)
		return tx.SetLease(ctx, l.RunID, renewed)
	})
}

// Release gives the lease up if done says so of the run, in one transaction: what the user records
// is either seen by this host, or finds the lease free.
func (l *Lease) Release(ctx context.Context, done func(*core.State) bool) (released bool, err error) {
	err = l.write(ctx, func(tx *store.Tx) error {
		state, err := tx.UpdateState(ctx, l.RunID, 0, func(*core.State) error { return nil })
		if released = err == nil && done(state); !released {
			return err
		}
		return tx.SetLease(ctx, l.RunID, store.Lease{Epoch: l.held.Epoch})
	})
	return released && err == nil, err
}

// Update changes the run, and keeps the receipts that led to the change.
func (l *Lease) Update(ctx context.Context, change func(*core.State) error, receipts ...core.Receipt) error {
	return l.service.store.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.UpdateState(ctx, l.RunID, l.held.Epoch, func(state *core.State) error {
			for _, receipt := range receipts {
				receipt.Record = state.NewRecord()
				if err := store.Receipts.Insert(ctx, tx, &receipt); err != nil {
					return err
				}
				state.Emit(core.CheckFinished, "", core.Data{
					"taskId": receipt.TaskID, "receiptId": receipt.ID, "stage": string(receipt.Stage),
					"command": receipt.Command, "exitCode": receipt.ExitCode, "duration": receipt.Duration,
				})
			}
			return change(state)
		})
		return err
	})
}

// Passes returns, by command, the receipts of the checks that passed when they last ran on these inputs.
func (l *Lease) Passes(ctx context.Context, inputs string) (map[string]core.Receipt, error) {
	receipts, err := store.Receipts.List(ctx, l.service.store.Reader, Filter{RunID: l.RunID, Mentions: inputs})
	passes := map[string]core.Receipt{}
	for _, receipt := range receipts {
		if receipt.Inputs == inputs {
			passes[receipt.Command] = *receipt
		}
	}
	maps.DeleteFunc(passes, func(_ string, receipt core.Receipt) bool { return !receipt.Passed() })
	return passes, err
}

// Append stores events that change no state, such as an agent's output.
func (l *Lease) Append(ctx context.Context, events ...core.Event) error {
	return l.write(ctx, func(tx *store.Tx) error { return tx.AppendEvents(ctx, events...) })
}

// Connect makes a process that was a Candidate the agent itself, under the same token. touched lists
// the files that it has changed so far.
func (l *Lease) Connect(candidate *Caller, agent *core.Agent, touched func(context.Context) []string) *Caller {
	return l.service.connect(&Caller{
		Token: candidate.Token, AgentID: agent.ID, RunID: agent.RunID, WorkspaceID: agent.WorkspaceID, Role: agent.Role, HasParent: agent.ParentID != "",
		epoch: l.held.Epoch, touched: touched,
	})
}
