package flow

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"routa/test/rig"
)

// BenchmarkTools times each tool in a small run and in one near the limit. Every call makes a new
// connection, as does the floor, a ping.
func BenchmarkTools(b *testing.B) {
	for _, size := range []int{10, 900} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			r := rig.New(b)
			tasks := make([]rig.Task, size)
			for i := range tasks {
				tasks[i].Title = fmt.Sprint("t", i)
			}
			r.Spec = rig.Spec(tasks...)
			turns := make(chan *rig.Turn, 2)
			hold := func(turn *rig.Turn) {
				turns <- turn
				turn.Hang()
			}
			r.Crafter, r.Coordinator = hold, script(savePlan, hold)
			r.StartRun("--parallel", "1") // so that what is delegated later only queues
			lead := rig.Await(b, turns, "the approved plan")
			lead.Delegate("t0", "CRAFTER", "after_all")
			child := rig.Await(b, turns, "the implementor")
			lead.Call("create_note", rig.Object{"noteId": "n", "title": "Note", "content": strings.Repeat("word ", 400)})
			lead.Call("create_note", rig.Object{"noteId": "blocks", "title": "Blocks", "content": rig.Spec(rig.Task{Title: "more"})})

			b.Run("floor", func(b *testing.B) {
				for b.Loop() {
					lead.MCP("ping", rig.Object{}, new(any))
				}
			})
			for _, call := range []struct {
				tool      string
				arguments rig.Object
			}{
				{"read_note", rig.Object{"noteId": "n"}}, {"list_notes", nil}, {"list_tasks", nil}, {"list_agents", nil}, {"list_specialists", nil},
				{"get_my_task", nil}, {"get_agent_status", nil}, {"get_agent_summary", rig.Object{"agentId": child.AgentID}},
				{"read_agent_conversation", rig.Object{"agentId": child.AgentID}}, {"set_agent_name", rig.Object{"name": "Lead"}},
				{"append_to_note", rig.Object{"noteId": "n", "content": "more"}}, {"set_note_content", rig.Object{"noteId": "spec", "content": r.Spec}},
				{"convert_task_blocks", rig.Object{"noteId": "blocks"}}, {"report_to_parent", rig.Object{"success": true, "summary": "Done"}},
			} {
				b.Run(call.tool, func(b *testing.B) {
					caller := lead
					if call.tool == "report_to_parent" {
						caller = child
					}
					for b.Loop() {
						caller.Call(call.tool, call.arguments)
					}
				})
			}

			// These use up the run's tasks, so a call is timed over a fixed number of them.
			began := time.Now()
			const rounds = 20
			for i := range rounds {
				task := rig.Decode[rig.Object](lead.Call("create_task", rig.Object{"title": fmt.Sprint("new", i), "objective": "More"}))["taskId"]
				lead.Call("delegate_task_to_agent", rig.Object{"taskId": task, "specialist": "CRAFTER"})
				lead.Call("send_message_to_task_agent", rig.Object{"taskId": task, "message": "Hello"})
				lead.Call("cancel_task", rig.Object{"taskId": task, "reason": "Enough"})
			}
			perCall := time.Since(began) / (4 * rounds)
			b.Run("create,delegate,message,cancel", func(b *testing.B) { b.ReportMetric(float64(perCall), "ns/op") })
		})
	}
}
