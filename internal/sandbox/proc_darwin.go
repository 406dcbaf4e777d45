package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// Orphans go to launchd, so only their process group leads to them.
const adoptsOrphans = false

const zombieState = 5 // SZOMB

func executable() (string, error) { return os.Executable() }

func becomeWarden() error { return nil }

func machine() string {
	boot, _ := unix.Sysctl("kern.bootsessionuuid")
	return boot
}

func processTable() (table []processInfo) {
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range rows {
		table = append(table, describe(&rows[i]))
	}
	return table
}

func inspect(pid int) (processInfo, error) {
	row, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return processInfo{}, err
	}
	return describe(row), nil
}

func describe(row *unix.KinfoProc) processInfo {
	return processInfo{
		pid:     int(row.Proc.P_pid),
		parent:  int(row.Eproc.Ppid),
		group:   int(row.Eproc.Pgid),
		started: row.Proc.P_starttime.Nano() / 1000,
		zombie:  row.Proc.P_stat == zombieState,
	}
}
