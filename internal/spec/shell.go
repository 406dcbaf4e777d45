package spec

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"routa/internal/core"
)

const (
	maxParsedBytes  = 64 << 10 // the shell parser recurses, so a longer script is not looked into
	maxCommandLines = 50       // in a transcript, a longer command takes all up to the next prompt
)

// script returns what a shell fence runs: its text or, for a transcript, what was typed at its "$ " prompts.
// Comments alone are no script.
func script(code string) string {
	lines := strings.Split(code, "\n")
	first := slices.IndexFunc(lines, func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && line[0] != '#'
	})
	if first < 0 {
		return ""
	}
	if _, ok := cutPrompt(lines[first]); !ok {
		return code
	}
	var typed []string
	start, open := 0, false
	for _, line := range lines[first:] {
		if command, ok := cutPrompt(line); ok && (!open || len(typed)-start > maxCommandLines) {
			start, line = len(typed), command
		} else if !open {
			continue // output
		}
		if open {
			line = strings.TrimPrefix(line, "> ")
		}
		typed = append(typed, line)
		open = len(typed)-start > maxCommandLines || strings.HasSuffix(line, `\`) || isUnfinished(strings.Join(typed[start:], "\n"))
	}
	return strings.Join(typed, "\n")
}

func cutPrompt(line string) (command string, ok bool) {
	return strings.CutPrefix(strings.TrimLeft(line, " \t"), "$ ")
}

func isUnfinished(command string) bool {
	_, err := parseShell(command)
	return syntax.IsIncomplete(err)
}

func parseShell(command string) (*syntax.File, error) {
	if err := core.CheckSize("the command", command, maxParsedBytes); err != nil {
		return nil, err
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command+"\n"), "")
	if err != nil {
		return file, err
	}
	for node := range syntax.Preorder(file) { // a shell would take all that follows for the document, and run none of it
		if r, ok := node.(*syntax.Redirect); ok && (r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc) && !r.ClosePos.IsValid() {
			return file, syntax.ParseError{Pos: r.Pos(), Text: "unclosed here-document", Incomplete: true}
		}
	}
	return file, nil
}

// MissingPrograms warns once of each program that the plan's commands call and that is not installed.
func MissingPrograms(plan core.Plan, installed func(program string) bool) []string {
	warnings, seen := []string{}, map[string]bool{}
	check := func(owner string, commands []string) {
		for _, command := range commands {
			for _, program := range programs(command) {
				if !seen[program] && !installed(program) {
					warnings = append(warnings, fmt.Sprintf("%s calls %s, which is not installed. Install it or change the command", owner, quote(program)))
				}
				seen[program] = true
			}
		}
	}
	check("Setup", plan.Terms.Setup)
	for _, task := range plan.Tasks {
		check("task "+quote(task.Title), task.Checks)
	}
	check("the Verification Plan", plan.Terms.Checks)
	return shorten(warnings, maxWarnings)
}

var builtins = wordList(`: . [ alias bg bind break builtin caller cd command compgen complete continue declare dirs disown echo
 enable eval exec exit export false fc fg getopts hash help history jobs kill let local logout mapfile popd printf pushd
 pwd read readarray readonly return set shift shopt source suspend test times trap true type typeset ulimit umask
 unalias unset wait`)

func wordList(words string) func() []string {
	return sync.OnceValue(func() []string { return strings.Fields(words) })
}

// programs lists the names and absolute paths that a command calls, where its text alone tells.
func programs(command string) (called []string) {
	file, err := parseShell(command)
	if err != nil {
		return nil
	}
	functions := map[string]bool{}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.FuncDecl:
			if n.Name != nil {
				functions[n.Name.Value] = true
			}
		case *syntax.CallExpr:
			if len(n.Args) > 0 {
				called = append(called, n.Args[0].Lit())
			}
		}
	}
	return slices.DeleteFunc(called, func(name string) bool {
		return name == "" || functions[name] || slices.Contains(builtins(), name) ||
			strings.Index(name, "/") > 0 || strings.ContainsAny(name, `\*?{`)
	})
}
