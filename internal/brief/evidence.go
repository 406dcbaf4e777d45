package brief

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"routa/internal/core"
)

// Evidence is what Routa itself knows of the work between two commits.
type Evidence struct {
	From, To string
	Files    []File
	Diff     string // may be cut short
	Receipts []*core.Receipt
}

// File is a path that the work changed.
type File struct {
	Path           string
	Added, Deleted bool
}

// touchedTests lists the tests, and the scripts that checks name, which existed before and were changed.
func (e Evidence) touchedTests(s *core.State) []string {
	named := map[string]bool{}
	for _, command := range s.TipCommands() {
		for _, word := range strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()<>\"'", r) }) {
			named[path.Clean(word)] = true
		}
	}
	var touched []string
	for _, file := range e.Files {
		script := named[file.Path] && slices.Contains([]string{"", ".sh", ".bash", ".py", ".js", ".mjs", ".rb"}, path.Ext(file.Path))
		switch {
		case file.Added || !script && !looksLikeTest(file.Path):
		case file.Deleted:
			touched = append(touched, Code(file.Path)+" was deleted")
		default:
			touched = append(touched, Code(file.Path)+" was edited")
		}
	}
	return touched
}

var testWords = []string{"test", "tests", "testing", "testdata", "spec", "specs", "conftest", "e2e", "snapshots", "fixtures", "golden"}

// looksLikeTest goes by the words of a path, which covers foo_test.go, foo.spec.ts, __tests__/ and FooTest.java.
func looksLikeTest(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), func(word string) bool {
		return slices.Contains(testWords, strings.ToLower(word)) || strings.HasPrefix(word, "Test") ||
			strings.HasSuffix(word, "Test") || strings.HasSuffix(word, "Tests") || strings.HasSuffix(word, "Spec")
	})
}

// latest returns the receipts of the last time that a stage was run for a task, or with "" for the run.
func latest(receipts []*core.Receipt, stage core.Stage, taskID string) []*core.Receipt {
	var last []*core.Receipt
	for _, r := range receipts {
		if r.Stage != stage || r.TaskID != taskID {
			continue
		}
		if len(last) > 0 && !last[0].CreatedAt.Equal(r.CreatedAt) { // one transaction stores one run
			last = nil
		}
		last = append(last, r)
	}
	return last
}

// Outcome words how a command ended.
func Outcome(exitCode int, milliseconds int64) string {
	took := time.Duration(milliseconds) * time.Millisecond
	if took > time.Second {
		took = took.Round(100 * time.Millisecond)
	}
	if exitCode == 0 {
		return fmt.Sprintf("passed (exit 0, %s)", took)
	}
	return fmt.Sprintf("failed (exit %d, %s)", exitCode, took)
}

func receiptLine(r *core.Receipt) string {
	return fmt.Sprintf("%s %s on %s", Code(r.Command), Outcome(r.ExitCode, r.Duration), Short(r.Commit))
}

// receiptWithOutput adds a little of what the command printed, or what explains its failure.
func receiptWithOutput(r *core.Receipt) string {
	switch {
	case strings.TrimSpace(r.Output) == "":
		return receiptLine(r)
	case r.Passed():
		return receiptLine(r) + "\n" + Fenced(core.ClipMiddle(r.Output, 400))
	}
	return receiptLine(r) + "\n" + Fenced(Excerpt(r.Output, 3000))
}

// Failed words a receipt for the agent that has to make it pass.
func Failed(r core.Receipt) string {
	return fmt.Sprintf("%s failed with exit code %d.\n%s", Code(r.Command), r.ExitCode, Fenced(Excerpt(r.Output, 6000)))
}

func olderFailures(s *core.State) []string {
	var commands []string
	if s.Run.TipCheck != nil {
		for _, failure := range s.Run.TipCheck.Failures {
			if failure.AlsoOnBase {
				commands = append(commands, Code(failure.Command))
			}
		}
	}
	return commands
}
