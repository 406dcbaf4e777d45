package docs

import (
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/spec"
	"routa/internal/specialist"
	"routa/internal/workflow"
	"routa/test/rig"
)

func TestLinksResolve(t *testing.T) {
	t.Parallel()
	notInAnchors := regexp.MustCompile(`[^\pL\d _-]`)
	anchors := map[string][]string{}
	pages := manual(t)
	for _, p := range pages {
		for _, heading := range p.headings {
			anchors[p.name] = append(anchors[p.name], strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
		}
	}
	index := readPage(t, "README.md").links
	for _, p := range pages {
		if p.name != "README.md" && !slices.Contains(index, p.name) {
			t.Errorf("README.md does not link to %s", p.name)
		}
		for _, link := range p.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			target := p.name
			file, anchor, _ := strings.Cut(link, "#")
			if file != "" {
				target = path.Join(path.Dir(p.name), file)
			}
			if _, err := os.Stat(root + target); err != nil || anchor != "" && !slices.Contains(anchors[target], anchor) {
				t.Errorf("%s links to %s, which is not there", p.name, link)
			}
		}
	}
}

func TestTheOldestGoAndGitAreStated(t *testing.T) {
	t.Parallel()
	goVersion := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(readFile(t, "go.mod"))[1]
	for _, name := range []string{"README.md", "docs/getting-started.md"} {
		rig.Contains(t, readFile(t, name), "Go "+goVersion, "git "+git.OldestVersion+" or newer")
	}
	rig.Contains(t, readFile(t, "deploy/Dockerfile"), "FROM golang:"+goVersion)
}

func TestThePagesNameThisVersion(t *testing.T) {
	t.Parallel()
	rig.Equal(t, "the changelog's first release", readPage(t, "CHANGELOG.md").headings[1], core.Version)
	rig.Contains(t, readFile(t, "docs/getting-started.md"), "routa_"+core.Version+"_linux_amd64.tar.gz")
}

func TestTheTestsThatPagesNameExist(t *testing.T) {
	t.Parallel()
	var sources strings.Builder
	files, _ := filepath.Glob(root + "*/*/*_test.go") // the pattern is well formed
	for _, file := range files {
		sources.WriteString(readFile(t, strings.TrimPrefix(file, root)))
	}
	for _, p := range manual(t) {
		for _, span := range p.spans {
			if strings.HasPrefix(span, "Test") && !strings.Contains(sources.String(), "func "+span+"(") {
				t.Errorf("%s names %s, which is not there", p.name, span)
			}
		}
	}
}

func TestExamplesParse(t *testing.T) {
	t.Parallel()
	for _, p := range manual(t) {
		for _, f := range p.fences {
			if err := parseExample(t, f); err != nil {
				t.Errorf("%s: %v, in:\n%s", p.name, err, f.text)
			}
		}
	}
}

// parseExample tells what kind of file an example is by its keys, and hands it to Routa's parser for that kind.
func parseExample(t *testing.T, f fence) (err error) {
	has := func(keys string) bool { return regexp.MustCompile(`(?m)^(` + keys + `):`).MatchString(f.text) }
	switch {
	case f.language == "json":
		return json.Unmarshal([]byte(f.text), new(any))
	case f.language == "markdown" && strings.HasPrefix(f.text, "---"):
		_, err = specialist.Parse("example.md", []byte(f.text))
	case f.language == "markdown":
		plan, problems := spec.Parse(f.text)
		if len(problems) > 0 {
			return spec.Refusal(problems)
		}
		if len(plan.Tasks) == 0 || len(plan.Warnings) > 0 {
			return errors.New("no task, or warnings: " + strings.Join(plan.Warnings, "; "))
		}
	case f.language != "yaml":
	case has("steps|trigger"):
		if !has("steps") {
			f.text += "name: Example\nsteps: [{name: work, specialist: crafter, input: Work}]\n"
		}
		_, err = workflow.Parse("example.yaml", []byte(f.text), func(id string) error {
			_, err := specialist.Load(nil, nil).Find(id)
			return err
		})
	default:
		repository := t.TempDir()
		home := repository + "/.routa"
		if err := errors.Join(os.Mkdir(home, 0o700), os.WriteFile(home+"/config.yaml", []byte(f.text), 0o600)); err != nil {
			return err
		}
		if has("setup|copy") {
			_, err = config.LoadRepository(repository)
		} else {
			_, err = config.Load(home)
		}
	}
	return err
}
