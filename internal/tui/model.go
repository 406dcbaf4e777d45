package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"routa/internal/term"
)

const (
	frameTime = 100 * time.Millisecond
	// readGap lets a flood of events gather between two reads.
	readGap = 25 * time.Millisecond
	// calm is how long the keyboard must have been still before a question appears, so that no key
	// that was meant for something else answers it.
	calm = 400 * time.Millisecond
)

type (
	changedMsg   struct{}
	tickMsg      struct{}
	interruptMsg struct{}
	editedMsg    struct {
		draft draft
		err   error
	}
)

// model is a session on a screen.
type model struct {
	*session
	width, height int
	profile       colorprofile.Profile
	board         board
	input         input

	began    time.Time // of the present stretch of work
	lastKey  time.Time
	ticking  bool
	changing bool // the user has chosen to ask for a change, so no key is an answer

	printing tea.Msg  // on its way to the scrollback; one at a time keeps the order
	asking   question // told, but not yet on the screen
	next     tea.Cmd
	leaving  bool
	err      error
}

// Run holds the conversation on the terminal. Without Config.Chat it ends when the run's host does,
// or the user leaves. A run that is at work in this process is paused at the end.
func Run(ctx context.Context, config Config) (Outcome, error) {
	s, end := open(ctx, config, cmp.Or(term.Width(os.Stdout), 80))
	defer end()
	m := &model{session: s, profile: term.Profile(os.Stdout), input: newInput(), began: time.Now(), lastKey: time.Now()}
	if !config.Chat {
		s.host()
	}
	s.wake()

	program := tea.NewProgram(m, tea.WithoutSignalHandler(), tea.WithColorProfile(m.profile), tea.WithFPS(30))
	defer context.AfterFunc(ctx, func() { program.Send(interruptMsg{}) })()
	_, err := program.Run()
	if s.Interrupted = s.Interrupted || ctx.Err() != nil; s.Interrupted {
		err = nil // a terminal that has hung up cannot be drawn on
	}

	out := term.Writer(os.Stdout)
	if s.hosting != nil && s.working() {
		fmt.Fprintln(out, term.Faint.Render("Saving the work, and pausing…"))
	}
	err = errors.Join(err, m.err, s.close())
	if rest := s.story.take(); rest != "" {
		fmt.Fprintln(out, rest)
	}
	return s.Outcome, err
}

func (m *model) Init() tea.Cmd { return m.awaitChange }

func (m *model) awaitChange() tea.Msg {
	time.Sleep(readGap)
	select {
	case <-m.changed:
	case <-m.ctx.Done():
	}
	return changedMsg{}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height, m.story.width = msg.Width, msg.Height, msg.Width
		m.input.resize(msg.Width, msg.Height)
	case changedMsg:
		m.next = m.awaitChange
		m.update()
	case tickMsg:
		if m.ticking = false; m.hosting == nil { // another host's death sends no signal
			m.update()
		}
	case interruptMsg:
		m.Interrupted, m.leaving = true, true
	case tea.KeyPressMsg:
		m.lastKey = time.Now()
		m.press(msg)
	case tea.PasteMsg:
		if m.lastKey = time.Now(); m.listening() {
			m.input.paste(msg.Content)
		}
	case editedMsg:
		m.lastKey = time.Now()
		m.acted(m.saveDraft(msg.draft, msg.err))
	default:
		if msg == m.printing {
			m.printing = nil
		}
	}
	next := m.next
	m.next = nil
	return m, tea.Batch(next, m.proceed())
}

// update brings the model up to date with the run.
func (m *model) update() {
	if m.leaving {
		return
	}
	asked, worked := m.asked, m.working()
	if m.Chat {
		m.err = m.refreshChat()
	} else if m.leaving, m.err = m.hostEnded(); !m.leaving {
		m.err = m.refresh()
	}
	m.leaving = m.leaving || m.err != nil || m.Quit
	if m.state != nil {
		m.board = newBoard(m.state, &m.story)
	}
	if !worked {
		m.began = time.Now()
	}
	if !m.Chat && m.asked != asked { // answered elsewhere
		if text := m.input.text(); len(text) > 1 {
			m.story.paragraph(term.Faint.Render("Not sent, since the run has moved on:") + "\n" + term.Indent("  ", text))
		}
		m.input.clear()
		m.changing = false
	}
}

// proceed prints what is due, asks what is open, and keeps the clock going while anything moves.
func (m *model) proceed() tea.Cmd {
	if m.printing != nil || m.width == 0 {
		return nil
	}
	open := m.question()
	if m.asking != (question{}) {
		if m.asking == open {
			m.asked = open
		}
		m.asking = question{}
	}
	unasked := open != m.asked && open != m.asking && !m.leaving
	if unasked && time.Since(m.lastKey) >= calm {
		if m.asking, m.err = m.ask(); m.err != nil {
			m.leaving = true
		}
	}

	switch text := m.story.take(); {
	case text != "":
		var styled strings.Builder
		_, _ = (&colorprofile.Writer{Forward: &styled, Profile: m.profile}).WriteString(text)
		printing := tea.Println(styled.String())()
		m.printing = printing
		return func() tea.Msg { return printing }
	case m.leaving:
		return tea.Quit
	case !m.ticking && (unasked || m.working() && !m.orphaned):
		m.ticking = true
		return tea.Tick(frameTime, func(time.Time) tea.Msg { return tickMsg{} })
	}
	return nil
}
