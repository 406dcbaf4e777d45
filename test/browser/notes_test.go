package browser

import (
	"fmt"
	"strings"
	"testing"

	"routa/test/rig"
)

const editor = `document.querySelector("[data-note-sync]")`

// writing starts a run whose coordinator takes one step, and then whatever it is sent until the test ends.
func writing(r *rig.Rig, first func(*rig.Turn)) (s *site, run rig.View, agent func(func(*rig.Turn))) {
	steps, done := make(chan func(*rig.Turn)), make(chan struct{})
	r.Coordinator = func(turn *rig.Turn) {
		for {
			select {
			case step := <-steps:
				step(turn)
				done <- struct{}{}
			case <-turn.Gone:
				return
			}
		}
	}
	s = serve(r)
	run = s.start("Write together", false)
	agent = func(step func(*rig.Turn)) {
		go func() { steps <- step }()
		rig.Await(r, done, "the agent")
	}
	agent(first)
	return s, run, agent
}

func (s *site) edit(run rig.View, noteID string) *tab {
	b := s.browse()
	b.visit(fmt.Sprintf("/notes/edit?workspaceId=%s&runId=%s&noteId=%s", run.Run.WorkspaceID, run.Run.ID, noteID))
	return b
}

func (s *site) noteText(run rig.View, noteID string) string {
	path := fmt.Sprintf("/api/notes/%s/%s?runId=%s", run.Run.WorkspaceID, noteID, run.Run.ID)
	return rig.Decode[struct{ Note struct{ Content string } }](s.call("GET", path, nil)).Note.Content
}

func (b *tab) putCaretAfter(text string) {
	eval[bool](b, fmt.Sprintf(`{ const e = %s, at = e.value.indexOf(%q) + %[2]q.length; e.focus(); e.setSelectionRange(at, at); true }`, editor, text))
}

func (b *tab) awaitText(text string) {
	b.Helper()
	b.await(fmt.Sprintf("%s.value == %q", editor, text))
}

func setDesign(text string) func(*rig.Turn) {
	return func(turn *rig.Turn) { turn.Call("set_note_content", rig.Object{"noteId": "design", "content": text}) }
}

func createDesign(turn *rig.Turn) {
	turn.Call("create_note", rig.Object{"noteId": "design", "title": "Design", "content": "🎉 Title\r\nAnn:\r\nBob:\r\nEnd\r\n"})
}

func TestTwoBrowsersAndAnAgentEditOneNote(t *testing.T) {
	s, run, agent := writing(rig.New(t), createDesign)
	ann, bob := s.edit(run, "design"), s.edit(run, "design")
	ann.putCaretAfter("Ann:")
	bob.putCaretAfter("Bob:")

	// Each goes on typing where the caret is, while the others' text arrives before it. The agent never reads.
	title, annSaid, bobSaid := "🎉 Title", "", ""
	for n, word := range []string{" one", " twø", " three"} {
		title, annSaid, bobSaid = title+" 👩‍💻", annSaid+word, bobSaid+strings.ToUpper(word)
		ann.press(word)
		agent(setDesign(fmt.Sprintf("%s\nAnn:\nBob:\nEnd %d\n", title, n)))
		bob.press(strings.ToUpper(word))
		want := fmt.Sprintf("%s\nAnn:%s\nBob:%s\nEnd %d\n", title, annSaid, bobSaid, n)
		ann.awaitText(want)
		bob.awaitText(want)
		rig.Equal(t, "stored", s.noteText(run, "design"), want)
	}

	ann.press(" last")
	ann.click("button.primary")
	ann.await(`location.pathname == "/notes/view"`)
	rig.Contains(t, s.noteText(run, "design"), "\nAnn: one twø three last\nBob: ONE TWØ THREE\n")
}

func TestTypingOutlastsLostAnswersAndWaitsForAComposition(t *testing.T) {
	s, run, agent := writing(rig.New(t), createDesign)
	b := s.edit(run, "design")
	b.putCaretAfter("Ann:")
	eval[bool](b, `window.answered = fetch; window.fetch = (...request) => answered(...request).then((answer) => request[1].body ? Promise.reject() : answer); true`)
	b.press(" stored")
	b.see("cannot be reached")
	b.press(" once")
	agent(setDesign("Heading\nAnn:\nBob:\nEnd\n"))
	eval[bool](b, `window.fetch = answered; true`)
	b.awaitText("Heading\nAnn: stored once\nBob:\nEnd\n")
	b.await(`document.querySelector(".sync-status").textContent == "Saved"`)
	rig.Equal(t, "stored", s.noteText(run, "design"), "Heading\nAnn: stored once\nBob:\nEnd\n")

	eval[bool](b, editor+`.dispatchEvent(new CompositionEvent("compositionstart")); document.addEventListener("routa:note", () => window.told = true); true`)
	agent(setDesign("New heading\nAnn:\nBob:\nEnd\n"))
	b.await("window.told")
	b.press(" 日本")
	rig.Equal(t, "while composing", eval[string](b, editor+".value"), "Heading\nAnn: stored once 日本\nBob:\nEnd\n")
	eval[bool](b, editor+`.dispatchEvent(new CompositionEvent("compositionend"))`)
	b.awaitText("New heading\nAnn: stored once 日本\nBob:\nEnd\n")
}

func TestAHalfTypedSpecChangesNoTask(t *testing.T) {
	r := rig.New(t)
	s, run, agent := writing(r, func(turn *rig.Turn) { turn.Save(r.Spec) })
	titles := func() (all []string) {
		for _, task := range rig.Decode[rig.View](s.call("GET", "/api/runs/"+run.Run.ID, nil)).Tasks {
			all = append(all, task.Title+" "+task.Status)
		}
		return all
	}
	b := s.edit(run, "spec")
	b.putCaretAfter("## Tasks\n")
	b.press("@@@task\r# mine\r")

	retitled := strings.Replace(r.Spec, "# Sample", "# A better sample", 1)
	agent(func(turn *rig.Turn) { turn.Save(retitled) })
	b.awaitText(strings.Replace(retitled, "## Tasks\n", "## Tasks\n@@@task\n# mine\n", 1))
	b.click("button.primary")
	b.await(`document.querySelector(".refusal")`)
	rig.Equal(t, "tasks", titles(), []string{"alpha PENDING"})
	rig.Equal(t, "spec", s.noteText(run, "spec"), retitled)

	b.putCaretAfter("# mine\n")
	b.press("Do it.\r@@@\r")
	b.click("button.primary")
	b.await(`location.pathname.startsWith("/runs/")`)
	rig.Equal(t, "tasks", titles(), []string{"alpha PENDING", "mine PENDING"})
	rig.Equal(t, "spec", s.noteText(run, "spec"), strings.Replace(retitled, "## Tasks\n", "## Tasks\n@@@task\n# mine\nDo it.\n@@@\n", 1))
}
