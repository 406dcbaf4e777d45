package orchestrator

import (
	"slices"
	"strings"
	"testing"
)

func TestEchoFilterLeavesHonestChunksAlone(t *testing.T) {
	long := strings.Repeat("x", 1000)
	for _, chunks := range [][]string{{"-", "--", "---", "----", "-----"}, slices.Repeat([]string{long}, 9), {long, long + long, long + long + long, "end"}} {
		var filter echoFilter
		for i, chunk := range chunks {
			if news := filter.news(chunk); news != chunk {
				t.Errorf("chunk %d of %d bytes was cut to %d", i, len(chunk), len(news))
			}
		}
	}
}
