package crdt

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Change puts Text in the place of the bytes From to To.
type Change struct {
	From, To int
	Text     string
}

// pass narrows changes by matching their pieces: lines or words.
type pass struct {
	lines bool
	// The library gives up after 100 differences. Pieces that each side has once hardly ever differ so much.
	uniqueOnly bool
	budget     int // bytes that it compares; a change beyond that stays coarse
}

var passes = []pass{
	{lines: true, uniqueOnly: true, budget: 16 << 20},
	{lines: true, budget: 256 << 10},
	{uniqueOnly: true, budget: 256 << 10},
	{budget: 64 << 10},
}

// Diff returns the changes that turn before into after, in order. Each replaces whole words.
func Diff(before, after string) []Change {
	changes := []Change{{0, len(before), after}}
	for _, p := range passes {
		var narrowed []Change
		for _, c := range changes {
			c = p.trim(before, c)
			switch size := c.To - c.From + len(c.Text); {
			case size == 0:
			case c.From == c.To || c.Text == "" || size > p.budget:
				narrowed = append(narrowed, c)
			default:
				p.budget -= size
				narrowed = p.split(narrowed, before, c)
			}
		}
		changes = narrowed
	}
	return joinPhrases(before, after, changes)
}

// wordsPart holds beside white space, and before each character of a script that has none between
// its words. So no emoji, and no letter with its accents, is ever split.
func wordsPart(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return unicode.IsSpace(last) || unicode.IsSpace(next) || next >= 0x2E80 && unicode.In(next, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func (p pass) partsAt(text string, i int) bool {
	if i == 0 || i == len(text) {
		return true
	}
	return text[i-1] == '\n' || !p.lines && utf8.RuneStart(text[i]) && wordsPart(text[:i], text[i:])
}

// next returns the first offset after i at which a piece ends.
func (p pass) next(text string, i int) int {
	if p.lines {
		line, _, _ := strings.Cut(text[i:], "\n")
		return min(i+len(line)+1, len(text))
	}
	for i++; !p.partsAt(text, i); {
		i++
	}
	return i
}

// trim leaves out the pieces with which both sides start and end.
func (p pass) trim(before string, c Change) Change {
	a, b := before[c.From:c.To], c.Text
	n := shared(a, b, func(text string, from, to int) string { return text[from:to] })
	for !p.partsAt(a, n) || !p.partsAt(b, n) {
		if n--; p.lines {
			n = strings.LastIndexByte(a[:n], '\n') + 1
		}
	}
	a, b = a[n:], b[n:]
	m := shared(a, b, func(text string, from, to int) string { return text[len(text)-to : len(text)-from] })
	for !p.partsAt(a, len(a)-m) || !p.partsAt(b, len(b)-m) {
		m = len(a) - p.next(a, len(a)-m)
	}
	return Change{c.From + n, c.To - m, b[:len(b)-m]}
}

// shared counts the bytes in which two texts agree, from the end that part counts from.
func shared(a, b string, part func(text string, from, to int) string) (n int) {
	for _, step := range []int{1024, 1} {
		for n+step <= min(len(a), len(b)) && part(a, n, n+step) == part(b, n, n+step) {
			n += step
		}
	}
	return n
}

// split appends what is left of a change between the pieces that match.
func (p pass) split(changes []Change, before string, c Change) []Change {
	a, b := p.cut(before[c.From:c.To]), p.cut(c.Text)
	if p.uniqueOnly {
		keepUnique(&a, &b)
	}
	i, j := 0, 0       // the next pieces
	from, next := 0, 0 // the bytes after the last match
	unmatched := func(to, end int) {
		if from < to || next < end {
			changes = append(changes, Change{c.From + from, c.From + to, c.Text[next:end]})
		}
	}
	for _, d := range append(lcs.DiffLines(a.texts, b.texts), lcs.Diff{Start: len(a.texts)}) {
		for ; i < d.Start; i, j = i+1, j+1 {
			unmatched(a.starts[i], b.starts[j])
			from, next = a.starts[i]+len(a.texts[i]), b.starts[j]+len(b.texts[j])
		}
		i, j = d.End, d.ReplEnd
	}
	unmatched(c.To-c.From, len(c.Text))
	return changes
}

type pieces struct {
	texts  []string
	starts []int
}

// maxPieces bounds the cost of a text of very short lines; the rest of it is one piece.
const maxPieces = 200_000

func (p pass) cut(text string) pieces {
	lines := min(strings.Count(text, "\n"), maxPieces) + 1
	cut := pieces{make([]string, 0, lines), make([]int, 0, lines)}
	for start := 0; start < len(text); {
		end := p.next(text, start)
		if len(cut.texts) == maxPieces {
			end = len(text)
		}
		cut.texts, cut.starts, start = append(cut.texts, text[start:end]), append(cut.starts, start), end
	}
	return cut
}

func keepUnique(a, b *pieces) {
	const repeated = -1
	inA := make(map[string]int, len(a.texts))
	for i, text := range a.texts {
		known := len(inA)
		if inA[text] = i; len(inA) == known {
			inA[text] = repeated
		}
	}
	matches, partners := make([]int, len(a.texts)), make([]int, len(b.texts)) // how many in b; which in a
	for j, text := range b.texts {
		partners[j] = repeated
		if i, ok := inA[text]; ok && i != repeated {
			partners[j] = i
			matches[i]++
		}
	}
	a.keep(func(i int) bool { return matches[i] == 1 })
	b.keep(func(j int) bool { return partners[j] != repeated && matches[partners[j]] == 1 })
}

func (p *pieces) keep(wanted func(int) bool) {
	kept := pieces{p.texts[:0], p.starts[:0]}
	for i, text := range p.texts {
		if wanted(i) {
			kept.texts, kept.starts = append(kept.texts, text), append(kept.starts, p.starts[i])
		}
	}
	*p = kept
}

// joinPhrases makes one change of neighbours in a line that only a short stretch divides. Blanks and
// small words match by chance, and would let another writer's words in between.
func joinPhrases(before, after string, changes []Change) []Change {
	size := func(c Change) int { return max(c.To-c.From, len(c.Text)) }
	var joined []Change
	shift, start := 0, 0 // of after against before; of the last joined change in after
	for _, c := range changes {
		from := c.From + shift
		shift += len(c.Text) - (c.To - c.From)
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if gap := before[last.To:c.From]; len(gap) <= min(size(*last)+size(c), maxGap) && !strings.Contains(gap, "\n") {
				last.To, last.Text = c.To, after[start:c.To+shift]
				continue
			}
		}
		joined, start = append(joined, c), from
	}
	return joined
}

const maxGap = 12
