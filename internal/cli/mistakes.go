package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"routa/internal/core"
)

// synonyms are the words that other tools have for a command or a flag. They are suggested, and never run.
var synonyms = map[string][]string{
	"agent-id": {"specialist", "provider"},
	"provider": {"agent", "model"},
	"apply":    {"merge"},
	"approve":  {"accept"},
	"cancel":   {"stop", "abort", "kill"},
	"create":   {"add", "new"},
	"delete":   {"remove", "rm"},
	"doctor":   {"init", "setup", "config", "login", "auth"},
	"gc":       {"clean", "prune"},
	"get":      {"show", "view", "describe"},
	"list":     {"ls"},
	"open":     {"ui", "web"},
	"resume":   {"continue"},
	"run":      {"list", "ls"},
	"status":   {"show"},
	"update":   {"edit", "set"},
}

// closest returns the name that the typed word most likely stands for, or "".
func closest(typed string, names []string) string {
	typed = strings.ToLower(typed)
	for _, fits := range []func(name string) bool{
		func(name string) bool { return name == typed },
		func(name string) bool { return slices.Contains(synonyms[name], typed) },
		func(name string) bool { return core.IsTypo(typed, name) },
		func(name string) bool { return len(typed) > 2 && strings.HasPrefix(name, typed) },
	} {
		if at := slices.IndexFunc(names, fits); at >= 0 {
			return names[at]
		}
	}
	return ""
}

// onlyCommands refuses the arguments of a command that takes none but its subcommands.
func onlyCommands(c *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if goal := c.Flag("prompt"); goal != nil && goal.Changed {
		return cmp.Or(checkGoal(c, goal.Value.String()), fmt.Errorf(`unexpected %q. Put the whole goal in quotes: routa -p "your goal"`, args[0]))
	}
	var names []string
	for _, sub := range c.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	hint := "Use one of: " + strings.Join(names, ", ")
	switch name := closest(args[0], names); {
	case name == "run":
		hint = "Did you mean: routa run list"
	case name != "":
		hint = "Did you mean: " + c.CommandPath() + " " + name
	case !c.HasParent() || c.Name() == "run":
		hint = fmt.Sprintf("To start a run: routa -p %q", strings.Join(args, " "))
	}
	return fmt.Errorf("there is no command %q. %s", strings.TrimPrefix(c.CommandPath()+" "+args[0], "routa "), hint)
}

// explainCount words a refusal of cobra's, which only counts the arguments.
func explainCount(accept cobra.PositionalArgs) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if accept(c, args) == nil {
			return nil
		}
		usage := c.Parent().CommandPath() + " " + c.Use
		for n, extra := range slices.Backward(args) {
			if accept(c, args[:n]) == nil {
				return fmt.Errorf("unexpected %q. The form is: %s\nAn argument with blanks in it needs quotes", extra, usage)
			}
		}
		return fmt.Errorf("an argument is missing. The form is: %s", usage)
	}
}

// explainFlag adds the flag that was likely meant, also by a long name after one dash.
func explainFlag(c *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	c.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	typed, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=")
	if name := closest(typed, names); name != "" {
		return fmt.Errorf("%w. Did you mean: --%s", err, name)
	}
	return err
}

// checkGoal refuses a goal that is a flag, as in "-p --yes", or the rest of one, as in "-provider=codex".
func checkGoal(c *cobra.Command, goal string) (err error) {
	word, _, _ := strings.Cut(goal, "=")
	c.Flags().VisitAll(func(flag *pflag.Flag) {
		switch {
		case "p"+word == flag.Name:
			err = usagef("-%s needs two dashes: --%[1]s", flag.Name)
		case word == "--"+flag.Name, flag.Shorthand != "" && word == "-"+flag.Shorthand:
			err = usagef(`the goal comes right after -p: routa -p "your goal" %s`, goal)
		}
	})
	return err
}
