package github

import (
	"archive/tar"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkImport imports 30,000 files beside `tar x` plus `git add`.
func BenchmarkImport(b *testing.B) {
	for _, shape := range []struct {
		name      string
		perFolder int
		extra     func() tar.Header
	}{
		{"nested", 15, func() tar.Header { return tar.Header{Name: "top/README"} }},
		{"attributes", 15, func() tar.Header { return tar.Header{Name: "top/.gitattributes", Linkname: "* text=auto\n"} }},
		{"flat-with-150MB", 30_000, func() tar.Header { return tar.Header{Name: "top/large", Linkname: source(0, 150<<20)} }},
	} {
		b.Run(shape.name, func(b *testing.B) {
			h := newHub(b, "")
			entries := []tar.Header{shape.extra()}
			for i := range 30_000 {
				folder := i / shape.perFolder
				entries = append(entries, tar.Header{Name: fmt.Sprintf("top/p%03d/d%02d/f%05d.go", folder/40, folder%40, i), Linkname: source(i, 200+i*37%6000)})
			}
			h.locked(func() { h.archive = archiveOf(b, entries...) })
			if err := os.WriteFile(h.Dir+"/archive.tgz", h.archive, 0o644); err != nil {
				b.Fatal(err)
			}
			var floor, routa time.Duration
			var peak float64
			for b.Loop() {
				began := time.Now()
				h.Sh(`PATH=$PATH:/usr/bin:/bin; cd "$(mktemp -d ` + h.Dir + `/floor.XXXXXX)"; tar xzf ../archive.tgz; git init -q; git add -A`)
				floor += time.Since(began)
				began = time.Now()
				peak = max(peak, peakOfImport(h))
				routa += time.Since(began)
			}
			b.ReportMetric(float64(routa.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(routa.Seconds()/floor.Seconds(), "x-floor")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// peakOfImport samples the memory of routa and its children together. A child's own high-water
// mark would not do: it starts at the size of the benchmark that forked it.
func peakOfImport(h *hub) (megabytes float64) {
	process := h.Start("workspace", "import", "acme/billing")
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-process.Done:
			process.Wait(0)
			return megabytes
		case <-tick:
			megabytes = max(megabytes, float64(residentPages(fmt.Sprint(process.Cmd.Process.Pid))*os.Getpagesize())/1e6)
		}
	}
}

// residentPages is 0 where there is no /proc.
func residentPages(pid string) (pages int) {
	sizes, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(sizes), new(int), &pages)
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pages += residentPages(child)
		}
	}
	return pages
}

func source(seed, size int) string {
	random := rand.New(rand.NewPCG(1, uint64(seed)))
	var text strings.Builder
	for text.Len() < size {
		fmt.Fprintf(&text, "\tvalue%d := compute(ctx, %d)\n", random.IntN(100), random.IntN(1e6))
	}
	return text.String()
}
