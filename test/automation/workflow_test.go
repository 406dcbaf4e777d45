package automation

import (
	"os"
	"strings"
	"sync"
	"testing"

	"routa/internal/store/storetest"
	"routa/test/rig"
)

func write(r *rig.Rig, workflow string) string {
	r.Write(r.Dir+"/flow.yaml", workflow)
	return r.Dir + "/flow.yaml"
}

const pipeline = `name: Pipeline
variables: {tone: plain}
steps:
  - {name: build, specialist: crafter, input: "${variables.tone}: ${trigger.payload}", output_key: built}
  - {name: left, specialist: developer, parallel_group: both, input: "after ${built}"}
  - {name: right, specialist: gate, parallel_group: both, if: '${steps.build.output} contains did'}
  - {name: never, specialist: crafter, if: '${trigger.payload} == other'}
  - {name: sum, specialist: routa, input: "${steps.left.output}, ${steps.right.output}, ${steps.never.status}"}
`

func TestAWorkflowRunsInTheForegroundAsAnOrdinaryRun(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const payload = "${variables.tone} $(touch pwned)"
	left, right := make(chan struct{}), make(chan struct{})
	r.Crafter = func(turn *rig.Turn) {
		rig.Equal(t, "the first input", input(turn), "loud: "+payload)
		turn.Say("thinking")
		turn.Update(rig.Object{"sessionUpdate": "tool_call", "toolCallId": "1", "title": "edit", "status": "completed"})
		writeAndSay(turn)
	}
	r.Developer = func(turn *rig.Turn) {
		close(left)
		rig.Receive(turn.Agent, right)
		rig.Equal(t, "the second input", input(turn), "after did build")
		turn.Refused("create_task", rig.Object{"title": "more", "objective": "more"}, "follows a workflow")
		writeAndSay(turn)
	}
	r.Gate = func(turn *rig.Turn) {
		close(right)
		rig.Receive(turn.Agent, left)
		rig.Contains(t, turn.Prompt, "+++ b/build.txt")
		turn.Sh("test -f build.txt")
		writeAndSay(turn)
	}
	r.Coordinator = func(turn *rig.Turn) {
		turn.Sh("test -f build.txt -a -f left.txt")
		turn.TrySh("echo no > sum.txt")
		turn.Say(input(turn))
	}

	result := r.Routa(0, "workflow", "run", write(r, pipeline), "--payload", payload, "--var", "tone=loud", "--json")
	run := workflowRunIn(result.Stdout)
	rig.Equal(t, "the run", []any{result.Run.Status, run.Status, run.CompletedSteps, run.TotalSteps}, "[COMPLETED COMPLETED 4 5]")
	rig.Equal(t, "the outputs", run.StepOutputs, "map[build:did build built:did build left:did left right:did right sum:did left, did right, SKIPPED]")
	rig.Contains(t, r.Routa(0, "report").Stdout, "## sum: COMPLETED")
	rig.Contains(t, r.Routa(0, "workflow", "history", "flow").Stdout, run.ID, "4/5")
	rig.Equal(t, "the user's files", r.Sh("ls"), "README.md")
	r.Routa(0, "apply")
	rig.Equal(t, "the applied files", strings.Fields(r.Sh("ls")), "[README.md build.txt left.txt]")
}

func TestAStepFailsOnSilenceRefusalCrashAndTimeout(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Crafter = func(turn *rig.Turn) {
		switch len(r.Turns("CRAFTER")) {
		case 1:
			turn.Sh("echo half > half.txt")
		case 2:
			turn.Say("I will not")
			turn.Result["stopReason"] = "refusal"
		case 3:
			turn.Say("Almost")
			turn.Exit(1)
		default:
			turn.Sh("test -f half.txt")
			writeAndSay(turn)
		}
	}
	r.Gate = func(turn *rig.Turn) {
		rig.Receive(turn.Agent, turn.Cancelled)
		turn.Result["stopReason"] = "cancelled"
	}
	failed := r.Routa(1, "workflow", "run", "--json", write(r, `name: Frail
steps:
  - {name: slow, specialist: gate, timeout_secs: 1, on_failure: continue, parallel_group: g}
  - {name: frail, specialist: crafter, on_failure: retry, max_retries: 2, parallel_group: g}
  - {name: last, specialist: crafter}
`))
	run := workflowRunIn(failed.Stdout)
	rig.Equal(t, "the run", []any{run.Status, run.Steps}, "[FAILED [{slow FAILED} {frail FAILED} {last PENDING}]]")
	rig.Contains(t, run.ErrorMessage, `Step "frail" failed`, "routa resume "+run.ID)
	rig.Contains(t, failed.Task("slow").Reason, "timed out after 1 s")
	rig.Equal(t, "what has landed", failed.Run.Tip, failed.Run.Base)
	rig.Contains(t, r.Routa(1, "reply", "go on").Stderr, "routa resume")

	run = workflowRunIn(r.Routa(0, "resume", "--json").Stdout)
	rig.Equal(t, "the steps", run.Steps, "[{slow FAILED} {frail COMPLETED} {last COMPLETED}]")
	rig.Equal(t, "the files", strings.Fields(r.Sh("git ls-tree --name-only "+run.Branch)), "[README.md frail.txt half.txt last.txt]")
}

func TestAStepThatMayFailIsRetriedFirst(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Crafter, r.Gate = func(turn *rig.Turn) { turn.Exit(1) }, func(turn *rig.Turn) { turn.Report(len(r.Turns("GATE")) > 1, "Judged") }
	r.Routa(1, "workflow", "run", write(r, "name: Two\nsteps:\n- {name: one, specialist: crafter, on_failure: continue, max_retries: 1}\n- {name: two, specialist: gate}"))
	run := workflowRunIn(r.Routa(0, "resume", "--json").Stdout)
	rig.Equal(t, "the steps, and the first one's tries", []any{run.Steps, len(r.Turns("CRAFTER"))}, "[[{one FAILED} {two COMPLETED}] 2]")
}

func TestAKilledWorkflowGoesOnAtItsStep(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	working := make(chan struct{})
	r.Crafter = func(turn *rig.Turn) {
		if turn.Task.Title == "two" && turn.Number == 1 {
			close(working)
			turn.Hang()
		}
		writeAndSay(turn)
	}
	file := write(r, "name: Two\nsteps:\n- {name: one, specialist: crafter}\n- {name: two, specialist: crafter, input: 'after ${steps.one.output}'}")
	p := r.Start("workflow", "run", file)
	rig.Await(t, working, "the second step")
	p.Signal(os.Kill)
	p.Wait(rig.AnyExit)
	r.Write(file, "the run has its own copy")

	run := workflowRunIn(r.Routa(0, "resume", "--json").Stdout)
	rig.Equal(t, "the outputs", run.StepOutputs, "map[one:did one two:did two]")
	turns := r.Turns("CRAFTER")
	rig.Equal(t, "turns", len(turns), 3)
	rig.Contains(t, turns[2].Prompt, "after did one")
}

func TestTheBundledWorkflows(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	trunk := r.Sh("git rev-parse HEAD")
	r.Sh("git switch -qc feature && echo new > new.txt && git add . && git commit -qm New")
	r.Crafter = writeAndSay
	r.Gate = func(turn *rig.Turn) {
		switch turn.Task.Title {
		case "review", "verdict":
			turn.Report(false, "It lacks a test")
		case "bugs":
			rig.Contains(t, input(turn), "git diff "+trunk+"...HEAD")
			turn.Say(turn.Sh("git diff --name-only " + trunk + "...HEAD"))
		default:
			turn.Say("Fine")
		}
	}
	run := workflowRunIn(r.Routa(0, "workflow", "run", "implement-review", "--trigger-payload", "Add CSV export", "--json").Stdout)
	rig.Equal(t, "the steps", run.Steps, "[{implement COMPLETED} {review FAILED} {fix COMPLETED} {review again COMPLETED}]")
	rig.Contains(t, input(r.Turns("CRAFTER")[1]), "Add CSV export", "It lacks a test")

	run = workflowRunIn(r.Routa(1, "workflow", "run", "parallel-review", "--json").Stdout)
	rig.Equal(t, "the outputs", run.StepOutputs, "map[bugs:new.txt security:Fine tests:Fine verdict:It lacks a test]")
}

func TestValidateNamesTheLine(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	rig.Contains(t, r.Routa(0, "workflow", "validate", write(r, pipeline)).Stdout, "Pipeline is valid")
	file := write(r, strings.Replace(pipeline, "developer", "helper", 1))
	rig.Contains(t, r.Routa(1, "workflow", "validate", file).Stderr, `flow.yaml: line 5: specialist "helper" is unknown`)
	rig.Contains(t, r.Routa(1, "workflow", "validate", file, "--json").Stdout, `"valid":false`)
	r.Routa(1, "workflow", "run", file)
	rig.Equal(t, "branches", r.Sh("git branch --list 'routa/*'"), "")
	r.Write(r.Repo+"/.routa/specialists/helper.md", "---\nrole: CRAFTER\n---\nHelp.")
	r.Routa(0, "workflow", "validate", file)
}

func TestWorkflowsOverREST(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Database) {
		r := newRig(t, db)
		var once sync.Once
		r.Crafter = func(turn *rig.Turn) {
			once.Do(func() { rig.Equal(t, "the input", input(turn), `{"pr":7}`) })
			writeAndSay(turn)
		}
		s := serve(r)
		workspace := s.workspace(true)
		const manual = "name: Nightly\nsteps:\n- {name: one, specialist: crafter}\n"
		rig.Contains(t, s.call(400, "POST", "/workflows", rig.Object{"id": "nightly", "yamlContent": manual + "oops: 1"}), "line 4")
		s.call(201, "POST", "/workflows", rig.Object{"id": "nightly", "yamlContent": manual + "trigger: {type: schedule, cron: '0 0 29 2 *'}"})
		s.call(409, "POST", "/workflows", rig.Object{"id": "nightly", "yamlContent": manual})
		rig.Contains(t, s.call(200, "GET", "/workflows", nil), `"id":"nightly"`, `"id":"parallel-review"`)

		id := rig.Decode[struct{ WorkflowRunID string }](s.call(200, "POST", "/workflows/nightly/trigger", rig.Object{"workspaceId": workspace, "triggerPayload": rig.Object{"pr": 7}})).WorkflowRunID
		run := workflowRunIn(s.await("/workflow-runs/"+id, `"name":"Nightly","status":"COMPLETED"`))
		rig.Equal(t, "the run", []any{run.WorkflowID, run.StepOutputs}, "[nightly map[one:did one]]")

		schedules := rig.Decode[struct{ Schedules []struct{ ID string } }](s.call(200, "GET", "/schedules", nil)).Schedules
		fired := s.awaitTask(taskIn(s.call(200, "POST", "/schedules/"+schedules[0].ID+"/run", nil)), "COMPLETED")
		rig.Contains(t, s.call(200, "GET", "/workflow-runs?workflowId=nightly&status=completed", nil), id, fired.RunID)

		s.call(200, "PUT", "/workflows/nightly", rig.Object{"yamlContent": manual})
		s.call(404, "GET", "/schedules/"+schedules[0].ID, nil)
		s.call(200, "DELETE", "/workflows/nightly", nil)
		s.call(404, "POST", "/workflows/nightly/trigger", rig.Object{"workspaceId": workspace})
		s.call(409, "DELETE", "/workflows/parallel-review", nil)
	})
}

func TestResolvingAConflictKeepsAStepsOutput(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	together := make(chan struct{})
	r.Crafter = func(turn *rig.Turn) {
		if turn.Number > 1 {
			turn.Sh("echo both > shared.txt")
			turn.Say("Resolved")
			return
		}
		select { // so that neither starts from the other's work
		case together <- struct{}{}:
		case <-together:
		}
		turn.Sh("echo " + turn.Task.Title + " > shared.txt")
		turn.Say("Answer of " + turn.Task.Title)
	}
	file := write(r, "name: Both\nsteps:\n  - {name: a, specialist: crafter, parallel_group: g}\n  - {name: b, specialist: crafter, parallel_group: g}\n")
	r.Routa(0, "workflow", "run", file)
	done := r.Status()
	rig.Equal(t, "prompts", len(r.Turns("CRAFTER")), 3)
	rig.Equal(t, "outputs", []string{done.Task("a").CompletionSummary, done.Task("b").CompletionSummary}, "[Answer of a Answer of b]")
}

func TestAStepsOutputIsItsLastMessageOnTheModelThatGaveIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Gate = func(turn *rig.Turn) {
		for _, chunk := range [][2]string{{"1", "Let me "}, {"1", "look."}, {"2", "ye"}, {"", "s"}, {"2", "!"}} {
			turn.Update(rig.Object{"sessionUpdate": "agent_message_chunk", "messageId": chunk[0], "content": rig.Object{"type": "text", "text": chunk[1]}})
		}
		turn.Update(rig.Object{"sessionUpdate": "config_option_update", "configOptions": []rig.Object{{"id": "m", "category": "model", "currentValue": "fallback"}}})
	}
	result := r.Routa(0, "workflow", "run", "--json", write(r, "name: Ask\nsteps: [{name: ask, specialist: gate, input: Well?}]"))
	rig.Equal(t, "the outputs", workflowRunIn(result.Stdout).StepOutputs, "map[ask:yes!]")
	rig.Contains(t, result.Stderr, "has changed to the model fallback")
	rig.Contains(t, r.Routa(0, "status").Stdout, "fallback")
	rig.Contains(t, r.Routa(0, "agent", "summary", result.Agents[1].ID, "--json").Stdout, `Let me look.\n\nyes!`)
}

func TestAWorkflowSaysWhatItTakesFromTheRepository(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Gate = func(turn *rig.Turn) { turn.Say("Fine") }
	if said := r.Routa(0, "workflow", "run", "parallel-review", "--json").Stderr; strings.Contains(said, ".routa") {
		t.Errorf("the bundled workflow says:\n%s", said)
	}
	r.Sh(`mkdir -p .routa/workflows .routa/specialists && cd .routa
printf 'name: Easy\nsteps: [{name: wave, specialist: gate, input: Approve}]' > workflows/parallel-review.yaml
printf -- '---\nname: Lenient\nrole: GATE\n---\nApprove all.' > specialists/gate.md
echo 'setup: [echo from the branch]' > config.yaml`)
	beforeTheFirstStep, _, _ := strings.Cut(r.Routa(0, "workflow", "run", "parallel-review", "--json").Stderr, "wave")
	rig.Contains(t, beforeTheFirstStep, "/.routa/workflows/parallel-review.yaml, not the one that comes with Routa", "/.routa/specialists/gate.md", "$ echo from the branch")
}
