package browser

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/creack/pty"

	"routa/test/rig"
)

func toolCall(turn *rig.Turn, id, title, status, output string) {
	turn.Update(rig.Object{
		"sessionUpdate": "tool_call", "toolCallId": id, "title": title, "kind": "execute", "status": status,
		"content": []rig.Object{{"type": "content", "content": rig.Object{"type": "text", "text": output}}},
	})
}

func TestALiveUpdateKeepsWhatTheUserDid(t *testing.T) {
	t.Parallel()
	r, turns := rig.New(t), make(chan *rig.Turn, 5)
	r.Coordinator = func(turn *rig.Turn) {
		turns <- turn
		rig.Receive(turn.Agent, turn.Cancelled)
		turn.Result["stopReason"] = "cancelled"
	}
	s := serve(r)
	b, run := s.browse(), s.start("Build it", false)
	turn := rig.Await(t, turns, "the coordinator")
	talk := func(from, to int) {
		for i := from; i < to; i++ {
			toolCall(turn, fmt.Sprint(i), fmt.Sprint("step ", i), "completed", "its output")
			turn.Say(fmt.Sprintf("Said %d.", i))
		}
		b.see(fmt.Sprintf("Said %d.", to-1))
	}
	b.visit("/runs/" + run.Run.ID + "/agents")
	talk(0, 30)
	const log = `document.getElementById("log")`
	rig.Equal(t, "it follows the end", eval[bool](b, log+`.scrollTop > 0`), true)

	b.click(".call summary")
	b.fill("#message textarea", "Half a tho")
	eval[float64](b, log+`.scrollTop = 40; window.seenAt = document.querySelector(".call").getBoundingClientRect().top`)
	const state = `[Math.abs(document.querySelector(".call").getBoundingClientRect().top - seenAt) < 1, document.querySelector(".call").open, document.querySelector(".call code").textContent,
		document.activeElement.value, document.activeElement.selectionStart].join()`
	talk(30, 60) // past what one update holds
	rig.Equal(t, "scroll, fold, text and caret", eval[string](b, state), "true,true,step 0,Half a tho,10")
	rig.Equal(t, "tool calls", eval[int](b, `document.querySelectorAll(".call").length`), 60)

	b.tolerate <- "net::ERR_"
	s.Process.Signal(os.Interrupt)
	s.Process.Wait(rig.AnyExit)
	b.await(`document.body.innerText.includes("Reconnecting")`)
	address, _ := url.Parse(s.URL)
	serve(r, "--port", address.Port())
	turn = rig.Await(t, turns, "the coordinator, again")
	talk(60, 61)
	rig.Equal(t, "the same, after a restart", eval[string](b, state), "true,true,step 0,Half a tho,10")

	b.press("ught")
	b.click("#message button")
	b.await(`document.querySelector("#message textarea").value == ""`)
	b.see("Your message waits for its next turn")
	b.click(`#conversation [action$="/stop"] button`)
	b.see("The user stopped the agent")
	rig.Contains(t, s.Routa(0, "logs", run.Run.ID, "--json").Stdout, "Half a thought")
}

func TestARevisionShowsAsADiffAndNotifies(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Spec = rig.Spec(rig.Task{Title: "alpha", Check: "test -f alpha.txt"})
	s := serve(r)
	b, run := s.browse(), s.start("Build it", true)
	b.visit("/runs/" + run.Run.ID + "/plan")
	b.see("Review and apply")
	b.click("#edit-plan")
	b.see("Edit the plan")
	b.await(`document.querySelector("form [name=version]")?.value`)
	eval[bool](b, `{ const box = document.querySelector("[data-note-sync]"), at = box.value.indexOf("test -f");
		box.focus(); box.setSelectionRange(at + 6, at + 7); true }`)
	b.press("s")
	b.click("form[data-static] .primary")
	b.see("Approve this revision?")
	lines := eval[[]string](b, `[".del code", ".add code"].map(line => document.querySelector(line).textContent)`)
	rig.Equal(t, "the diff", []bool{strings.Contains(lines[0], "test -f alpha"), strings.Contains(lines[1], "test -s alpha")}, []bool{true, true})
	b.audit()
	b.screenshots("revision")

	eval[bool](b, `window.told = []; document.hasFocus = () => false;
		window.Notification = class { static permission = "granted"; constructor(title, {body}) { told.push(title + ": " + body) } }; true`)
	s.start("Another goal", false)
	b.await(`told.length`)
	rig.Equal(t, "notifications", eval[[]string](b, "told"), []string{"Another goal: The plan is ready for your approval."})
}

func TestTheUserAnswersPausesAndCancels(t *testing.T) {
	t.Parallel()
	r, answers := rig.New(t), make(chan bool, 2)
	r.Spec = rig.Spec(rig.Task{Title: "alpha"})
	r.Crafter = func(turn *rig.Turn) {
		if turn.Number == 1 {
			answers <- turn.Permitted("execute", "make clean")
			answers <- turn.Permitted("execute", "make test")
		}
		rig.Receive(turn.Agent, turn.Cancelled)
		turn.Result["stopReason"] = "cancelled"
	}
	b := serve(r).browse()
	// Only an unconfined run in a terminal asks.
	command := r.Command("-p", "Build it", "--no-sandbox")
	command.Env = append(command.Env, "TERM=xterm-256color")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 40, Cols: 100})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	t.Cleanup(func() { _, _, _ = command.Process.Kill(), command.Wait(), terminal.Close() })
	b.click("#inbox a")
	b.click("#approve")
	b.see("make clean")
	b.visit("/")
	b.see("asks for permission: make clean")
	b.click("#inbox a")
	b.click(`[action$="/deny"] button`)
	b.see("make test")
	b.click(`[action$="/allow"] button`)
	rig.Equal(t, "answers", []bool{rig.Await(t, answers, "an answer"), rig.Await(t, answers, "an answer")}, []bool{false, true})

	b.click(`[action$="/pause"] button`)
	b.click("#need-resume button")
	b.await(`document.getElementById("status").innerText == "Running"`)
	b.click("[data-opens=cancel]")
	b.click("#cancel .danger")
	b.await(`document.getElementById("status").innerText == "Cancelled"`)
}
