package rig

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Turn is one prompt to an agent.
type Turn struct {
	*Agent
	Rig           *Rig
	Prompt        string
	Arrived       time.Time // when the process read the prompt
	AgentID, Role string
	ParentID      string
	Task          TaskView // its present one, with id, title and status
	Number        int      // of the agent's prompts so far, in any of its processes, from 1
	Cancelled     <-chan struct{}
	// Result is the answer to the prompt, which the test may change.
	Result Object

	request Request
}

func (a *Agent) takeTurn(request Request, cancelled <-chan struct{}) {
	t := &Turn{Agent: a, Rig: a.rig, Arrived: request.arrived, Cancelled: cancelled, Result: Object{"stopReason": "end_turn"}, request: request}
	for _, block := range request.Params.Prompt {
		t.Prompt += block.Text
	}
	self := Decode[struct {
		AgentID, Role, ParentID string
		Tasks                   []TaskView
	}](a.Call("get_agent_status", nil))
	t.AgentID, t.Role, t.ParentID = self.AgentID, self.Role, self.ParentID
	if len(self.Tasks) > 0 {
		t.Task = self.Tasks[0]
	}

	r := a.rig
	r.mu.Lock()
	for _, earlier := range r.turns {
		if earlier.AgentID == t.AgentID {
			t.Number = earlier.Number
		}
	}
	t.Number++
	r.turns = append(r.turns, t)
	play := map[string]func(*Turn){"ROUTA": r.Coordinator, "CRAFTER": r.Crafter, "GATE": r.Gate, "DEVELOPER": r.Developer}[t.Role]
	r.mu.Unlock()
	play(t)
	a.Answer(request, t.Result)
}

// Turns lists the prompts that agents of a role have had so far.
func (r *Rig) Turns(role string) []*Turn {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.turns), func(t *Turn) bool { return t.Role != role })
}

// Fail answers the prompt with an error, and ends the calling function.
func (t *Turn) Fail(code int, message string) {
	t.Refuse(t.request, code, message)
	runtime.Goexit()
}

// Tasks lists the run's tasks.
func (t *Turn) Tasks() []TaskView { return list[TaskView](t, "list_tasks") }

// list reads every page. The last entry of each page but the last only says that there is more.
func list[T any](t *Turn, tool string) (all []T) {
	for {
		text := t.Call(tool, Object{"offset": len(all)})
		all = append(all, Decode[[]T](text)...)
		if !strings.Contains(text, `,{"more":`) {
			return all
		}
		all = all[:len(all)-1]
	}
}

// TaskID finds a task by its title.
func (t *Turn) TaskID(title string) string { return View{Tasks: t.Tasks()}.Task(title).ID }

// Save saves the spec.
func (t *Turn) Save(spec string) string {
	t.Rig.Helper()
	return t.Call("set_note_content", Object{"noteId": "spec", "content": spec})
}

// Delegate gives the task with this title, or with "" the whole run, to a new agent, and returns its id.
func (t *Turn) Delegate(title, specialist, waitMode string) string {
	t.Rig.Helper()
	arguments := Object{"specialist": specialist, "waitMode": waitMode}
	if title != "" {
		arguments["taskId"] = cmp.Or(t.TaskID(title), title)
	}
	return Decode[struct{ AgentID string }](t.Call("delegate_task_to_agent", arguments)).AgentID
}

// Report reports to the parent.
func (t *Turn) Report(success bool, summary string) {
	t.Rig.Helper()
	t.Call("report_to_parent", Object{"success": success, "summary": summary})
}

// Coordinate saves Rig.Spec, delegates the whole graph, and has a GATE judge it once all has landed. It retries nothing.
func Coordinate(t *Turn) {
	tasks := t.Tasks()
	if len(tasks) == 0 {
		t.Save(t.Rig.Spec)
		return
	}
	landed, judged := true, true
	for _, task := range tasks {
		if task.Status == "PENDING" && task.AssignedTo == "" {
			t.Try("delegate_task_to_agent", Object{"taskId": task.ID, "specialist": "CRAFTER", "waitMode": "after_all"}) // refused before approval
		}
		landed = landed && slices.Contains([]string{"REVIEW_REQUIRED", "COMPLETED", "CANCELLED"}, task.Status)
		judged = judged && task.Status != "REVIEW_REQUIRED"
	}
	isGate := func(agent AgentView) bool { return agent.Role == "GATE" }
	if landed && !judged && !slices.ContainsFunc(list[AgentView](t, "list_agents"), isGate) {
		t.Delegate("", "GATE", "immediate")
	}
}

// Implement writes the file that is named after the task, and reports success.
func Implement(t *Turn) {
	t.Sh(fmt.Sprintf("echo done > './%s.txt'", t.Task.Title))
	t.Report(true, "Wrote "+t.Task.Title)
}

// Approve approves.
func Approve(t *Turn) { t.Report(true, "All is verified") }

// Develop saves Rig.Spec, and then implements each task.
func Develop(t *Turn) {
	if len(t.Tasks()) == 0 {
		t.Save(t.Rig.Spec)
	} else if t.Task.Status == "IN_PROGRESS" {
		Implement(t)
	}
}

// Task is a block of a spec. Its check is, by default, that Implement has done it.
type Task struct {
	Title, Check string
	After        []string
}

// Spec writes a spec with these tasks and one acceptance criterion. More sections may be appended.
func Spec(tasks ...Task) string {
	var text strings.Builder
	text.WriteString("# Sample\n\n## Goal\nBuild the sample.\n\n## Tasks\n")
	for _, task := range tasks {
		fmt.Fprintf(&text, "\n@@@task\n# %s\nWrite its file.\n", task.Title)
		if len(task.After) > 0 {
			fmt.Fprintf(&text, "## Depends on\n- %s\n", strings.Join(task.After, "\n- "))
		}
		fmt.Fprintf(&text, "## Verification\n```sh\n%s\n```\n@@@\n", cmp.Or(task.Check, fmt.Sprintf("test -f './%s.txt'", task.Title)))
	}
	return text.String() + "\n## Acceptance Criteria\n- [ ] Every file is there\n\n"
}
