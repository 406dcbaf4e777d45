package spec

import (
	"fmt"
	"strconv"
	"strings"

	"routa/internal/core"
)

const (
	maxListed   = 20 // problems in a refusal
	maxWarnings = 100
)

// Problem is a reason why a text cannot be saved.
type Problem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (p Problem) String() string { return fmt.Sprintf("line %d: %s", p.Line, p.Message) }

// Refusal returns one error that lists the problems, or nil if there are none.
func Refusal(problems []Problem) error {
	if len(problems) == 0 {
		return nil
	}
	lines := make([]string, len(problems))
	for i, p := range problems {
		lines[i] = p.String()
	}
	return core.Errorf(core.Invalid, "the spec has errors, so nothing was saved. Fix them and save it again:\n%s", strings.Join(shorten(lines, maxListed), "\n"))
}

func shorten(list []string, limit int) []string {
	if len(list) <= limit {
		return list
	}
	return append(list[:limit:limit], fmt.Sprintf("and %d more", len(list)-limit))
}

func quote(text string) string { return strconv.Quote(core.Clip(text, 120)) }
