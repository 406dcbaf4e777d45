package rest_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"routa/internal/service"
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

// BenchmarkEditAMegabyteNote times one changed word on SQLite, with a full history. Reading the note is the floor.
func BenchmarkEditAMegabyteNote(b *testing.B) {
	c := newClient(b)
	workspace, _ := c.project()
	var lines strings.Builder
	for n := 0; lines.Len() < 1<<20; n++ {
		fmt.Fprintf(&lines, "Line %d is of about the usual length, in bytes.\n", n)
	}
	edit := service.NoteEdit{Key: service.NoteKey{WorkspaceID: workspace, ID: "large"}, Mode: service.SetNote}
	write := func(b *testing.B, text string) {
		edit.Content = text
		note, _, err := c.svc.WriteNote(b.Context(), edit)
		must(b, err)
		edit.Version = note.Version
	}
	for n := range 4096 {
		write(b, fmt.Sprintf("%s%d ", edit.Content, n))
	}
	write(b, lines.String()+edit.Content)

	b.Run("floor: read it", func(b *testing.B) {
		for b.Loop() {
			_, err := c.svc.Note(b.Context(), edit.Key)
			must(b, err)
		}
	})
	b.Run("edit it", func(b *testing.B) {
		for b.Loop() {
			write(b, strings.Replace(edit.Content, " usual ", " common ", 1))
		}
	})
}
