package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"routa/internal/core"
	"routa/internal/service"
)

// tool is one typed function, with the schema of its arguments.
type tool struct {
	name, description string
	schema            *jsonschema.Schema
	call              func(ctx context.Context, arguments json.RawMessage) (any, error)
}

type object = map[string]any

// selfArguments name the caller. The token does that already, so they are in no schema.
var selfArguments = []string{"callerAgentId", "fromAgentId", "workspaceId", "agentId"}

func define[In any](name, description string, run func(context.Context, In) (any, error)) tool {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[looseText](): {Type: "string"}}})
	if err != nil {
		panic(err) // In is one of our own types
	}
	simplify(schema)
	return tool{name, description, schema, func(ctx context.Context, arguments json.RawMessage) (any, error) {
		var in In
		if err := decode(ctx, name, schema, arguments, &in); err != nil {
			return nil, err
		}
		return run(ctx, in)
	}}
}

// simplify drops what costs tokens in every request, and the union types that some models refuse.
func simplify(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) > 0 {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	if schema.Type == "object" && schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	schema.AdditionalProperties = nil
	simplify(schema.Items)
	for _, property := range schema.Properties {
		simplify(property)
	}
}

func decode(ctx context.Context, name string, schema *jsonschema.Schema, arguments json.RawMessage, in any) error {
	invalid := func(format string, args ...any) error {
		return core.Errorf(core.Invalid, "%s. Nothing was changed; call %s again", fmt.Sprintf(format, args...), name)
	}
	var fields, nested map[string]json.RawMessage
	if len(arguments) > 0 && json.Unmarshal(arguments, &fields) != nil {
		return invalid("The arguments must be a JSON object")
	}
	if name == reportTool && json.Unmarshal(fields["report"], &nested) == nil { // its fields come flat or inside report
		if err := requireSelf(ctx, schema, fields); err != nil {
			return err
		}
		delete(fields, "report")
		maps.Copy(fields, nested)
	}
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return bytes.Equal(value, []byte("null")) })
	if err := requireSelf(ctx, schema, fields); err != nil {
		return err
	}

	for key := range fields {
		if schema.Properties[key] == nil {
			return invalid("There is no argument %q; there are: %s", core.Clip(key, 80), strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "))
		}
	}
	for _, key := range schema.Required {
		if fields[key] == nil {
			return invalid("%s is required", key)
		}
	}
	err := json.Unmarshal(compact(fields), in)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		for key := range strings.SplitSeq(mismatch.Field, ".") {
			if property := schema.Properties[key]; property != nil {
				return invalid("%s must match %s, and has a %s", key, compact(property), mismatch.Value)
			}
		}
	}
	if err != nil {
		return invalid("%v", err)
	}
	return nil
}

// requireSelf checks and removes the arguments that can only name the caller.
func requireSelf(ctx context.Context, schema *jsonschema.Schema, fields map[string]json.RawMessage) error {
	caller, isAgent := service.CallerOf(ctx)
	for _, key := range selfArguments {
		if raw, given := fields[key]; isAgent && given && schema.Properties[key] == nil {
			var value looseText
			_ = json.Unmarshal(raw, &value) // it takes any JSON
			if err := caller.RequireSelf(key, string(value)); err != nil {
				return err
			}
			delete(fields, key)
		}
	}
	return nil
}

// looseText is free text, for which models also send numbers, lists and objects.
type looseText string

func (t *looseText) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*string)(t)) != nil {
		*t = looseText(raw)
	}
	return nil
}

// maxReplyBytes keeps a result within what agents accept from one call.
const maxReplyBytes = 80 << 10

type paging struct {
	Offset int `json:"offset,omitempty"`
}

// page lists as many items as fit. If more are left, the last entry says how to get them.
func page[T any](items []T, p paging, view func(T) object) ([]object, error) {
	if p.Offset < 0 {
		return nil, core.Errorf(core.Invalid, "offset must not be negative")
	}
	entries, size := []object{}, 0
	for i := p.Offset; i < len(items); i++ {
		entry := view(items[i])
		if size += len(compact(entry)); size > maxReplyBytes && len(entries) > 0 {
			return append(entries, object{"more": fmt.Sprintf("%d more; call again with offset %d", len(items)-i, i)}), nil
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
