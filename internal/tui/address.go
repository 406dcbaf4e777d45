package tui

import (
	"errors"
	"fmt"
	"strings"

	"routa/internal/core"
)

// handle is an agent's name as one word.
func handle(agent *core.Agent) string { return hyphenated(agent.Name) }

func hyphenated(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "-")) }

// addressee finds the agent that a text starts with, and returns the rest. A name may be typed with
// its blanks; the longest that fits wins.
func addressee(s *core.State, text string) (*core.Agent, string, error) {
	const maxNameWords = 5
	first, rest := firstWord(strings.TrimPrefix(text, "@"))
	if first = strings.ToLower(strings.TrimRight(first, ":,")); first == "" {
		return nil, "", errors.New("name an agent. List them with /agents")
	}

	var found []*core.Agent
	name, after := first, rest
	for range maxNameWords {
		if named := s.Agents.Where(func(a *core.Agent) bool { return a.ID == name || handle(a) == name }); named != nil {
			found, rest = named, after
		}
		var word string
		word, after = firstWord(after)
		name += "-" + strings.ToLower(strings.TrimRight(word, ":,"))
	}
	if found == nil {
		found = s.Agents.Where(func(a *core.Agent) bool {
			return strings.HasPrefix(a.ID, first) || strings.HasPrefix(handle(a), first) || strings.EqualFold(string(a.Role), first)
		})
	}

	switch len(found) {
	case 0:
		return nil, "", fmt.Errorf("no agent is called %q. List them with /agents", core.Clip(first, 80))
	case 1:
		return found[0], rest, nil
	}
	return nil, "", fmt.Errorf("%q fits %d agents, such as %s and %s. Give an id from /agents", core.Clip(first, 80), len(found), found[0].ID, found[1].ID)
}

// completions lists the commands or agents that the input's last word may become.
func (s *session) completions(input string) (word string, found []string) {
	var all []string
	command, word, hasArgument := strings.Cut(input, " ")
	if !hasArgument {
		word = command
	}
	switch {
	case strings.ContainsAny(word, " \n"):
	case !hasArgument && strings.HasPrefix(word, "/"):
		for _, c := range commands() {
			all = append(all, c.name)
		}
	case s.state != nil && (!hasArgument && strings.HasPrefix(word, "@") || hasArgument && oneOf(command, "/stop", "/message")):
		namesakes := map[string]int{}
		for _, agent := range s.state.Agents.All {
			namesakes[handle(agent)]++
		}
		for _, agent := range s.state.Agents.All {
			name := handle(agent)
			if namesakes[name] > 1 {
				name = agent.ID
			}
			if strings.HasPrefix(word, "@") {
				name = "@" + name
			}
			all = append(all, name)
		}
	}
	for _, candidate := range all {
		if strings.HasPrefix(candidate, strings.ToLower(word)) {
			found = append(found, candidate)
		}
	}
	return word, found
}
