package specialist

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
)

//go:embed bundled/*.md
var bundledFiles embed.FS

var bundled = sync.OnceValue(func() map[core.Role]Specialist {
	byRole := map[core.Role]Specialist{}
	for _, role := range core.Roles {
		name := "bundled/" + roleID(role) + ".md"
		content, readErr := bundledFiles.ReadFile(name)
		s, err := Parse(name, content)
		if err := cmp.Or(readErr, err); err != nil {
			panic(err) // the binary was built from a broken prompt
		}
		s.Source, s.Path = SourceBundled, ""
		byRole[role] = s
	}
	return byRole
})

// Bundled returns the embedded specialist of a role.
func Bundled(role core.Role) Specialist { return bundled()[role] }

// Catalog holds the specialists that one repository sees.
type Catalog struct {
	All      []Specialist // sorted by id, the disabled included
	Problems []string     // bad files, each with its path and line
}

// Load gathers the embedded specialists, those in each folder and the stored ones. Of two with one id,
// the later wins. A folder need not exist.
func Load(dirs []string, stored []Specialist) Catalog {
	var c Catalog
	found := slices.Collect(maps.Values(bundled()))
	for _, dir := range dirs {
		found = append(found, c.readDir(dir)...)
	}
	for _, record := range stored {
		if s, err := record.Normalize(); err != nil {
			c.Problems = append(c.Problems, fmt.Sprintf("stored specialist %q: %v", core.Clip(record.ID, 80), err))
		} else {
			found = append(found, s)
		}
	}
	byID := map[string]Specialist{}
	for _, s := range found {
		s.RoleReminder = cmp.Or(s.RoleReminder, Bundled(s.Role).RoleReminder)
		byID[s.ID] = s
	}
	c.All = slices.SortedFunc(maps.Values(byID), func(a, b Specialist) int { return cmp.Compare(a.ID, b.ID) })
	return c
}

func (c *Catalog) readDir(dir string) (found []Specialist) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.Problems = append(c.Problems, err.Error())
	}
	pathOf := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !isSpecialistFile(name) || name[0] == '.' || strings.EqualFold(name, "README.md") {
			continue
		}
		s, err := readFile(filepath.Join(dir, name))
		if other := pathOf[s.ID]; other != "" {
			err = yamldoc.Errorf(s.Path, 1, "%s has the id %q too. Change one of them", other, s.ID)
		}
		if err != nil {
			c.Problems = append(c.Problems, err.Error())
			continue
		}
		pathOf[s.ID] = s.Path
		found = append(found, s)
	}
	return found
}

func readFile(path string) (Specialist, error) {
	content, err := yamldoc.ReadFile(path)
	if err != nil {
		return Specialist{}, err
	}
	return Parse(path, content)
}

// Find returns the enabled specialist with an id, in any letter case. A role's name is the id of its
// default specialist.
func (c Catalog) Find(name string) (Specialist, error) {
	id := foldID(name)
	code, state := core.NotFound, "is unknown"
	var usable []string
	for _, s := range c.All {
		switch {
		case s.ID == id && s.Enabled:
			return s, nil
		case s.ID == id:
			code, state = core.Invalid, "is disabled"
		case s.Enabled:
			usable = append(usable, s.ID)
		}
	}
	message := fmt.Sprintf("specialist %q %s. Use one of: %s", core.Clip(name, 80), state, strings.Join(usable, ", "))
	if len(c.Problems) > 0 {
		named := slices.IndexFunc(c.Problems, func(p string) bool { return strings.Contains(strings.ToLower(p), "/"+id+".") })
		message += ". A file did not load: " + c.Problems[max(named, 0)]
	}
	return Specialist{}, core.Errorf(code, "%s", message)
}
