package spec

import (
	"strings"
	"testing"
)

var knownTitles = []string{"Parse", "Store", "Read, check and write", "Fix `a_b` (v2)", "Left", "Right", "Left, Right"}

func TestDependencies(t *testing.T) {
	both := []string{"Parse", "Store"}
	for body, want := range map[string][]string{
		"## Depends on\n- parse\n- STORE\n- Parse":             both,
		"## Dependencies\n1. ´Parse´\n2. **Store**.":           both,
		"## Depends on\nParse\nStore":                          both,
		"## Depends on\n**Parse**\n\n**Store**":                both,
		"## Depends on\n´´´\nParse\nStore\n´´´":                both,
		"## Depends on\n- Parse (the tree)\n- Store - its API": both,
		"## Depends on: Parse; Store":                          both,
		"**Depends on:** \"Parse\", and “Store”":               both,
		"Depends on: [Parse](#parse) & [Store]":                both,
		"Depends on: Parse,\nStore\nNow build it.":             both,
		"Depends on: Parse\n- Store\n\n- Build it":             both,
		"Depends on Parse and Store.":                          both,
		"## Scope\n- Depends on: Parse, Store\n- a.go":         both,
		"## Depends on\nParse, Store\n---":                     both,
		"Depends on: Read, check and write, Parse":             {"Read, check and write", "Parse"},
		"## Depends on\n- Read, check\n  and write":            {"Read, check and write"},
		"Depends on: fix a_b (v2), Store":                      {"Fix `a_b` (v2)", "Store"},
		"Depends on: Left, Right":                              {"Left, Right"},
		"Depends on: ´Left´, ´Right´":                          {"Left", "Right"},
		"Depends on: None.\nBuild it.":                         nil,
		"## Depends on\n- _n/a_":                               nil,
		"## Depends on\nNone (can start at once)":              nil,
		"## Depends on\n—":                                     nil,
	} {
		got, problems := ParseBlocks(taskBlock("T", body), knownTitles)
		if problems != nil {
			t.Errorf("%q: %v", body, problems)
		}
		same(t, body, got[0].DependsOn, want)
	}
}

func TestNoDependencyIsDropped(t *testing.T) {
	for _, body := range []string{
		"Depends on: Parse, Stoer", "Depends on: Parse twice", "Depends on: Parse (and Store)", "Depends on: none, Parse",
		"Depends on: Parse (x), Stoer", "## Depends on\n- Parse\n  - Stoer", "## Depends on\n### Stoer", "**Depends on**\n**Stoer**",
		"## Depends on\nStoer\n---", "Depends on: Parse,\nStoer", "## Depends on\n- Parse\n  Stoer",
	} {
		if _, problems := ParseBlocks(taskBlock("T", body), knownTitles); len(problems) != 1 || !strings.Contains(problems[0].Message, "unknown dependency") {
			t.Errorf("%q: %v", body, problems)
		}
	}
}
