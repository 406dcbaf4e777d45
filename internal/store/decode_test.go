package store

import (
	"bytes"
	"encoding/json"
	"flag"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"routa/internal/core"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func decodesAlike[T any](t *testing.T) {
	instants := rapid.Map(rapid.Int64Min(0), func(nanos int64) any { return time.Unix(0, nanos).UTC() })
	records := rapid.MakeCustom[T](rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{reflect.TypeFor[time.Time](): instants}})
	rapid.Check(t, func(t *rapid.T) {
		data, err := json.Marshal(records.Draw(t, "record"))
		if err != nil {
			t.Skip(err)
		}
		var want, got T
		buffer := bytes.Clone(data)
		if json.Unmarshal(data, &want) != nil || decode(buffer, &got) != nil {
			t.Fatalf("cannot decode %s", data)
		}
		clear(buffer) // as the driver reuses it for the next row
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestRecordsDecodeAsWithTheStandardLibrary(t *testing.T) {
	t.Run("workspace", decodesAlike[core.Workspace])
	t.Run("run", decodesAlike[core.Run])
	t.Run("task", decodesAlike[core.Task])
	t.Run("agent", decodesAlike[core.Agent])
	t.Run("assignment", decodesAlike[core.Assignment])
	t.Run("message", decodesAlike[core.Message])
}
