package tui

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"routa/internal/term"
)

// input is the field in which the user writes.
type input struct {
	textarea.Model
	pastes []string // pairs of a placeholder and the text that it stands for
}

func newInput() input {
	field := textarea.New()
	field.ShowLineNumbers, field.DynamicHeight, field.MinHeight, field.MaxWidth = false, true, 1, 0
	field.MaxContentHeight = 10_000 // without it, MaxHeight would bound the text too
	field.KeyMap.Paste.SetEnabled(false)
	field.SetVirtualCursor(false)
	style := textarea.StyleState{Prompt: term.Accent, Placeholder: term.Faint, Selection: term.Strong.Reverse(true)}
	field.SetStyles(textarea.Styles{Focused: style, Cursor: textarea.CursorStyle{Blink: true}})
	field.SetPromptFunc(2, func(line textarea.PromptInfo) string {
		if line.LineNumber == 0 {
			return "› "
		}
		return "  "
	})
	field.Focus()
	return input{Model: field}
}

func (in *input) resize(width, height int) {
	in.MaxHeight = max(1, min(8, height/3))
	in.SetWidth(width)
}

func (in *input) press(msg tea.Msg) { in.Model, _ = in.Update(msg) } // its commands only blink a drawn cursor

// paste takes text byte for byte. What the field would change or crowd is held apart, behind a placeholder.
func (in *input) paste(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if lines := strings.Count(strings.TrimRight(text, "\n"), "\n") + 1; lines > 8 || len(text) > 800 || strings.Contains(text, "\t") {
		placeholder := fmt.Sprintf("[paste %d: %d lines]", len(in.pastes)/2+1, lines)
		in.pastes, text = append(in.pastes, placeholder, text), placeholder
	}
	in.press(tea.PasteMsg{Content: text})
}

func (in *input) newLine() { in.press(tea.KeyPressMsg{Code: tea.KeyEnter}) }

func (in *input) text() string { return strings.NewReplacer(in.pastes...).Replace(in.Value()) }

func (in *input) clear() {
	in.Reset()
	in.pastes = nil
}

// complete extends the last word as far as its candidates agree.
func (in *input) complete(word string, candidates []string) {
	if len(candidates) == 0 {
		return
	}
	common := []rune(candidates[0] + " ")
	for _, candidate := range candidates {
		for !strings.HasPrefix(candidate+" ", string(common)) {
			common = common[:len(common)-1]
		}
	}
	in.SetValue(strings.TrimSuffix(in.Value(), word) + string(common))
}
