package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jmoiron/sqlx"

	"routa/internal/core"
	"routa/internal/specialist"
)

// Table keeps one kind of record as JSON, beside the columns by which it is found.
type Table[T any, P core.Stored[T]] struct {
	name, noun string
	keys       func(P) []any
	insert     string
	update     string
}

// The tables. Runs, and the tasks and agents that belong to one, are changed through Tx.UpdateState.
var (
	Workspaces = newTable("workspaces", "workspace", "status", func(w *core.Workspace) []any { return []any{w.Status} })
	Codebases  = newTable("codebases", "codebase", "workspace_id repo_path", func(c *core.Codebase) []any { return []any{c.WorkspaceID, c.Location()} })
	Runs       = newTable("runs", "run", "workspace_id repo_path status", func(r *core.Run) []any { return []any{r.WorkspaceID, r.RepoPath, r.Status} })
	Tasks      = newTable("tasks", "task", "workspace_id run_id status", func(t *core.Task) []any { return []any{t.WorkspaceID, t.RunID, t.Status} })
	Agents     = newTable("agents", "agent", "workspace_id run_id status", func(a *core.Agent) []any { return []any{a.WorkspaceID, a.RunID, a.Status} })
	Receipts   = newTable("receipts", "receipt", "run_id task_id", func(r *core.Receipt) []any { return []any{r.RunID, r.TaskID} })

	Tokens      = newTable("tokens", "token", "hash", func(t *core.Token) []any { return []any{t.Hash} })
	Specialists = newTable("specialists", "specialist", "", func(*Specialist) []any { return nil })

	assignments = newTable("assignments", "assignment", "run_id", func(a *core.Assignment) []any { return []any{a.RunID} })
	messages    = newTable("messages", "message", "run_id", func(m *core.Message) []any { return []any{m.RunID} })
)

// Specialist is one that the user keeps in the database.
type Specialist struct {
	core.Record
	Definition specialist.Specialist `json:"definition"`
}

func newTable[T any, P core.Stored[T]](name, noun, columnNames string, keys func(P) []any) Table[T, P] {
	columns := append([]string{"id", "data"}, strings.Fields(columnNames)...)
	var places, settings []string
	for i, column := range columns {
		places = append(places, fmt.Sprintf("$%d", i+1))
		settings = append(settings, fmt.Sprintf("%s = $%d", column, i+1))
	}
	return Table[T, P]{
		name: name, noun: noun, keys: keys,
		insert: fmt.Sprintf("INSERT INTO %s (%s, position) VALUES (%s, $%d)", name, strings.Join(columns, ", "), strings.Join(places, ", "), len(columns)+1),
		update: fmt.Sprintf("UPDATE %s SET %s WHERE id = $1", name, strings.Join(settings[1:], ", ")),
	}
}

// Filter narrows a list. A field that is empty, as all must be that the table lacks, matches everything.
type Filter struct {
	WorkspaceID, RunID, TaskID, RepoPath, Status, Hash string

	RepoPaths []string // any of them

	IDPrefix string
	Mentions string // an id, anywhere in the record
	OriginID string // the schedule or workflow that a record comes from
	Newest   bool   // first
	Limit    int
	Cursor   string // from the page before
}

// conditions collects a WHERE clause with its arguments.
type conditions struct {
	clauses []string
	args    []any
}

// add appends a clause whose places are written as ?.
func (c *conditions) add(clause string, args ...any) {
	for _, arg := range args {
		if text, ok := arg.(string); ok {
			arg = core.Storable(text)
		}
		c.args = append(c.args, arg)
		clause = strings.Replace(clause, "?", "$"+strconv.Itoa(len(c.args)), 1)
	}
	c.clauses = append(c.clauses, clause)
}

func (c *conditions) equal(column, value string) {
	if value != "" {
		c.add(column+" = ?", value)
	}
}

func (c *conditions) oneOf(column string, values []string) {
	if len(values) > 0 {
		args := make([]any, len(values))
		for i, value := range values {
			args[i] = value
		}
		c.add(column+" IN (?"+strings.Repeat(", ?", len(values)-1)+")", args...)
	}
}

func (c *conditions) startsWith(column, prefix string) {
	if prefix != "" {
		c.add("substr("+column+", 1, ?) = ?", utf8.RuneCountInString(prefix), prefix)
	}
}

// tail returns the query's end, from WHERE on. A limit of zero is none.
func (c *conditions) tail(order string, limit int) string {
	text := " ORDER BY " + order
	if len(c.clauses) > 0 {
		text = " WHERE " + strings.Join(c.clauses, " AND ") + text
	}
	if limit > 0 {
		c.args = append(c.args, limit)
		text += " LIMIT $" + strconv.Itoa(len(c.args))
	}
	return text
}

func badCursor(cursor string) error {
	return core.Errorf(core.Invalid, "cursor %q is not one that a list has returned. Leave it out to start from the first page", core.Clip(cursor, 80))
}

// List returns matching records in the order of their creation.
func (t Table[T, P]) List(ctx context.Context, r Reader, f Filter) ([]P, error) {
	records, _, err := t.Page(ctx, r, f)
	return records, err
}

// Page is List, with the cursor of the next page if Filter.Limit cut this one short.
func (t Table[T, P]) Page(ctx context.Context, r Reader, f Filter) (records []P, next string, err error) {
	var where conditions
	where.equal("workspace_id", f.WorkspaceID)
	where.equal("run_id", f.RunID)
	where.equal("task_id", f.TaskID)
	where.equal("repo_path", f.RepoPath)
	where.oneOf("repo_path", f.RepoPaths)
	where.equal("status", f.Status)
	where.equal("hash", f.Hash)
	where.equal("origin_id", f.OriginID)
	where.startsWith("id", f.IDPrefix)
	if f.Mentions != "" {
		where.add("data LIKE ?", "%"+f.Mentions+"%")
	}
	order, after := "position, id", ">"
	if f.Newest {
		order, after = "position DESC, id DESC", "<"
	}
	var position int64
	var id string
	if f.Cursor != "" {
		if _, err := fmt.Sscanf(f.Cursor, "%d.%s", &position, &id); err != nil {
			return nil, "", badCursor(f.Cursor)
		}
		where.add("(position, id) "+after+" (?, ?)", position, id)
	}

	var found decoder[T, P]
	more := false
	query := "SELECT position, data FROM " + t.name + where.tail(order, f.Limit+min(f.Limit, 1))
	err = r.each(ctx, func(rows *sqlx.Rows) error {
		if more = f.Limit > 0 && len(found.records) == f.Limit; more {
			return nil
		}
		var data []byte
		err := rows.Scan(&position, &data)
		found.add(data)
		return err
	}, query, where.args...)
	records, undecodable := found.wait()
	if err = cmp.Or(err, undecodable); more {
		next = fmt.Sprintf("%d.%s", position, records[f.Limit-1].Header().ID)
	}
	return records, next, err
}

// Get returns one record, or a core.NotFound error.
func (t Table[T, P]) Get(ctx context.Context, r Reader, id string) (P, error) {
	return t.get(ctx, r, id, "")
}

// Lock is Get for a record that the transaction is about to change.
func (t Table[T, P]) Lock(ctx context.Context, tx *Tx, id string) (P, error) {
	return t.get(ctx, tx.Reader, id, tx.store.dialect.forUpdate())
}

func (t Table[T, P]) get(ctx context.Context, r Reader, id, suffix string) (P, error) {
	var data []byte
	found, err := r.row(ctx, []any{&data}, "SELECT data FROM "+t.name+" WHERE id = $1"+suffix, core.Storable(id))
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, t.notFound(id)
	}
	record := P(new(T))
	return record, decode(data, record)
}

func (t Table[T, P]) notFound(id string) error {
	return core.Errorf(core.NotFound, "There is no %s %q. List them with: routa %[1]s list", t.noun, core.Clip(id, 80))
}

// Insert stores a new record.
func (t Table[T, P]) Insert(ctx context.Context, tx *Tx, record P) error {
	return t.write(ctx, tx, t.insert, record, tx.nextPosition())
}

// Update stores a changed record.
func (t Table[T, P]) Update(ctx context.Context, tx *Tx, record P) error {
	record.Header().UpdatedAt = tx.Now
	return t.write(ctx, tx, t.update, record)
}

func (t Table[T, P]) write(ctx context.Context, tx *Tx, query string, record P, more ...any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	args := append([]any{record.Header().ID, string(data)}, t.keys(record)...)
	return tx.exec(ctx, query, append(args, more...)...)
}

// Delete removes a record, and with a workspace or run all that belongs to it.
func (t Table[T, P]) Delete(ctx context.Context, tx *Tx, id string) error {
	return tx.exec(ctx, "DELETE FROM "+t.name+" WHERE id = $1", id)
}

// nextPosition counts up from the clock, and from the version of any run that the transaction has
// locked, so that a run's records keep their order even between machines whose clocks differ.
func (tx *Tx) nextPosition() int64 {
	tx.position = max(tx.position+1, tx.Now.UnixNano())
	return tx.position
}
