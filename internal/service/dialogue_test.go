package service

import "testing"

func TestOnlyAnUnmistakableYesIsOne(t *testing.T) {
	for want, texts := range map[bool][]string{
		true:  {"y", "YES", "\uFEFF yes \r\n", "Approve.", "Yes, go  ahead!", "I approve the plan", "Looks good, approved", "Yes, proceed."},
		false: {"", ". ,", "yes?", "ok", "no", "yes, but smaller", "no, yes", "do not approve", "yes\nand add tests", "yesterday", `"yes"`},
	} {
		for _, text := range texts {
			if IsYes(text) != want {
				t.Errorf("IsYes(%q) is not %v", text, want)
			}
		}
	}
}
