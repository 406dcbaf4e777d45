package repositories

import (
	"bufio"
	"fmt"
	"os/exec"
	"testing"

	"routa/test/rig"
)

// onSmallDisk moves a folder to a disk of 32 MB, which only the processes that the returned function prepares can see.
func onSmallDisk(r *rig.Rig, dir string) (inside func(args ...string) *exec.Cmd) {
	holder := exec.Command("unshare", "--map-root-user", "--mount", "sh", "-ec", `cp -a "$0" "$0.copy"; mount -t tmpfs -o size=32m small "$0"; cp -a "$0.copy/." "$0"; echo ready; read _`, dir)
	stdin, _ := holder.StdinPipe()
	stdout, _ := holder.StdoutPipe()
	if err := holder.Start(); err != nil {
		r.Skipf("no private mount namespace: %v", err)
	}
	r.Cleanup(func() {
		stdin.Close()
		_ = holder.Wait() // read fails at the end of its input
	})
	if !bufio.NewScanner(stdout).Scan() {
		r.Skip("this user may not mount a tmpfs in a private namespace")
	}
	return func(args ...string) *exec.Cmd {
		command := exec.Command("nsenter", append([]string{"--target", fmt.Sprint(holder.Process.Pid), "--user", "--mount", "--preserve-credentials", "/bin/sh", "-c", `cd "$0"; exec "$@"`, r.Repo}, args...)...)
		command.Env = r.Env
		return command
	}
}

func TestFullDiskIsNamedAndTheRunResumes(t *testing.T) {
	t.Parallel()
	for _, full := range []string{"home/.routa", "repo/.git"} {
		t.Run(full, func(t *testing.T) {
			r := newRig(t)
			dir := r.Dir + "/" + full
			inside := onSmallDisk(r, dir)
			held, resume := make(chan struct{}), make(chan struct{})
			r.Crafter = func(t *rig.Turn) {
				if t.Number == 1 {
					t.Sh("echo > alpha.txt; echo > early")
					t.Report(true, "Done")
					close(held)
					rig.Receive(t.Agent, resume)
				}
			}
			process := r.Launch(inside(r.Binary, "-p", "Build the sample", "--yes"))
			rig.Await(t, held, "the agent")
			r.Launch(inside("sh", "-c", "cat /dev/zero > "+dir+"/filler")).Wait(1)
			close(resume)
			rig.Contains(t, process.Wait(1).Stderr, "no space left", "routa resume")

			r.Launch(inside("sh", "-c", ": > "+dir+"/filler")).Wait(0) // a removed file keeps its room until the kernel has freed the sandboxes that name it
			run := r.Launch(inside(r.Binary, "resume", "--json")).Wait(0)
			rig.Equal(t, "landed", r.Launch(inside("git", "ls-tree", "--name-only", run.Run.Branch)).Wait(0).Stdout, "README.md\nalpha.txt\nearly\n")
		})
	}
}
