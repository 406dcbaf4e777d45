// Package store keeps Routa's records in SQLite, in memory or in Postgres, with one SQL text for all.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"

	"routa/internal/core"
)

// Store is an open database.
type Store struct {
	Reader // outside a transaction

	writer, readers *pool
	dialect         dialect
	states          stateCache
	watchers        watchers
	close           context.CancelFunc
	closed          context.Context
	background      sync.WaitGroup
}

// dialect is what the databases do differently.
type dialect interface {
	// forUpdate is the suffix with which a SELECT locks its rows.
	forUpdate() string
	// lockName keeps out, until the transaction ends, every other that locks the same name.
	lockName(ctx context.Context, tx *Tx, name string) error
	// alone runs fn while no other process does.
	alone(ctx context.Context, fn func() error) error
	// announce tells other processes, on commit, that the topics have changed.
	announce(ctx context.Context, tx *Tx, topics []string) error
	// committed tells them afterwards, where a transaction cannot.
	committed()
	// listen reports other processes' writes until ctx ends; the topic "" stands for all.
	listen(ctx context.Context, changed func(topic string))
	close() error
}

func newStore(writer, readers *sqlx.DB, d dialect) *Store {
	s := &Store{writer: &pool{db: writer}, readers: &pool{db: readers}, dialect: d}
	s.Reader = Reader{pool: s.readers}
	s.closed, s.close = context.WithCancel(context.Background())
	return s
}

// Close ends all connections.
func (s *Store) Close() error {
	s.close()
	s.background.Wait()
	return errors.Join(s.readers.db.Close(), s.writer.db.Close(), s.dialect.close())
}

// SQL returns the connections that write, for a library that keeps tables of its own in the database.
func (s *Store) SQL() *sql.DB { return s.writer.db.DB }

// pool is a set of connections with their prepared statements.
type pool struct {
	db         *sqlx.DB
	statements sync.Map // query text to *sqlx.Stmt
	outage     outage
}

// Reader runs queries, inside a transaction or not.
type Reader struct {
	pool *pool
	tx   *sqlx.Tx
	// A statement cannot be prepared while a transaction holds the pool's only connection.
	unprepared *[]string
}

// Tx is a transaction that may write.
type Tx struct {
	Reader
	// Now is the time of everything that the transaction does.
	Now time.Time

	store    *Store
	topics   []string
	position int64
	updated  map[string]cachedState // by run; for the cache, once they are committed
}

// SQL returns the transaction, for a library that keeps tables of its own in the database.
func (tx *Tx) SQL() *sql.Tx { return tx.tx.Tx }

// LockName makes transactions take turns at something that has no row to lock yet. It comes before any other lock.
func (tx *Tx) LockName(ctx context.Context, name string) error {
	return tx.store.dialect.lockName(ctx, tx, core.Storable(name))
}

// Write runs fn in one transaction, and wakes watchers once it has committed.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	tx := &Tx{store: s, updated: map[string]cachedState{}}
	return s.writer.transact(ctx, nil, func(r Reader) error {
		tx.Reader, tx.Now = r, time.Now().UTC()
		if err := fn(tx); err != nil {
			return err
		}
		if err := s.dialect.announce(ctx, tx, tx.topics); err != nil {
			return err
		}
		if err := s.states.putOnCommit(tx.updated, tx.tx.Commit); err != nil {
			return failed(err)
		}
		for _, topic := range tx.topics {
			s.watchers.wake(topic)
		}
		s.dialect.committed()
		return nil
	})
}

// transact runs fn in a transaction, which is rolled back unless fn commits it.
func (p *pool) transact(ctx context.Context, options *sql.TxOptions, fn func(Reader) error) error {
	// database/sql drops the connection of a cancelled transaction, with its prepared statements.
	tx, err := patiently(ctx, p, func() (*sqlx.Tx, error) { return p.db.BeginTxx(context.WithoutCancel(ctx), options) })
	if err != nil {
		return failed(err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	var unprepared []string
	if err := fn(Reader{pool: p, tx: tx, unprepared: &unprepared}); err != nil {
		return err
	}
	_ = tx.Rollback() // frees the connection
	for _, query := range unprepared {
		p.prepare(query)
	}
	return nil
}

// prepare returns the pool's statement for a query, or nil if the query has to report its own error.
func (p *pool) prepare(query string) *sqlx.Stmt {
	if known, ok := p.statements.Load(query); ok {
		return known.(*sqlx.Stmt)
	}
	statement, err := p.db.Preparex(query)
	if err != nil {
		return nil
	}
	if known, raced := p.statements.LoadOrStore(query, statement); raced {
		statement.Close()
		return known.(*sqlx.Stmt)
	}
	return statement
}

// statement saves SQLite from parsing a query again, which is most of the cost of a small one.
func (r Reader) statement(query string) *sqlx.Stmt {
	if r.tx == nil {
		return r.pool.prepare(query)
	}
	if known, ok := r.pool.statements.Load(query); ok {
		return r.tx.Stmtx(known)
	}
	*r.unprepared = append(*r.unprepared, query)
	return nil
}

func (r Reader) query(query string, args []any) (*sqlx.Rows, error) {
	switch statement := r.statement(query); {
	case statement != nil:
		return statement.Queryx(args...)
	case r.tx != nil:
		return r.tx.Queryx(query, args...)
	}
	return r.pool.db.Queryx(query, args...)
}

// each calls scan for every row of a query.
func (r Reader) each(ctx context.Context, scan func(*sqlx.Rows) error, query string, args ...any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var rows *sqlx.Rows
	var err error
	if r.tx != nil {
		rows, err = r.query(query, args)
	} else {
		rows, err = patiently(ctx, r.pool, func() (*sqlx.Rows, error) { return r.query(query, args) })
	}
	if err != nil {
		return failed(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return failed(err)
		}
	}
	return failed(rows.Err())
}

// row reads the one row of a query into dest, and reports whether there was one.
func (r Reader) row(ctx context.Context, dest []any, query string, args ...any) (found bool, err error) {
	err = r.each(ctx, func(rows *sqlx.Rows) error {
		found = true
		return rows.Scan(dest...)
	}, query, args...)
	return found, err
}

func (tx *Tx) exec(ctx context.Context, query string, args ...any) error {
	return tx.each(ctx, func(*sqlx.Rows) error { return nil }, query, args...)
}

// ErrDatabase marks a failure of the database itself, as opposed to a refused request.
var ErrDatabase = errors.New("the database failed")

func failed(err error) error {
	if err == nil {
		return nil
	}
	if disconnected(err) {
		return fmt.Errorf("%w: %w", ErrDatabaseAway, err)
	}
	return fmt.Errorf("%w: %w", ErrDatabase, err)
}
