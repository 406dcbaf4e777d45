//go:build crashpoints

package orchestrator

import (
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
)

var crossings atomic.Int32

// boundary kills the process the Nth time that it crosses the point that ROUTA_CRASH_AT names as NAME:N.
func boundary(name string) {
	var nth int32
	if _, err := fmt.Sscanf(os.Getenv("ROUTA_CRASH_AT"), name+":%d", &nth); err == nil && crossings.Add(1) == nth {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	}
}
