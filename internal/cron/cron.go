// Package cron says when a five-field cron expression fires in a time zone.
package cron

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	library "github.com/netresearch/go-cron"

	"routa/internal/core"
)

// Timetable is an expression in its zone.
type Timetable struct {
	Expr string
	Zone *time.Location

	wall *library.SpecSchedule // asked only about UTC, where no hour is skipped or repeated
}

// Parse refuses an expression that is not valid or never fires. The zone "" is UTC.
func Parse(expr, zone string) (Timetable, error) {
	t := Timetable{Expr: core.OneLine(expr)}
	refuse := func(cause any) (Timetable, error) {
		return t, core.Errorf(core.Invalid, "%q is not a usable cron expression: %v. Give minute, hour, day, month and weekday, such as \"0 9 * * MON\", or @daily", core.Clip(expr, 80), cause)
	}
	if len(t.Expr) > core.MaxTitleBytes || strings.Contains(t.Expr, "=") {
		return refuse("it must hold five fields and nothing else")
	}
	fields := strings.Fields(strings.ToLower(t.Expr))
	for i, field := range fields {
		if cause := slipIn(field); cause != "" {
			return refuse(cause)
		}
		if i < len(onceARound) && field == onceARound[i] {
			fields[i] = "0"
		}
	}
	const leapDayGap = 8 // years
	parser := library.MustNewParser(library.Minute | library.Hour | library.Dom | library.Month | library.Dow | library.Descriptor | library.DowOrDom)
	parsed, err := parser.WithMaxSearchYears(leapDayGap).Parse(strings.Join(fields, " "))
	if err != nil {
		return refuse(err)
	}
	var ok bool
	if t.wall, ok = parsed.(*library.SpecSchedule); !ok {
		return refuse("it names no time of day")
	}
	if t.wall.Location = time.UTC; t.wall.Next(time.Unix(0, 0)).IsZero() {
		return refuse("no date matches it")
	}
	if t.Zone = findZone(cmp.Or(strings.TrimSpace(zone), "UTC")); t.Zone == nil {
		return t, core.Errorf(core.Invalid, "timezone %q is unknown. Give a name of the IANA database, such as Europe/Berlin or UTC", core.Clip(zone, 80))
	}
	return t, nil
}

// onceARound holds the minute's and the hour's steps that cron takes, and the library does not.
// Its LenientSteps would also take */90, and fire that every hour.
var onceARound = []string{"*/60", "*/24"}

// slipIn finds what the library would take in a field, though cron does not.
func slipIn(field string) string {
	for item := range strings.SplitSeq(field, ",") {
		var from, to int
		if read, _ := fmt.Sscanf(item, "%d-%d", &from, &to); read == 2 && from > to {
			return fmt.Sprintf("the range %d-%d runs backwards, so write it as two", from, to)
		} else if item == "" {
			return "a list has an empty item"
		}
	}
	return ""
}

// Next returns the first firing after an instant. A time that the clocks skip fires as they jump, and
// one that they repeat fires the first time. An expression for every hour just keeps its pace.
func (t Timetable) Next(after time.Time) time.Time {
	const allHours = 1<<24 - 1
	byTheClock := t.wall.Hour&allHours != allHours
	for period := after.In(t.Zone); ; { // of one offset from UTC
		start, end := period.ZoneBounds()
		offset, from := offsetAt(period), start.Add(-time.Second)
		if byTheClock { // go on from the last time that the clocks showed before this period
			from = from.Add(offsetAt(from) - offset)
		}
		if !after.Before(period) {
			from = later(from, after)
		} else if period.After(start) {
			from = period.Add(-time.Second)
		}
		next := t.wall.Next(from.UTC().Add(offset)).Add(-offset)
		if end.IsZero() || next.Before(end) {
			return later(next, start).In(t.Zone)
		}
		period = end
	}
}

func offsetAt(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
