package acp

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"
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

// BenchmarkChunks compares a turn of 20,000 chunks from a subprocess with decoding their lines.
func BenchmarkChunks(b *testing.B) {
	const text = "a few words of an answer "
	s, line := started(b, fake(b, "mine", nil)), []byte(chunkLine(text))
	for b.Loop() {
		_, err := play(b, s, "repeat 20000 raw "+string(line), "end")
		check(b, err)
	}
	start := time.Now()
	for range 20000 * b.N {
		var m struct {
			Method string
			Params struct {
				Update struct{ Content contentBlock }
			}
		}
		if err := json.Unmarshal(line, &m); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(time.Since(start)), "x-floor")
}
