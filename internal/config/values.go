package config

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"routa/internal/config/yamldoc"
	"routa/internal/core"
)

func listOf(read func(yamldoc.Value) string) func(yamldoc.Value) []string {
	return func(list yamldoc.Value) (values []string) {
		for _, item := range list.Items() {
			values = append(values, read(item))
		}
		return values
	}
}

func filled(v yamldoc.Value) string {
	text := v.Word()
	if text == "" {
		v.Fail("has an empty entry. Remove it, or put it in quotes")
	}
	return text
}

func providerName(v yamldoc.Value) string { return strings.ToLower(v.Word()) }

func count(v yamldoc.Value) int {
	n, err := strconv.Atoi(v.Word())
	if err != nil || n < 1 {
		refuse(v, "a whole number, 1 or more")
	}
	return n
}

func duration(v yamldoc.Value) time.Duration {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(v.Word(), " ", "")))
	if err != nil || d <= 0 {
		refuse(v, "a time above zero with its unit, such as 90s, 15m or 2h")
	}
	return d
}

func dollars(v yamldoc.Value) float64 {
	amount, err := strconv.ParseFloat(strings.TrimPrefix(v.Word(), "$"), 64)
	if err != nil || amount < 0 || math.IsNaN(amount) || math.IsInf(amount, 0) {
		refuse(v, "US dollars, such as 2.50, or 0 for no bound")
	}
	return amount
}

func absolutePath(v yamldoc.Value) string {
	path, err := expandHome(filled(v))
	v.Check(err)
	if !filepath.IsAbs(path) {
		refuse(v, "a path that starts with / or ~/")
	}
	return filepath.Clean(path)
}

// command reads a program and its arguments. A program with no slash is left for PATH.
func command(v yamldoc.Value) []string {
	words := listOf(yamldoc.Value.Text)(v)
	if len(words) == 0 {
		v.Fail("must name a program, as in [my-agent, --acp]")
		return nil
	}
	program := v.Items()[0]
	if words[0] = filled(program); strings.Contains(words[0], "/") {
		words[0] = absolutePath(program)
	}
	return words
}

func environment(mapping yamldoc.Value) map[string]string {
	env := map[string]string{}
	for name, v := range mapping.Entries(strings.TrimSpace) {
		if name == "" || strings.ContainsAny(name, "=\x00") {
			v.Fail("is not the name of a variable")
		}
		env[name] = v.Text()
	}
	return env
}

func models(mapping yamldoc.Value) map[core.Tier]string {
	byTier := map[core.Tier]string{}
	for name, v := range mapping.Entries(strings.ToUpper) {
		byTier[yamldoc.OneOf(v, "a tier", name, core.Tiers)] = v.Word()
	}
	return byTier
}

func refuse(v yamldoc.Value, wanted string) {
	v.Fail("must be %s, not %q", wanted, core.Clip(v.Word(), 80))
}
