// Package workflow reads workflow files, and fills in their references and conditions.
package workflow

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
	"routa/internal/cron"
)

const (
	defaultRetries = 2
	maxTimeoutSecs = 7 * 24 * 60 * 60
	maxReferences  = 10_000 // in a file, through any aliases
)

type parser struct {
	core.Workflow
	findSpecialist func(name string) error
	text           string
	inputs, ifs    []yamldoc.Value // by step
	names          map[string]bool // of steps, and their output keys
	size           int
	references     int
}

// Parse reads a workflow, which has no id yet. An error names the file and the line.
func Parse(file string, content []byte, findSpecialist func(name string) error) (core.Workflow, error) {
	text, err := yamldoc.Text(file, content)
	if err != nil {
		return core.Workflow{}, err
	}
	p := &parser{findSpecialist: findSpecialist, text: text, names: map[string]bool{}}
	top := yamldoc.Parse(file, text)
	trigger := top
	for key, v := range top.Entries(foldKey) {
		switch key {
		case "name":
			p.Name = title(v)
		case "description":
			p.Description = v.Word()
		case "version": // the author's own
			v.Word()
		case "variables":
			p.variables(v)
		case "trigger":
			p.trigger(v)
			trigger = v
		case "cron", "timezone":
			p.triggerKey(key, v)
			trigger = v
		case "steps":
			for _, item := range v.Items() {
				p.step(item)
			}
		default:
			v.Fail("is an unknown key. Use name, description, variables, trigger or steps")
		}
	}
	if p.Name == "" {
		top.Fail("needs a name, such as \"name: Review\"")
	}
	if len(p.Steps) == 0 {
		top.Fail("needs steps: a list in which each has a name and a specialist")
	}
	p.checkTrigger(trigger)
	for i := 0; i < len(p.Steps) && top.Err() == nil; i++ {
		p.checkReferences(i)
	}
	return p.Workflow, top.Err()
}

// foldKey overlooks letter case, and how the words of a key are joined.
func foldKey(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(key), "_", ""), "-", "")
}

func title(v yamldoc.Value) string {
	if len(v.Text()) > core.MaxTitleBytes {
		v.Fail("has more than %d bytes. Shorten it", core.MaxTitleBytes)
	}
	return core.OneLine(v.Text())
}

// long reads a text that counts towards the file's size, which aliases could multiply.
func (p *parser) long(v yamldoc.Value) string {
	if p.size += len(v.Text()); p.size > core.MaxTextBytes {
		v.Fail("makes the workflow larger than %d bytes. Shorten it", core.MaxTextBytes)
	}
	return v.Text()
}

func number(v yamldoc.Value, least, most int) int {
	n, err := strconv.Atoi(v.Word())
	if err != nil || n < least || n > most {
		v.Fail("must be a whole number from %d to %d", least, most)
	}
	return n
}

func (p *parser) variables(v yamldoc.Value) {
	p.Variables = map[string]string{}
	for name, value := range v.Entries(core.TitleKey) {
		p.Variables[name] = p.long(value)
	}
}

func (p *parser) trigger(v yamldoc.Value) {
	if !v.IsMapping() {
		p.triggerKey("type", v)
		return
	}
	for key, value := range v.Entries(foldKey) {
		p.triggerKey(key, value)
	}
}

func (p *parser) triggerKey(key string, v yamldoc.Value) {
	switch key {
	case "type":
		p.Trigger.Type = yamldoc.OneOf(v, "trigger", cmp.Or(v.Word(), "manual"), []string{"manual", "schedule"})
	case "cron":
		p.Trigger.Cron = core.OneLine(v.Text())
		_, err := cron.Parse(p.Trigger.Cron, "")
		v.Check(err)
	case "timezone":
		p.Trigger.Timezone = v.Word()
		_, err := cron.Parse("@daily", p.Trigger.Timezone)
		v.Check(err)
	default:
		v.Fail("is an unknown key. Use type, cron or timezone")
	}
}

func (p *parser) checkTrigger(v yamldoc.Value) {
	switch t := &p.Trigger; {
	case t.Type == "schedule" && t.Cron == "":
		v.Fail("needs a cron expression, such as: cron: \"0 9 * * MON\"")
	case t.Type == "manual" && t.Cron != "":
		v.Fail("mixes a manual trigger with a cron expression. Make it a schedule, or remove cron")
	case t.Cron != "":
		t.Type = "schedule"
	default:
		t.Type = "manual"
	}
}

func (p *parser) step(item yamldoc.Value) {
	if len(p.Steps) == core.MaxSteps {
		item.Fail("has more than %d entries. Split the workflow", core.MaxSteps)
		return
	}
	step, retries := core.Step{}, -1
	input, condition := item, item
	for key, v := range item.Entries(foldKey) {
		if v.Empty() && key != "if" && knownStepKey(key) {
			continue
		}
		switch key {
		case "name":
			step.Name = p.claim(v, step.OutputKey)
		case "outputkey":
			step.OutputKey = p.claim(v, step.Name)
		case "specialist":
			step.Specialist = title(v)
			v.Check(p.findSpecialist(step.Specialist))
		case "input":
			step.Input, input = strings.TrimSpace(p.long(v)), v
		case "if":
			if step.If, condition = strings.TrimSpace(p.long(v)), v; step.If == "" {
				v.Fail("is empty. Give a condition, in quotes if it starts with !, or remove the key")
			}
		case "parallelgroup":
			step.Group = title(v)
		case "onfailure":
			step.OnFailure = yamldoc.OneOf(v, "on_failure", v.Text(), []core.OnFailure{core.FailureStops, core.FailureContinues, core.FailureRetries})
		case "maxretries":
			retries = number(v, 0, core.MaxAttempts)
		case "timeoutsecs":
			step.TimeoutSecs = number(v, 0, maxTimeoutSecs)
		default:
			v.Fail("is an unknown key. Use %s", stepKeys)
		}
	}
	if step.Name == "" || step.Specialist == "" {
		item.Fail("must each have a name and a specialist")
	}
	if step.OnFailure == "" && retries > 0 {
		step.OnFailure = core.FailureRetries
	}
	if step.OnFailure = cmp.Or(step.OnFailure, core.FailureStops); step.OnFailure == core.FailureRetries {
		if step.MaxRetries = retries; retries < 0 {
			step.MaxRetries = defaultRetries
		}
	} else if step.OnFailure == core.FailureContinues {
		step.MaxRetries = max(retries, 0)
	}
	step.Input = cmp.Or(step.Input, PayloadInput)
	p.Steps, p.inputs, p.ifs = append(p.Steps, step), append(p.inputs, input), append(p.ifs, condition)
}

// PayloadInput is the input of a step that has none.
const PayloadInput = "${trigger.payload}"

const stepKeys = "name, specialist, input, output_key, if, parallel_group, on_failure, max_retries, timeout_secs"

func knownStepKey(key string) bool { return strings.Contains(", "+foldKey(stepKeys)+",", ", "+key+",") }

// claim reads a name by which a step is referred to. Only the step's own other name may be the same.
func (p *parser) claim(v yamldoc.Value, own string) string {
	name := title(v)
	key := core.TitleKey(name)
	if p.names[key] && key != core.TitleKey(own) {
		v.Fail("%q is the name or output_key of an earlier step. Choose another", name)
	}
	p.names[key] = true
	return name
}

func (p *parser) checkReferences(i int) {
	resolve := values(&p.Workflow, p.StageStart(i), func(int) (output, status string) { return "", "" })
	check := func(v yamldoc.Value, use func(Values) error) {
		culprit := ""
		err := use(func(reference string) (string, error) {
			if p.references++; p.references > maxReferences {
				return "", fmt.Errorf("the workflow has more than %d references. Shorten it", maxReferences)
			}
			_, err := resolve(reference)
			if err != nil {
				culprit = "${" + reference + "}"
			}
			return "", err
		})
		if err != nil {
			v.FailAt(p.lineOf(culprit, v.Line()), err)
		}
	}
	check(p.inputs[i], func(v Values) error {
		_, err := v.Fill(p.Steps[i].Input)
		return err
	})
	check(p.ifs[i], func(v Values) error {
		_, err := v.evaluate(p.Steps[i].If)
		return err
	})
}

// lineOf finds a text in a value of several lines, which starts on the given one.
func (p *parser) lineOf(text string, start int) int {
	number := 0
	for line := range strings.Lines(p.text) {
		if number++; number >= start && strings.Contains(line, text) {
			return number
		}
	}
	return start
}
