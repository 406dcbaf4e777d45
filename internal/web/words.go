package web

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"routa/internal/core"
	"routa/internal/service"
)

// inWords turns NEEDS_FIX into "Needs fix".
func inWords[S ~string](status S) string {
	if status == "" {
		return ""
	}
	return strings.ToUpper(string(status[:1])) + strings.ToLower(strings.ReplaceAll(string(status[1:]), "_", " "))
}

// tone names the colour of any record's status.
func tone[S ~string](status S) string {
	switch strings.ToUpper(string(status)) {
	case "COMPLETED", "APPROVED", "VERIFIED", "PASSED", "INSTALLED":
		return "good"
	case "PLANNING", "RUNNING", "IN_PROGRESS", "ACTIVE":
		return "busy"
	case "REVIEW_REQUIRED":
		return "landed"
	case "AWAITING_APPROVAL", "NEEDS_INPUT", "PAUSED", "DEVIATION", "PLAN", "REVISION", "QUESTION", "PERMISSION":
		return "waiting"
	case "NEEDS_FIX", "BLOCKED", "ERROR", "FAILED", "NOT_APPROVED", "MISSING":
		return "bad"
	}
	return "idle"
}

// current is a value of aria-current.
func current(here bool) string {
	if here {
		return "page"
	}
	return "false"
}

func since(t time.Time) string {
	switch passed := time.Since(t); {
	case passed < time.Minute:
		return "just now"
	case passed < time.Hour:
		return fmt.Sprintf("%d min ago", passed/time.Minute)
	case passed < 48*time.Hour:
		return fmt.Sprintf("%d h ago", passed/time.Hour)
	}
	return t.Format("2 Jan 2006")
}

func lasting(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%d min %d s", d/time.Minute, d%time.Minute/time.Second)
	}
	return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func runTitle(run *core.Run) string {
	title, _, _ := strings.Cut(run.Prompt, "\n")
	return core.Clip(title, 160)
}

// pathOf joins segments, which may hold any character.
func pathOf(segments ...string) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(segment))
	}
	return path.String()
}

func runURL(runID string, more ...string) string { return pathOf("runs", runID) + pathOf(more...) }

func needURL(need service.Waiting) string {
	if need.Kind == core.NeedUnblocking {
		return runURL(need.Run.ID, "tasks", need.ID)
	}
	return runURL(need.Run.ID)
}

// fingerprint is a version for a part that shows this text.
func fingerprint(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }

// plainOutput is a program's output without its colours.
func plainOutput(output string) string { return ansi.Strip(output) }
