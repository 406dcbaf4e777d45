// Package brief words a run's state: as prompts for its agents, and as a report for the user.
package brief

import (
	"fmt"
	"strings"

	"routa/internal/core"
)

// text builds Markdown from paragraphs.
type text struct{ paragraphs []string }

func (t *text) add(paragraph string) {
	if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
		t.paragraphs = append(t.paragraphs, paragraph)
	}
}

func (t *text) addf(format string, args ...any) { t.add(fmt.Sprintf(format, args...)) }

// list adds the items under a lead-in, and nothing if there are none.
func (t *text) list(leadIn string, items []string) {
	if len(items) == 0 {
		return
	}
	var b strings.Builder
	b.WriteString(leadIn)
	for _, item := range items {
		b.WriteString("\n- " + strings.ReplaceAll(strings.TrimSpace(item), "\n", "\n  "))
	}
	t.add(b.String())
}

func (t *text) String() string { return strings.Join(t.paragraphs, "\n\n") + "\n" }

// ticks returns a run of backticks that is longer than any in content.
func ticks(content string, atLeast int) string {
	run := 0
	for _, c := range []byte(content) {
		if run++; c != '`' {
			run = 0
		}
		atLeast = max(atLeast, run+1)
	}
	return strings.Repeat("`", atLeast)
}

// Fenced quotes content so that nothing in it can end the quotation.
func Fenced(content string) string {
	fence := ticks(content, 3)
	return fence + "\n" + strings.TrimRight(content, "\n") + "\n" + fence
}

// Code quotes a command or path: inline if it is one line.
func Code(content string) string {
	if strings.Contains(content, "\n") {
		return "\n" + Fenced(content) + "\n"
	}
	fence := ticks(content, 1)
	if len(fence) > 1 {
		content = " " + content + " "
	}
	return fence + content + fence
}

func each[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

// some joins at most limit items, and counts the rest.
func some(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// Short abbreviates a commit.
func Short(commit string) string { return commit[:min(len(commit), 10)] }

// Tokens words a usage's tokens.
func Tokens(u core.Usage) string {
	if u.InputTokens == nil || u.OutputTokens == nil {
		return "unknown"
	}
	return fmt.Sprintf("%d in, %d out", *u.InputTokens, *u.OutputTokens)
}

// Cost words a usage's cost.
func Cost(u core.Usage) string {
	switch {
	case u.CostUSD == nil:
		return "unknown"
	case *u.CostUSD > 0 && *u.CostUSD < 0.01:
		return fmt.Sprintf("$%.4f", *u.CostUSD)
	}
	return fmt.Sprintf("$%.2f", *u.CostUSD)
}

// TotalCost words a run's cost, and says so if some of its agents report none.
func TotalCost(total core.Usage, agents []*core.Agent) string {
	for _, agent := range agents {
		if total.CostUSD != nil && agent.Usage.CostUSD == nil && agent.Session.Briefed {
			return Cost(total) + " + unknown"
		}
	}
	return Cost(total)
}
