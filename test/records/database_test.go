package records

import (
	"database/sql"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"routa/test/rig"
)

func openDatabase(r *rig.Rig, script string) *sql.DB {
	db, err := sql.Open("sqlite", r.RoutaHome+"/routa.db")
	if err == nil {
		_, err = db.Exec(script)
	}
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { db.Close() })
	return db
}

func format1(r *rig.Rig) string {
	dump, err := os.ReadFile("testdata/format1.sql")
	if err != nil {
		r.Fatal(err)
	}
	return string(dump)
}

// records returns all that the tables of format 1 say of their records.
func records(r *rig.Rig, db *sql.DB) (all []string) {
	for table := range strings.FieldsSeq("workspaces codebases runs tasks agents assignments receipts events notes") {
		column, text := "data", ""
		if table == "notes" {
			column = "content"
		}
		if err := db.QueryRow("SELECT group_concat(id || " + column + " ORDER BY id) FROM " + table).Scan(&text); err != nil {
			r.Fatal(table, err)
		}
		all = append(all, text)
	}
	return all
}

func TestADatabaseOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	db := openDatabase(r, format1(r))
	before := records(r, db)

	run := ask(r, "run", "list", "--all").Runs[0]
	view := r.Routa(0, "status", run.ID, "--json")
	rig.Equal(t, "the run", fmt.Sprint(view.Run.Status, " ", run.Prompt, " ", len(view.Tasks), len(view.Agents)), "COMPLETED Add CSV export 3 5")
	rig.Equal(t, "notes", len(ask(r, "note", "list", "--run", run.ID).Notes), 4)
	rig.Contains(t, ask(r, "note", "get", "spec", "--workspace-id", run.WorkspaceID).Note.Content, "@@@task")
	rig.Contains(t, ask(r, "agent", "conversation", run.LeadID).Messages[0].Content, "Add CSV export")
	rig.Equal(t, "events", strings.Count(r.Routa(0, "logs", run.ID, "--json").Stdout, `"workspaceId"`), 88)
	rig.Equal(t, "the records are as they were", slices.Equal(records(r, db), before), true)

	ask(r, "token")
	ask(r, "task", "create", "--title", "t", "--objective", "o", "--workspace-id", run.WorkspaceID)
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	db := openDatabase(r, format1(r)+"INSERT INTO routa_migrations (version_id, is_applied) VALUES (999, 1);")
	before := records(r, db)
	rig.Contains(t, r.Routa(1, "task", "list").Stderr, "a newer Routa wrote it", "Upgrade Routa")
	rig.Equal(t, "the records are as they were", slices.Equal(records(r, db), before), true)
}

func TestProcessesShareOneSQLiteFile(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const processes, each = 2, 12
	var writers []*rig.Process
	for p := range processes { // they race to make the database and the workspace too
		command := r.Command()
		command.Path, command.Args = "/bin/sh", []string{"sh", "-ec", fmt.Sprintf(`
			"$0" note create log --title Log
			for i in $(seq %d); do "$0" task create --title %d-$i --objective o; done`, each, p), r.Binary}
		writers = append(writers, r.Launch(command))
	}
	for _, writer := range writers {
		writer.Wait(0)
	}
	rig.Equal(t, "workspaces", len(ask(r, "workspace", "list").Workspaces), 1)
	rig.Equal(t, "tasks", len(ask(r, "task", "list").Tasks), processes*each)

	writers = nil
	for p := range 16 {
		writers = append(writers, r.Start("note", "append", "log", fmt.Sprint(p)))
	}
	for _, writer := range writers {
		writer.Wait(0)
	}
	lines := strings.Fields(ask(r, "note", "get", "log").Note.Content)
	slices.Sort(lines)
	rig.Equal(t, "the note", lines, "[0 1 10 11 12 13 14 15 2 3 4 5 6 7 8 9]")
}
