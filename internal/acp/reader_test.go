package acp

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// FuzzReader checks that nothing an agent writes can crash a turn, or hide the line after it.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		chunkLine("héllo"), "\x1b[1mbanner\x1b[0m\r\n\xff\x00", `"text"`, `{"id":1,"error":{"code":"x"}}`,
		updateLine(`{"sessionUpdate":"tool_call","toolCallId":"1","status":"failed","content":[{"content":{"text":"x"}}],"rawOutput":{}}`),
		updateLine(`{"sessionUpdate":"usage_update","cost":{"amount":1}}`),
		`{"id":0,"method":"session/request_permission","params":{"toolCall":{"title":"routa_x"},` + allOptions + `}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, output []byte) {
		var last Update
		s := &Session{rpc: rpc{life: t.Context(), outbox: make(chan object, len(output))}}
		s.turn = &turn{ctx: t.Context(), tools: map[string]*toolState{}, on: func(u Update) { last = u }}
		stdout := io.MultiReader(bytes.NewReader(output), strings.NewReader("\n"+chunkLine("the énd")))
		if err := readMessages(iotest.OneByteReader(stdout), s.handle, s.log); !errors.Is(err, io.EOF) || last.Text != "the énd" {
			t.Fatalf("got %+v, %v", last, err)
		}
		check(t, s.answers.Wait())
		for len(s.rpc.outbox) > 0 {
			_, err := json.Marshal(<-s.rpc.outbox)
			check(t, err)
		}
	})
}
