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
	"testing"

	"routa/test/rig"
)

var (
	binary   = flag.String("binary", "", "the routa to measure")
	rows     = flag.String("rows", "", "run only the measures whose name matches")
	seed     = flag.Uint64("seed", rand.Uint64N(1e6), "what the inputs are made from")
	database = flag.String("database", "both", "sqlite, postgres or both")
	quick    = flag.Bool("quick", false, "use tiny inputs")
)

func TestMain(m *testing.M) { rig.Main(m) }

// measure prints one or more rows.
type measure struct {
	name string
	take func(*bench)
	// anyDatabase is for what the database has no part in.
	anyDatabase bool
}

var goals = []measure{
	{name: "graph-10", take: graphCase{tasks: 10, files: usualRepository}.measure},
	{name: "graph-25", take: graphCase{tasks: 25, files: usualRepository}.measure},
	{name: "graph-50", take: graphCase{tasks: 50, files: usualRepository}.measure},
	{name: "graph-slots", take: graphCase{tasks: 20, files: usualRepository, slots: 4}.measure},
	{name: "graph-large-repo", take: graphCase{tasks: 10, files: largeRepository}.measure},
	{name: "together", take: eightTogether},
	{name: "prepared", take: preparedDelegation(usualRepository)},
	{name: "prepared-large-repo", take: preparedDelegation(largeRepository)},
	{name: "cold", take: coldDelegation(usualRepository, 0)},
	{name: "cold-slow-agent", take: coldDelegation(usualRepository, agentStart)},
	{name: "cold-large-repo", take: coldDelegation(largeRepository, 0)},
	{name: "message", take: messageToIdleAgent},
	{name: "landing", take: turnEndToParent(usualRepository)},
	{name: "landing-large-repo", take: turnEndToParent(largeRepository)},
}

func TestSpeed(t *testing.T) {
	if *binary == "" {
		t.Skip("this is a benchmark: run scripts/benchmark")
	}
	fmt.Printf("Seed %d, on %d cores. Times are medians. CPU and memory are Routa's, without Postgres's.\n", *seed, runtime.NumCPU())
	table(t, "Goals", goals)
}

func table(t *testing.T, title string, measures []measure) {
	chosen, err := regexp.Compile(*rows)
	if err != nil {
		t.Fatalf("-rows: %v", err)
	}
	printHeading(title)
	for _, m := range measures {
		for _, driver := range drivers(t) {
			if chosen.MatchString(m.name) && (driver == drivers(t)[0] || !m.anyDatabase) {
				t.Run(m.name+" on "+driver, func(t *testing.T) { m.take(newBench(t, m.name, driver, randomFor(m.name))) })
			}
		}
	}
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
