// Package speed is the benchmark behind scripts/benchmark. It drives a built binary through its doors, and
// prints each result beside a floor from the same run. A missed goal is printed, and fails nothing.
package speed

import (
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"routa/test/rig"
)

var (
	binary      = flag.String("binary", "", "the routa to measure")
	floorBinary = flag.String("floor", "", "the built test/speed/floor")
	parts       = flag.String("parts", "", "some of: goals features limits soak")
	length      = flag.Duration("length", time.Hour, "of the soak")
	rows        = flag.String("rows", "", "run only the measures whose name matches")
	seed        = flag.Uint64("seed", rand.Uint64N(1e6), "what the inputs are made from")
	database    = flag.String("database", "both", "sqlite, postgres or both")
	quick       = flag.Bool("quick", false, "use tiny inputs")
)

func TestMain(m *testing.M) { rig.Main(m) }

// measure prints one or more rows.
type measure struct {
	name string
	take func(*bench)
	on   databases
}

// databases says whether a measure is repeated on Postgres by default. The longest are not.
type databases bool

const each, first databases = true, false

var goals = []measure{
	{"graph-chains", graphCase{shape: chains, tasks: 10, files: usualRepository}.measure, first},
	{"graph-waves", graphCase{shape: waves, tasks: 25, files: usualRepository}.measure, each},
	{"graph-fan", graphCase{shape: fan, tasks: 16, files: usualRepository}.measure, first},
	{"graph-tangle", graphCase{shape: tangle, tasks: 50, files: usualRepository}.measure, first},
	{"graph-slots", graphCase{shape: tangle, tasks: 16, files: usualRepository, slots: 4}.measure, first},
	{"together", eightTogether, each},
	{"turns-4", coordinatorTurns(4), each},
	{"turns-20", coordinatorTurns(20), first},
	{"prepared", preparedDelegation(usualRepository), each},
	{"cold", coldDelegation(usualRepository, 0), each},
	{"cold-slow-agent", coldDelegation(usualRepository, agentStart), first},
	{"message", messageToIdleAgent, each},
	{"landing", turnEndToParent(usualRepository), each},
	{"chunks", chunks, each},
	{"note", readingANote, each},
	{"tools", toolLists, first},
	{"listing", listing, each},
	{"start", startToHealthy, each},
	{"idle", idle, each},
	{"fifty", fiftyAgents, each},
	{"install", installSize, first},
}

var features = []measure{
	{"run-40", wholeRun(40), each},
	{"run-200", wholeRun(200), first},
	{"workflow-10", workflow(10), each},
	{"background-20", background(20), each},
	{"events", eventDelay, each},
}

var limits = []measure{
	{"graph-large-repo", graphCase{shape: waves, tasks: 10, files: largeRepository}.measure, first},
	{"prepared-large-repo", preparedDelegation(largeRepository), first},
	{"cold-large-repo", coldDelegation(largeRepository, 0), first},
	{"landing-large-repo", turnEndToParent(largeRepository), first},
	{"run-1000", wholeRun(1000), first},
	{"workflow-200", workflow(200), first},
	{"background-200", background(200), first},
}

func TestSpeed(t *testing.T) {
	if *binary == "" {
		t.Skip("this is a benchmark: run scripts/benchmark")
	}
	fmt.Printf("Seed %d, on %d cores. Times are medians. CPU and memory are Routa's, without Postgres's.\n", *seed, runtime.NumCPU())
	for part := range strings.FieldsSeq(*parts) {
		switch part {
		case "goals":
			table(t, "Goals", goals)
		case "features":
			table(t, "Features", features)
			everyDoor(t)
		case "limits":
			table(t, "The largest inputs", limits)
		case "soak":
			soak(newBench(t, "soak", drivers(t)[0], randomFor("soak")), *length)
		}
	}
}

func table(t *testing.T, title string, measures []measure) {
	heading := sync.OnceFunc(func() { printHeading(title) })
	for _, m := range measures {
		for i, driver := range drivers(t) {
			if chosen(t, m.name) && (i == 0 || m.on == each) {
				heading()
				t.Run(m.name+" on "+driver, func(t *testing.T) { m.take(newBench(t, m.name, driver, randomFor(m.name))) })
			}
		}
	}
}

func chosen(t *testing.T, name string) bool {
	matches, err := regexp.MatchString(*rows, name)
	if err != nil {
		t.Fatalf("-rows: %v", err)
	}
	return matches
}

func drivers(t *testing.T) []string {
	switch *database {
	case "both":
		return []string{"sqlite", "postgres"}
	case "sqlite", "postgres":
		return []string{*database}
	}
	t.Fatalf("-database is sqlite, postgres or both, not %q", *database)
	return nil
}

// randomFor gives a measure the same inputs on each database, whichever others are run.
func randomFor(name string) *rand.Rand {
	hash := fnv.New64()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(*seed, hash.Sum64()))
}

// scaled is a size or a time, or what stands for it under -quick.
func scaled[T any](full, tiny T) T {
	if *quick {
		return tiny
	}
	return full
}
