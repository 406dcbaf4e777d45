package speed

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"routa/test/rig"
)

// breather lets what a step has set off die down before the next is timed.
const breather = 500 * time.Millisecond

// preparedDelegation delegates one task after the other, so each but the first starts from a tip that has moved.
func preparedDelegation(files int) func(*bench) {
	return func(b *bench) {
		b.fillRepository(files)
		b.clone("clone")
		b.Sh("cd ../clone && git checkout -qb other && touch other && git add other && git commit -qm Other")
		b.agentsStartIn(agentStart)
		leads, crafters := b.hold(&b.Coordinator), b.hold(&b.Crafter)
		lead := b.plan(leads, 4, independent(scaled(3, 1), ""))

		var took, floor samples
		for _, task := range lead.Tasks() {
			pause(lead.Agent, thinking)
			floor = append(floor, timed(func() { b.Sh("git -C ../clone checkout -q -") }))
			began := time.Now()
			lead.delegate(task.ID, "immediate")
			crafter := crafters.next()
			took = append(took, crafter.Arrived.Sub(began))

			lead.end()
			rig.Implement(crafter.Turn)
			crafter.end()
			lead = leads.next()
		}
		b.print(row{
			what:   fmt.Sprintf("Delegation to first prompt, prepared, %d files", files),
			result: wall(took.median()), floor: wall(floor.median()), floorIs: "switching an existing clone", goal: goalFor(files, wall(60*time.Millisecond)),
		})
	}
}

// goalFor keeps a goal in milliseconds to the size of repository that it is set for.
func goalFor(files int, goal amount) amount {
	if files != usualRepository {
		return amount{}
	}
	return goal
}

// coldDelegation times the making of a task with its delegation. One that gets an earlier checkout or process does not count.
func coldDelegation(files int, start time.Duration) func(*bench) {
	return func(b *bench) {
		b.fillRepository(files)
		b.agentsStartIn(start)
		leads, crafters := b.hold(&b.Coordinator), b.hold(&b.Crafter)
		lead := b.plan(leads, 10, independent(1, ""))
		lead.delegate(lead.Tasks()[0].ID, "after_all")
		crafters.next()

		var took, floor samples
		for i := 0; len(took) < scaled(3, 1); i++ {
			if i == 9 {
				b.Fatal("something was prepared for nearly every delegation")
			}
			pause(lead.Agent, breather)
			floor = append(floor, max(b.addingWorktree(), scaled(start, start/20)))
			earlier, err := filepath.Glob(filepath.Dir(lead.Dir) + "/*")
			b.must(err)
			began := time.Now()
			created := lead.Call("create_task", rig.Object{"title": fmt.Sprint("late-", i), "objective": "Write its file."})
			lead.delegate(idIn(created), "after_all")
			if crafter := crafters.next(); crafter.Started.After(began) && !slices.Contains(earlier, crafter.Dir) {
				took = append(took, crafter.Arrived.Sub(began))
			}
		}
		b.print(row{
			what:   fmt.Sprintf("The same, nothing prepared, %d files, agent's start %v", files, start),
			result: wall(took.median()), floor: wall(floor.median()), floorIs: "git worktree add, or the agent's start", goal: floors(1.5),
		})
	}
}

// messageToIdleAgent has an implementor write to its coordinator, which waits for it.
func messageToIdleAgent(b *bench) {
	leads, crafters := b.hold(&b.Coordinator), b.hold(&b.Crafter)
	b.plan(leads, 1, independent(1, "")).delegateAll()
	crafter := crafters.next()
	tools, storeAndWrite := b.toolsOf(crafter.Agent), b.storingAndWriting()

	var took, floor samples
	for range scaled(41, 2) {
		message := b.prose(200)
		pause(crafter.Agent, breather/10)
		floor = append(floor, timed(func() { storeAndWrite(message) }))
		began := time.Now()
		tools.call("send_message_to_agent", rig.Object{"toAgentId": crafter.ParentID, "message": message})
		lead := leads.next()
		took = append(took, lead.Arrived.Sub(began))
		lead.end()
	}
	b.print(row{
		what:   "Message to an idle agent's prompt",
		result: wall(took.median()), floor: wall(floor.median()), floorIs: "one transaction and a pipe write", goal: wall(5 * time.Millisecond),
	})
}

// openDatabase opens Routa's database as durably as Routa does.
func (b *bench) openDatabase() *sql.DB {
	driver, source := "pgx", b.db.URL
	if b.db.Driver == "sqlite" {
		driver, source = "sqlite", b.db.Path+"?_pragma=busy_timeout(30000)&_pragma=synchronous(NORMAL)"
	}
	db, err := sql.Open(driver, source)
	b.must(err)
	b.Cleanup(func() { db.Close() })
	return db
}

func (b *bench) storingAndWriting() func(message string) {
	db := b.openDatabase()
	_, err := db.Exec("CREATE TABLE floor (message TEXT)")
	b.must(err)
	reader, writer, err := os.Pipe()
	b.must(err)
	b.Cleanup(func() {
		reader.Close()
		writer.Close()
	})
	return func(message string) {
		_, err := db.Exec("INSERT INTO floor VALUES ($1)", message)
		b.must(err)
		_, err = writer.WriteString(message)
		b.must(err)
		_, err = reader.Read(make([]byte, len(message)))
		b.must(err)
	}
}

// landingByHand commits an agent's work, saves it in the repository, merges, makes sure that the check has
// changed nothing, moves the branch, and brings the coordinator's checkout up to it.
const landingByHand = `cd ../agent
tip=$(git rev-parse HEAD)
date +%N > "$tip.txt"
git add -A
git commit -qm Work
work=$(git rev-parse HEAD)
printf '%s\n^%s\n' $work $tip | git pack-objects -q --revs --stdout | git -C ../repo unpack-objects -q
git merge -q $tip
git status --porcelain
git -C ../repo update-ref refs/heads/by-hand $work
git -C ../coordinator checkout -q $work`

func turnEndToParent(files int) func(*bench) {
	return func(b *bench) {
		b.fillRepository(files)
		b.clone("agent", "coordinator")
		leads, crafters := b.hold(&b.Coordinator), b.hold(&b.Crafter)
		lead := b.plan(leads, 2, independent(scaled(5, 1), "true"))

		var took, floor samples
		for i, task := range lead.Tasks() {
			lead.delegate(task.ID, "immediate")
			lead.end()
			crafter := crafters.next()
			pause(crafter.Agent, 2*breather)
			rig.Implement(crafter.Turn)
			floor = append(floor, timed(func() { b.Sh(landingByHand) }))

			began := time.Now()
			crafter.end()
			lead = leads.next()
			took = append(took, lead.Arrived.Sub(began))
			lead.requireLanded(i + 1)
		}
		b.print(row{
			what:   fmt.Sprintf("A turn's end to landed and parent prompted, %d files", files),
			result: wall(took.median()), floor: wall(floor.median()), floorIs: "the git commands in a script", goal: goalFor(files, wall(150*time.Millisecond)),
		})
	}
}
