// Package spec reads a spec's Markdown into a plan.
package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"routa/internal/core"
)

// Parse returns what a spec means, as far as its problems allow. The plan's slices are never nil.
func Parse(text string) (core.Plan, []Problem) {
	r := reader{warnings: []string{}}
	outside := r.cutTasks(r.lines(text))
	plan := core.Plan{Tasks: r.readTasks(nil)}
	r.warnOfOverlaps(r.order())

	r.warnOfTypos(outside, specSections)
	plan.Title, outside = cutTitle(outside)
	parts := split(outside, specSections, func(string) bool { return false })
	prepare, verify := r.readSteps(parts[setup]), r.readSteps(parts[verification])
	plan.Goal = plainText(parts[goal])
	plan.Terms = core.Terms{Setup: prepare.commands, Checks: verify.commands, ManualSteps: append(prepare.manual, verify.manual...)}
	plan.Terms.Criteria, _ = readCriteria(parts[criteria])
	if len(r.tasks) == 0 {
		r.explainNoTasks(outside, slices.Concat(parts[preamble], parts[tasks], parts[unknown]))
	}
	plan.Warnings = shorten(r.warnings, maxWarnings)
	return plan, r.sortedProblems()
}

// ParseBlocks returns the task blocks of any note. They may depend on each other and on the known titles.
func ParseBlocks(text string, known []string) ([]core.TaskPlan, []Problem) {
	var r reader
	r.cutTasks(r.lines(text))
	plans := r.readTasks(known)
	r.order()
	return plans, r.sortedProblems()
}

// reader gathers what is found in one text.
type reader struct {
	tasks    []*task
	cutShort bool // tasks past the limit were not read, so a dependency may name one
	titles   titles
	problems []Problem
	warnings []string
}

func (r *reader) problem(line int, format string, args ...any) {
	r.problems = append(r.problems, Problem{Line: line, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *reader) sortedProblems() []Problem {
	slices.SortStableFunc(r.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return r.problems
}

func (r *reader) lines(text string) []string {
	if err := core.CheckSize("the text", text, core.MaxTextBytes); err != nil {
		r.problem(1, "%v", err)
		return nil
	}
	lines := splitLines(text)
	if bad := slices.IndexFunc(lines, func(line string) bool { return !utf8.ValidString(line) || strings.Contains(line, "\x00") }); bad >= 0 {
		r.problem(bad+1, "this is not UTF-8 text. Save it as UTF-8")
		return splitLines(core.Storable(text))
	}
	return lines
}

func splitLines(text string) []string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	return strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n")
}

// cutTitle takes off the heading that a spec starts with, unless that opens a section.
func cutTitle(blocks []block) (title string, rest []block) {
	at := slices.IndexFunc(blocks, func(b block) bool { return b.kind == heading })
	if at < 0 {
		return "", blocks
	}
	key, content, _ := splitLabel(blocks[at].text)
	isTitle := specSections[key] == preamble || content != "" && blocks[at].level == 1 && specSections[key] != goal
	if !isTitle || at > 0 && blocks[at].level > 1 {
		return "", blocks
	}
	title = core.Clip(headingText(blocks[at].text), core.MaxTitleBytes-len("…"))
	if at == 0 {
		blocks = blocks[1:]
	}
	return title, blocks
}

// checkFence warns of a fence that takes in more than its writer meant.
func (r *reader) checkFence(b block) {
	switch {
	case b.unclosed:
		r.warn("line %d: this code fence is not closed, so all that follows is read as code. Close it", b.line)
	case isShell(b) && b.language != "" && holdsTask(b) && strings.Contains(b.text, "```"+b.language):
		r.warn("line %d: this code fence runs on into another task. Close it", b.line)
	}
}

// warnOfTypos names each heading that just misses a section whose commands, criteria or dependencies count.
func (r *reader) warnOfTypos(blocks []block, names map[string]section) {
	for _, b := range blocks {
		if b.kind != heading {
			continue
		}
		key, _, _ := splitLabel(b.text)
		for name, section := range names {
			if section >= dependsOn && names[key] == preamble && core.IsTypo(key, name) {
				r.warn("line %d: the heading %s names no section, so what is under it is only text. Check its spelling", b.line, quote(headingText(b.text)))
				break
			}
		}
	}
}

func holdsTask(b block) bool {
	return b.kind == fence && slices.ContainsFunc(strings.Split(b.text, "\n"), func(line string) bool { return marker(line) == taskStart })
}

func (r *reader) explainNoTasks(all, mayBeTasks []block) {
	if at := slices.IndexFunc(all, holdsTask); at >= 0 {
		r.warn("line %d: the only tasks are inside a code fence, where they are text. Remove the fence around them", all[at].line)
	}
	if at := slices.IndexFunc(mayBeTasks, func(b block) bool { return b.checkbox }); at >= 0 {
		r.warn("line %d: checkboxes are not tasks. Write each task between a line @@@task and a line @@@", mayBeTasks[at].line)
	}
}
