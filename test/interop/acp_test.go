package interop

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"routa/test/rig"
)

type update struct {
	SessionUpdate, ToolCallID, Title, Status string
	Content                                  json.RawMessage
	Entries                                  []struct{ Content, Status string }
}

// screen is what an editor would show after these updates.
func screen(updates []update) string {
	var b strings.Builder
	calls, plan := map[string]string{}, ""
	for _, u := range updates {
		switch u.SessionUpdate {
		case "user_message_chunk", "agent_message_chunk":
			fmt.Fprintf(&b, "%s: %s\n", strings.TrimSuffix(u.SessionUpdate, "_message_chunk"), rig.Decode[struct{ Text string }](string(u.Content)).Text)
		case "tool_call", "tool_call_update":
			if _, announced := calls[u.ToolCallID]; announced == (u.SessionUpdate == "tool_call") {
				return "a tool call was not announced exactly once: " + asJSON(u)
			}
			subject, _, _ := strings.Cut(u.Title, " · ")
			calls[u.ToolCallID] = fmt.Sprintf("call %s is %s: %s\n", subject, u.Status, u.Content)
		case "plan":
			plan = fmt.Sprint("plan ", u.Entries)
		}
	}
	for _, call := range calls {
		b.WriteString(call)
	}
	return b.String() + plan
}

func TestTheOfficialACPClientDrivesAndLoadsARun(t *testing.T) {
	t.Parallel()
	c, r := installed(t), curious(t)
	saw := rig.Decode[map[string]struct {
		SessionID, StopReason string
		ExitCode              int
		Updates, Asked        []update
	}](c.script(t, "acp-client.js", launcher(r)))

	live, run := saw["live"], r.Status().Run
	rig.Equal(t, "the ending", []any{live.StopReason, run.Status, len(live.Asked)}, "[end_turn COMPLETED 1]")
	rig.Contains(t, asJSON(live.Asked), "$ test -f './alpha.txt'")
	for _, session := range saw {
		rig.Equal(t, "the session", []any{session.SessionID, session.ExitCode}, []any{run.ID, 0})
		rig.Contains(t, screen(session.Updates), "Which colour?", "call alpha is completed", "alpha: landed", "call The whole run is completed", "plan [{alpha completed}]", run.Branch)
	}
	rig.Contains(t, screen(saw["loaded"].Updates), "user: Build the sample", "user: In blue")
}

type rpcMessage struct {
	ID     json.RawMessage
	Method string
	Params struct{ Update, ToolCall update }
	Result struct {
		SessionID, StopReason string
		Sessions              []struct{ Cwd string }
	}
	Error struct {
		Code    int
		Message string
	}
}

// editor speaks to `routa acp` line by line.
type editor struct {
	r       *rig.Rig
	stdin   io.WriteCloser
	stdout  *json.Decoder
	wait    func() error
	session string
	updates []update
}

func openEditor(r *rig.Rig, args ...string) *editor {
	command := r.Command(append([]string{"acp"}, args...)...)
	stdin, err := command.StdinPipe()
	must(r, err)
	stdout, err := command.StdoutPipe()
	must(r, err)
	must(r, stdout.(*os.File).SetReadDeadline(time.Now().Add(rig.Patience)))
	must(r, command.Start())
	r.Cleanup(func() {
		_ = command.Process.Kill() // it may have ended
		_ = command.Wait()
	})
	e := &editor{r: r, stdin: stdin, stdout: json.NewDecoder(stdout), wait: command.Wait}
	e.session = e.call("session/new", rig.Object{"cwd": r.Repo}).Result.SessionID
	return e
}

func (e *editor) write(message rig.Object) { fmt.Fprintln(e.stdin, asJSON(message)) }

// next returns the next message that is no update.
func (e *editor) next() rpcMessage {
	e.r.Helper()
	for {
		var m rpcMessage
		if must(e.r, e.stdout.Decode(&m)); m.Method != "session/update" {
			return m
		}
		e.updates = append(e.updates, m.Params.Update)
	}
}

func (e *editor) call(method string, params rig.Object) rpcMessage {
	e.r.Helper()
	e.write(rig.Object{"id": "call", "method": method, "params": params})
	return e.next()
}

func (e *editor) say(text string) rpcMessage {
	e.r.Helper()
	return e.call("session/prompt", rig.Object{"sessionId": e.session, "prompt": []rig.Object{{"type": "text", "text": text}}})
}

func (e *editor) choose(question rpcMessage, option string) {
	e.r.Helper()
	rig.Equal(e.r, "the message", question.Method, "session/request_permission")
	e.write(rig.Object{"id": question.ID, "result": rig.Object{"outcome": rig.Object{"outcome": "selected", "optionId": option}}})
}

// drain reads updates in the background, until the turn's answer.
func (e *editor) drain() <-chan rpcMessage {
	answer := make(chan rpcMessage, 1)
	go func() { answer <- e.next() }()
	return answer
}

func TestCancellingAnACPTurnPausesItsRunWhichGoesOnAfterALoad(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	working := holdCrafter(r)
	e := openEditor(r)
	e.choose(e.say("Build the sample"), "reject")
	rig.Equal(t, "after a no", []any{e.next().Result.StopReason, r.Status().Run.Status}, "[end_turn AWAITING_APPROVAL]")

	e.choose(e.say("yes?"), "allow")
	answer := e.drain()
	crafter := rig.Await(t, working, "the crafter")
	e.write(rig.Object{"method": "session/cancel", "params": rig.Object{"sessionId": e.session}})
	rig.Equal(t, "after a cancel", []any{rig.Await(t, answer, "the turn's end").Result.StopReason, r.Status().Run.Status}, "[cancelled PAUSED]")
	rig.Await(t, crafter.Gone, "the crafter's end")
	e.stdin.Close()
	must(t, e.wait())

	later := openEditor(r)
	later.session = e.session
	rig.Equal(t, "load's error", later.call("session/load", rig.Object{"sessionId": e.session, "cwd": r.Repo}).Error.Message, "")
	rig.Contains(t, screen(later.updates), "user: yes?", "call alpha is pending", "/resume")
	for _, command := range []string{"/resume", "/diff", "/report", "/apply"} {
		rig.Equal(t, command, later.say(command).Result.StopReason, "end_turn")
	}
	rig.Contains(t, screen(later.updates), "call alpha is completed", "+half", "Every file is there")
	rig.Equal(t, "the user's files", r.Sh("cat unsaved.txt alpha.txt"), "half\ndone")
}

func TestAYesInAnEditorCountsOnlyForThePlanThatItShowed(t *testing.T) {
	t.Parallel()
	r := curious(t)
	e := openEditor(r)
	e.say("Build the sample")
	r.Routa(0, "reply", "In blue")
	r.Routa(0, "logs", "-f") // until the plan is there
	question := e.say("yes")
	rig.Equal(t, "the question", question.Params.ToolCall.Title, "Approve the plan")
	e.write(rig.Object{"id": question.ID, "result": rig.Object{"outcome": rig.Object{"outcome": "cancelled"}}})
	rig.Equal(t, "after Stop", []any{e.next().Result.StopReason, r.Status().Run.Status}, "[cancelled AWAITING_APPROVAL]")
	rig.Equal(t, "after a yes", []any{e.say("yes").Result.StopReason, r.Status().Run.Status}, "[end_turn COMPLETED]")
}

func TestAnEditorThatLeavesPausesItsRun(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	working := holdCrafter(r)
	e := openEditor(r)
	rig.Equal(t, "the question", e.say("Build the sample").Params.ToolCall.Title, "Approve the plan")
	rig.Contains(t, r.Routa(0, "approve").Stdout, "Another process carries the run") // which withdraws the question
	rig.Await(t, working, "the crafter")
	rig.Contains(t, e.say("More").Error.Message, "in a turn")
	e.stdin.Close()
	rig.Equal(t, "the turn", e.next().Result.StopReason, "cancelled")
	must(t, e.wait())
	rig.Equal(t, "the run", r.Status().Run.Status, "PAUSED")
	rig.Contains(t, r.Sh("git log --all --format= --name-only"), "unsaved.txt")
}

func TestAnUnconfinedAgentAsksTheEditor(t *testing.T) {
	t.Parallel()
	r, command := rig.New(t), strings.Repeat("true; ", 500)+"make"
	r.Crafter = func(turn *rig.Turn) {
		rig.Equal(t, "the answers", []bool{turn.Permitted("execute", "rm -r src"), turn.Permitted("execute", command)}, "[false true]")
		rig.Implement(turn)
	}
	e := openEditor(r, "--no-sandbox")
	e.choose(e.say("Build the sample"), "allow")
	e.choose(e.next(), "reject")
	question := e.next()
	rig.Contains(t, string(question.Params.ToolCall.Content), command)
	e.choose(question, "allow")
	rig.Equal(t, "the ending", []any{e.next().Result.StopReason, r.Status().Run.Status}, "[end_turn COMPLETED]")
}

func TestACPRefusesBadRequestsAndGoesOn(t *testing.T) {
	t.Parallel()
	r := curious(t)
	e := openEditor(r)
	prompt := func(blocks ...rig.Object) rig.Object { return rig.Object{"sessionId": e.session, "prompt": blocks} }
	for _, c := range []struct {
		method string
		params rig.Object
		code   int
	}{
		{"session/fork", nil, -32601},
		{"session/new", nil, -32602},
		{"session/new", rig.Object{"cwd": 1}, -32602},
		{"session/new", rig.Object{"cwd": r.Home}, -32602},
		{"session/list", rig.Object{"cursor": "x"}, -32602},
		{"session/load", rig.Object{"sessionId": "none", "cwd": r.Repo}, -32002},
		{"session/prompt", rig.Object{"sessionId": "none"}, -32002},
		{"session/prompt", prompt(), -32602},
		{"session/prompt", prompt(rig.Object{"type": "image"}), -32602},
		{"session/prompt", prompt(rig.Object{"type": "text", "text": "/diff"}), -32600},
		{"session/prompt", prompt(rig.Object{"type": "text", "text": "/aply"}), -32602},
	} {
		rig.Equal(t, c.method+" "+asJSON(c.params), e.call(c.method, c.params).Error.Code, c.code)
	}
	fmt.Fprintln(e.stdin, "{broken")
	rig.Equal(t, "a broken line", e.next().Error.Code, -32700)

	file := rig.Object{"type": "resource", "resource": rig.Object{"uri": "file://" + r.Repo + "/my%20notes.md", "text": "unsaved words"}}
	e.call("session/prompt", prompt(rig.Object{"type": "text", "text": "Do "}, file))
	rig.Contains(t, r.Turns("ROUTA")[0].Prompt, "Do `my notes.md`", "unsaved words")
	rig.Equal(t, "/cancel", []any{e.say("/cancel").Result.StopReason, r.Status().Run.Status}, "[end_turn CANCELLED]")
	rig.Equal(t, "checkouts left", r.Sh("ls "+r.RoutaHome+"/checkouts"), "")
	rig.Equal(t, "close's error", e.call("session/close", prompt()).Error.Code, 0)
	rig.Equal(t, "a closed session", e.say("More").Error.Code, -32002)
}

func TestAThreadThatWasNeverPromptedLoadsAfterARestart(t *testing.T) {
	t.Parallel()
	r := curious(t)
	thread := openEditor(r).session
	e := openEditor(r)
	e.session = thread
	load := func(e *editor, id string) int {
		return e.call("session/load", rig.Object{"sessionId": id, "cwd": r.Repo}).Error.Code
	}
	rig.Equal(t, "loading it, and an id that Routa never gave", []int{load(e, thread), load(e, "no-such-session")}, "[0 -32002]")
	rig.Equal(t, "its first turn", e.say("Build the sample").Result.StopReason, "end_turn")
	rig.Equal(t, "the run", r.Status().Run.ID, thread)

	r.Sh("mkdir sub")
	rig.Equal(t, "listed in a subfolder", e.call("session/list", rig.Object{"cwd": r.Repo + "/sub"}).Result.Sessions, "[{"+r.Repo+"/sub}]")
	outside := e.call("session/list", rig.Object{"cwd": r.Home})
	rig.Equal(t, "listed outside a repository", []int{outside.Error.Code, len(outside.Result.Sessions)}, "[0 0]")

	r.Env = append(r.Env, "ROUTA_DB_PATH="+r.Dir+"/other.db")
	rig.Equal(t, "a run of another database", load(openEditor(r), thread), -32002)
}
