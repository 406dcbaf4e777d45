package spec

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Script returns a command as a shell with -e has to run it in order to stop at its first failure.
// By itself -e overlooks a line such as `cd app && npm test` or `! grep TODO x`, unless it is the last.
func Script(command string) string {
	file, err := parseShell(command)
	if err != nil { // the shell says what is wrong
		return command
	}
	changed := false
	for i, line := range file.Stmts[:max(0, len(file.Stmts)-1)] {
		list, isList := line.Cmd.(*syntax.BinaryCmd)
		if !line.Background && (line.Negated || isList && list.Op == syntax.AndStmt) {
			exit := &syntax.CallExpr{Args: []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: "exit"}}}}}
			file.Stmts[i] = &syntax.Stmt{Position: line.Position, Cmd: &syntax.BinaryCmd{Op: syntax.OrStmt, X: line, Y: &syntax.Stmt{Cmd: exit}}}
			changed = true
		}
	}
	var script strings.Builder
	if !changed || syntax.NewPrinter().Print(&script, file) != nil {
		return command
	}
	return script.String()
}
