package rest

import "time"

// Every test of a stream thus goes through keep-alives.
func init() { keepAlive = 100 * time.Millisecond }
