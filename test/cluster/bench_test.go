package cluster

import (
	"context"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

// BenchmarkWorkers keeps every slot of 1, 2 and 4 workers busy for three runs, whose CRAFTER sleeps.
func BenchmarkWorkers(b *testing.B) {
	const capacity, rounds, nap = 1, 3, 20 * time.Second
	var alone float64
	for _, workers := range []int{1, 2, 4} {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			c := newCluster(b, storetest.Postgres(b))
			c.Crafter = func(t *rig.Turn) {
				rig.Receive(t.Agent, time.After(nap))
				rig.Implement(t)
			}
			s := c.server("server")
			for i := range workers {
				c.worker(fmt.Sprint("worker-", i), capacity)
			}
			workspace, runs := s.workspace(rig.Object{"sourceUrl": c.Remote}), 0
			for b.Loop() {
				for range workers * capacity * rounds {
					s.start(goal(workspace))
					runs++
				}
				s.awaitAll(workspace, runs)
			}
			rate := float64(runs) / b.Elapsed().Minutes()
			if b.ReportMetric(rate, "runs/min"); workers == 1 {
				alone = rate
			}
			if alone > 0 {
				b.ReportMetric(rate/alone, "x")
			}
		})
	}
}

// load is what a Postgres has done so far.
type load struct {
	at           time.Time
	commits, wal float64
	cpu          map[int]float64 // seconds, by process
}

func loadOf(b *testing.B, conn *pgx.Conn) load {
	l := load{at: time.Now(), cpu: map[int]float64{}}
	var pids []int
	const query = `SELECT pg_snapshot_xmax(pg_current_snapshot())::text::float8, (pg_current_wal_insert_lsn() - '0/0')::float8, array(SELECT pid FROM pg_stat_activity)`
	if err := conn.QueryRow(context.Background(), query).Scan(&l.commits, &l.wal, &pids); err != nil {
		b.Fatal(err)
	}
	for _, pid := range pids {
		var nanoseconds float64
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", pid)) // it may have ended
		if _, err := fmt.Sscan(string(stat), &nanoseconds); err == nil {
			l.cpu[pid] = nanoseconds / 1e9
		}
	}
	if len(l.cpu) == 0 {
		b.Skip("only Linux tells the CPU time of Postgres")
	}
	return l
}

// BenchmarkDatabaseLoad measures all that Postgres does for 16 live agents, in four runs on two
// workers, while one client follows their events.
func BenchmarkDatabaseLoad(b *testing.B) {
	const runs, agents, spell = 4, 16, 15 * time.Second
	for _, pace := range []struct {
		name         string
		speak, write time.Duration // between two pieces of text, and between two notes
	}{{"silent", time.Hour, time.Hour}, {"working", 500 * time.Millisecond, 10 * time.Second}, {"streaming", 20 * time.Millisecond, 10 * time.Second}} {
		b.Run(pace.name, func(b *testing.B) {
			database := ownPostgres(b)
			c := newCluster(b, database.URL)
			c.Spec = rig.Spec(rig.Task{Title: "a"}, rig.Task{Title: "b"}, rig.Task{Title: "c"}, rig.Task{Title: "d"})
			live, finish := make(chan struct{}, agents), make(chan struct{})
			c.Crafter = func(t *rig.Turn) {
				live <- struct{}{}
				for speak, write, i := time.Tick(pace.speak), time.Tick(pace.write), 0; ; i++ {
					select {
					case <-speak:
						t.Say(fmt.Sprintf("Sentence %d, which is about as long as one piece of a model's answer. ", i))
					case <-write:
						t.Call("create_note", rig.Object{"title": "Progress", "content": "All is well so far."})
					case <-finish:
						rig.Implement(t)
						return
					case <-t.Gone:
						return
					}
				}
			}
			s := c.server("server")
			c.worker("worker-1", runs/2)
			c.worker("worker-2", runs/2)
			workspace := s.workspace(rig.Object{"sourceUrl": c.Remote})
			for range runs {
				s.start(goal(workspace))
			}
			for range agents {
				rig.Await(b, live, "an agent")
			}
			stream := s.request("GET", "/events?workspaceId="+workspace, nil)
			defer stream.Body.Close()
			go io.Copy(io.Discard, stream.Body) //nolint:errcheck // it ends with the stream
			conn, err := pgx.Connect(context.Background(), database.URL)
			if err != nil {
				b.Fatal(err)
			}
			defer conn.Close(context.Background())

			before := loadOf(b, conn)
			for b.Loop() {
				time.Sleep(spell)
			}
			after, cpu := loadOf(b, conn), 0.0
			for pid, seconds := range after.cpu {
				cpu += seconds - before.cpu[pid]
			}
			agentSeconds := agents * after.at.Sub(before.at).Seconds()
			b.ReportMetric((after.commits-before.commits)/agentSeconds, "commits/s/agent")
			b.ReportMetric((after.wal-before.wal)/1000/agentSeconds, "kB-WAL/s/agent")
			b.ReportMetric(100*cpu/agentSeconds, "%core/agent")
			close(finish)
			s.awaitAll(workspace, runs)
		})
	}
}
