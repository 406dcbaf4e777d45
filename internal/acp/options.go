package acp

import (
	"cmp"
	"context"
	"slices"

	"routa/internal/sandbox"
)

// Options say how to start an agent.
type Options struct {
	Provider     Provider
	Box          *sandbox.Box
	Dir, TempDir string
	Model        string // empty for the agent's default, which also stands in for a model that it does not offer
	StrictModel  bool   // the user named the model, so nothing may stand in for it
	SystemPrompt string
	ReadOnly     bool // no editing tools, MCP intact
	Supervised   bool // a person answers its permission requests
	Confined     bool // Box is a real sandbox
	Tools        Tools
	SessionID    string // a session to continue; if that fails, a new one is made

	// AwaitDir, if set, returns once Dir has its files. The process starts before that, and its session after.
	AwaitDir func() error
	// Permit answers a permission request, on a goroutine of its own. Its context ends with the turn.
	// If it is nil, every request is refused.
	Permit func(context.Context, Permission) bool
	// Log, if set, gets a bounded amount of protocol noise: banners and unknown messages.
	Log func(line string)
}

// Tools tell an agent how to reach Routa's MCP server.
type Tools struct {
	URL, Token string
	Bridge     []string // serves it over stdio, to an agent that cannot use HTTP
}

// stance combines the provider's settings for this use of it.
func (o Options) stance() stance {
	p := o.Provider
	base, limit := p.unattended, stance{}
	// Without a sandbox, refusing its requests is what keeps a reader from writing.
	if o.Supervised || o.ReadOnly && !o.Confined {
		base = p.asking
	}
	if o.ReadOnly {
		limit = p.readOnly
	}
	return stance{
		mode:   base.mode,
		args:   slices.Concat(base.args, limit.args),
		env:    merged(p.always.env, base.env, p.Env, limit.env),
		meta:   cmp.Or(limit.meta, base.meta),
		policy: cmp.Or(limit.policy, base.policy),
	}
}

// servers is the value of mcpServers.
func (t Tools) servers(http bool) []object {
	switch {
	case t.URL == "":
		return []object{}
	case http || len(t.Bridge) == 0:
		return []object{{
			"type": "http", "name": "routa", "url": t.URL,
			"headers": []object{{"name": "Authorization", "value": "Bearer " + t.Token}},
		}}
	}
	return []object{{
		"name": "routa", "command": t.Bridge[0], "args": t.Bridge[1:],
		"env": []object{{"name": "ROUTA_MCP_URL", "value": t.URL}, {"name": "ROUTA_MCP_TOKEN", "value": t.Token}},
	}}
}
