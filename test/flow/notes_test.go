package flow

import (
	"encoding/json"
	"strings"
	"testing"

	"routa/test/rig"
)

func noteText(r *rig.Rig, id string) string {
	var shown struct{ Note struct{ Content string } }
	if err := json.Unmarshal([]byte(r.Routa(0, "note", "get", id, "--json").Stdout), &shown); err != nil {
		r.Error(err)
	}
	return shown.Note.Content
}

func putNote(r *rig.Rig, id, text string) {
	command := r.Command("note", "put", id, "-")
	command.Stdin = strings.NewReader(text)
	r.Launch(command).Wait(0)
}

func TestAUsersSentenceSurvivesAnAgentsWrites(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Crafter = func(turn *rig.Turn) {
		set := func(id, text string) string {
			return turn.Call("set_note_content", rig.Object{"noteId": id, "content": text})
		}
		turn.Call("create_note", rig.Object{"noteId": "design", "title": "Design", "content": "One.\nTwo.\n"})
		putNote(r, "design", "One.\nMine 🎉.\nTwo.\n")
		rig.Contains(t, set("design", "First.\nTwo.\n"), "read_note")
		turn.Call("append_to_note", rig.Object{"noteId": "design", "content": "Three.\n"})
		set("design", "First.\nSecond.\n\nThree.\n")
		rig.Equal(t, "unread", noteText(r, "design"), "First.\nMine 🎉.\nSecond.\n\nThree.\n")

		turn.Call("read_note", rig.Object{"noteId": "design"})
		set("design", "Only this.")
		rig.Equal(t, "read, and then deleted on purpose", noteText(r, "design"), "Only this.")

		own := rig.Decode[[]struct{ ID, Type string }](turn.Call("list_notes", nil))[1]
		putNote(r, own.ID, "Mind the BOM.\n"+noteText(r, own.ID))
		set(own.ID, "Done.\n")
		rig.Equal(t, "the task's note, known from the prompt", noteText(r, own.ID), "Mind the BOM.\nDone.\n")
		rig.Implement(turn)
	}
	r.Gate = func(turn *rig.Turn) {
		turn.Call("set_note_content", rig.Object{"noteId": "design", "content": "Replaced."})
		rig.Approve(turn)
	}
	r.Run(0)
	rig.Equal(t, "never seen", noteText(r, "design"), "Replaced.")
}

func TestAUsersEditOfThePlanSurvivesTheNextHost(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Routa(3, "-p", "Build the sample")
	mine := func(spec string) string {
		return strings.Replace(spec, "Build the sample.", "Build the sample. Keep it small.", 1)
	}
	putNote(r, "spec", mine(r.Spec))
	task := "task-" + r.Status().Tasks[0].ID
	putNote(r, task, "A hint.\n"+noteText(r, task))

	longer := strings.Replace(rig.Spec(rig.Task{Title: "alpha"}, rig.Task{Title: "beta"}), "Write its file.", "Write it well.", 1)
	r.Coordinator = func(turn *rig.Turn) { rig.Contains(t, turn.Save(longer), "beta", "edits that you have not seen") }
	rig.Equal(t, "tasks", len(r.Routa(3, "reply", "Add beta", "--json").Tasks), 2)
	rig.Equal(t, "spec", noteText(r, "spec"), mine(longer))
	rig.Contains(t, noteText(r, task), "A hint.", "Write it well.")
}

func TestMergesKeepARevisionApart(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	approved := r.Spec
	weaker := strings.Replace(approved, "Every file is there", "Some file is there", 1)
	ticked := func(spec string) string { return strings.Replace(spec, "[ ]", "[x]", 1) }
	r.Routa(3, "-p", "Build the sample")

	r.Coordinator = func(turn *rig.Turn) {
		rig.Contains(t, turn.Save(weaker), `"revision"`)
		turn.Call("read_note", rig.Object{"noteId": "spec"})
		if saved := turn.Save(approved); strings.Contains(saved, `"revision"`) {
			t.Errorf("the approved text did not withdraw it: %s", saved)
		}
		turn.Save(weaker)
	}
	r.Routa(3, "approve")
	rig.Equal(t, "in force", noteText(r, "spec"), approved)

	r.Coordinator = func(turn *rig.Turn) { rig.Contains(t, turn.Save(weaker), `"revision"`) }
	r.Routa(3, "reply", "No")
	rig.Equal(t, "declined, and proposed again", r.Status().Run.Status, "AWAITING_APPROVAL")

	stricter := approved + "- [ ] And it is fast\n"
	r.Coordinator = func(turn *rig.Turn) {
		turn.Save(approved)
		putNote(r, "spec", stricter)
		rig.Contains(t, turn.Save(ticked(approved)), `"revision"`, "And it is fast")
		rig.Equal(t, "in force", noteText(r, "spec"), approved)
	}
	r.Routa(3, "reply", "Still no")

	r.Coordinator = func(turn *rig.Turn) {
		rig.Equal(t, "the user's revision, with the tick", noteText(r, "spec"), ticked(stricter))
		turn.Refused("set_note_content", rig.Object{"noteId": "spec", "content": "@@@task\n" + ticked(approved)}, "line")
	}
	r.Routa(3, "approve")
	rig.Equal(t, "in force", noteText(r, "spec"), ticked(stricter))
}
