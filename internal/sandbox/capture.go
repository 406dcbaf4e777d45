package sandbox

import (
	"context"
	"fmt"
	"time"

	"routa/internal/core"
)

// TimedOut is the exit code of a command that ran past its limit, as timeout(1) has it.
const TimedOut = 124

// Captured is how a command ended.
type Captured struct {
	ExitCode int
	Output   string // the head and tail of stdout and stderr together, and the sandbox's part in a failure
}

// Capture runs a command, with no input, for at most limit. Nothing that it started outlives it.
func (b *Box) Capture(ctx context.Context, command Command, limit time.Duration) (Captured, error) {
	var output headAndTail
	command.Stdout, command.Stderr = &output, &output
	process, err := b.Start(command)
	if err != nil {
		return Captured{}, err
	}
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		process.Stop()
		return Captured{}, context.Cause(ctx)
	case <-timer.C:
		process.Stop()
		return Captured{TimedOut, fmt.Sprintf("%s\n[It timed out: Routa ended it after %s (limits.check).]", output.String(), limit)}, nil
	case <-process.Done():
	}

	result := Captured{process.ExitCode(), output.String()}
	if result.ExitCode != 0 {
		if cause := b.Explain(result.Output); cause != "" {
			result.Output += "\n[" + cause + "]"
		}
	}
	return result, nil
}

const keptAtEachEnd = 24 << 10

// headAndTail keeps both ends of a stream in bounded memory.
type headAndTail struct {
	head, tail []byte
	total      int64
}

func (w *headAndTail) Write(p []byte) (int, error) {
	w.total += int64(len(p))
	room := min(len(p), keptAtEachEnd-len(w.head))
	w.head, w.tail = append(w.head, p[:room]...), append(w.tail, p[room:]...)
	if len(w.tail) > 8*keptAtEachEnd {
		w.tail = append(w.tail[:0], w.tail[len(w.tail)-keptAtEachEnd:]...)
	}
	return len(p), nil
}

func (w *headAndTail) String() string {
	tail, gap := w.tail[max(0, len(w.tail)-keptAtEachEnd):], ""
	if lost := w.total - int64(len(w.head)+len(tail)); lost > 0 {
		gap = fmt.Sprintf("\n[… %d bytes left out …]\n", lost)
	}
	return core.Storable(string(w.head) + gap + string(tail))
}
