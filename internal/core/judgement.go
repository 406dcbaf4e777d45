package core

import (
	"slices"
	"strings"
)

// Judgement returns the latest GATE that judged the whole run, or nil, and each acceptance criterion
// with its finding. One that the GATE did not name has no status; what it added comes last.
func (s *State) Judgement() (gate *Assignment, criteria []Criterion) {
	var findings []Criterion
	if gate = s.Assignments.Last(func(a *Assignment) bool { return a.JudgesRun() && a.Result == ResultJudged }); gate != nil {
		findings = slices.Clone(gate.Report.Criteria)
	}
	for _, text := range s.Run.Terms.Criteria {
		criterion, key := Criterion{Criterion: text}, criterionKey(text)
		if i := slices.IndexFunc(findings, func(f Criterion) bool { return criterionKey(f.Criterion) == key }); i >= 0 {
			criterion.Status, criterion.Evidence = findings[i].Status, findings[i].Evidence
			findings = slices.Delete(findings, i, i+1)
		}
		criteria = append(criteria, criterion)
	}
	return gate, append(criteria, findings...)
}

// criterionKey overlooks what a verifier changes when it quotes a criterion.
func criterionKey(criterion string) string {
	return strings.Trim(TitleKey(strings.NewReplacer("`", "", "*", "", "[ ]", "", "[x]", "").Replace(criterion)), "-. \"")
}
