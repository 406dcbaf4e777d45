package cron_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"routa/internal/cron"
)

func parse(t *testing.T, expr, zone string) cron.Timetable {
	t.Helper()
	table, err := cron.Parse(expr, zone)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestNextTimes(t *testing.T) {
	for _, c := range []struct{ expr, zone, after, want string }{
		{"0 9 * * MON", "", "2027-01-01T00:00:00Z", "2027-01-04T09:00:00Z 2027-01-11T09:00:00Z"},
		{" 0  9 * jan-Feb 7 ", "utc", "2027-02-25T00:00:00Z", "2027-02-28T09:00:00Z 2028-01-02T09:00:00Z"},
		{"0 9 * * 5-7", "", "2027-01-02T10:00:00Z", "2027-01-03T09:00:00Z 2027-01-08T09:00:00Z"},
		{"*/60 */24 * * *", "", "2027-01-01T00:00:00Z", "2027-01-02T00:00:00Z 2027-01-03T00:00:00Z"},
		{"@DAILY", "Asia/Kolkata", "2027-01-01T00:00:00Z", "2027-01-02T00:00:00+05:30"},
		{"0 0 13 * FRI", "", "2027-01-07T00:00:00Z", "2027-01-08T00:00:00Z 2027-01-13T00:00:00Z"},
		{"0 0 29 2 *", "Europe/Berlin", "2096-03-01T00:00:00Z", "2104-02-29T00:00:00+01:00"},
		{"0 12 * * *", "Europe/Berlin", "2040-12-30T12:00:00Z", "2040-12-31T12:00:00+01:00 2041-01-01T12:00:00+01:00"},
		{"15,30 2 * * *", "America/New_York", "2027-03-13T12:00:00Z", "2027-03-14T03:00:00-04:00 2027-03-15T02:15:00-04:00"},
		{"30 1 * * *", "America/New_York", "2027-11-06T12:00:00Z", "2027-11-07T01:30:00-04:00 2027-11-08T01:30:00-05:00"},
		{"30 1 * * *", "America/New_York", "2027-11-07T06:10:00Z", "2027-11-08T01:30:00-05:00"},
		{"30 * * * *", "America/New_York", "2027-11-07T05:00:00Z", "2027-11-07T01:30:00-04:00 2027-11-07T01:30:00-05:00"},
	} {
		at, _ := time.Parse(time.RFC3339, c.after)
		for want := range strings.FieldsSeq(c.want) {
			if at = parse(t, c.expr, c.zone).Next(at); at.Format(time.RFC3339) != want {
				t.Errorf("%q in %q: got %s, want %s", c.expr, c.zone, at.Format(time.RFC3339), want)
			}
		}
	}
}

// The reference walks through a year by quarters of an hour, and fires when the clock first shows or passes the time.
func TestEveryTimeOfDayFiresOnceADay(t *testing.T) {
	for _, zone := range []string{"America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago"} {
		for _, clock := range []string{"00:00", "00:30", "01:30", "01:45", "02:00", "02:15", "03:00", "23:30"} {
			table := parse(t, clock[3:]+" "+clock[:2]+" * * *", zone)
			start := time.Date(2027, 1, 1, 0, 0, 0, 0, table.Zone)
			var want, got []int64
			for now, fired := start, ""; now.Year() == 2027; now = now.Add(15 * time.Minute) {
				if day := now.Format(time.DateOnly); day > fired && now.Format("15:04") >= clock {
					want, fired = append(want, now.Unix()), day
				}
			}
			for at := table.Next(start.Add(-time.Second)); at.Year() == 2027; at = table.Next(at) {
				got = append(got, at.Unix())
			}
			if len(got) != 365 || !slices.Equal(got, want) {
				t.Errorf("%s in %s: %d firings, which differ from the reference's %d", clock, zone, len(got), len(want))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, expr := range []string{"", "* * * *", "* * * * * *", "60 * * * *", "0 24 * * *", "0 0 * * 8", "*/0 * * * *", "0 0 30 2 *", "@every 5m", "@reboot", "@triggered", "TZ=UTC 0 0 * * *", ", * * * *", "1,,2 * * * *", "30-10 * * * *", "0 9 * * 5-1", strings.Repeat("1,", 600) + "1 * * * *"} {
		if _, err := cron.Parse(expr, ""); err == nil {
			t.Errorf("%.40q was accepted", expr)
		}
	}
	for _, zone := range []string{"Mars/Olympus", "Local", "../etc", "+02:00"} {
		if _, err := cron.Parse("@daily", zone); err == nil || !strings.Contains(err.Error(), "timezone") {
			t.Errorf("%q: %v", zone, err)
		}
	}
}
