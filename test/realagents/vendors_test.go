//go:build linux && realagents

package realagents

import (
	"fmt"
	"io"
)

// vendor is one agent program: how it talks to a model, and what its tools are called.
type vendor struct {
	name      string
	endpoint  string
	read      func(body []byte) request
	write     func(io.Writer, reply)
	routaTool func(name string) reply
	writeFile func(path, line string) reply
	shell     func(command string) reply
}

var vendors = []*vendor{
	{
		name: "claude", endpoint: "/v1/messages", read: readAnthropic, write: writeAnthropic,
		routaTool: func(name string) reply { return reply{tool: "mcp__routa__" + name} },
		writeFile: func(path, line string) reply {
			return reply{tool: "Write", input: object{"file_path": path, "content": line + "\n"}}
		},
		shell: func(command string) reply { return reply{tool: "Bash", input: object{"command": command}} },
	},
	{
		name: "codex", endpoint: "/v1/responses", read: readResponses, write: writeResponses,
		routaTool: func(name string) reply { return reply{namespace: "mcp__routa", tool: name} },
		writeFile: func(path, line string) reply {
			return reply{tool: "apply_patch", input: fmt.Sprintf("*** Begin Patch\n*** Add File: %s\n+%s\n*** End Patch\n", path, line)}
		},
		shell: func(command string) reply { return reply{tool: "exec_command", input: object{"cmd": command}} },
	},
	{
		name: "gemini", endpoint: ":streamGenerateContent", read: readGemini, write: writeGemini,
		routaTool: func(name string) reply { return reply{tool: "mcp_routa_" + name} },
		writeFile: func(path, line string) reply {
			return reply{tool: "write_file", input: object{"file_path": path, "content": line + "\n"}}
		},
		shell: func(command string) reply { return reply{tool: "run_shell_command", input: object{"command": command}} },
	},
	{
		name: "opencode", endpoint: "/v1/chat/completions", read: readChat, write: writeChat,
		routaTool: func(name string) reply { return reply{tool: "routa_" + name} },
		writeFile: func(path, line string) reply {
			return reply{tool: "write", input: object{"filePath": path, "content": line + "\n"}}
		},
		shell: func(command string) reply {
			return reply{tool: "bash", input: object{"command": command, "description": "Run a command"}}
		},
	},
}

// vendorEnv and vendorFiles point all four at the model, with a dummy key.
func vendorEnv(url string) []string {
	return []string{
		"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=dummy", "ENABLE_TOOL_SEARCH=false",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_MAX_RETRIES=0",

		"NO_BROWSER=1", "SCRIPTED_KEY=dummy",

		"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=dummy",

		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"OPENCODE_CONFIG_CONTENT=" + marshal(object{
			"model": "scripted/m1", "enabled_providers": []string{"scripted"},
			"provider": object{"scripted": object{
				"npm":     "@ai-sdk/openai-compatible",
				"options": object{"baseURL": url + "/v1", "apiKey": "dummy"},
				"models":  object{"m1": object{"tool_call": true, "cost": object{"input": 3, "output": 15}, "limit": object{"context": 200000, "output": 8000}}},
			}},
		}),
	}
}

// vendorFiles are named from the home folder.
func vendorFiles(url string) map[string]string {
	return map[string]string{
		".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "` + url + `/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
`,
		".gemini/settings.json": marshal(object{
			"security": object{"auth": object{"selectedType": "gemini-api-key"}},
			"general":  object{"enableAutoUpdate": false},
			"privacy":  object{"usageStatisticsEnabled": false},
		}),
	}
}
