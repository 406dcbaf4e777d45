package orchestrator

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"routa/internal/core"
)

var rewrite = flag.Bool("rewrite", false, "write what decide does into the scenarios")

// A scenario is a script in testdata. Each line is something that happens, and the indented lines
// after it are what changes: statuses, and the effects that decide newly asks for. An agent is
// called lead, or by its task, with gate: before it for a verifier.
func TestScenarios(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no scenarios")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			script, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			played := play(string(script))
			if *rewrite {
				if err := os.WriteFile(file, []byte(played), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if played != string(script) {
				t.Errorf("it went like this instead:\n%s", played)
			}
		})
	}
}

func play(script string) string {
	var w *world
	var out strings.Builder
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, "  ") {
			continue
		}
		out.WriteString(line)
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		var before []string
		switch words[0] {
		case "run":
			w = openRun(words[1:])
		case "workflow":
			w = openWorkflow(words[1:])
		default:
			before = w.facts()
			if err := w.perform(words[0], words[1], words[2:]); err != nil {
				fmt.Fprintf(&out, "  refused: %s\n", strings.SplitN(err.Error(), ". ", 2)[0])
			}
		}
		for _, fact := range w.facts() {
			if !slices.Contains(before, fact) {
				fmt.Fprintf(&out, "  %s\n", fact)
			}
		}
	}
	return out.String()
}

func openRun(settings []string) *world {
	limits, options, lead := core.DefaultLimits, core.Options{}, core.Routa
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		number, _ := strconv.Atoi(value)
		switch key {
		case "yes":
			options.AutoApprove = true
		case "developer":
			lead = core.Developer
		case "budget":
			limits.Budget = float64(number)
		default:
			*map[string]*int{"parallel": &limits.Parallel, "attempts": &limits.Attempts, "rounds": &limits.Rounds, "turns": &limits.Turns}[key] = number
		}
	}
	return newWorld(lead, limits, options)
}

// openWorkflow takes each step as NAME[,SETTING…].
func openWorkflow(steps []string) *world {
	workflow := &core.Workflow{}
	for _, text := range steps {
		settings := strings.Split(text, ",")
		step := core.Step{Name: settings[0], Role: core.Crafter}
		for _, setting := range settings[1:] {
			switch key, value, _ := strings.Cut(setting, "="); key {
			case "group":
				step.Group = key
			case "continue":
				step.OnFailure = core.FailureContinues
			case "retries":
				step.MaxRetries, _ = strconv.Atoi(value)
			case "if":
				step.If = value
			default:
				step.Role = core.Role(key)
			}
		}
		workflow.Steps = append(workflow.Steps, step)
	}
	w := &world{State: &core.State{Run: core.Run{Record: core.Record{ID: "run"}, Base: "base", Limits: core.DefaultLimits, Workflow: workflow}}}
	w.must(func(s *core.State) { s.Open(profile(core.Routa), false) })
	return w
}

func (w *world) perform(who, verb string, args []string) error {
	agent := w.named(who)
	switch verb {
	case "approves":
		return w.do(func(s *core.State) error { return s.Approve(0) })
	case "replies":
		return w.do(func(s *core.State) error { return s.Reply(s.Lead(), "words") })
	case "resumes":
		return w.do((*core.State).Resume)
	case "restarts":
		w.must((*core.State).Interrupt)
	case "passes", "fails":
		if who == "tip" {
			w.checkTip(verb == "passes")
		} else {
			w.landing(agent, map[string]func(*core.State, *core.Assignment){"passes": lands, "fails": failsItsCheck}[verb])
		}
	case "saves": // each task as TITLE[=CHECK][<DEPENDENCY,…]
		var plan core.Plan
		for _, arg := range args {
			rest, after, _ := strings.Cut(arg, "<")
			title, check, _ := strings.Cut(rest, "=")
			task := block(title, "", strings.FieldsFunc(after, func(r rune) bool { return r == ',' })...)
			task.Checks = strings.Split(cmp.Or(check, "check"), "+")
			plan.Tasks = append(plan.Tasks, task)
		}
		return w.save(plan)
	case "creates":
		return w.create(agent, args[0], args[1:]...)
	case "cancels":
		return w.cancel(agent, w.ByTitle()[args[0]].ID)
	case "delegates": // ROLE MODE TASK…, where the task run is the whole run
		for _, title := range args[2:] {
			taskID := ""
			if title != "run" {
				taskID = w.ByTitle()[title].ID
			}
			if err := w.delegate(agent, taskID, core.Role(args[0]), core.WaitMode(args[1])); err != nil {
				return err
			}
		}
	case "messages":
		return w.as(agent, func(s *core.State, from *core.Agent) error { return s.SendMessage(from, w.named(args[0]), "words") })
	case "spends":
		usd, _ := strconv.ParseFloat(args[0], 64)
		w.must(func(s *core.State) { s.Spend(s.Agents.Get(agent), core.Usage{CostUSD: &usd}) })
	case "reports": // and ends its turn
		if err := w.report(agent, args[0] == "success"); err != nil {
			return err
		}
		w.end(agent, core.TurnEnd{})
	case "ends":
		w.end(agent, core.TurnEnd{StopReason: "end_turn", Reply: strings.Join(args, " ")})
	case "refuses":
		w.end(agent, core.TurnEnd{StopReason: "refusal", Reply: "No."})
	case "crashes":
		w.end(agent, core.TurnEnd{Fault: "It crashed."})
	default:
		panic("unknown verb " + verb)
	}
	return nil
}

func (w *world) name(agent *core.Agent) string {
	if agent.ID == w.Run.LeadID {
		return "lead"
	}
	name := "run"
	if task := w.TaskOf(agent); task != nil {
		name = task.Title
	}
	if agent.Role == core.Gate {
		return "gate:" + name
	}
	return name
}

func (w *world) named(name string) string {
	if agent := w.Agents.Last(func(a *core.Agent) bool { return w.name(a) == name }); agent != nil {
		return agent.ID
	}
	return ""
}

func (w *world) facts() []string {
	var facts []string
	for _, task := range w.Tasks.All {
		facts = append(facts, fmt.Sprint("task ", task.Title, " ", task.Status))
	}
	for _, effect := range w.effects {
		switch agent := w.Agents.Get(effect.subject); effect.verb {
		case prompt:
			facts = append(facts, fmt.Sprintf("prompt %s, turn %d: %s", w.name(agent), agent.Turn, strings.Join(w.mail(agent), ", ")))
		case land:
			facts = append(facts, "land "+w.name(agent))
		default:
			facts = append(facts, string(effect.verb))
		}
	}
	if w.Run.Revision != nil {
		facts = append(facts, "revision held")
	}
	return append(facts, strings.TrimSpace(fmt.Sprint("run ", w.Run.Status, " ", core.Clip(core.OneLine(w.Run.Reason), 90))))
}

func (w *world) mail(agent *core.Agent) (kinds []string) {
	for _, message := range w.InboxOf(agent) {
		if message.Delivering && message.Kind != core.MsgOutcomes {
			kinds = append(kinds, string(message.Kind))
		}
		for _, id := range message.Assignments {
			if a := w.Assignments.Get(id); message.Delivering {
				kinds = append(kinds, fmt.Sprintf("%s %s", w.name(w.Agents.Get(a.AgentID)), cmp.Or(a.Result, "cannot start")))
			}
		}
	}
	return kinds
}
