//go:build linux && realagents

package realagents

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// thinking is a coordinator's turn, in which agents can be prepared.
const thinking = 10 * time.Second

// BenchmarkDelegation times a delegation, in 3,000 files, until Routa prompts the agent and until the agent asks its
// model. The floors are the same two moments when the program is started by hand. For a cold start, Routa
// expects the other program.
func BenchmarkDelegation(b *testing.B) {
	for _, c := range []struct{ name, provider, expected string }{
		{"cold", "claude", "opencode"}, {"prepared", "claude", "claude"}, {"cold", "opencode", "claude"}, {"prepared", "opencode", "opencode"},
	} {
		b.Run(c.provider+"/"+c.name, func(b *testing.B) {
			m := newMachine(b, fmt.Sprintf("provider: %s\nroles: {CRAFTER: {provider: %s}}\n", c.provider, c.expected), &team{})
			m.commitFiles(3000)
			m.startByHand(c.provider) // the first start fills its home
			times := map[string][]time.Duration{}
			for b.Loop() {
				ready, asking := m.startByHand(c.provider)
				prompted, asked := m.delegateTo(c.provider)
				for unit, took := range map[string]time.Duration{"prompt-ms": prompted, "prompt-floor-ms": ready, "model-ms": asked, "model-floor-ms": asking} {
					times[unit] = append(times[unit], took)
				}
			}
			b.ReportMetric(0, "ns/op")
			for unit, all := range times {
				b.ReportMetric(slices.Sorted(slices.Values(all))[len(all)/2].Seconds()*1000, unit)
			}
		})
	}
}

func (m *machine) commitFiles(count int) {
	for i := range count {
		path := filepath.Join(m.repo, fmt.Sprintf("part%d/file%d.txt", i/20, i))
		must(os.MkdirAll(filepath.Dir(path), 0o700))
		must(os.WriteFile(path, []byte(strings.Repeat(fmt.Sprintln("A line of file", i), 100)), 0o600))
	}
	m.run(0, "git", "add", ".")
	m.run(0, "git", "commit", "--quiet", "--message=Files")
}

// startByHand returns how long a program takes to open a session, and to pass a prompt on to its model.
func (m *machine) startByHand(provider string) (ready, asking time.Duration) {
	argv := map[string][]string{"claude": {"claude-agent-acp"}, "opencode": {"opencode", "acp"}}[provider]
	cmd := m.command(argv[0], argv[1:]...)
	cmd.Stderr, cmd.SysProcAttr = nil, &syscall.SysProcAttr{Setpgid: true}
	stdin, err := cmd.StdinPipe()
	must(err)
	stdout, err := cmd.StdoutPipe()
	must(err)
	asked, began, answers := make(chan time.Duration, 1), time.Now(), json.NewDecoder(stdout)
	m.model.script = func(*turn) string {
		asked <- time.Since(began)
		return "Done."
	}
	must(cmd.Start())
	defer func() {
		must(syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		_ = cmd.Wait() // it was killed
	}()
	call := func(method string, params object) (result object) {
		fmt.Fprintln(stdin, marshal(object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
		for {
			var answer struct{ Result, Error object }
			if err := answers.Decode(&answer); err != nil || answer.Error != nil {
				m.t.Fatalf("%s: %v %v", method, err, answer.Error)
			} else if answer.Result != nil {
				return answer.Result
			}
		}
	}
	call("initialize", object{"protocolVersion": 1, "clientCapabilities": object{}})
	session := call("session/new", object{"cwd": m.repo, "mcpServers": []object{}})["sessionId"]
	ready = time.Since(began)
	call("session/prompt", object{"sessionId": session, "prompt": []object{{"type": "text", "text": "Hello"}}})
	if len(asked) == 0 {
		m.t.Fatalf("%s did not ask its model", provider)
	}
	return ready, <-asked
}

// delegateTo carries a run as far as its first implementor, which gives up. Routa's events tell the first two moments.
func (m *machine) delegateTo(provider string) (prompted, asked time.Duration) {
	arrived := make(chan time.Time, 1)
	m.model.script = func(t *turn) string {
		now, tasks := time.Now(), []task{}
		var self struct{ Role string }
		t.routa("get_agent_status", object{}, &self)
		switch t.routa("list_tasks", object{}, &tasks); {
		case self.Role == "CRAFTER":
			arrived <- now
			t.routa("report_to_parent", object{"summary": "Blocked", "success": false}, nil)
		case len(tasks) == 0:
			t.routa("set_note_content", object{"noteId": "spec", "content": "@@@task\n# Greet\n## Verification\n- `ls`\n@@@\n"}, nil)
		case tasks[0].AssignedTo == "":
			await(t, time.After(thinking))
			t.routa("delegate_task_to_agent", object{"taskId": tasks[0].ID, "specialist": "CRAFTER", "provider": provider}, nil)
		}
		return "Done."
	}
	crafter := m.carry(3, "NEEDS_INPUT", "-p", "Write a greeting", "--yes").Tasks[0].AssignedTo

	type event struct {
		Type, AgentID string
		CreatedAt     time.Time
	}
	events := parse[struct{ Events []event }]([]byte(m.run(0, "routa", "logs", "--json"))).Events
	delegation := slices.IndexFunc(events, func(e event) bool { return e.Type == "TASK_ASSIGNED" })
	prompt := slices.IndexFunc(events, func(e event) bool { return e.Type == "AGENT_PROMPTED" && e.AgentID == crafter })
	if delegation < 0 || prompt < 0 || len(arrived) == 0 {
		m.t.Fatalf("no implementor began: %+v", events)
	}
	return events[prompt].CreatedAt.Sub(events[delegation].CreatedAt), (<-arrived).Sub(events[delegation].CreatedAt)
}
