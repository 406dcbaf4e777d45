package rest_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestWritersWhoNameTheirVersionLoseNothing(t *testing.T) {
	onEachDatabase(t, func(c client) {
		workspace, _ := c.project()
		for _, query := range []string{"", "?runId=" + c.plannedRun(workspace)} {
			path := "/notes/" + workspace + "/shared" + query
			version := c.call(200, "PUT "+path, object{"content": "Start\n"}).at("note.version")
			var writing sync.WaitGroup
			for n := range 8 {
				writing.Go(func() {
					c.call(200, "PUT "+path, object{"content": fmt.Sprintf("Start\nline %d 🎉\n", n), "version": version})
				})
			}
			writing.Wait()
			text := c.get(path).at("note.content")
			for n := range 8 {
				if strings.Count(text, fmt.Sprintf("\nline %d 🎉\n", n)) != 1 {
					c.Errorf("line %d is not in %q once", n, text)
				}
			}

			c.refused(409, "PUT "+path, object{"content": "lost?", "version": "not one"}, "Read it again")
			c.expect(c.get(path), "note.content", text)
			c.expect(c.call(200, "PUT "+path, object{"content": "all new"}), "note.content", "all new")
		}
	})
}
