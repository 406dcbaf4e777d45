package flow

import (
	"testing"

	"routa/test/rig"
)

func TestAReplyWithOnlyARunsPrefixLacksItsText(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	planned := r.Routa(3, "-p", "Build it", "--json")
	rig.Contains(t, r.Routa(2, "reply", planned.Run.ID[:4]).Stderr, "needs its text")
}
