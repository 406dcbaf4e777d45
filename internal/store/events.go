package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"

	"routa/internal/core"
	"routa/internal/jsonout"
)

// AppendEvents stores events of one workspace. Their ids come from a counter in the workspace's
// row, whose lock lasts until commit: no reader sees an id before all smaller ones.
func (tx *Tx) AppendEvents(ctx context.Context, events ...core.Event) error {
	if len(events) == 0 {
		return nil
	}
	workspaceID := events[0].WorkspaceID
	var last int64
	found, err := tx.row(ctx, []any{&last}, "UPDATE workspaces SET last_event = last_event + $2 WHERE id = $1 RETURNING last_event", workspaceID, len(events))
	if err != nil {
		return err
	}
	if !found {
		return Workspaces.notFound(workspaceID)
	}
	for i, event := range events {
		data, err := jsonout.Marshal(event.Data)
		if err != nil {
			return err
		}
		err = tx.exec(ctx, "INSERT INTO events (workspace_id, id, type, run_id, agent_id, created_at, data) VALUES ($1, $2, $3, $4, $5, $6, $7)",
			workspaceID, last-int64(len(events)-1-i), event.Type, event.RunID, event.AgentID, tx.Now.UnixNano(), string(data))
		if err != nil {
			return err
		}
	}
	tx.touch(workspaceID)
	return nil
}

// LastEvent returns the id of a workspace's newest event.
func (r Reader) LastEvent(ctx context.Context, workspaceID string) (int64, error) {
	var last int64
	found, err := r.row(ctx, []any{&last}, "SELECT last_event FROM workspaces WHERE id = $1", core.Storable(workspaceID))
	if err == nil && !found {
		err = Workspaces.notFound(workspaceID)
	}
	return last, err
}

// EventFilter selects events. The narrowest of its three ids counts.
type EventFilter struct {
	WorkspaceID, RunID, AgentID string

	Types         []core.EventType
	After, Before int64 // ids, both left out; zero is no bound
	Newest        bool  // first
	Limit         int
}

// Events lists events in the order of their ids.
func (r Reader) Events(ctx context.Context, f EventFilter) ([]core.Event, error) {
	var where conditions
	switch {
	case f.AgentID != "":
		where.equal("agent_id", f.AgentID)
	case f.RunID != "":
		where.equal("run_id", f.RunID)
	default:
		where.add("workspace_id = ?", f.WorkspaceID)
	}
	where.add("id > ?", f.After)
	if f.Before > 0 {
		where.add("id < ?", f.Before)
	}
	if len(f.Types) > 0 {
		types := make([]any, len(f.Types))
		for i, kind := range f.Types {
			types[i] = kind
		}
		where.add("type IN (?"+strings.Repeat(", ?", len(types)-1)+")", types...)
	}
	order := "id"
	if f.Newest {
		order = "id DESC"
	}

	var events []core.Event
	query := "SELECT id, type, workspace_id, run_id, agent_id, created_at, data FROM events" + where.tail(order, f.Limit)
	err := r.each(ctx, func(rows *sqlx.Rows) error {
		var e core.Event
		var data sql.RawBytes
		if err := rows.Scan(&e.ID, &e.Type, &e.WorkspaceID, &e.RunID, &e.AgentID, (*instant)(&e.CreatedAt), &data); err != nil {
			return err
		}
		e.UpdatedAt = e.CreatedAt
		err := json.Unmarshal(data, &e.Data)
		events = append(events, e)
		return err
	}, query, where.args...)
	return events, err
}

// instant reads a time that is stored as Unix nanoseconds.
type instant time.Time

func (t *instant) Scan(value any) error {
	var nanos sql.NullInt64
	err := nanos.Scan(value)
	*t = instant(time.Unix(0, nanos.Int64).UTC())
	return err
}
