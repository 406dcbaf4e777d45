package docs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"routa/internal/cli"
	"routa/test/rig"
)

// This covers what is not run too: the fences that need a network, mentions in the text, --help and the containers.
func TestEveryCommandAndFlagThatIsNamedExists(t *testing.T) {
	t.Parallel()
	top := cli.Commands()
	check := func(where string, args []string) {
		if err := checkUsage(top, args); err != nil {
			t.Errorf("%s: routa %s: %v", where, strings.Join(args, " "), err)
		}
	}
	for _, p := range manual(t) {
		for _, f := range p.fences {
			if f.language == "sh" {
				for _, args := range routaCalls(parseShell(t, f.text)) {
					check(p.name, args)
				}
			}
		}
		for _, span := range p.spans {
			if words := strings.Fields(span); len(words) > 1 && words[0] == "routa" {
				check(p.name, words[1:])
			}
		}
	}

	var visit func(c *cobra.Command)
	visit = func(c *cobra.Command) {
		for line := range strings.Lines(c.Example) {
			command, _, _ := strings.Cut(strings.TrimSpace(line), "    ") // a remark may follow
			for _, args := range routaCalls(parseShell(t, command)) {
				check(c.CommandPath()+" --help", args)
			}
		}
		for _, verb := range c.Commands() {
			visit(verb)
		}
	}
	visit(top)

	for _, match := range regexp.MustCompile(`(?m)^CMD (.*)`).FindAllStringSubmatch(readFile(t, "deploy/Dockerfile"), -1) {
		check("deploy/Dockerfile", rig.Decode[[]string](match[1]))
	}
	var compose struct {
		Services map[string]struct{ Command []string }
	}
	if err := yaml.Unmarshal([]byte(readFile(t, "deploy/compose.yaml")), &compose); err != nil {
		t.Fatal(err)
	}
	check("deploy/compose.yaml", compose.Services["server"].Command)
	check("deploy/compose.yaml", compose.Services["worker"].Command)
}

func TestAWrongCommandOrFlagIsNoticed(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"aprove", "schedule fire ID", "server --prot 1", "diff -z", "--budgets=1"} {
		if checkUsage(cli.Commands(), strings.Fields(line)) == nil {
			t.Errorf("routa %s was accepted", line)
		}
	}
}

// checkUsage looks up the command and its flags. Their values may be placeholders, so it does not read those.
func checkUsage(top *cobra.Command, args []string) error {
	c, rest, err := top.Find(args)
	if err != nil {
		return err
	}
	c.InitDefaultHelpFlag()
	for i := 0; i < len(rest); i++ {
		name, _, hasValue := strings.Cut(rest[i], "=")
		flag := c.Flags().Lookup(strings.TrimPrefix(name, "--"))
		switch {
		case name == "-" || !strings.HasPrefix(name, "-"):
			if c.HasSubCommands() && name != strings.ToUpper(name) {
				return fmt.Errorf("%s has no command %s", c.CommandPath(), name)
			}
			continue
		case len(name) == 2:
			flag = c.Flags().ShorthandLookup(name[1:])
		}
		if flag == nil {
			return fmt.Errorf("%s has no flag %s", c.CommandPath(), name)
		}
		if flag.NoOptDefVal == "" && !hasValue {
			i++
		}
	}
	return nil
}

// parseShell reads a script, in which `routa task get|cancel ID` stands for one line with each verb.
func parseShell(t testing.TB, script string) *syntax.File {
	t.Helper()
	verbs := regexp.MustCompile(`(?m)^(routa \w+ )(\w+(?:\|\w+)+)(.*)$`)
	script = verbs.ReplaceAllStringFunc(script, func(line string) string {
		var lines []string
		parts := verbs.FindStringSubmatch(line)
		for verb := range strings.SplitSeq(parts[2], "|") {
			lines = append(lines, parts[1]+verb+parts[3])
		}
		return strings.Join(lines, "\n")
	})
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, script)
	}
	return file
}

func source(node syntax.Node) string {
	var text strings.Builder
	_ = syntax.NewPrinter(syntax.SingleLine(true)).Print(&text, node) // a Builder takes all
	return text.String()
}

// routaCalls finds the arguments of routa, also where another program starts it, as `claude mcp add` or `docker compose exec` do.
func routaCalls(file *syntax.File) (calls [][]string) {
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		var words []string
		for _, word := range call.Args {
			words = append(words, source(word))
		}
		if len(words) > 0 && words[0] != "routa" {
			if launcher := slices.Index(words, "--"); launcher > 0 {
				words = words[launcher+1:]
			} else if exec := slices.Index(words, "exec"); exec > 0 {
				words = words[exec+2:]
			}
		}
		if len(words) > 0 && words[0] == "routa" {
			calls = append(calls, words[1:])
		}
	}
	return calls
}
