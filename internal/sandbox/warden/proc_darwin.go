package warden

import (
	"os"

	"golang.org/x/sys/unix"
)

// Orphans go to launchd, so only their process group leads to them.
const adoptsOrphans = false

const zombieState = 5 // SZOMB

func Executable() (string, error) { return os.Executable() }

func becomeWarden() error { return nil }

func Machine() string {
	boot, _ := unix.Sysctl("kern.bootsessionuuid")
	return boot
}

func processTable() (table []Process) {
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range rows {
		table = append(table, describe(&rows[i]))
	}
	return table
}

// Inspect returns a row of the process table.
func Inspect(pid int) (Process, error) {
	row, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, err
	}
	return describe(row), nil
}

func describe(row *unix.KinfoProc) Process {
	return Process{
		pid:     int(row.Proc.P_pid),
		parent:  int(row.Eproc.Ppid),
		group:   int(row.Eproc.Pgid),
		Started: row.Proc.P_starttime.Nano() / 1000,
		Zombie:  row.Proc.P_stat == zombieState,
	}
}
