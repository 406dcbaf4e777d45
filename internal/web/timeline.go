package web

import (
	"fmt"
	"net/http"
	"time"

	"github.com/a-h/templ"

	"routa/internal/core"
)

type timeline struct {
	Start    time.Time
	Length   time.Duration
	Lanes    map[string][]core.Period // by agent; the user's and the final checks' by their kind
	Critical map[core.PeriodKind]time.Duration
}

func (a *app) timelineTab(r *http.Request, v run) (templ.Component, error) {
	periods, err := a.svc.Timeline(r.Context(), v.State, time.Now().Truncate(time.Second)) // so that it changes once a second
	t := timeline{Start: v.Run.CreatedAt, Length: time.Millisecond, Lanes: map[string][]core.Period{}, Critical: map[core.PeriodKind]time.Duration{}}
	for _, period := range periods {
		lane := period.AgentID
		if lane == "" {
			lane = string(period.Kind)
		}
		t.Lanes[lane], t.Length = append(t.Lanes[lane], period), max(t.Length, period.End.Sub(t.Start))
		if period.Critical {
			t.Critical[period.Kind] += period.Length()
		}
	}
	return timelineView(v, t), err
}

// share is a length as a part of the whole, and never too thin to see.
func (t timeline) share(d time.Duration) string {
	return fmt.Sprintf("%.2f%%", max(0.3, 99.7*float64(d)/float64(t.Length)))
}

func total(periods []core.Period) (sum time.Duration) {
	for _, period := range periods {
		sum += period.Length()
	}
	return sum
}

var periodNames = map[core.PeriodKind]string{core.PeriodTurn: "Agents at work", core.PeriodChecks: "Checks and merges", core.PeriodUser: "Waiting for you"}

// known keeps a column of figures quiet where providers report none.
func known(figure string) string {
	if figure == "unknown" {
		return "–"
	}
	return figure
}
