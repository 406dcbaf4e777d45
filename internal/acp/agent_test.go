package acp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// The test binary doubles as an agent. A prompt is its script, a step to a line; answers gives
// the script of each other method. See fakeAgent.step.
const answersVariable = "FAKE_AGENT_ANSWERS"

func TestMain(m *testing.M) {
	if script := os.Getenv(answersVariable); script != "" {
		agent := fakeAgent{in: json.NewDecoder(os.Stdin), out: bufio.NewWriter(os.Stdout)}
		agent.serve(script)
		return
	}
	goleak.VerifyTestMain(m)
}

type answers = map[string]string

type fakeAgent struct {
	in    *json.Decoder
	out   *bufio.Writer
	id    json.RawMessage // of the request in hand
	heard []string
}

func (a *fakeAgent) serve(script string) {
	scripts := answers{"initialize": `result {"protocolVersion":1}`, "session/new": `result {"sessionId":"new"}`}
	_ = json.Unmarshal([]byte(script), &scripts)
	for {
		var request struct {
			ID     json.RawMessage
			Method string
			Params struct{ Prompt []contentBlock }
		}
		_ = json.Unmarshal(a.hear(), &request)
		steps, ok := scripts[request.Method]
		if len(request.Params.Prompt) > 0 {
			steps = request.Params.Prompt[0].Text
		} else if !ok {
			steps = "result {}"
		}
		a.id = request.ID
		for step := range strings.SplitSeq(steps, "\n") {
			a.step(step)
		}
	}
}

func (a *fakeAgent) hear() (line json.RawMessage) {
	a.out.Flush()
	if a.in.Decode(&line) != nil {
		os.Exit(0)
	}
	a.heard = append(a.heard, string(line))
	return line
}

func (a *fakeAgent) step(step string) {
	verb, rest, _ := strings.Cut(step, " ")
	var n int
	_, _ = fmt.Sscan(rest, &n)
	_, afterN, _ := strings.Cut(rest, " ")
	switch verb {
	case "raw":
		fmt.Fprintln(a.out, rest)
	case "result", "error":
		fmt.Fprintf(a.out, `{"jsonrpc":"2.0","id":%s,%q:%s}`+"\n", a.id, verb, rest)
	case "end":
		a.step(`result {"stopReason":"end_turn"}`)
	case "update":
		fmt.Fprintln(a.out, updateLine(rest))
	case "say":
		fmt.Fprintln(a.out, chunkLine(rest))
	case "repeat":
		for range n {
			a.step(afterN)
		}
	case "inflate": // the step that follows, with its @ grown to n MiB
		a.step(strings.Replace(afterN, "@", strings.Repeat("x", n<<20), 1))
	case "relay": // says the next line that it hears
		a.step("say " + string(a.hear()))
	case "confess": // says how it was started, and all that it heard before this prompt
		a.step("say " + strings.Join(append(append(os.Args, os.Environ()...), a.heard[:len(a.heard)-1]...), "\n"))
	case "stderr":
		fmt.Fprintln(os.Stderr, rest)
	case "hang":
		a.out.Flush()
		time.Sleep(time.Hour)
	case "exit":
		a.out.Flush()
		os.Exit(n)
	}
}

func updateLine(update string) string {
	return `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"new","update":` + update + `}}`
}

func chunkLine(text string) string {
	quoted, _ := json.Marshal(text)
	return updateLine(`{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":` + string(quoted) + `}}`)
}
