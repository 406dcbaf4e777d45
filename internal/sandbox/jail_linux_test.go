package sandbox

import (
	"fmt"
	"os"
	"testing"
)

func TestSignalsStayInside(t *testing.T) {
	w := newWorld(t)
	box := w.box()
	if abi, _ := landlockABI(); abi < 6 {
		t.Skip("this kernel's Landlock cannot scope signals")
	}
	w.allowed(box, `sleep 60 & kill $!`)
	w.denied(box, `kill -0 $PPID`, fmt.Sprint("kill -0 ", os.Getpid()))
}

func TestTheHostsEnvironmentIsUnreadable(t *testing.T) {
	w := newWorld(t)
	w.denied(w.box(), fmt.Sprintf("cat /proc/%d/environ > /dev/null", os.Getpid()))
}

func TestTerminalsCanBeOpened(t *testing.T) {
	w := newWorld(t)
	w.allowed(w.box(), `exec 3<> /dev/ptmx`)
}

func TestCommandsInheritOnlyTheirStreams(t *testing.T) {
	w := newWorld(t)
	w.policy.Hold = must(os.Open(w.path("repo/file")))
	defer w.policy.Hold.Close()
	process := w.start(w.box(), w.shell(`for fd in 3 4 5 6 7 8 9; do test ! -e /proc/$$/fd/$fd || exit $fd; done`))
	if <-process.Done(); process.ExitCode() != 0 {
		t.Errorf("the command inherited file %d", process.ExitCode())
	}
}

func TestNoFilesLeak(t *testing.T) {
	w := newWorld(t)
	use := func() int {
		box := w.box()
		w.allowed(box, "true")
		w.check(box.Close())
		return len(must(os.ReadDir("/proc/self/fd")))
	}
	if before, after := use(), use(); after > before {
		t.Errorf("open files went from %d to %d", before, after)
	}
}
