package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const adoptsOrphans = true

// executable names the running binary even after an upgrade has replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

// becomeWarden makes this process the parent of its orphaned descendants.
func becomeWarden() error {
	_ = os.WriteFile("/proc/self/comm", []byte(wardenName), 0) // or top would show "exe"
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

func machine() string {
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	namespace, namespaceErr := os.Readlink("/proc/self/ns/pid")
	if bootErr != nil || namespaceErr != nil {
		return ""
	}
	return strings.TrimSpace(string(boot)) + " " + namespace
}

func processTable() (table []processInfo) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if process, err := inspect(pid); err == nil {
				table = append(table, process)
			}
		}
	}
	return table
}

func inspect(pid int) (processInfo, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return processInfo{}, err
	}
	// The fields follow the program's name, which may hold blanks and brackets.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 29 {
		return processInfo{}, fmt.Errorf("the status of process %d is cut short", pid)
	}
	parent, parentErr := strconv.Atoi(fields[1])
	group, groupErr := strconv.Atoi(fields[2])
	started, startedErr := strconv.ParseInt(fields[19], 10, 64)
	flags, flagsErr := strconv.ParseUint(fields[6], 10, 64)
	pending, pendingErr := strconv.ParseUint(fields[28], 10, 64)
	// A killed process takes a moment to become a zombie, and a resume may come sooner.
	const exiting, signalled, killPending = 0x4, 0x400, 1 << (unix.SIGKILL - 1)
	doomed := flags&(exiting|signalled) != 0 || pending&killPending != 0
	process := processInfo{pid: pid, parent: parent, group: group, started: started, zombie: fields[0] == "Z" || doomed}
	return process, errors.Join(parentErr, groupErr, startedErr, flagsErr, pendingErr)
}
