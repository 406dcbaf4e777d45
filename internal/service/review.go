package service

import (
	"context"
	"fmt"
	"strings"

	"routa/internal/brief"
	"routa/internal/core"
)

// LineComment is the user's remark on one line of a diff.
type LineComment struct {
	Path       string
	Line       int
	Removed    bool // Line counts in the old file
	Code, Text string
}

// RequestChanges gives the lead a whole review as one message.
func (s *Service) RequestChanges(ctx context.Context, runID, summary string, comments []LineComment) error {
	var parts []string
	if summary = strings.TrimSpace(summary); summary != "" {
		parts = append(parts, summary)
	}
	for _, comment := range comments {
		where := brief.Code(fmt.Sprintf("%s:%d", comment.Path, comment.Line))
		if comment.Removed {
			where += ", a line that was removed"
		}
		if text := strings.TrimSpace(comment.Text); text != "" {
			parts = append(parts, fmt.Sprintf("On %s:\n%s\n%s", where, brief.Fenced(core.Clip(comment.Code, 500)), text))
		}
	}
	if len(parts) == 0 {
		return core.Errorf(core.Invalid, "The review is empty. Comment on a line, or say what should change")
	}
	return s.Reply(ctx, runID, "", "I have reviewed the diff, and ask for these changes.\n\n"+strings.Join(parts, "\n\n"), core.Options{})
}
