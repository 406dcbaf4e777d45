package core

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Storable replaces what no database keeps as text: NUL and invalid UTF-8.
func Storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// OneLine folds every run of white space into one blank.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// TitleKey is the form in which titles are compared.
func TitleKey(title string) string { return strings.ToLower(OneLine(title)) }

// Clip keeps at most limit bytes from the start of text, and marks a cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return text[:RuneStart(text, limit)] + "…"
}

// ClipMiddle keeps about limit bytes from both ends of text: a failure shows first or last.
func ClipMiddle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	head, tail := RuneStart(text, limit/3), RuneStart(text, len(text)-limit*2/3)
	return fmt.Sprintf("%s\n[… %d bytes left out …]\n%s", text[:head], tail-head, text[tail:])
}

// RuneStart moves a byte offset back to the start of its character.
func RuneStart(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// CheckSize refuses a value that is larger than limit bytes.
func CheckSize(field, value string, limit int) error {
	if len(value) > limit {
		return Errorf(Invalid, "%s has %d bytes; the limit is %d. Shorten or split it", field, len(value), limit)
	}
	return nil
}

// Require refuses a value that is blank, or larger than limit bytes.
func Require(field, value string, limit int) error {
	if strings.TrimSpace(value) == "" {
		return Errorf(Invalid, "%s is required and must not be blank", field)
	}
	return CheckSize(field, value, limit)
}
