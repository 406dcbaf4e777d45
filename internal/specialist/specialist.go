// Package specialist reads the prompts that give agents their roles, and ranks them by origin.
package specialist

import (
	"cmp"
	"strings"
	"unicode"

	"routa/internal/core"
)

// Specialist is a prompt, with the role and model that it runs with.
type Specialist struct {
	ID               string    `json:"id"`
	Name             string    `json:"name"`
	Description      string    `json:"description"`
	Role             core.Role `json:"role"`
	DefaultModelTier core.Tier `json:"defaultModelTier"`
	SystemPrompt     string    `json:"systemPrompt"`
	RoleReminder     string    `json:"roleReminder"`
	Model            string    `json:"model,omitempty"`
	Provider         string    `json:"provider,omitempty"`
	Enabled          bool      `json:"enabled"`
	Source           string    `json:"source"`
	Path             string    `json:"path,omitempty"` // of its file, if it has one
}

// The values of Source.
const (
	SourceUser    = "user"
	SourceBundled = "bundled"
)

// Normalize fills in the defaults and refuses a specialist that cannot be used. It leaves Enabled as it is.
func (s Specialist) Normalize() (Specialist, error) {
	s.ID = foldID(s.ID)
	s.Name = cmp.Or(core.OneLine(s.Name), s.ID)
	s.Provider = strings.ToLower(s.Provider)
	s.Source = cmp.Or(s.Source, SourceUser)
	for _, text := range []*string{&s.Description, &s.SystemPrompt, &s.RoleReminder, &s.Model, &s.Provider} {
		*text = strings.TrimSpace(*text)
	}
	var roleErr, tierErr, promptErr error
	s.Role, roleErr = core.OneOf("role", cmp.Or(strings.TrimSpace(string(s.Role)), string(defaultRole(s.ID))), core.Roles)
	s.DefaultModelTier, tierErr = core.OneOf("defaultModelTier", cmp.Or(strings.TrimSpace(string(s.DefaultModelTier)), string(defaultTier(s.Role))), core.Tiers)
	if s.Enabled && s.SystemPrompt == "" {
		promptErr = core.Errorf(core.Invalid, "the prompt is missing. Give systemPrompt, or write it under the front matter")
	}
	err := cmp.Or(checkID(s.ID), roleErr, tierErr, promptErr,
		core.CheckSize("name", s.Name, core.MaxTitleBytes),
		core.CheckSize("model", s.Model, core.MaxTitleBytes),
		core.CheckSize("provider", s.Provider, core.MaxTitleBytes),
		core.CheckSize("description", s.Description, core.MaxTextBytes),
		core.CheckSize("systemPrompt", s.SystemPrompt, core.MaxTextBytes),
		core.CheckSize("roleReminder", s.RoleReminder, core.MaxTextBytes))
	if err != nil {
		return Specialist{}, err
	}
	return s, nil
}

func foldID(id string) string { return core.TitleKey(id) }

// checkID keeps ids fit to be one segment of a URL.
func checkID(id string) error {
	unfit := func(r rune) bool { return r == '/' || r == '\\' || !unicode.IsPrint(r) }
	if strings.ContainsFunc(id, unfit) || id == "." || id == ".." {
		return core.Errorf(core.Invalid, "id must be a name with no slash or control character, not %q", core.Clip(id, 80))
	}
	return core.Require("id", id, core.MaxTitleBytes)
}

// roleID is the id of the role's bundled specialist.
func roleID(role core.Role) string { return strings.ToLower(string(role)) }

func defaultRole(id string) core.Role {
	for _, role := range core.Roles {
		if id == roleID(role) {
			return role
		}
	}
	return core.Crafter
}

func defaultTier(role core.Role) core.Tier {
	if role == core.Routa || role == core.Gate {
		return core.Smart
	}
	return core.Balanced
}
