package flow

import (
	"testing"

	"routa/test/rig"
)

func TestDelegatingAgainToSomeoneElseIsRefused(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("  other:\n    command: " + r.AgentCommand())
	r.Write(r.RoutaHome+"/specialists/expert.md", "---\nname: Expert\nrole: CRAFTER\n---\nBe exact.\n")
	working, asked := make(chan struct{}), make(chan struct{})
	r.Crafter = func(turn *rig.Turn) {
		close(working)
		turn.Hang()
	}
	r.Coordinator = func(turn *rig.Turn) {
		if turn.Number < 3 {
			rig.Coordinate(turn)
			return
		}
		task := turn.TaskID("alpha")
		turn.Refused("delegate_task_to_agent", rig.Object{"taskId": task, "specialist": "expert"}, "already delegated", "crafter on puppet")
		turn.Refused("delegate_task_to_agent", rig.Object{"taskId": task, "specialist": "crafter", "provider": "other"}, "already delegated")
		turn.Call("delegate_task_to_agent", rig.Object{"taskId": task, "specialist": "CRAFTER", "provider": "puppet"})
		close(asked)
	}
	r.StartRun()
	rig.Await(t, working, "the crafter")
	r.Start("reply", "Give it to someone else")
	rig.Await(t, asked, "the coordinator")
	rig.Equal(t, "the agents", len(r.Status().Agents), 2)
}
