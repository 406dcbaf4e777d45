package warden

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"syscall"
)

const adoptsOrphans = true

// Executable names the running binary even after an upgrade has replaced its file.
func Executable() (string, error) { return "/proc/self/exe", nil }

// becomeWarden makes this process the parent of its orphaned descendants.
func becomeWarden() error {
	const setChildSubreaper = 36
	_ = os.WriteFile("/proc/self/comm", []byte(Name), 0) // or top would show "exe"
	return failure(syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0))
}

func failure(_, _ uintptr, errno syscall.Errno) error {
	if errno != 0 {
		return errno
	}
	return nil
}

// Machine names this boot and pid namespace, or is empty if it cannot.
func Machine() string {
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	namespace, namespaceErr := os.Readlink("/proc/self/ns/pid")
	if bootErr != nil || namespaceErr != nil {
		return ""
	}
	return split(boot, '\n')[0] + " " + namespace
}

func processTable() (table []Process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if process, err := Inspect(pid); err == nil {
				table = append(table, process)
			}
		}
	}
	return table
}

// Inspect returns a row of the process table.
func Inspect(pid int) (Process, error) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return Process{}, err
	}
	// The fields follow the program's name, which may hold blanks and brackets.
	for end := slices.Index(stat, ')'); end >= 0; end = slices.Index(stat, ')') {
		stat = stat[end+1:]
	}
	fields := split(stat, ' ')[1:]
	if len(fields) < 29 {
		return Process{}, errors.New("the status of process " + strconv.Itoa(pid) + " is cut short")
	}
	parent, parentErr := strconv.Atoi(fields[1])
	group, groupErr := strconv.Atoi(fields[2])
	started, startedErr := strconv.ParseInt(fields[19], 10, 64)
	flags, flagsErr := strconv.ParseUint(fields[6], 10, 64)
	pending, pendingErr := strconv.ParseUint(fields[28], 10, 64)
	// A killed process takes a moment to become a zombie, and a resume may come sooner.
	const exiting, signalled, killPending = 0x4, 0x400, 1 << (syscall.SIGKILL - 1)
	doomed := flags&(exiting|signalled) != 0 || pending&killPending != 0
	process := Process{pid: pid, parent: parent, group: group, Started: started, Zombie: fields[0] == "Z" || doomed}
	return process, errors.Join(parentErr, groupErr, startedErr, flagsErr, pendingErr)
}
