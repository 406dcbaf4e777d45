package core

import (
	"slices"
	"strings"
)

// Role fixes what an agent may do.
type Role string

const (
	Routa     Role = "ROUTA"     // plans and delegates
	Crafter   Role = "CRAFTER"   // implements one task
	Gate      Role = "GATE"      // verifies
	Developer Role = "DEVELOPER" // plans and implements alone
)

// Roles lists every role.
var Roles = []Role{Routa, Crafter, Gate, Developer}

// Plans reports whether the role writes specs and makes tasks.
func (r Role) Plans() bool { return r == Routa || r == Developer }

// Tier is a class of model, which each provider maps to one of its own.
type Tier string

const (
	Smart    Tier = "SMART"
	Balanced Tier = "BALANCED"
	Fast     Tier = "FAST"
)

// Tiers lists every tier.
var Tiers = []Tier{Smart, Balanced, Fast}

// OneOf finds text among the allowed values, in any letter case. Its error names the field.
func OneOf[T ~string](field, text string, allowed []T) (T, error) {
	spelled := strings.ReplaceAll(strings.TrimSpace(text), " ", "_")
	if i := slices.IndexFunc(allowed, func(v T) bool { return strings.EqualFold(string(v), spelled) }); i >= 0 {
		return allowed[i], nil
	}
	names := make([]string, len(allowed))
	for i, v := range allowed {
		names[i] = string(v)
	}
	return "", Errorf(Invalid, "%s must be one of %s, not %q", field, strings.Join(names, ", "), Clip(text, 80))
}
