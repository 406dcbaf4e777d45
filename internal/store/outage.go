package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// ErrDatabaseAway is an ErrDatabase that only lost or lacked a connection, so that a later try may work.
var ErrDatabaseAway = fmt.Errorf("%w to answer", ErrDatabase)

func disconnected(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok { // a shutdown, a frozen transaction, or a primary that has become a standby
		return strings.HasPrefix(refusal.Code, "08") || strings.HasPrefix(refusal.Code, "57P") || refusal.Code == "25P03" || refusal.Code == "25006"
	}
	_, broken := errors.AsType[*net.OpError](err)
	return broken || pgconn.SafeToRetry(err) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

type outage struct {
	patience atomic.Int64 // a time.Duration
	since    atomic.Pointer[time.Time]
}

// RideOut has reads, and transactions that have not begun, wait during the first part of an outage.
func (s *Store) RideOut(patience time.Duration) {
	s.readers.outage.patience.Store(int64(patience))
	s.writer.outage.patience.Store(int64(patience))
}

// patiently repeats a request that changes nothing.
func patiently[T any](ctx context.Context, p *pool, request func() (T, error)) (T, error) {
	for {
		result, err := request()
		if err == nil || !disconnected(err) {
			if p.outage.since.Load() != nil {
				p.outage.since.Store(nil)
			}
			return result, err
		}
		p.outage.since.CompareAndSwap(nil, new(time.Now()))
		if since := p.outage.since.Load(); ctx.Err() != nil || since != nil && time.Since(*since) >= time.Duration(p.outage.patience.Load()) {
			return result, err
		}
		time.Sleep(100 * time.Millisecond)
	}
}
