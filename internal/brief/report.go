package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
)

// Report words a run for whoever has to trust it: each criterion beside its evidence, the receipts and the cost.
func Report(s *core.State, evidence Evidence) string {
	var t text
	run := s.Run
	title, _, _ := strings.Cut(run.Prompt, "\n")
	t.add("# " + plain(core.Clip(title, 120)))
	t.addf("**%s** · run `%s` · branch `%s` · `%s..%s` · %d files changed", run.Status, run.ID, run.Branch, Short(run.Base), Short(run.Tip), len(evidence.Files))
	if run.Reason != "" {
		t.add(Fenced(run.Reason))
	}
	if run.Workflow != nil {
		t.outputs(s)
	} else {
		t.verdict(s)
	}

	t.table("## Tasks", []string{"Task", "Status", "Summary", "Tokens", "Cost"}, rows(s.Tasks.All, func(task *core.Task) []string {
		name := task.Title
		if task.Added {
			name += " (added after approval)"
		}
		return []string{name, string(task.Status), core.Clip(cmp.Or(task.Reason, task.CompletionSummary), 300), Tokens(task.Usage), Cost(task.Usage)}
	}))

	t.add("## Receipts")
	if len(evidence.Receipts) == 0 {
		t.add("Routa has run no command in this run.")
	}
	t.list("In a fresh checkout of the whole run:", each(latest(evidence.Receipts, core.StageFinal, ""), receiptWithOutput))
	for _, task := range s.Tasks.All {
		t.list(plain(task.Title)+":", each(slices.DeleteFunc(slices.Clone(evidence.Receipts), func(r *core.Receipt) bool {
			return r.TaskID != task.ID || r.Stage == core.StageSetup && r.Passed()
		}), receiptWithOutput))
	}
	t.list("Already failing on the base:", olderFailures(s))
	t.list("## Existing tests that were edited or deleted\n", evidence.touchedTests(s))

	t.table("## Cost", []string{"Agent", "Role", "Provider", "Model", "Tokens", "Cost"}, append(rows(s.Agents.All, func(agent *core.Agent) []string {
		return []string{agent.Name, string(agent.Role), agent.Provider, cmp.Or(agent.Model, "unknown"), Tokens(agent.Usage), Cost(agent.Usage)}
	}), []string{"Total", "", "", "", Tokens(run.Usage), TotalCost(run.Usage, s.Agents.All)}))
	return t.String()
}

func (t *text) verdict(s *core.State) {
	t.add("## Acceptance criteria")
	gate, criteria := s.Judgement()
	if gate == nil {
		t.add("No GATE has judged the whole run.")
	} else {
		stale := ""
		if gate.Commit != s.Run.Tip {
			stale = " More has landed since."
		}
		t.addf("Verdict on `%s`: **%s**, confidence %s.%s\n\n%s", Short(gate.Commit), gate.Report.Verdict, plain(cmp.Or(gate.Report.Confidence, "not given")), stale, Fenced(gate.Report.Summary))
	}

	t.table("", []string{"Criterion", "Status", "Evidence"}, rows(criteria, func(c core.Criterion) []string {
		return []string{c.Criterion, cmp.Or(string(c.Status), "not judged by name"), c.Evidence}
	}))
}

func rows[T any](items []T, row func(T) []string) [][]string {
	table := make([][]string, len(items))
	for i, item := range items {
		table[i] = row(item)
	}
	return table
}

func (t *text) table(heading string, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	lines := []string{"| " + strings.Join(header, " | ") + " |", strings.Repeat("|---", len(header)) + "|"}
	for _, row := range rows {
		lines = append(lines, fmt.Sprintf("| %s |", strings.Join(each(row, plain), " | ")))
	}
	t.add(heading)
	t.add(strings.Join(lines, "\n"))
}

var markup = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", `\<`, "](", `\](`)

// plain keeps someone's words on one line, and from becoming HTML, a link, an image or a table cell.
func plain(words string) string { return markup.Replace(core.OneLine(words)) }
