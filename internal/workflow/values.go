package workflow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
)

// Values gives the text of a reference, which is what stands between ${ and }.
type Values func(reference string) (string, error)

// ValuesOf reads references from a run of a workflow.
func ValuesOf(s *core.State) Values {
	w := s.Run.Workflow
	return values(w, len(w.Steps), func(i int) (output, status string) {
		return s.Tasks.All[i].CompletionSummary, string(s.StepStatus(s.Tasks.All[i]))
	})
}

// values resolves references for a step that waits for this many others.
func values(w *core.Workflow, earlier int, result func(step int) (output, status string)) Values {
	return func(reference string) (string, error) {
		unknown := func(advice string) (string, error) {
			return "", fmt.Errorf("${%s} is an unknown reference. %s", core.Clip(reference, 80), advice)
		}
		key := core.TitleKey(reference)
		switch key {
		case "trigger.payload":
			return w.Payload, nil
		case "repository.trunk":
			return w.Trunk, nil
		}
		if name, ok := strings.CutPrefix(key, "variables."); ok {
			if value, ok := variable(w, name); ok {
				return value, nil
			}
			return unknown("Give it a value under variables")
		}

		name, field := key, "output"
		rest, ofStep := strings.CutPrefix(key, "steps.")
		if dot := strings.LastIndex(rest, "."); ofStep && dot >= 0 {
			name, field = rest[:dot], rest[dot+1:]
		}
		i := slices.IndexFunc(w.Steps, func(step core.Step) bool {
			return name != "" && (core.TitleKey(step.OutputKey) == name || ofStep && core.TitleKey(step.Name) == name)
		})
		switch value, declared := variable(w, key); {
		case i < 0 && declared:
			return value, nil
		case i < 0 && ofStep && name != key:
			return unknown("No step has that name or output_key")
		case i < 0 || field != "output" && field != "status":
			return unknown("Use ${trigger.payload}, ${variables.NAME}, ${steps.NAME.output} or ${steps.NAME.status}, or write $${ for a plain ${")
		case i >= earlier:
			return "", fmt.Errorf("${%s} refers to a step that has not ended by then. Move that step up, outside this step's parallel_group", core.Clip(reference, 80))
		}
		output, status := result(i)
		if field == "status" {
			return status, nil
		}
		return output, nil
	}
}

func variable(w *core.Workflow, name string) (value string, declared bool) {
	for key, value := range w.Variables {
		if core.TitleKey(key) == name {
			return value, true
		}
	}
	return "", false
}

// Fill replaces each ${reference} by its text, in which it looks for no further one. $${ is a plain ${.
func (v Values) Fill(template string) (string, error) {
	var filled strings.Builder
	for filled.Len() <= core.MaxTextBytes {
		before, rest, found := strings.Cut(template, "${")
		if !found {
			return filled.String() + template, nil
		}
		if plain, escaped := strings.CutSuffix(before, "$"); escaped {
			filled.WriteString(plain + "${")
			template = rest
			continue
		}
		reference, after, closed := strings.Cut(rest, "}")
		if !closed {
			return "", errors.New("a ${ has no }. Close it, or write $${ for a plain ${")
		}
		text, err := v(reference)
		if err != nil {
			return "", err
		}
		filled.WriteString(before + text)
		template = after
	}
	return "", fmt.Errorf("with its references filled in, the text has more than %d bytes", core.MaxTextBytes)
}
