package tui

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestSpeechIsCutOnlyBetweenBlocks(t *testing.T) {
	blocks := []string{"# Title\n\n", "````md\n```\n\nnot the end\n````\n\n", "- item\n\n  continued\n\n", "The end"}
	rapid.Check(t, func(t *rapid.T) {
		var s speech
		var got []string
		for _, block := range blocks {
			for block != "" {
				size := rapid.IntRange(1, len(block)).Draw(t, "size")
				if complete := s.add(block[:size]); complete != "" {
					got = append(got, complete)
				}
				block = block[size:]
			}
		}
		if got = append(got, string(s.text)); !slices.Equal(got, blocks) {
			t.Fatalf("got %q", got)
		}
	})
}
