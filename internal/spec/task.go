package spec

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"routa/internal/core"
)

// task is a task block on its way to a core.TaskPlan.
type task struct {
	core.TaskPlan
	line   int // of its opening marker
	blocks []block
	scope  []block
}

// cutTasks takes the task blocks out of a text, and returns the rest.
func (r *reader) cutTasks(lines []string) (outside []block) {
	var open *task
	finish := func(end int) {
		open.Body = dedent(lines[open.line:end], math.MaxInt)
		r.tasks, open = append(r.tasks, open), nil
	}
	for _, b := range scan(lines) {
		r.checkFence(b)
		switch {
		case b.kind == taskStart:
			if open != nil {
				r.problem(open.line, "this task block is not closed. Put a line @@@ before line %d", b.line)
				finish(b.line - 1)
			}
			if len(r.tasks) == core.MaxTasks {
				r.problem(b.line, "there are more than %d tasks. Split the work into several runs", core.MaxTasks)
				r.cutShort = true
				return outside
			}
			open = &task{line: b.line}
		case b.kind == taskEnd && open != nil:
			finish(b.line - 1)
		case b.kind == taskEnd:
			r.warn("line %d: this @@@ closes no task. A task starts with a line that holds only @@@task", b.line)
		case open != nil:
			open.blocks = append(open.blocks, b)
		default:
			outside = append(outside, b)
		}
	}
	if open != nil {
		if n := len(open.blocks); n > 0 && open.blocks[n-1].unclosed {
			r.problem(open.line, "this task block is not closed, because the code fence on line %d is not. Close the fence", open.blocks[n-1].line)
		} else {
			r.problem(open.line, "this task block is not closed. End it with a line @@@")
		}
		finish(len(lines))
	}
	return outside
}

func (r *reader) readTasks(known []string) []core.TaskPlan {
	r.titles.exact = map[string]string{}
	lineOf := map[string]int{}
	for _, t := range r.tasks {
		line := t.takeTitle()
		key := core.TitleKey(t.Title)
		switch {
		case key == "":
			r.problem(t.line, "this task block has no title. Start it with a line such as \"# Add the route\"")
		case len(t.Title) > core.MaxTitleBytes:
			r.problem(line, "%v", core.CheckSize("the title", t.Title, core.MaxTitleBytes))
		case lineOf[key] > 0:
			r.problem(line, "the title %s is repeated from line %d. Give each task its own", quote(t.Title), lineOf[key])
		default:
			lineOf[key] = line
		}
		r.titles.add(t.Title)
	}
	for _, title := range known {
		r.titles.add(title)
	}
	plans := make([]core.TaskPlan, len(r.tasks))
	for i, t := range r.tasks {
		r.readTask(t)
		plans[i] = t.TaskPlan
	}
	return plans
}

// takeTitle moves the title out of the blocks and returns its line. Without a # heading, a deeper or
// bold one will do, if it comes first and names no section.
func (t *task) takeTitle() (line int) {
	namesSection := func(b block) bool {
		key, content, _ := splitLabel(b.text)
		return taskSections[key] != preamble && (content == "" || b.kind != heading)
	}
	first := slices.IndexFunc(t.blocks, func(b block) bool { return b.kind == heading })
	at := slices.IndexFunc(t.blocks, func(b block) bool {
		return b.level == 1 && (b.line == t.blocks[0].line || !namesSection(b))
	})
	switch {
	case at >= 0:
	case len(t.blocks) > 0 && isBoldLine(t.blocks[0]) && !namesSection(t.blocks[0]):
		at = 0
	case first >= 0 && !namesSection(t.blocks[first]):
		at = first
	default:
		return t.line
	}
	t.Title, line = headingText(t.blocks[at].text), t.blocks[at].line
	t.blocks = slices.Delete(t.blocks, at, at+1)
	return line
}

func isBoldLine(b block) bool {
	return b.kind == prose && strings.HasPrefix(b.text, "**") && !strings.HasPrefix(headingText(b.text), "**")
}

func (r *reader) readTask(t *task) {
	r.warnOfTypos(t.blocks, taskSections)
	parts := split(t.blocks, taskSections, r.titles.areNamedBy)
	if len(parts[goal]) == 0 {
		parts[goal], parts[preamble] = parts[preamble], nil
	}
	steps := r.readSteps(parts[verification])
	found, besideCriteria := readCriteria(parts[criteria])
	t.Objective, t.Scope, t.scope = plainText(parts[goal]), plainText(parts[scope]), parts[scope]
	t.Criteria, t.Checks, t.ManualSteps = found, steps.commands, steps.manual
	t.DependsOn = r.readDependencies(t, parts[dependsOn])
	t.Wording = digest(parts[preamble], parts[goal], parts[scope], parts[inputs], parts[unknown], besideCriteria, steps.rest)
	if len(t.Checks) == 0 {
		r.warn("line %d: task %s has no command to check it. Add one under Verification, as a code span", t.line, quote(t.Title))
	}
}

func (r *reader) readDependencies(t *task, blocks []block) []string {
	dependencies, seen := []string{}, map[string]bool{}
	read := func(line int, text string) {
		found, unread := r.titles.resolve(text)
		if unread != "" && !r.cutShort {
			r.problem(line, "task %s has an unknown dependency: %s. List only the exact titles of other tasks, or say \"none\"", quote(t.Title), quote(unread))
		}
		for _, title := range found {
			if !seen[title] {
				dependencies, seen[title] = append(dependencies, title), true
			}
		}
	}
	for _, e := range entries(blocks) {
		// The lines of one entry are one wrapped list, or else a name each.
		if whole := e.text(); e[0].kind != fence && r.titles.areNamedBy(whole) && !slices.ContainsFunc(e[1:], r.namesTasks) {
			read(e[0].line, whole)
			continue
		}
		for _, b := range e {
			for text := range strings.SplitSeq(b.text, "\n") {
				read(b.line, text)
			}
		}
	}
	return dependencies
}

func (r *reader) namesTasks(b block) bool { return r.titles.areNamedBy(b.text) }

// digest hashes the words of each part, and nothing of their layout.
func digest(parts ...[]block) string {
	var words []byte
	for _, blocks := range parts {
		for _, b := range blocks {
			if b.kind == heading {
				b.text = strings.ToLower(headingText(b.text))
			}
			for word := range strings.FieldsSeq(b.text) {
				words = append(append(words, word...), ' ')
			}
		}
		words = append(words, '\n')
	}
	sum := sha256.Sum256(words)
	return hex.EncodeToString(sum[:8])
}
