package tui

import (
	"errors"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"routa/internal/term"
)

// listening reports whether there is a field to type in. Keys pressed while there is none are dropped.
func (m *model) listening() bool { return !m.leaving && (m.Chat || m.asked != question{}) }

// choices adds the answers that only the live view has: chat has commands for them.
func (m *model) choices() []choice {
	switch {
	case m.changing:
		return nil
	case m.Chat || !m.asked.plan():
		return m.session.choices()
	}
	return append(m.session.choices(),
		choice{"change", []string{"c", "r", "change", "reply"}, func() error { m.changing = true; return nil }},
		choice{"edit", []string{"e", "edit"}, func() error { return errEdit }},
		choice{"leave", []string{"q", "n", "l", "no", "quit", "leave"}, func() error { m.leaving = true; return nil }},
	)
}

func (m *model) press(key tea.KeyPressMsg) {
	name, empty := key.String(), m.input.Value() == ""
	switch {
	case name == "ctrl+c" && m.Chat && !empty:
		m.input.clear()
	case name == "ctrl+c":
		m.Interrupted, m.leaving = true, true
	case name == "ctrl+z":
		m.next = tea.Suspend
	case !m.listening():
	case name == "ctrl+d" && empty:
		m.Quit, m.leaving = m.Chat, m.Chat || m.asked.permission == ""
	case name == "esc" && !m.Chat:
		m.leaving = empty && !m.changing && m.asked.permission == ""
		m.changing = false
		m.input.clear()
	case name == "tab" && m.Chat:
		m.input.complete(m.completions(m.input.Value()))
	case name == "enter" && strings.HasSuffix(m.input.Value(), `\`):
		m.input.SetValue(strings.TrimSuffix(m.input.Value(), `\`))
		m.input.newLine()
	case name == "enter", name == "ctrl+j" && !m.Chat:
		m.submit()
	case name == "alt+enter", name == "shift+enter", name == "ctrl+j":
		m.input.newLine()
	default:
		m.input.press(key)
	}
}

// submit acts on the input, which stays if that fails.
func (m *model) submit() {
	var err error
	text := strings.TrimSpace(m.input.text())
	choice := choose(m.choices(), text)
	switch {
	case text == "":
	case choice != nil:
		m.input.clear()
		err = choice.take()
	case m.Chat:
		err = m.chat(text)
	case m.asked.permission != "":
		m.input.clear()
	default:
		if err = m.say("", text); err == nil {
			m.changing = false
		}
	}
	if choice == nil && len(text) > 1 { // a message is over with its Enter, so what comes next need not wait for calm
		m.lastKey = time.Time{}
	}
	if errors.Is(err, errEdit) {
		err = m.edit()
	}
	if err == nil || strings.HasPrefix(text, "/") && !strings.Contains(text, " ") {
		m.input.clear()
	}
	m.acted(err)
}

func (m *model) acted(err error) {
	if err != nil {
		m.complain(err)
	}
	m.update()
}

func (m *model) edit() error {
	d, err := m.openDraft()
	if err == nil {
		m.next = tea.ExecProcess(d.editor(), func(err error) tea.Msg { return editedMsg{d, err} })
	}
	return err
}

// hint words a key and what it does.
func hint(key, label string) string { return term.Accent.Render(key) + " " + term.Faint.Render(label) }
