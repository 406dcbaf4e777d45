package docs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"routa/internal/core"
	"routa/test/rig"
)

type tool struct {
	Name, Description string
	InputSchema       schema
}

func (t tool) row() string { return row("`"+t.Name+"`", prose(t.Description), t.InputSchema.fields()) }

// toolReference describes the tools as the agents of each role, and an assistant, are given them.
func toolReference(t *testing.T) string {
	r := rig.New(t)
	listed, roles := toolsByRole(r), map[string][]string{}
	for _, role := range core.Roles {
		for _, tool := range listed[role] {
			roles[tool.row()] = append(roles[tool.row()], string(role))
		}
	}
	rows := map[string][]string{}
	for _, row := range slices.Sorted(maps.Keys(roles)) {
		audience := strings.Join(roles[row], ", ")
		rows[audience] = append(rows[audience], row)
	}

	var out strings.Builder
	section := func(audience string, rows []string) {
		fmt.Fprintf(&out, "\n## For %s\n%s%s", audience, table("Tool", "Does", "Arguments"), strings.Join(rows, ""))
	}
	widestFirst := func(a, b string) int { return cmp.Or(strings.Count(b, ",")-strings.Count(a, ","), cmp.Compare(a, b)) }
	for _, audience := range slices.SortedFunc(maps.Keys(rows), widestFirst) {
		section(audience, rows[audience])
	}
	section("your assistant", assistantTools(r))
	return out.String()
}

func toolsByRole(r *rig.Rig) map[core.Role][]tool {
	var mu sync.Mutex
	listed := map[core.Role][]tool{}
	for _, play := range []*func(*rig.Turn){&r.Coordinator, &r.Crafter, &r.Gate, &r.Developer} {
		usual := *play
		*play = func(turn *rig.Turn) {
			var response struct{ Result struct{ Tools []tool } }
			turn.MCP("tools/list", rig.Object{}, &response)
			mu.Lock()
			listed[core.Role(turn.Role)] = response.Result.Tools
			mu.Unlock()
			usual(turn)
		}
	}
	r.Run(0)
	r.Run(0, "--specialist", "developer")
	mu.Lock()
	defer mu.Unlock()
	return maps.Clone(listed)
}

func assistantTools(r *rig.Rig) (rows []string) {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "reference"}, nil).Connect(r.Context(), &sdk.CommandTransport{Command: r.Command("mcp")}, nil)
	if err != nil {
		r.Fatal(err)
	}
	defer session.Close()
	for listed, err := range session.Tools(r.Context(), nil) {
		if err != nil {
			r.Fatal(err)
		}
		text, _ := json.Marshal(listed) // it came as JSON
		rows = append(rows, rig.Decode[tool](string(text)).row())
	}
	return rows
}
