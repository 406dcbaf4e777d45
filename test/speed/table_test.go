package speed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// amount is a figure with its unit. The zero amount is none.
type amount struct {
	value float64
	unit  string
}

func wall(d time.Duration) amount { return amount{d.Seconds() * 1000, "ms"} }
func cpu(d time.Duration) amount  { return amount{d.Seconds() * 1000, "ms CPU"} }

func kilobytes(bytes int) amount     { return amount{float64(bytes) / 1e3, "KB"} }
func megabytes(bytes int) amount     { return amount{float64(bytes) / 1e6, "MB"} }
func ofACore(percent float64) amount { return amount{percent, "% of a core"} }

// floors is a goal that is a multiple of the floor.
func floors(times float64) amount { return amount{times, "×"} }

func (a amount) String() string {
	switch {
	case a == amount{}:
		return ""
	case strings.HasPrefix(a.unit, "ms") && a.value >= 1000:
		return amount{a.value / 1000, a.unit[1:]}.String()
	case a.value >= 999:
		return fmt.Sprintf("%.0f %s", a.value, a.unit)
	}
	return fmt.Sprintf("%.3g %s", a.value, a.unit)
}

// row is a line of a table. Its floor and its goal, which is an upper bound, may be missing.
type row struct {
	what                string
	result, floor, goal amount
	floorIs             string
}

// Rows are printed as they come, so the columns have fixed widths.
const columns = "%-20s %-8s %-58s %17s %13s %7s %13s %-6s %s"

func printLine(cells ...any) { fmt.Println(strings.TrimRight(fmt.Sprintf(columns, cells...), " ")) }

func printHeading(title string) {
	fmt.Printf("\n%s\n", title)
	printLine("Name", "Database", "Measure", "Result", "Floor", "Ratio", "Goal", "", "The floor is")
}

func (b *bench) print(r row) {
	var ratio amount
	if r.floor.value > 0 {
		ratio = floors(r.result.value / r.floor.value)
	}
	judged, verdict := r.result, ""
	if r.goal.unit == ratio.unit {
		judged = ratio
	}
	switch {
	case r.goal == amount{} || *quick:
	case judged.value <= r.goal.value:
		verdict = "met"
	default:
		verdict = "MISSED"
	}
	printLine(b.name, b.db.Driver, r.what, r.result, r.floor, ratio, r.goal, verdict, r.floorIs)
}

// samples are times of the same thing.
type samples []time.Duration

func (s samples) median() time.Duration { return median(s) }

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func timed(action func()) time.Duration {
	began := time.Now()
	action()
	return time.Since(began)
}

// inTurns times an action and its floor alternately, so that both meet the same noise.
func inTurns(rounds int, action, floor func()) (amount, amount) {
	var took, least samples
	for range rounds {
		took, least = append(took, timed(action)), append(least, timed(floor))
	}
	return wall(took.median()), wall(least.median())
}
