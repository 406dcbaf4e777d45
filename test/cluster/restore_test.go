package cluster

import (
	"os/exec"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func TestARunGoesOnFromABackupThatIsOlderThanItsRemote(t *testing.T) {
	t.Parallel()
	original, restored := storetest.Postgres(t), storetest.Postgres(t)
	c := newCluster(t, original)
	tool := func(name string, args ...string) {
		if _, err := exec.LookPath(name); err != nil {
			rig.Missing(t, "%s is not installed", name)
		}
		if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
	}
	working, dumped := make(chan struct{}, 2), make(chan struct{})
	c.Crafter = func(t *rig.Turn) {
		working <- struct{}{}
		rig.Receive(t.Agent, dumped)
		rig.Implement(t)
	}
	s, w := c.server("server"), c.worker("worker", 1)
	run := s.start(goal(s.workspace(rig.Object{"sourceUrl": c.Remote})))
	rig.Await(t, working, "the crafter")
	tool("pg_dump", "--format", "custom", "--file", c.Dir+"/routa.dump", original)
	close(dumped)
	lost := s.await(run, "COMPLETED").Run.Tip
	s.stop()
	w.stop()

	tool("pg_restore", "--no-owner", "--dbname", restored, c.Dir+"/routa.dump")
	c.Env = append(c.Env, "DATABASE_URL="+restored)
	c.Crafter = func(t *rig.Turn) {
		t.Sh("touch again.txt")
		rig.Implement(t)
	}
	c.worker("new-worker", 1)
	done := c.server("new-server").await(run, "COMPLETED").Run
	rig.Equal(t, "the remote's branch and tip", c.atRemote("rev-parse "+done.Branch+" refs/routa/"+done.ID+"/tip"), lost+"\n"+done.Tip)
	c.Routa(0, "apply", done.ID)
	rig.Equal(t, "the applied files", c.Sh("ls *.txt"), "again.txt\nalpha.txt")
}
