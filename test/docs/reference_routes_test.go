package docs

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"routa/test/rig"
)

type openAPI struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]schema }
}

type operation struct {
	Summary     string
	Tags        []string
	Parameters  []parameter
	RequestBody body
	Responses   map[string]body
}

type parameter struct {
	Name, In string
	Required bool
	Schema   schema
}

type body struct {
	Content map[string]struct{ Schema schema }
}

// routeReference describes the OpenAPI document that a server gives, with a table for each tag.
func routeReference(t *testing.T) string {
	api := fetchOpenAPI(rig.New(t))
	rows := map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(api.Paths)) {
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			if op, ok := api.Paths[path][strings.ToLower(method)]; ok {
				rows[op.Tags[0]] += row("`"+method+" "+strings.TrimPrefix(path, "/api")+"`", prose(op.Summary), api.takes(op), api.gives(op))
			}
		}
	}
	var out strings.Builder
	for _, tag := range slices.Sorted(maps.Keys(rows)) {
		fmt.Fprintf(&out, "\n### /%s\n%s%s", tag, table("Route", "Does", "Takes", "Gives"), explainOnce(rows[tag]))
	}
	return out.String()
}

// explainOnce drops the explanation of a field that an earlier row has explained in the same words.
func explainOnce(rows string) string {
	explained, seen := regexp.MustCompile("(`[^`]+`) \\([^()]+\\)"), map[string]bool{}
	return explained.ReplaceAllStringFunc(rows, func(field string) string {
		if seen[field] {
			return explained.ReplaceAllString(field, "$1")
		}
		seen[field] = true
		return field
	})
}

func fetchOpenAPI(r *rig.Rig) (api openAPI) {
	_, url := r.Serve()
	request, _ := http.NewRequest(http.MethodGet, url+"/api/openapi.json", nil) // the URL is the server's own
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(r.Routa(0, "token").Stdout))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&api); err != nil || len(api.Paths) == 0 {
		r.Fatalf("the OpenAPI document: %s, %v", response.Status, err)
	}
	return api
}

func (api openAPI) schemaOf(b body) schema {
	s := b.Content["application/json"].Schema
	if name, ok := strings.CutPrefix(s.Ref, "#/components/schemas/"); ok {
		return api.Components.Schemas[name]
	}
	return s
}

func (api openAPI) takes(op operation) string {
	var fields []string
	paged := slices.ContainsFunc(op.Parameters, func(p parameter) bool { return p.Name == "cursor" })
	for _, p := range op.Parameters {
		if paged && (p.Name == "limit" || p.Name == "cursor") {
			p.Schema.Description = "" // the page explains paging once
		}
		if p.In == "query" {
			fields = append(fields, field("?"+p.Name, p.Required, p.Schema))
		}
	}
	if posted := api.schemaOf(op.RequestBody).fields(); posted != "" {
		fields = append(fields, posted)
	}
	return strings.Join(fields, ", ")
}

func (api openAPI) gives(op operation) string {
	names := slices.Concat(api.schemaOf(op.Responses["200"]).names(), api.schemaOf(op.Responses["201"]).names())
	if len(names) == 0 {
		return ""
	}
	return "`" + strings.Join(names, "`, `") + "`"
}
