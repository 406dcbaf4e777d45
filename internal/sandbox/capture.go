package sandbox

import (
	"context"
	"fmt"
	"time"

	"routa/internal/brief"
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
		return Captured{TimedOut, fmt.Sprintf("%s\n[It timed out: Routa ended it after %s (limits.check).]", output.text(true), limit)}, nil
	case <-process.Done():
	}

	result := Captured{process.ExitCode(), output.text(process.ExitCode() != 0)}
	if result.ExitCode != 0 {
		if cause := b.Explain(result.Output); cause != "" {
			result.Output += "\n[" + cause + "]"
		}
	}
	return result, nil
}

const (
	heldAtEachEnd = 1 << 20 // while the command runs
	keptAtEachEnd = 24 << 10
	keptBetween   = 8 << 10
)

// headAndTail holds both ends of a stream in bounded memory.
type headAndTail struct {
	head, tail []byte
	total      int64
}

func (w *headAndTail) Write(p []byte) (int, error) {
	w.total += int64(len(p))
	room := min(len(p), heldAtEachEnd-len(w.head))
	w.head, w.tail = append(w.head, p[:room]...), append(w.tail, p[room:]...)
	if len(w.tail) > 2*heldAtEachEnd {
		w.tail = append(w.tail[:0], w.tail[len(w.tail)-heldAtEachEnd:]...)
	}
	return len(p), nil
}

// text returns both ends and, of a failure, the lines between them that may explain it.
func (w *headAndTail) text(failed bool) string {
	held := string(w.head) + string(w.tail)
	if len(held) <= 2*keptAtEachEnd {
		return core.Storable(held)
	}
	head, middle, tail := held[:keptAtEachEnd], held[keptAtEachEnd:len(held)-keptAtEachEnd], held[len(held)-keptAtEachEnd:]
	gap := fmt.Sprintf("\n[… %d bytes left out …]\n", w.total-2*keptAtEachEnd)
	if failed {
		if trouble := brief.Trouble(middle, keptBetween); trouble != "" {
			gap = fmt.Sprintf("\n[… %d bytes left out, but for this …]\n%s\n[…]\n", w.total-2*keptAtEachEnd, trouble)
		}
	}
	return core.Storable(head + gap + tail)
}
