package acp

import (
	"context"
	"strings"
	"testing"
)

const allOptions = `"options":[{"optionId":"a","kind":"allow_always"},{"optionId":"b","kind":"allow_once"},` +
	`{"optionId":"c","kind":"reject_always"},{"optionId":"d","kind":"reject_once"}]`

func ask(params string) string {
	return `raw {"id":0,"method":"session/request_permission","params":{` + params + "}}\nrelay"
}

func TestPermissions(t *testing.T) {
	o := fake(t, "mine", nil)
	o.Permit = func(_ context.Context, p Permission) bool { return p.RoutaTool }
	s := started(t, o)
	const announced = `update {"sessionUpdate":"tool_call","toolCallId":"1","kind":"execute","title":"routa: list_tasks"}` + "\n"
	for script, want := range map[string]string{
		ask(`"toolCall":{"title":"routa: list_tasks","kind":"other"},` + allOptions):                                  `"b"`,
		ask(`"toolCall":{"title":"list_tasks (routa MCP Server)","kind":"other"},` + allOptions):                      `"b"`,
		announced + ask(`"toolCall":{"toolCallId":"1"},"_meta":{"is_mcp_tool_approval":true},`+allOptions):            `"b"`,
		"inflate 11 " + ask(`"toolCall":{"title":"mcp__routa__create_note","rawInput":"@"},`+allOptions):              `"b"`,
		ask(`"toolCall":{"title":"routa_list_tasks"},"options":[{"optionId":"a","kind":"allow_always"}]`):             `"a"`,
		announced + ask(`"toolCall":{"toolCallId":"1"},`+allOptions):                                                  `"d"`,
		ask(`"toolCall":{"title":"routa_notes","kind":"edit"},` + allOptions):                                         `"d"`,
		ask(`"toolCall":{"title":"files: write","kind":"other"},"_meta":{"is_mcp_tool_approval":true},` + allOptions): `"d"`,
		ask(`"toolCall":{"title":"Write a"},"options":[{"optionId":"a","kind":"allow_once"}]`):                        `"cancelled"`,
	} {
		said, err := play(t, s, script, "end")
		check(t, err)
		mentions(t, said, want)
	}
}

func TestAPermissionRequestSaysAllThatItIsAbout(t *testing.T) {
	o, titles := fake(t, "mine", nil), make(chan string, 1)
	o.Permit = func(_ context.Context, p Permission) bool {
		titles <- p.Title
		return false
	}
	s, long := started(t, o), strings.Repeat("true; ", 1000)+"rm -r src"
	announced := `update {"sessionUpdate":"tool_call","toolCallId":"1","title":"` + long + `","rawInput":{"command":["sh","-c","ls"]}}` + "\n"
	for script, want := range map[string]string{
		announced + ask(`"toolCall":{"toolCallId":"1","rawInput":{}},`+allOptions):                  long + "\ncommand[0]: sh\ncommand[1]: -c\ncommand[2]: ls",
		ask(`"toolCall":{"title":"Run true…","rawInput":{"command":"` + long + `"}},` + allOptions): "Run true…\ncommand: " + long,
		ask(`"toolCall":{"title":"Write","content":[{"path":"/a","newText":"b"}]},` + allOptions):   "Write\nnewText: b\npath: /a",
	} {
		_, err := play(t, s, script, "end")
		check(t, err)
		if got := <-titles; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCancellingATurnCancelsItsQuestion(t *testing.T) {
	o := fake(t, "mine", nil)
	o.Permit = func(ctx context.Context, _ Permission) bool {
		<-ctx.Done()
		return true
	}
	script := `raw {"id":0,"method":"session/request_permission","params":{` + allOptions + "}}\nsay .\nrelay\nrelay\nend"
	mentions(t, interrupt(t, started(t, o), script), `"outcome":"cancelled"`, "session/cancel")
}
