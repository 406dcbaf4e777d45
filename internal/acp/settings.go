package acp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"routa/internal/core"
)

// settings are the modes and models that a session offers.
type settings struct {
	SessionID string        `json:"sessionId"`
	Options   configOptions `json:"configOptions"`
	Modes     struct {
		Current   string `json:"currentModeId"`
		Available []struct {
			ID string `json:"id"`
		} `json:"availableModes"`
	} `json:"modes"`
	Models struct { // from agents that have no config options
		Current   string `json:"currentModelId"`
		Available []struct {
			ID string `json:"modelId"`
		} `json:"availableModels"`
	} `json:"models"`
}

type configOptions []configOption

type configOption struct {
	ID       string   `json:"id"`
	Category string   `json:"category"`
	Current  string   `json:"currentValue"`
	Choices  []choice `json:"options"`
}

// choice is a value, or a group of them.
type choice struct {
	Value string   `json:"value"`
	Group []choice `json:"options"`
}

func values(choices []choice) (all []string) {
	for _, c := range choices {
		if c.Value != "" {
			all = append(all, c.Value)
		}
		all = append(all, values(c.Group)...)
	}
	return all
}

// find goes by the id too, since an agent may leave the category out.
func (options configOptions) find(kind string) (configOption, bool) {
	i := slices.IndexFunc(options, func(c configOption) bool { return c.ID == kind || c.Category == kind })
	if i < 0 {
		return configOption{}, false
	}
	return options[i], true
}

// setMode leaves alone an agent that lacks the preset's mode: it then asks for permission.
func (s *Session) setMode(ctx context.Context, offer settings) error {
	want, current := s.options.stance().mode, offer.Modes.Current
	var offered []string
	for _, mode := range offer.Modes.Available {
		offered = append(offered, mode.ID)
	}
	method, params := "session/set_mode", object{"sessionId": s.ID, "modeId": want}
	if option, ok := offer.Options.find("mode"); ok && offered == nil { // config options are to replace modes
		current, offered = option.Current, values(option.Choices)
		method, params = "session/set_config_option", object{"sessionId": s.ID, "configId": option.ID, "value": want}
	}
	if want == current || !slices.Contains(offered, want) {
		return nil
	}
	if err := s.rpc.call(ctx, method, params, nil); err != nil {
		return fmt.Errorf("set mode %s: %w", want, err)
	}
	return nil
}

func (s *Session) setModel(ctx context.Context, offer settings) error {
	o := s.options
	s.Model = offer.Models.Current
	var offered []string
	for _, model := range offer.Models.Available {
		offered = append(offered, model.ID)
	}
	method, field, params := "session/set_model", "modelId", object{"sessionId": s.ID}
	if option, ok := offer.Options.find("model"); ok {
		s.Model, offered = option.Current, values(option.Choices)
		method, field, params["configId"] = "session/set_config_option", "value", option.ID
	}

	i := slices.IndexFunc(offered, func(model string) bool { return strings.EqualFold(model, o.Model) })
	switch {
	case o.Model == "" || o.Model == s.Model:
	case o.Provider.modelFlag != "" || o.Provider.modelEnv != "":
		s.Model = cmp.Or(s.Model, o.Model) // it was given at launch
	case i >= 0:
		s.Model, params[field] = offered[i], offered[i]
		if err := s.rpc.call(ctx, method, params, nil); err != nil {
			return fmt.Errorf("set model %s: %w", s.Model, err)
		}
	case o.StrictModel:
		return core.Errorf(core.Invalid, "%s does not offer the model %q. It offers: %s. Change or remove the model in the specialist or in config.yaml",
			o.Provider.Name, o.Model, cmp.Or(core.Clip(strings.Join(offered, ", "), 2000), "no choice"))
	}
	return nil
}
