package recovery

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"routa/test/rig"
)

// bend runs a task whose crafter first does something odd, and returns what was stored as its words.
func bend(r *rig.Rig, oddity func(*rig.Turn)) (result rig.Result, said string) {
	r.Crafter = func(t *rig.Turn) {
		oddity(t)
		rig.Implement(t)
	}
	result = r.Run(0)
	rig.Equal(r, "turns", len(r.Turns("CRAFTER")), 1)
	var all strings.Builder
	for _, e := range events(r, "AGENT_OUTPUT") {
		all.WriteString(e.Data.Text)
	}
	return result, all.String()
}

func TestNoiseIsLoggedAndTheTurnGoesOn(t *testing.T) {
	r := newRig(t)
	r.OnStart = func(a *rig.Agent) { a.Raw("\x1b[32mWelcome to Puppet\x1b[0m\r\n") }
	_, said := bend(r, func(t *rig.Turn) {
		t.Raw("\"a bare string\"\nnull\n[1]\n{}\n{\"id\":99,\"result\":{}}\n{broken\n\n\x1b[0m")
		t.Stderr(strings.Repeat("warning\n", 1<<17))
		t.Update(rig.Object{"sessionUpdate": "weather_report"})
		t.Say("Still fine")
	})
	rig.Equal(t, "said", said, "Still fine")
	rig.Contains(t, r.Routa(0, "logs").Stdout, "Welcome to Puppet", "a bare string", "weather_report")
}

func TestFloodsTakeTheRoomOfTheirFinalText(t *testing.T) {
	t.Parallel()
	const line = "0123456\n"
	growing := func(send func(t *rig.Turn, soFar string)) func(*rig.Turn) {
		return func(t *rig.Turn) {
			for i := range 5000 {
				send(t, strings.Repeat(line, i/2+1)+line[:i%2*4])
			}
		}
	}
	for name, c := range map[string]struct {
		flood       func(*rig.Turn)
		least, most int // bytes of its message
	}{
		"50,000 updates": {func(t *rig.Turn) {
			for range 50_000 {
				t.Say(line)
			}
		}, 400_000, 400_000},
		"a 20 MiB line":                 {func(t *rig.Turn) { t.Say(strings.Repeat("x", 20<<20)) }, 20 << 20, 20 << 20},
		"a message that repeats itself": {growing(func(t *rig.Turn, soFar string) { t.Say(soFar) }), 20_000, 25_000},
		"a tool's output and title that repeat themselves": {growing(func(t *rig.Turn, soFar string) {
			t.Update(rig.Object{
				"sessionUpdate": "tool_call_update", "toolCallId": "1", "status": "in_progress", "title": fmt.Sprintf("%d %.900s", len(soFar), soFar),
				"content": []rig.Object{{"type": "content", "content": rig.Object{"type": "text", "text": soFar}}},
			})
		}), 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Gate = func(turn *rig.Turn) {
				if peak := hostPeakBytes(turn); peak > 100<<20+10*c.most {
					t.Errorf("the host took %d bytes of memory", peak)
				}
				rig.Approve(turn)
			}
			if _, said := bend(r, c.flood); len(said) < c.least || len(said) > c.most {
				t.Errorf("%d bytes of its message were stored, want %d to %d", len(said), c.least, c.most)
			}
			files, _ := filepath.Glob(r.RoutaHome + "/routa.db*")
			stored := 0
			for _, file := range files {
				if info, err := os.Stat(file); err == nil {
					stored += int(info.Size())
				}
			}
			if stored == 0 || stored > 2*c.most+5<<20 {
				t.Errorf("the database takes %d bytes", stored)
			}
		})
	}
}

func TestOddBytesAreStoredAndShownAsText(t *testing.T) {
	r := newRig(t)
	const odd = "nul\x00 \x1b]0;title\a\x1b[2J\u009b <script>alert(1)</script>"
	result, said := bend(r, func(t *rig.Turn) {
		t.Call("set_agent_name", rig.Object{"name": "\x1b[2J<b>"})
		t.Say(odd)
		t.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": odd, "title": odd, "status": "completed", "rawOutput": odd})
		t.Raw(`{"method":"session/update","params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"` + "bad\xff caf\xc3")
		t.Tasks() // time for the first half to be read
		t.Raw("\xa9\"}}}}\n")
		t.Report(true, odd)
	})
	rig.Contains(t, said, "nul\uFFFD", "<script>alert(1)</script>", "bad\uFFFD café")
	for command, shown := range map[string]string{"-p": result.Stderr, "logs": "", "status": "", "report": ""} {
		if shown == "" {
			shown = r.Routa(0, command).Stdout
		}
		if !utf8.ValidString(shown) || strings.ContainsAny(shown, "\x00\x1b\a\u009b") {
			t.Errorf("routa %s passes control characters on: %q", command, shown)
		}
	}
}

// hostPeakBytes is the most memory that an agent's host has held, or 0 where that says nothing.
func hostPeakBytes(t *rig.Turn) int {
	build, _ := debug.ReadBuildInfo()
	if runtime.GOOS != "linux" || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return 0
	}
	status := func(pid int, field string) int {
		return rig.Decode[int](t.Rig.Sh(fmt.Sprintf("awk '/^%s:/ {print $2}' /proc/%d/status", field, pid)))
	}
	warden := status(t.PID, "PPid")
	return status(status(warden, "PPid"), "VmHWM") << 10
}
