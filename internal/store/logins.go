package store

import (
	"time"

	"routa/internal/core"
)

// Login stands for a one-time link, or for the browser session that one was exchanged for.
type Login struct {
	core.Record
	Session bool      `json:"session"`
	Expires time.Time `json:"expires"`
}

// Logins are found by the hash of their secret.
var Logins = newTable("logins", "login", "", func(*Login) []any { return nil })
