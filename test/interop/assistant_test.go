package interop

import (
	"bufio"
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"routa/test/rig"
)

type standing struct{ RunID, Status, Reason, Next, Plan, Text, More, Error string }

func TestTheOfficialMCPClientDrivesARun(t *testing.T) {
	t.Parallel()
	c, r := installed(t), curious(t)
	saw := rig.Decode[struct {
		Stops             []standing
		Dialogs, Progress []string
		Report, Diff      string
	}](c.script(t, "assistant-client.js", launcher(r)))

	rig.Equal(t, "the stops", []string{saw.Stops[0].Status, saw.Stops[1].Status, saw.Stops[2].Status}, "[NEEDS_INPUT AWAITING_APPROVAL COMPLETED]")
	rig.Contains(t, saw.Stops[0].Reason, "Which colour?")
	rig.Contains(t, asJSON(saw.Dialogs), "$ test -f './alpha.txt'")
	rig.Contains(t, asJSON(saw.Progress), "APPROVED")
	rig.Contains(t, saw.Report+saw.Diff, "Every file is there", "+++ b/alpha.txt")
}

// assistant is a client of `routa mcp` that speaks the newest protocol.
type assistant struct {
	*mcp.ClientSession
	r     *rig.Rig
	runID string
}

func openAssistant(r *rig.Rig, options *mcp.ClientOptions) *assistant {
	transport := &mcp.CommandTransport{Command: r.Command("mcp"), TerminateDuration: rig.Patience}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(r.Context(), transport, nil)
	must(r, err)
	r.Cleanup(func() { session.Close() })
	return &assistant{ClientSession: session, r: r}
}

// call takes further arguments in pairs.
func (a *assistant) call(tool string, more ...any) standing {
	a.r.Helper()
	arguments := rig.Object{}
	if tool != "start_run" {
		arguments["runId"] = a.runID
	}
	for i := 0; i < len(more); i += 2 {
		arguments[more[i].(string)] = more[i+1]
	}
	result, err := a.CallTool(a.r.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	must(a.r, err)
	return rig.Decode[standing](result.Content[0].(*mcp.TextContent).Text)
}

func (a *assistant) plan() {
	a.r.Helper()
	a.runID = a.call("start_run", "goal", "Build the sample").RunID
	rig.Equal(a.r, "the run", a.call("follow_run").Status, "AWAITING_APPROVAL")
}

func TestAnAssistantCannotApprove(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Crafter = func(turn *rig.Turn) {
		turn.Sh("seq 12000 | sed 's/$/ é/' > long.txt")
		rig.Implement(turn)
	}
	a := openAssistant(r, nil)
	for _, argument := range []string{"autoApprove", "noSandbox", "workspaceId"} {
		rig.Contains(t, a.call("start_run", "goal", "Build", argument, true).Error, "There is no argument")
	}
	a.plan()
	rig.Contains(t, a.call("reply_to_run", "text", "approve").Error, "Only the user")
	rig.Contains(t, a.call("present_plan", "approve", true).Error, "There is no argument")
	rig.Contains(t, asJSON(a.call("present_plan")), "routa approve "+a.runID, "$ test -f")
	a.call("resume_run")
	rig.Equal(t, "the run", []any{a.call("follow_run").Status, len(r.Turns("CRAFTER"))}, "[AWAITING_APPROVAL 0]")
	rig.Contains(t, a.call("follow_run", "runId", "none").Error, "list_runs")

	r.Routa(0, "approve", "--yes")
	rig.Equal(t, "the run", a.call("follow_run").Status, "COMPLETED")
	rig.Contains(t, a.call("reply_to_run", "text", "Add more").Error, "only the user steers it")
	page := a.call("read_run", "part", "diff")
	diff, pages := page.Text, 1
	for ; page.More != ""; pages++ {
		page = a.call("read_run", "part", "diff", "offset", rig.Decode[int](regexp.MustCompile(`\d+`).FindString(page.More)))
		diff += page.Text
	}
	rig.Equal(t, "pages, and whether they make the diff", []any{pages, diff == r.Routa(0, "diff").Stdout}, "[3 true]")
}

func TestOnlyThePersonsYesToThePresentPlanApproves(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	working := holdCrafter(r)
	answers := make(chan func() *mcp.ElicitResult, 1)
	a := openAssistant(r, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) { return (<-answers)(), nil }})
	present := func(action string, content rig.Object, meanwhile func()) standing {
		answers <- func() *mcp.ElicitResult {
			meanwhile()
			return &mcp.ElicitResult{Action: action, Content: content}
		}
		return a.call("present_plan")
	}
	a.plan()
	yes := rig.Object{"approve": true}
	rig.Contains(t, present("decline", yes, func() {}).Next, "not approved")
	rig.Contains(t, present("accept", rig.Object{}, func() {}).Next, "not approved")
	present("accept", rig.Object{"approve": true, "change": "In blue"}, func() {})
	rig.Equal(t, "after a change", a.call("follow_run").Status, "AWAITING_APPROVAL")
	rig.Contains(t, r.Turns("ROUTA")[1].Prompt, "In blue")
	rig.Contains(t, present("accept", yes, func() {
		r.Write(r.Dir+"/spec.md", strings.Replace(r.Spec, "Write its file", "Write it well", 1))
		r.Routa(0, "note", "put", "spec", "--run", a.runID, "--file", r.Dir+"/spec.md")
		a.call("resume_run")
		a.call("follow_run")
	}).Error, "The plan has changed")

	rig.Equal(t, "after a yes", present("accept", yes, func() {}).Status, "RUNNING")
	rig.Await(t, working, "the crafter")
	rig.Equal(t, "a wait that runs out", a.call("follow_run", "waitSeconds", 0).Next, "Call follow_run.")
	must(t, a.Close())

	later := openAssistant(r, nil)
	later.runID = a.runID
	rig.Contains(t, asJSON(later.call("follow_run")), "PAUSED", "resume_run")
	rig.Equal(t, "cancel_run", later.call("cancel_run").Status, "CANCELLED")
	must(t, later.Close())
	rig.Equal(t, "checkouts left", r.Sh("ls "+r.RoutaHome+"/checkouts"), "")
	rig.Contains(t, r.Sh("git log --all --format= --name-only"), "unsaved.txt")
}

func TestALineThatIsNoMessageDoesNotEndTheMCPServer(t *testing.T) {
	t.Parallel()
	command := rig.New(t).Command("mcp")
	in, err := command.StdinPipe()
	must(t, err)
	out, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	answers := bufio.NewReader(out)
	for _, exchange := range [][2]string{
		{"{broken", "-32700"}, {`"hello"`, "-32600"}, {"[]", "-32600"}, {"{}", "-32600"}, {"null", "-32600"},
		{`{"id":7,"method":"ping"}`, `"id":7`}, {`{"jsonrpc":"2.0","id":{},"method":"ping"}`, `"id":null`},
		{`{"a":"` + strings.Repeat("a", 17<<20) + `"}`, "16 MiB"},
		{"\r\n\uFEFF" + `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\r", `"result"`},
	} {
		fmt.Fprintln(in, exchange[0])
		answer, _ := answers.ReadString('\n')
		rig.Contains(t, answer, exchange[1])
	}
	in.Close()
	must(t, command.Wait())
}
