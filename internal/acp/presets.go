package acp

import "routa/internal/core"

// quirks are what one agent program needs beyond the protocol.
type quirks struct {
	adapter   string      // the npm package to run through npx if only the vendor's program is installed
	login     string      // the command that logs in
	state     []statePath // what it writes
	writable  []string    // what the user added to that
	modelFlag string      // takes the model, where the protocol cannot set it
	modelEnv  string      // likewise

	always     stance
	unattended stance // it acts without asking
	asking     stance // it asks before it edits or runs anything
	readOnly   stance // on top of either: no editing tools, MCP intact
}

// stance is a set of launch settings.
type stance struct {
	mode   string // a session mode
	args   []string
	env    map[string]string
	meta   string // JSON for the session's _meta
	policy string // the text of a file for --policy
}

const (
	claudeAdapter = "@agentclientprotocol/claude-agent-acp@0.119.2"
	codexAdapter  = "@agentclientprotocol/codex-acp@2.18.0"
)

// presets are in order of preference.
var presets = []Provider{
	{
		Name:        "claude",
		Command:     []string{"claude-agent-acp"},
		Install:     "npm install -g " + claudeAdapter,
		Models:      map[core.Tier]string{core.Smart: "opus", core.Balanced: "sonnet", core.Fast: "haiku"},
		ReportsCost: true,

		adapter: claudeAdapter,
		login:   "claude auth login",
		state: []statePath{
			{env: "CLAUDE_CONFIG_DIR", fallback: ".claude"},
			{env: "CLAUDE_CONFIG_DIR", name: ".claude.json", initial: "{}\n"},
		},
		unattended: stance{mode: "acceptEdits"}, // it refuses to bypass permissions as root
		asking:     stance{mode: "default"},
		readOnly:   stance{meta: `{"claudeCode":{"options":{"tools":["Read","Grep","Glob"],"allowedTools":["mcp__routa"]}}}`},
	},
	{
		Name:    "codex",
		Command: []string{"codex-acp"},
		Install: "npm install -g " + codexAdapter,

		adapter:    codexAdapter,
		login:      "codex login",
		state:      []statePath{{env: "CODEX_HOME", fallback: ".codex"}},
		unattended: stance{mode: "agent-full-access"}, // its own sandbox cannot start inside ours
		asking:     stance{mode: "read-only", env: map[string]string{"INITIAL_AGENT_MODE": "read-only"}},
	},
	{
		Name:    "gemini",
		Command: []string{"gemini", "--acp"},
		Install: "npm install -g @google/gemini-cli",
		Models:  map[core.Tier]string{core.Smart: "pro", core.Balanced: "flash", core.Fast: "flash-lite"},

		login:     "gemini",
		state:     []statePath{{env: "GEMINI_CLI_HOME", name: ".gemini"}},
		modelFlag: "-m",
		// It drops MCP tools in a folder that it does not trust, and a relaunch costs 180 MB.
		always:     stance{env: map[string]string{"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_CLI_NO_RELAUNCH": "true"}},
		unattended: stance{mode: "yolo"},
		asking:     stance{mode: "default"},
		readOnly: stance{policy: `[[rule]]
toolName = ["write_file", "replace", "run_shell_command"]
decision = "deny"
priority = 999
`},
	},
	{
		Name:        "opencode",
		Command:     []string{"opencode", "acp"},
		Install:     "npm install -g opencode-ai",
		ReportsCost: true,

		login: "opencode auth login",
		state: []statePath{
			{env: "XDG_DATA_HOME", fallback: ".local/share", name: "opencode"},
			{env: "XDG_STATE_HOME", fallback: ".local/state", name: "opencode"},
			{env: "XDG_CONFIG_HOME", fallback: ".config", name: "opencode"},
			{env: "XDG_CACHE_HOME", fallback: ".cache", name: "opencode"},
		},
		// It hangs when a subagent (the task tool) meets a rule that asks.
		unattended: opencodeRules(`{"external_directory":"allow","doom_loop":"allow"}`),
		asking:     opencodeRules(`{"edit":"ask","bash":"ask","webfetch":"ask","task":"deny"}`),
		readOnly: opencodeRules(`{"*":"deny","edit":"deny","bash":"deny","task":"deny",` +
			`"read":"allow","grep":"allow","glob":"allow","routa_*":"allow"}`),
	},
	{
		Name:    "qwen",
		Command: []string{"qwen", "--acp"},
		Install: "npm install -g @qwen-code/qwen-code",

		login:      "qwen",
		state:      []statePath{{name: ".qwen"}},
		modelEnv:   "OPENAI_MODEL",
		unattended: stance{mode: "yolo"},
		asking:     stance{mode: "default"},
		readOnly:   stance{args: []string{"--exclude-tools", "write_file,edit,notebook_edit,run_shell_command"}},
	},
	{
		Name:    "copilot",
		Command: []string{"copilot", "--acp"},
		Install: "npm install -g @github/copilot",
		state:   []statePath{{name: ".copilot"}},
	},
	{
		Name:    "auggie",
		Command: []string{"auggie", "--acp"},
		Install: "npm install -g @augmentcode/auggie",
		state:   []statePath{{name: ".augment"}},
	},
	{
		Name:    "kimi",
		Command: []string{"kimi", "acp"},
		Install: "uv tool install kimi-cli",
		state:   []statePath{{name: ".kimi"}},
	},
	{
		Name:    "kiro",
		Command: []string{"kiro-cli", "acp"},
		Install: "install Kiro CLI from its vendor",
		state: []statePath{
			{name: ".kiro"},
			{env: "XDG_DATA_HOME", fallback: ".local/share", name: "kiro-cli"},
		},
	},
}

func opencodeRules(rules string) stance {
	return stance{env: map[string]string{"OPENCODE_PERMISSION": rules}}
}
