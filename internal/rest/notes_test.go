package rest_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestANoteIsFoundWithoutItsRun(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, _ := c.project()
		older, newer, path := c.plannedRun(workspace), c.plannedRun(workspace), "/notes/"+workspace+"/design"
		c.call(200, "PUT "+path+"?runId="+newer, `{"content":"newer"}`)
		c.call(200, "PUT "+path+"?runId="+older, `{"content":"older"}`)
		c.expect(c.call(200, "POST "+path+"/append", `{"content":"more"}`), "note.content", "newer\n\nmore")
		c.expect(c.get("/notes/"+workspace+"/SPEC"), "note.runId", newer)

		c.call(201, "POST /notes", object{"workspaceId": workspace, "noteId": "design", "title": "Design", "content": "first"})
		c.call(201, "POST /notes", object{"workspaceId": workspace, "noteId": "design", "content": "own"})
		c.expect(c.get(path), "note.content", "own")
		c.expect(c.get(path+"?runId="+older), "note.content", "older")
		c.refused(404, "GET /notes/"+c.workspace()+"/design?runId="+older, nil, "no note")

		c.call(200, "DELETE "+path, nil)
		c.call(200, "DELETE "+path+"?runId="+newer, nil)
		c.expect(c.get(path), "note.content", "older")
	})
}

func TestSixteenCallersAppendToOneNote(t *testing.T) {
	onEachDatabase(t, func(c client) {
		const callers, each = 16, 10
		workspace, _ := c.project()
		for _, query := range []string{"", "?runId=" + c.plannedRun(workspace)} {
			path := "/notes/" + workspace + "/log"
			c.call(200, "PUT "+path+query, `{"content":""}`)
			var appending sync.WaitGroup
			for caller := range callers {
				appending.Go(func() {
					for i := range each {
						c.call(200, "POST "+path+"/append"+query, object{"content": fmt.Sprintf("%d-%d", caller, i)})
					}
				})
			}
			appending.Wait()

			lines := strings.Fields(c.get(path + query).at("note.content"))
			distinct := map[string]bool{}
			for _, line := range lines {
				distinct[line] = true
			}
			if len(lines) != callers*each || len(distinct) != callers*each {
				c.Errorf("%d lines, %d distinct, want %d", len(lines), len(distinct), callers*each)
			}
		}
	})
}

func TestASpecPostedWithoutItsRunChangesThePlan(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace, _ := c.project()
	run := c.plannedRun(workspace)
	saved := c.call(201, "POST /notes", object{"workspaceId": workspace, "noteId": "spec", "title": "Spec", "content": spec + "\n@@@task\n# c\nDo c.\n@@@\n"})
	c.expect(saved, "note.runId", run)
	c.expect(c.get("/runs/"+run), "tasks.title", "[a b c]")
}

func TestRenamingANoteKeepsItsText(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	workspace := c.workspace()
	path := "/notes/" + workspace + "/design"
	c.refused(404, "PATCH "+path, `{"title":"One"}`, "no note")
	c.call(200, "PUT "+path, `{"content":"an hour of work"}`)
	c.expect(c.call(201, "POST /notes", object{"workspaceId": workspace, "noteId": "design", "title": "One"}), "note.content", "an hour of work")
	renamed := c.call(200, "PATCH "+path, `{"title":"Two"}`)
	c.expect(renamed, "note.title", "Two")
	c.expect(renamed, "note.content", "an hour of work")
	c.expect(c.call(200, "PATCH "+path, `{"content":""}`), "note.content", "")
}
