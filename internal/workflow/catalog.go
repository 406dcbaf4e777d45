package workflow

import (
	"cmp"
	"embed"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
)

//go:embed bundled/*.yaml
var bundled embed.FS

// Where a workflow comes from.
const (
	SourceUser    = "user"
	SourceBundled = "bundled"
)

// Definition is a workflow with the text that it was read from.
type Definition struct {
	core.Workflow
	Source      string `json:"source"`
	Path        string `json:"path,omitempty"`
	YAMLContent string `json:"yamlContent"`
	Error       string `json:"error,omitempty"` // why it cannot run
}

// Library knows where workflows are. Of two with one id, the later of these wins: the bundled
// ones, those in each folder, the stored ones.
type Library struct {
	Dirs           []string          // which need not exist
	Stored         map[string]string // texts by id
	FindSpecialist func(name string) error
}

// Define reads a workflow's text. file is what errors call it.
func (l Library) Define(id, file, text string) (Definition, error) {
	w, err := Parse(file, []byte(text), l.FindSpecialist)
	d := Definition{Workflow: w, Source: SourceUser, YAMLContent: text}
	if err != nil {
		d.Workflow, d.Error = core.Workflow{Name: w.Name, Steps: []core.Step{}}, err.Error()
	}
	d.ID = id
	return d, err
}

// Read reads a workflow's file, whose name gives its id.
func (l Library) Read(path string) (Definition, error) {
	content, err := yamldoc.ReadFile(path)
	if err != nil {
		return Definition{ID: IDOf(path), Steps: []core.Step{}, Source: SourceUser, Path: path, Error: err.Error()}, core.Errorf(core.Invalid, "%v", err)
	}
	d, err := l.Define(IDOf(path), path, string(content))
	d.Path = path
	return d, err
}

// readers gives, by id, the way to read each workflow, so that finding one parses no other.
func (l Library) readers() map[string]func() (Definition, error) {
	readers := map[string]func() (Definition, error){}
	entries, _ := bundled.ReadDir("bundled") // embedded
	for _, entry := range entries {
		readers[IDOf(entry.Name())] = func() (Definition, error) {
			content, _ := bundled.ReadFile("bundled/" + entry.Name())
			d, err := l.Define(IDOf(entry.Name()), entry.Name(), string(content))
			d.Source = SourceBundled
			return d, err
		}
	}
	for _, dir := range l.Dirs {
		entries, _ := os.ReadDir(dir) // most have none
		for _, entry := range entries {
			if name := entry.Name(); IsFile(name) && name[0] != '.' {
				readers[IDOf(name)] = func() (Definition, error) { return l.Read(filepath.Join(dir, name)) }
			}
		}
	}
	for id, text := range l.Stored {
		readers[id] = func() (Definition, error) { return l.Define(id, "workflow "+id, text) }
	}
	return readers
}

// All lists the workflows by id, those with an Error included.
func (l Library) All() []Definition {
	var all []Definition
	for _, read := range l.readers() {
		d, _ := read() // it holds its error
		all = append(all, d)
	}
	slices.SortFunc(all, func(a, b Definition) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// Find returns the workflow with an id, in any letter case. One that is not valid comes with its error.
func (l Library) Find(id string) (Definition, error) {
	readers := l.readers()
	if read := readers[core.TitleKey(id)]; read != nil {
		return read()
	}
	return Definition{}, core.Errorf(core.NotFound, "There is no workflow %q. Use one of: %s", core.Clip(id, 80), core.Clip(strings.Join(slices.Sorted(maps.Keys(readers)), ", "), 1000))
}

// IsBundled reports whether a workflow with this id comes with Routa.
func IsBundled(id string) bool { return Library{}.readers()[id] != nil }

// IsFile reports whether a name is that of a YAML file.
func IsFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

// IDOf is the id of the workflow in a file.
func IDOf(path string) string {
	return core.Storable(core.TitleKey(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
}

// CheckID returns an id as it is stored, or refuses one that would not do in a URL or a command.
func CheckID(id string) (string, error) {
	id = core.TitleKey(id)
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	if id == "" || len(id) > 100 || id[0] == '-' || strings.ContainsFunc(id, odd) {
		return "", core.Errorf(core.Invalid, "id must be 1 to 100 letters, digits, - and _, such as nightly-review, not %q", core.Clip(id, 80))
	}
	return id, nil
}
