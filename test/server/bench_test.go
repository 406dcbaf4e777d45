package server

import (
	"fmt"
	"regexp"
	"syscall"
	"testing"
	"time"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

// eachDatabase benchmarks a server whose database has been served before.
func eachDatabase(b *testing.B, measure func(*testing.B, *rig.Rig)) {
	for _, driver := range []string{"memory", "sqlite", "postgres"} {
		b.Run(driver, func(b *testing.B) {
			db := storetest.Database{Driver: driver}
			if driver == "postgres" {
				db.URL = storetest.Postgres(b)
			}
			r := newRig(b, db)
			serve(r).stop()
			measure(b, r)
		})
	}
}

// BenchmarkStartToHealthy has `routa --version` as its floor.
func BenchmarkStartToHealthy(b *testing.B) {
	eachDatabase(b, func(b *testing.B, r *rig.Rig) {
		var floor, healthy time.Duration
		for b.Loop() {
			began := time.Now()
			r.Routa(0, "--version")
			floor += time.Since(began)

			began = time.Now()
			s := serve(r)
			s.call("GET", "/api/health", nil)
			healthy += time.Since(began)
			s.stop()
		}
		b.ReportMetric(float64(healthy)/float64(b.N), "ns/op")
		b.ReportMetric(float64(healthy)/float64(floor), "floors")
	})
}

// BenchmarkIdle watches a server that is left alone after a run. Its memory is read before that run too.
func BenchmarkIdle(b *testing.B) {
	const spell = 10 * time.Second
	eachDatabase(b, func(b *testing.B, r *rig.Rig) {
		s := serve(r)
		metric := func(name string) (value float64) {
			fmt.Sscan(regexp.MustCompile(`(?m)^` + name + ` (.*)`).FindStringSubmatch(s.call("GET", "/metrics", nil))[1], &value) //nolint:errcheck // it is a number
			return value
		}
		fresh := metric("process_resident_memory_bytes")
		s.awaitRest(s.start(true), "COMPLETED")
		before := metric("process_cpu_seconds_total")
		for b.Loop() {
			time.Sleep(spell)
		}
		b.ReportMetric(fresh/1e6, "MB-fresh")
		b.ReportMetric(metric("process_resident_memory_bytes")/1e6, "MB-after")
		b.ReportMetric(100*(metric("process_cpu_seconds_total")-before)/b.Elapsed().Seconds(), "%core")
	})
}

func (s *server) stop() {
	s.Signal(syscall.SIGTERM)
	s.Wait(0)
}
