// Package footprint tunes the memory of a process that hosts runs: it is busy in bursts, and waits for most of its life.
package footprint

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// headroom is garbage that may gather before it is collected, beyond the size of the live heap. That is
	// only a few MB, so a burst of calls would set off many collections. GOGC would multiply a large heap too.
	headroom = 4 << 20

	spell      = 500 * time.Millisecond
	quietBytes = 256 << 10 // a spell that allocates less is a quiet one
	worthBytes = 2 << 20   // allocated since memory was last given back
)

// Keep collects garbage rarely during a burst, and gives memory back to the system after it, until
// stop is called. Go itself would take minutes to.
func Keep() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var keeping sync.WaitGroup
	ballast := make([]byte, headroom) // it counts as live, and is never touched
	keeping.Go(func() {
		defer runtime.KeepAlive(ballast)
		ticker := time.NewTicker(spell)
		defer ticker.Stop()
		for before, freed := allocated(), uint64(0); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			now := allocated()
			if now-before < quietBytes && now-freed > worthBytes {
				debug.FreeOSMemory()
				freed = now
			}
			before = now
		}
	})
	return func() {
		cancel()
		keeping.Wait()
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
