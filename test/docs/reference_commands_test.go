package docs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"routa/internal/cli"
)

// commandReference describes the command tree, in the sections of `routa --help`.
func commandReference(*testing.T) string {
	top := cli.Commands()
	var out strings.Builder
	out.WriteString("\n## Start a run\n")
	describeCommand(&out, top)
	for _, group := range top.Groups() {
		fmt.Fprintf(&out, "\n## %s\n", strings.TrimSuffix(group.Title, ":"))
		for _, c := range top.Commands() {
			if c.GroupID == group.ID {
				describeCommand(&out, c)
			}
		}
	}
	return out.String()
}

// describeCommand writes one table for a command with its verbs, and one for their flags.
func describeCommand(out *strings.Builder, c *cobra.Command) {
	var family []*cobra.Command
	if !c.HasSubCommands() || c.HasExample() { // else it only holds its verbs
		family = append(family, c)
	}
	if c.HasParent() {
		family = append(family, c.Commands()...)
		fmt.Fprintf(out, "\n### %s\n", c.CommandPath())
	}
	usage := func(c *cobra.Command) string { return "`" + strings.TrimSuffix(c.UseLine(), " [flags]") + "`" }
	if len(family) == 1 {
		fmt.Fprintf(out, "\n%s: %s\n", usage(family[0]), prose(family[0].Short))
	} else {
		out.WriteString(table("Command", "Does"))
		for _, verb := range family {
			out.WriteString(row(usage(verb), prose(verb.Short)))
		}
	}

	describeFlags(out, family)
}

// describeFlags leaves out --id, which the page explains once, and only names the flags that are those of routa -p.
func describeFlags(out *strings.Builder, family []*cobra.Command) {
	var flags [][2]string
	var shared []string
	verbs := map[[2]string][]string{}
	for _, verb := range family {
		verb.LocalFlags().VisitAll(func(f *pflag.Flag) {
			described, atTop := describeFlag(f), verb.Root().Flags().Lookup(f.Name)
			switch {
			case f.Hidden, f.Name == "id" && (strings.Contains(verb.Use, "ID") || strings.Contains(verb.Use, "RUN")):
			case len(family) == 1 && verb.HasParent() && atTop != nil && describeFlag(atTop) == described:
				shared = append(shared, "`--"+f.Name+"`")
			default:
				if verbs[described] == nil {
					flags = append(flags, described)
				}
				verbs[described] = append(verbs[described], verb.Name())
			}
		})
	}
	for i, f := range flags {
		columns, cells := []string{"Flag", "Meaning"}, f[:]
		if len(family) > 1 {
			columns, cells = slices.Insert(columns, 1, "For"), []string{f[0], strings.Join(verbs[f], ", "), f[1]}
		}
		if i == 0 {
			out.WriteString(table(columns...))
		}
		out.WriteString(row(cells...))
	}
	if len(shared) > 0 {
		fmt.Fprintf(out, "\nIt takes %s as [`routa -p`](#start-a-run) does.\n", strings.Join(shared, ", "))
	}
}

func describeFlag(f *pflag.Flag) [2]string {
	value, meaning := pflag.UnquoteUsage(f)
	name := strings.TrimSpace("--" + f.Name + " " + strings.ToUpper(value))
	if f.Shorthand != "" {
		name = "-" + f.Shorthand + ", " + name
	}
	if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
		meaning += " (default " + f.DefValue + ")"
	}
	return [2]string{"`" + name + "`", prose(meaning)}
}
