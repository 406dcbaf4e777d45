package tui

import (
	"bytes"
	"strings"
)

// speech cuts streamed Markdown where no later text can change how the earlier is rendered.
type speech struct {
	agentID, name string
	turn          int

	text    []byte // not yet given out
	scanned int    // the whole lines of text that have been looked at
	fence   string // the marker of the code fence that is open there
	blank   bool   // the last of those lines is empty
}

// add takes more text, and returns the blocks that are now complete.
func (s *speech) add(text string) (complete string) {
	s.text = append(s.text, text...)
	cut := 0
	for raw := range bytes.Lines(s.text[s.scanned:]) {
		if s.blank && s.fence == "" && raw[0] > ' ' { // an indented line may continue a list item
			cut = s.scanned
		}
		if raw[len(raw)-1] != '\n' {
			break
		}
		line := strings.TrimSpace(string(raw))
		s.scanned, s.blank = s.scanned+len(raw), line == ""
		switch marker := line[:len(line)-len(strings.TrimLeft(line, "`~"))]; {
		case s.fence == "" && len(marker) >= 3 && !strings.Contains(line[len(marker):], "`"):
			s.fence = marker
		case s.fence != "" && marker == line && strings.HasPrefix(marker, s.fence):
			s.fence = ""
		}
	}
	complete, s.text, s.scanned = string(s.text[:cut]), s.text[cut:], s.scanned-cut
	return complete
}
