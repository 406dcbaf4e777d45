package orchestrator

import "strings"

// echoFilter spots an agent whose every chunk repeats its whole message so far, which would take
// storage in proportion to the square of the message.
type echoFilter struct {
	last   string
	streak int // chunks in a row that extended the one before
}

// Honest chunks may extend each other by chance, but not this often at this length.
const (
	echoStreak = 3
	echoBytes  = 128
)

// news returns the part of a chunk that has not been said yet.
func (f *echoFilter) news(chunk string) string {
	added, repeats := strings.CutPrefix(chunk, f.last)
	switch {
	case !repeats || f.last == "":
		f.streak = 0
	case added != "":
		f.streak++
	}
	echoes := f.streak >= echoStreak && len(f.last) >= echoBytes
	if f.last = chunk; echoes {
		return added
	}
	return chunk
}
