package specialist

import (
	"cmp"
	"path/filepath"
	"strings"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
)

// Parse reads a specialist from Markdown with front matter, or from YAML, as the file's name says.
func Parse(fileName string, content []byte) (Specialist, error) {
	if !isSpecialistFile(fileName) {
		return Specialist{}, core.Errorf(core.Invalid, "%s: a specialist's file name ends in .md, .yaml or .yml", fileName)
	}
	header, err := yamldoc.Text(fileName, content)
	if err != nil {
		return Specialist{}, err
	}
	extension, body := filepath.Ext(fileName), ""
	if strings.EqualFold(extension, ".md") {
		if header, body, err = splitFrontMatter(fileName, header); err != nil {
			return Specialist{}, err
		}
	}
	top := yamldoc.Parse(fileName, header)
	s := Specialist{Enabled: true, Path: fileName}
	s.read(top)
	for key, execution := range top.Entries(foldKey) {
		if key == "execution" {
			s.read(execution)
		}
	}
	s.ID = cmp.Or(s.ID, strings.TrimSuffix(filepath.Base(fileName), extension))
	s.SystemPrompt = cmp.Or(strings.TrimSpace(body), s.SystemPrompt)
	s, err = s.Normalize()
	top.Check(err)
	if err := top.Err(); err != nil {
		return Specialist{}, err
	}
	return s, nil
}

func isSpecialistFile(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".md" || extension == ".yaml" || extension == ".yml"
}

// splitFrontMatter keeps the header's lines at their numbers. Text with no front matter is all body.
func splitFrontMatter(fileName, text string) (header, body string, err error) {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if strings.TrimSpace(first) != "---" {
		return "", text, nil
	}
	before, _, _ := strings.Cut(text, "---")
	opening, indent := strings.Count(before, "\n")+1, before[strings.LastIndex(before, "\n")+1:]
	end := 0
	for line := range strings.Lines(rest) {
		if mark := strings.TrimRight(strings.TrimPrefix(line, indent), " \t\n"); mark == "---" || mark == "..." {
			return strings.Repeat("\n", opening) + rest[:end], rest[end+len(line):], nil
		}
		end += len(line)
	}
	return "", "", yamldoc.Errorf(fileName, opening, "the front matter is not closed. End it with a line of ---")
}

// foldKey makes one key of modelTier, model_tier and model-tier.
func foldKey(key string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(key, "_", ""), "-", ""))
}

// read skips unknown keys: files written for other tools carry more.
func (s *Specialist) read(mapping yamldoc.Value) {
	texts := map[string]*string{
		"id": &s.ID, "name": &s.Name, "description": &s.Description, "systemprompt": &s.SystemPrompt,
		"rolereminder": &s.RoleReminder, "model": &s.Model, "provider": &s.Provider,
	}
	for key, v := range mapping.Entries(foldKey) {
		switch {
		case v.Empty():
		case texts[key] != nil:
			*texts[key] = cmp.Or(v.Word(), *texts[key])
			if key == "id" && s.ID != "" {
				v.Check(checkID(foldID(s.ID)))
			}
		case key == "role" && v.Word() != "":
			s.Role = yamldoc.OneOf(v, "role", v.Word(), core.Roles)
		case (key == "defaultmodeltier" || key == "modeltier") && v.Word() != "":
			tier := yamldoc.OneOf(v, "defaultModelTier", v.Word(), core.Tiers)
			if key == "defaultmodeltier" || !hasKey(mapping, "defaultmodeltier") {
				s.DefaultModelTier = tier
			}
		case key == "enabled":
			s.Enabled = truth(v)
		}
	}
}

func hasKey(mapping yamldoc.Value, wanted string) bool {
	for key, v := range mapping.Entries(foldKey) {
		if key == wanted && !v.Empty() {
			return true
		}
	}
	return false
}

func truth(v yamldoc.Value) bool {
	switch strings.ToLower(v.Word()) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		v.Fail("must be true or false, not %q", core.Clip(v.Word(), 80))
	}
	return false
}
