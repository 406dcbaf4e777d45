package acp

import (
	"errors"
	"testing"
	"time"
)

func can(capabilities string) string {
	return `result {"protocolVersion":1,"agentCapabilities":` + capabilities + `}`
}

const modes = `"modes":{"currentModeId":"auto","availableModes":[{"id":"default"},{"id":"acceptEdits"},{"id":"read-only"},{"id":"agent-full-access"}]}`

func TestToolsAndSystemPromptFollowCapabilities(t *testing.T) {
	for capabilities, parts := range map[string][]string{
		`{"mcpCapabilities":{"http":true},"sessionCapabilities":{"systemPrompt":{}}}`: {"Bearer secret", "!bridge", "Be brief", `"append"`},
		`null`: {`"command":"bridge"`, `"args":[]`, `{"name":"ROUTA_MCP_TOKEN","value":"secret"}`, "!Be brief", `"clientCapabilities":{}`},
	} {
		o := fake(t, "mine", answers{"initialize": can(capabilities)})
		o.Tools, o.SystemPrompt = Tools{URL: "http://127.0.0.1/mcp", Token: "secret", Bridge: []string{"bridge"}}, "Be brief"
		s := started(t, o)
		mentions(t, confession(t, s), parts...)
		if s.TookSystemPrompt != (capabilities != "null") {
			t.Errorf("%s: TookSystemPrompt = %t", capabilities, s.TookSystemPrompt)
		}
	}
}

func TestStances(t *testing.T) {
	for _, c := range []struct {
		name                           string
		readOnly, supervised, confined bool
		parts                          []string
	}{
		{name: "claude", confined: true, parts: []string{`"modeId":"acceptEdits"`, "!claudeCode"}},
		{name: "claude", supervised: true, parts: []string{`"modeId":"default"`}},
		{name: "claude", readOnly: true, confined: true, parts: []string{`"tools":["Read","Grep","Glob"]`}},
		{name: "codex", readOnly: true, confined: true, parts: []string{`"modeId":"agent-full-access"`}},
		{name: "codex", readOnly: true, parts: []string{`"modeId":"read-only"`, "INITIAL_AGENT_MODE=read-only"}},
		{name: "gemini", readOnly: true, confined: true, parts: []string{"--policy\n", "GEMINI_CLI_TRUST_WORKSPACE=true", "!set_mode"}},
		{name: "opencode", supervised: true, parts: []string{`"bash":"ask"`}},
		{name: "opencode", readOnly: true, supervised: true, parts: []string{`"bash":"deny"`, `!"bash":"ask"`}},
	} {
		o := fake(t, c.name, answers{"session/new": `result {"sessionId":"new",` + modes + `}`})
		o.ReadOnly, o.Supervised, o.Confined = c.readOnly, c.supervised, c.confined
		mentions(t, confession(t, started(t, o)), c.parts...)
	}
}

func TestModels(t *testing.T) {
	const (
		option = `"configOptions":[{"id":"on","currentValue":true},{"id":"m","category":"model","currentValue":"small",` +
			`"options":[{"group":"g","options":[{"value":"small"},{"value":"large"}]}]}]`
		list = `"models":{"currentModelId":"small","availableModels":[{"modelId":"small"},{"modelId":"large"}]}`
	)
	for _, c := range []struct{ provider, offer, asked, runs, heard string }{
		{"mine", option, "LARGE", "large", `{"configId":"m","sessionId":"new","value":"large"}`},
		{"mine", list, "large", "large", `{"modelId":"large","sessionId":"new"}`},
		{"mine", option, "huge", "small", "!session/set_"},
		{"mine", `"models":null`, "large", "", "!session/set_"},
		{"gemini", `"models":null`, "pro", "pro", "\n-m\npro\n"},
		{"qwen", `"models":null`, "big", "big", "OPENAI_MODEL=big"},
	} {
		o := fake(t, c.provider, answers{"session/new": `result {"sessionId":"new",` + c.offer + `}`})
		o.Model = c.asked
		s := started(t, o)
		mentions(t, confession(t, s), c.heard)
		if s.Model != c.runs {
			t.Errorf("%+v: it runs on %q", c, s.Model)
		}
	}

	o := fake(t, "mine", answers{"session/new": `result {"sessionId":"new",` + option + `}`})
	o.Model, o.StrictModel = "huge", true
	_, err := Start(t.Context(), o)
	failsWith(t, err, `"huge"`, "small, large")
}

func TestContinuing(t *testing.T) {
	const load, resume = `{"loadSession":true}`, `{"loadSession":true,"sessionCapabilities":{"resume":{}}}`
	for _, c := range []struct{ capabilities, answer, id, method string }{
		{resume, `result {` + modes + `}`, "old", "session/resume"},
		{load, "say replayed\nresult {" + modes + "}", "old", "session/load"},
		{load, `error {"code":-32002,"message":"gone"}`, "new", "session/new"},
		{resume, "exit 1", "new", "session/new"},
		{`{}`, "exit 1", "new", "session/new"},
	} {
		o := fake(t, "claude", answers{
			"initialize": can(c.capabilities), "session/load": c.answer, "session/resume": c.answer,
			"session/new": `result {"sessionId":"new",` + modes + `}`,
		})
		o.SessionID, o.ReadOnly, o.Confined = "old", true, true
		s := started(t, o)
		if said, err := play(t, s, "say fresh", "end"); said != "fresh" || s.ID != c.id || s.Continued != (c.id == "old") {
			t.Errorf("%+v: session %q, continued %t, said %q, %v", c, s.ID, s.Continued, said, err)
		}
		mentions(t, confession(t, s), `"method":"`+c.method, `"allowedTools":[`, `"modeId":"acceptEdits"`)
	}
}

func TestStartFailures(t *testing.T) {
	for _, c := range []struct {
		script answers
		is     error
		parts  []string
	}{
		{answers{"initialize": "stderr no such flag\nexit 2"}, ErrExited, []string{"acp.test", "exit code 2", "no such flag", "routa doctor"}},
		{answers{"session/new": `error {"code":-32000,"message":"Authentication required"}`}, ErrNotLoggedIn, []string{"`codex login`"}},
		{answers{"initialize": `result {"protocolVersion":2}`}, nil, []string{"version 2"}},
		{answers{"session/new": `result {}`}, nil, []string{"no sessionId"}},
	} {
		_, err := Start(t.Context(), fake(t, "codex", c.script))
		failsWith(t, err, c.parts...)
		if c.is != nil && !errors.Is(err, c.is) {
			t.Errorf("%v is not %v", err, c.is)
		}
	}
}

func TestStartIsBounded(t *testing.T) {
	setFor(t, &startTimeout, 100*time.Millisecond)
	_, err := Start(t.Context(), fake(t, "mine", answers{"initialize": "hang"}))
	failsWith(t, err, "acp.test", "initialize: no answer within 100ms")
}

func TestMissingFolderIsNotAMissingProgram(t *testing.T) {
	o := fake(t, "mine", nil)
	o.Dir += "/gone"
	_, err := Start(t.Context(), o)
	failsWith(t, err, "/gone", "!not installed")

	o = fake(t, "mine", nil)
	o.Provider.Command = []string{"no-such-agent"}
	_, err = Start(t.Context(), o)
	failsWith(t, err, "no-such-agent", "not installed")
}

func TestAModeIsSetWhereItIsOnlyAConfigOption(t *testing.T) {
	const offer = `result {"sessionId":"new","configOptions":[{"id":"fast","currentValue":true},` +
		`{"id":"how","category":"mode","currentValue":"default","options":[{"value":"default"},{"value":"acceptEdits"}]}]}`
	s := started(t, fake(t, "claude", answers{"session/new": offer}))
	mentions(t, confession(t, s), "session/set_config_option", `"configId":"how"`, `"value":"acceptEdits"`, "!session/set_mode")
}
