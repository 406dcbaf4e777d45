package browser

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"routa/test/rig"
)

func TestOpenStartsTheBrowserOnlyForALiveServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pipe := r.Dir + "/opened"
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	r.Write(r.Dir+"/browser", "#!/bin/sh\necho \"$1\" > '"+pipe+"'\n")
	r.Env = append(r.Env, "BROWSER="+r.Dir+"/browser")
	opened := func() string {
		link := make(chan string, 1)
		go func() {
			text, _ := os.ReadFile(pipe)
			link <- strings.TrimSpace(string(text))
		}()
		return rig.Await(t, link, "the browser")
	}

	s := serve(r, "--open")
	first := opened()
	rig.Contains(t, s.Process.Output(), s.URL+"/login?code=", first)
	printed, second := r.Routa(0, "open").Stdout, opened()
	rig.Contains(t, printed, s.URL+"/login?code=", second)
	rig.Equal(t, "the links differ", first != second, true)
	rig.Contains(t, first, "&private")
	rig.Contains(t, second, "&private")

	s.Process.Signal(os.Kill)
	s.Process.Wait(rig.AnyExit)
	rig.Contains(t, r.Routa(1, "open").Stderr, "routa server --open")
}
