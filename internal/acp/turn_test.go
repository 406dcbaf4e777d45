package acp

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestTurnReportsUpdatesAndUsage(t *testing.T) {
	var got []Update
	result, err := started(t, fake(t, "mine", nil)).Prompt(t.Context(), strings.Join([]string{
		"say héllo",
		`update {"sessionUpdate":"tool_call","toolCallId":"1","title":"Edit a","kind":"edit","locations":[{"path":"a"}]}`,
		`update {"sessionUpdate":"tool_call_update","toolCallId":"1","content":[{"type":"content","content":{"type":"text","text":"so far"}}]}`,
		`update {"sessionUpdate":"tool_call_update","toolCallId":"1","status":"completed","title":null}`,
		`update {"sessionUpdate":"tool_call_update","toolCallId":"2","status":"failed","rawOutput":"no","locations":7}`,
		`result {"stopReason":"max_tokens","usage":{"inputTokens":5,"cachedReadTokens":10,"outputTokens":7}}`,
	}, "\n"), func(u Update) { got = append(got, u) })
	check(t, err)
	want := []Update{
		{Text: "héllo"},
		{Tool: &ToolCall{ID: "1", Title: "Edit a", Kind: "edit", Status: "pending", Paths: []string{"a"}}},
		{},
		{Tool: &ToolCall{ID: "1", Title: "Edit a", Kind: "edit", Status: "completed", Paths: []string{"a"}, Output: "so far"}},
		{Tool: &ToolCall{ID: "2", Status: "failed", Output: "no"}},
	}
	if !reflect.DeepEqual(got, want) || result != (Result{"max_tokens", 15, 7, true}) {
		t.Errorf("got %+v, %+v", got, result)
	}
}

func TestCostIsReportedInAndAfterATurn(t *testing.T) {
	cost := func(amount string) string {
		return `update {"sessionUpdate":"usage_update","cost":{"amount":` + amount + `}}`
	}
	var totals []float64
	s := started(t, fake(t, "mine", nil))
	s.OnCost(func(total float64) { totals = append(totals, total) })
	_, err := play(t, s, cost(`0.5,"currency":"USD"`), cost(`70,"currency":"JPY"`), cost("-1"), "end", "relay", cost("0.75"), "exit 0")
	check(t, err)
	s.rpc.send(t.Context(), object{"method": "_go_on"})
	<-s.Done()
	if !reflect.DeepEqual(totals, []float64{0.5, 0.75}) {
		t.Errorf("got %v", totals)
	}
}

func TestNoiseIsLoggedWithinBounds(t *testing.T) {
	var logged []string
	o := fake(t, "mine", nil)
	o.Log = func(line string) { logged = append(logged, line) }
	s := started(t, o)
	said, err := play(t, s,
		"inflate 1 raw Welcome\x00@", `raw "a string"`, `update {"sessionUpdate":"novel"}`, "inflate 1 stderr @",
		"raw \x1b]0;title\a\x1b[32m"+chunkLine("green ")+"\x1b[0m\r",
		`repeat 5000 raw {"method":"_vendor/ping"}`,
		`raw {"id":"r","method":"fs/read_text_file"}`, "relay", "end")
	check(t, err)
	s.Close()
	mentions(t, said, "green ", `"id":"r"`, "-32601")
	mentions(t, strings.Join(logged, " "), "Welcome", "!\x00", "a string", "novel", "_vendor/ping")
	if len(logged) != maxLogLines || len(logged[0]) > maxLogLineBytes+10 {
		t.Errorf("%d lines, the first of %d bytes", len(logged), len(logged[0]))
	}
}

func TestFloodsAndLongLines(t *testing.T) {
	s := started(t, fake(t, "mine", nil))
	said, err := play(t, s, "repeat 50000 say .", "inflate 20 say @", `inflate 11 result {"stopReason":"end_turn","pad":"@"}`)
	if err != nil || len(said) != 50000+20<<20 {
		t.Errorf("got %d bytes, %v", len(said), err)
	}
	_, err = play(t, s, "inflate 65 raw @", "end")
	failsWith(t, err, "more than 64 MiB")
	<-s.Done()
}

func TestRepeatedToolOutputIsGivenOnceAndClipped(t *testing.T) {
	var outputs []int
	_, err := started(t, fake(t, "mine", nil)).Prompt(t.Context(),
		`repeat 500 update {"sessionUpdate":"tool_call_update","toolCallId":"1","status":"in_progress","rawOutput":"`+strings.Repeat("x", 9000)+`"}
update {"sessionUpdate":"tool_call_update","toolCallId":"1","status":"completed"}
end`, func(u Update) {
			if u.Tool != nil {
				outputs = append(outputs, len(u.Tool.Output))
			}
		})
	if err != nil || len(outputs) != 2 || outputs[0] != 0 || outputs[1]/100 != maxOutputBytes/100 {
		t.Errorf("got outputs of %v bytes, %v", outputs, err)
	}
}

func TestLastWordsAreDelivered(t *testing.T) {
	s := started(t, fake(t, "mine", nil))
	said, err := play(t, s, "repeat 3000 say .", "stderr out of memory", "exit 7")
	failsWith(t, err, "exit code 7", "out of memory")
	if len(said) != 3000 || !errors.Is(err, ErrExited) {
		t.Errorf("got %d chunks, %v", len(said), err)
	}
	if _, err := play(t, s, "end"); !errors.Is(err, ErrExited) {
		t.Errorf("a later prompt got %v", err)
	}
	s.Close()

	_, err = play(t, started(t, fake(t, "mine", nil)), "end", "exit 1")
	check(t, err)
}

func TestFailuresAreClassified(t *testing.T) {
	const flagged = `update {"sessionUpdate":"session_info_update","_meta":{"codex":{"threadStatus":{"type":"systemError"}}}}` + "\n"
	for script, want := range map[string]error{
		`error {"code":-32603,"message":"Internal error","data":{"errorKind":"rate_limit"}}`: ErrRateLimited,

		`error {"code":429,"message":"slow down"}`:              ErrRateLimited,
		`error {"code":-32603,"message":"Overloaded"}`:          ErrRateLimited,
		`error {"code":-32000,"message":"HTTP 429"}`:            ErrRateLimited,
		`error {"code":-32000,"message":"log in"}`:              ErrNotLoggedIn,
		`error {"code":-32603,"message":"port 14290 is taken"}`: nil,
		flagged + "say last status: 429 Too Many Requests\nend": ErrRateLimited,
		flagged + "end": ErrRateLimited,
		"say See issue 404\n" + flagged + "say high demand\nend":        ErrRateLimited,
		flagged + "say unexpected status 401 Unauthorized\nend":         ErrNotLoggedIn,
		flagged + `say {"error":{"message":"no such model"}}` + "\nend": nil,

		"stderr Error: request failed with status 429\nexit 1":                     ErrRateLimited,
		`stderr {"error":{"code":429}}` + "\nexit 1":                               ErrRateLimited,
		"stderr Rate limit reached. Try again later\nexit 1":                       ErrRateLimited,
		"say API Error: 529 Overloaded\nexit 1":                                    ErrRateLimited,
		"stderr Not logged in\nexit 1":                                             ErrNotLoggedIn,
		"stderr TypeError\nstderr at rateLimit (/app/rate-limit.js:429:7)\nexit 1": nil,
		"stderr File \"main.py\", line 429, in run\nexit 1":                        nil,
		"say Next, the rate limit answers 429\nexit 1":                             nil,
	} {
		_, err := play(t, started(t, fake(t, "mine", nil)), script)
		if err == nil || errors.Is(err, ErrRateLimited) != errors.Is(want, ErrRateLimited) || errors.Is(err, ErrNotLoggedIn) != errors.Is(want, ErrNotLoggedIn) {
			t.Errorf("%s: got %v, want %v", script, err, want)
		}
	}
	_, err := play(t, started(t, fake(t, "mine", nil)), "say I handled the 429 rate limit", "end")
	check(t, err)
}

func TestAnAgentThatIsNotLoggedInShowsItsStderrAndTheFix(t *testing.T) {
	const refusal = "stderr the key has expired\n" + `error {"code":-32000,"message":"Authentication required"}`
	_, atStart := Start(t.Context(), fake(t, "codex", answers{"session/new": refusal}))
	_, inTurn := play(t, started(t, fake(t, "codex", nil)), refusal)
	_, onExit := play(t, started(t, fake(t, "codex", nil)), "stderr Not logged in: the key has expired", "exit 1")
	for _, err := range []error{atStart, inTurn, onExit} {
		if failsWith(t, err, "codex login"); !errors.Is(err, ErrNotLoggedIn) || strings.Count(err.Error(), "the key has expired") != 1 {
			t.Errorf("got %v", err)
		}
	}
}

func TestOpencodeShowsARateLimitOnlyByItsSilence(t *testing.T) {
	sent := &rpcError{Code: -32603, Message: "Internal error: no", Data: []byte(`{"errorName":"APIError"}`)}
	for silence, limited := range map[time.Duration]bool{time.Second: false, 72 * time.Second: true} {
		if err := new(Session).explain(sent, silence); errors.Is(err, ErrRateLimited) != limited {
			t.Errorf("after %s: %v", silence, err)
		}
	}
}

var errStalled = errors.New("stalled")

// interrupt cancels a turn at its first update, and returns what the agent says.
func interrupt(t *testing.T, s *Session, script string) (said string) {
	t.Helper()
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	_, err := s.Prompt(ctx, script, func(u Update) {
		said += u.Text
		cancel(errStalled)
	})
	if !errors.Is(err, errStalled) {
		t.Errorf("got %v", err)
	}
	return said
}

func TestCancel(t *testing.T) {
	s := started(t, fake(t, "mine", nil))
	setFor(t, &cancelGrace, time.Minute)
	mentions(t, interrupt(t, s, "say .\nrelay\n"+`result {"stopReason":"cancelled"}`), "session/cancel")
	setFor(t, &cancelGrace, 10*time.Millisecond)
	interrupt(t, s, "say .\nhang")
	_, err := play(t, s, "end")
	failsWith(t, err, "still in its last turn")
}

func TestAnAgentThatDoesNotReadCannotHangAPrompt(t *testing.T) {
	s := started(t, fake(t, "mine", answers{"session/new": `result {"sessionId":"new"}` + "\nhang"}))
	setFor(t, &cancelGrace, 50*time.Millisecond)
	ctx, cancel := context.WithTimeoutCause(t.Context(), cancelGrace, errStalled)
	defer cancel()
	if _, err := s.Prompt(ctx, strings.Repeat("x", 1<<20), nil); !errors.Is(err, errStalled) {
		t.Errorf("got %v", err)
	}
}
