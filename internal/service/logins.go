package service

import (
	"context"
	"crypto/rand"
	"time"

	"routa/internal/core"
	"routa/internal/store"
)

// How long a login link, and the session that it opens, last.
const (
	LinkTerm    = 10 * time.Minute
	SessionTerm = 30 * 24 * time.Hour
)

// CreateLoginCode makes the secret of a link that logs one browser in.
func (s *Service) CreateLoginCode(ctx context.Context) (code string, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		logins, err := store.Logins.List(ctx, tx.Reader, Filter{})
		for _, login := range logins {
			if err == nil && login.Expires.Before(tx.Now) {
				err = store.Logins.Delete(ctx, tx, login.ID)
			}
		}
		if err == nil {
			code, err = addLogin(ctx, tx, store.Login{Expires: tx.Now.Add(LinkTerm)})
		}
		return err
	})
	return code, err
}

// LogIn uses a link's code up, and returns the secret of a new session.
func (s *Service) LogIn(ctx context.Context, code string) (session string, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		link, err := store.Logins.Lock(ctx, tx, hashOf(code))
		if core.CodeOf(err) == core.NotFound || err == nil && (link.Session || link.Expires.Before(tx.Now)) {
			return core.Errorf(core.Unauthorized, "This link was used already, or has expired. Get a new one with: routa open")
		}
		if err == nil {
			err = store.Logins.Delete(ctx, tx, link.ID)
		}
		if err == nil {
			session, err = addLogin(ctx, tx, store.Login{Session: true, Expires: tx.Now.Add(SessionTerm)})
		}
		return err
	})
	return session, err
}

func addLogin(ctx context.Context, tx *store.Tx, login store.Login) (secret string, err error) {
	secret = rand.Text()
	login.Record = core.Record{ID: hashOf(secret), CreatedAt: tx.Now, UpdatedAt: tx.Now}
	return secret, store.Logins.Insert(ctx, tx, &login)
}

// CheckSession refuses a secret that is not that of a live session.
func (s *Service) CheckSession(ctx context.Context, session string) error {
	login, err := store.Logins.Get(ctx, s.store.Reader, hashOf(session))
	if core.CodeOf(err) == core.NotFound || err == nil && (!login.Session || login.Expires.Before(time.Now())) {
		return core.Errorf(core.Unauthorized, "This browser is not logged in. Get a link with: routa open")
	}
	return err
}

// LogOut ends a session.
func (s *Service) LogOut(ctx context.Context, session string) error {
	return s.write(ctx, func(tx *store.Tx) error { return store.Logins.Delete(ctx, tx, hashOf(session)) })
}
