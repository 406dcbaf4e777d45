package interop

import (
	"encoding/json"
	"strings"
	"testing"

	"routa/test/rig"
)

// curious is a machine whose coordinator asks one question before it plans.
func curious(t *testing.T) *rig.Rig {
	r := rig.New(t)
	r.Coordinator = func(turn *rig.Turn) {
		if turn.Number == 1 {
			turn.Say("Which colour?")
			return
		}
		rig.Coordinate(turn)
	}
	return r
}

// holdCrafter makes a CRAFTER's first turn leave a file and last until it is cancelled.
func holdCrafter(r *rig.Rig) <-chan *rig.Turn {
	working := make(chan *rig.Turn, 1)
	r.Crafter = func(turn *rig.Turn) {
		if turn.Number > 1 {
			rig.Implement(turn)
			return
		}
		turn.Sh("echo half > unsaved.txt")
		working <- turn
		rig.Receive(turn.Agent, turn.Cancelled)
		turn.Result["stopReason"] = "cancelled"
	}
	return working
}

// launcher tells a script how to start routa on a machine.
func launcher(r *rig.Rig) string {
	env := map[string]string{}
	for _, entry := range r.Env {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	return asJSON(rig.Object{"command": r.Binary, "env": env, "cwd": r.Repo})
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
