package speed

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"routa/test/rig"
)

// pid is a process, as Linux tells of it. One that has gone has used nothing.
type pid int

func pidOf(p *rig.Process) pid { return pid(p.Cmd.Process.Pid) }

func (p pid) path(name string) string { return fmt.Sprintf("/proc/%d/%s", p, name) }

func (p pid) cpu() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(int32(^p<<3|2), &used) // the clock that clock_getcpuclockid gives
	return time.Duration(used.Nano())
}

// cpuWithChildren counts the children that have ended, and is exact to a hundredth of a second.
func (p pid) cpuWithChildren() time.Duration {
	stat, _ := os.ReadFile(p.path("stat"))
	var user, system time.Duration
	if fields := strings.Fields(string(stat)); len(fields) > 16 {
		_, _ = fmt.Sscan(fields[15]+" "+fields[16], &user, &system)
	}
	return p.cpu() + (user+system)*10*time.Millisecond
}

// memory is in bytes. The kind Rss counts a shared page whole, and Pss this process's share of it.
func (p pid) memory(kind string) (size int) {
	text, _ := os.ReadFile(p.path("smaps_rollup"))
	_, rest, _ := strings.Cut(string(text), "\n"+kind+":")
	_, _ = fmt.Sscan(rest, &size)
	return size << 10
}

// family lists the process and all below it.
func (p pid) family() []pid {
	family := []pid{p}
	lists, _ := filepath.Glob(p.path("task/*/children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			number, _ := strconv.Atoi(child)
			family = append(family, pid(number).family()...)
		}
	}
	return family
}

// footprint adds up a host and the wardens of its agents and checks, with shared pages counted once.
func (p pid) footprint() (memory, descriptors int) {
	routa, _ := os.Readlink(p.path("exe"))
	for _, member := range p.family() {
		if program, _ := os.Readlink(member.path("exe")); program == routa {
			open, _ := os.ReadDir(member.path("fd"))
			memory, descriptors = memory+member.memory("Pss"), descriptors+len(open)
		}
	}
	return memory, descriptors
}
