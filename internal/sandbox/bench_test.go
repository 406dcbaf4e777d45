package sandbox

import (
	"os/exec"
	"testing"
)

// BenchmarkCommand sets Run and Start beside their floor, a plain exec.
func BenchmarkCommand(b *testing.B) {
	w := newWorld(b, ".ssh/id", ".config/git/config")
	box := w.box()
	command := Command{Argv: []string{"true"}, Dir: w.checkout}
	for _, c := range []struct {
		name string
		once func() error
	}{
		{"exec", func() error { return exec.Command("true").Run() }},
		{"Run", func() error { return box.Run(b.Context(), command) }},
		{"Start", func() error { <-must(box.Start(command)).Done(); return nil }},
		{"New", func() error { return must(New(w.policy)).Close() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if err := c.once(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
