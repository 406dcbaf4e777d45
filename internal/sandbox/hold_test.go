package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestEvictEndsTheOwnersProcessesAndStartsNoMore(t *testing.T) {
	dir := t.TempDir()
	hold, err := os.Create(filepath.Join(dir, "hold"))
	if err != nil {
		t.Fatal(err)
	}
	defer hold.Close()
	box, err := New(Policy{Disabled: true, Hold: hold})
	if err != nil {
		t.Fatal(err)
	}
	process, err := box.Start(Command{Argv: []string{"sleep", "600"}, Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Stop()

	if err := Evict(hold.Name()); err != nil {
		t.Fatal(err)
	}
	<-process.Done()
	if err := box.Run(t.Context(), Command{Argv: []string{"true"}, Dir: dir}); !errors.Is(err, errEvicted) {
		t.Errorf("a command after the eviction: %v", err)
	}
}
