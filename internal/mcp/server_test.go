package mcp

import (
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"routa/internal/core"
)

func TestAnAgentPaysForAShortListOfTools(t *testing.T) {
	for _, role := range core.Roles {
		limit := 6000
		if role == core.Routa {
			limit = 10_000
		}
		var list sdk.ListToolsResult
		for _, own := range toolsOf(role, true, tools(nil)) {
			list.Tools = append(list.Tools, own.described())
		}
		size := len(compact(list))
		if t.Log(role, size); size > limit || len(list.Tools) != len(role.Tools(true)) {
			t.Errorf("%s gets %d tools in %d bytes, and the limit is %d", role, len(list.Tools), size, limit)
		}
	}
}
