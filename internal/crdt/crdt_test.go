package crdt

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTwoWritersFromOneVersion(t *testing.T) {
	many := func(word string) string { return numbered(word, 150) }
	for _, c := range []struct{ name, base, a, b, want, or string }{
		{"two lines", "one\ntwo\n", "ONE\ntwo\n", "one\ntwo\nthree\n", "ONE\ntwo\nthree\n", ""},
		{"one line", "the quick brown fox jumps", "the slow brown fox jumps", "the quick brown fox sleeps", "the slow brown fox sleeps", ""},
		{"a sentence outlives a rewrite", "Old words here.\n", "Old words here. Keep this.\n", "All is new.\n", "All is new. Keep this.\n", ""},
		{"and a deletion", "a\nb\nc\n", "a\nb mine\nc\n", "", " mine", ""},
		{"both rewrite a sentence", "we use a map", "take the red pill", "go by bus now", "take the red pill go by bus now", "go by bus now take the red pill"},
		{"both change a word", "a cat sat", "a cart sat", "a cats sat", "a cart cats sat", "a cats cart sat"},
		{"both tick a box", "- [ ] a\n\nb\n", "- [x] a\n\nb\n", "- [x] a\n\nc\n", "- [x] a\n\nc\n", ""},
		{"an item beside a deleted one", "- a\n- c\n", "- a\n- b\n- c\n", "- a\n", "- a\n- b\n", ""},
		{"emoji", "👩‍💻 ok", "👩‍🚀 ok", "👩🏽‍💻 ok", "👩‍🚀 👩🏽‍💻 ok", "👩🏽‍💻 👩‍🚀 ok"},
		{"no blanks between words", "今天天气很好我们出去玩吧", "明天天气很好我们出去玩吧", "今天天气很好我们出去跑吧", "明天天气很好我们出去跑吧", ""},
		{"other line ends", "a\r\nb\r\n", "a\nb\n", "a\r\nb c\r\n", "a\nb c\n", ""},
		{"much around a small edit", "a\nb\nc\n", "a\nb too\nc\n", many("x") + "a\nb\nc\n" + many("y"), many("x") + "a\nb too\nc\n" + many("y"), ""},
	} {
		for _, texts := range [][]string{{c.a, c.b}, {c.b, c.a}} {
			d := New(c.base)
			base := d.Version()
			for _, text := range texts {
				if got := must(d.TextAt(must(d.Write(base, text)))); got != text {
					t.Errorf("%s: a writer's version is %q, not %q", c.name, got, text)
				}
			}
			if got := d.Text(); got != c.want && (got != c.or || c.or == "") {
				t.Errorf("%s: got %q, want %q", c.name, got, c.want)
			}
		}
	}
}

func numbered(word string, lines int) string {
	var text strings.Builder
	for n := range lines {
		fmt.Fprintf(&text, "%s %d is a line of about the usual length, in bytes\n", word, n)
	}
	return text.String()
}

func TestTwoPeopleTypeAtOnePlace(t *testing.T) {
	for lag := 1; lag < 20; lag++ {
		d := New("Notes: ")
		versions, sentences := []Version{d.Version(), d.Version()}, []string{"my first idea 🎉 ", "your other plan "}
		for typed := lag; typed < 20+lag; typed += lag {
			for i, sentence := range sentences {
				letters := []rune(sentence)
				versions[i] = must(d.Write(versions[i], "Notes: "+string(letters[:min(typed, len(letters))])))
			}
		}
		if got := strings.Join(strings.Fields(d.Text()), " ") + " "; got != "Notes: "+sentences[0]+sentences[1] && got != "Notes: "+sentences[1]+sentences[0] {
			t.Errorf("sent every %d letters: %q", lag, got)
		}
	}
}

func TestAnEditThatArrivesTwiceCountsOnce(t *testing.T) {
	d := New("a\n")
	base := d.Version()
	first := must(d.Write(base, "a\nb\n"))
	must(d.Write(d.Version(), "z\na\nb\n"))
	if again := must(d.Write(base, "a\nb\n")); again != first || d.Text() != "z\na\nb\n" {
		t.Errorf("got %q at %s, after %s", d.Text(), again, first)
	}
}

func TestRevert(t *testing.T) {
	d := New("one two\n")
	base := d.Version()
	held := must(d.Write(base, "one three\n"))
	if err := d.Revert(base); err != nil || d.Text() != "one two\n" || d.Version() != base {
		t.Fatalf("got %q, %v", d.Text(), err)
	}
	if must(d.Write(held, "one three\n")); d.Text() != "one three\n" {
		t.Errorf("writing it again gave %q", d.Text())
	}
}

func TestCompactionBoundsTheHistory(t *testing.T) {
	t.Parallel()
	text := numbered("a", 10)
	d := New(text)
	oldest := d.Version()
	var recent Version
	for n := range maxEdits + 200 {
		if must(d.Write(d.Version(), fmt.Sprint(text, n))); n == 300 {
			recent = d.Version()
		}
		if n > maxEdits {
			d.Compact(d.Version())
		}
	}
	if _, err := d.Write(oldest, "late"); !errors.Is(err, ErrUnknownVersion) || len(d.edits) != maxEdits+1 {
		t.Errorf("%d edits are kept; the oldest version gave %v", len(d.edits), err)
	}
	if must(d.Write(recent, fmt.Sprint("Title\n", text, 300))); d.Text() != fmt.Sprint("Title\n", text, maxEdits+199) {
		t.Errorf("a late edit gave %q", d.Text())
	}

	d = New(numbered("a", 30_000))
	for n := range recentEdits + 1 {
		must(d.Write(d.Version(), fmt.Sprint(n)))
		d.Compact(d.Version())
	}
	if size := len(must(d.Encode(d.Version()))); size > 4096 {
		t.Errorf("a deleted text is still kept, in %d bytes", size)
	}
}

// step is one edit as another replica would get it.
type step struct {
	id   uint64
	seen []uint64
	text string
}

// In each history, three writers read now and then, and insert, replace and delete phrases.
func TestSeededHistories(t *testing.T) {
	t.Parallel()
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 5))
		start := "Plan 🎉\n\nfirst line\nsecond line\n"
		d, stored := New(start), New(start) // stored goes through Write, the encoder and compaction
		first := d.Version()
		versions, storedVersions := slices.Repeat([]Version{first}, 3), slices.Repeat([]Version{first}, 3)
		var steps []step
		var direct, viaStore typist
		for n := range 24 {
			w, reads, choice := random.IntN(3), random.IntN(3) == 0, random.Uint64()
			if reads {
				versions[w], storedVersions[w] = d.Version(), stored.Version()
			}
			seen := must(d.view(versions[w]))
			s := step{text: direct.change(d.text(seen), n, choice)}
			for i, saw := range seen {
				if saw {
					s.seen = append(s.seen, d.edits[i].ID)
				}
			}
			if i, changed := d.write(seen, s.text); changed {
				s.id, versions[w] = d.edits[i].ID, versions[w].With(versionOf(d.edits[i].ID))
				steps = append(steps, s)
			}

			text := viaStore.change(must(stored.TextAt(storedVersions[w])), n, choice)
			storedVersions[w] = must(stored.Write(storedVersions[w], text))
			floor := len(stored.edits)
			for _, version := range storedVersions {
				floor = min(floor, slices.IndexFunc(stored.edits, func(e edit) bool { return string(versionOf(e.ID)) == version.ids()[0] }))
			}
			stored.fold(floor)
			if n%6 == 5 {
				stored = must(Decode(must(stored.Encode(stored.Version())), stored.Version(), stored.Text()))
			}
			if got := must(stored.TextAt(storedVersions[w])); got != text {
				t.Fatalf("seed %d: wrote %q, and its version is %q", seed, text, got)
			}
		}
		if err := errors.Join(direct.check(d.Text()), viaStore.check(stored.Text())); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for range 3 {
			if got := replay(start, steps, random); got != d.Text() {
				t.Fatalf("seed %d: two orders of arrival gave\n%q\n%q", seed, got, d.Text())
			}
		}
	}
}

// replay delivers steps in a random order, some twice, each after those that its writer had seen.
func replay(start string, steps []step, random *rand.Rand) string {
	d := New(start)
	for waiting := slices.Clone(steps); len(waiting) > 0; {
		i := random.IntN(len(waiting))
		s := waiting[i]
		if slices.ContainsFunc(s.seen, func(id uint64) bool { return d.index(id) < 0 }) {
			continue
		}
		seen := make(view, len(d.edits))
		for _, id := range s.seen {
			seen[d.index(id)] = true
		}
		if d.write(seen, s.text); random.IntN(5) > 0 {
			waiting = slices.Delete(waiting, i, i+1)
		}
	}
	return d.Text()
}

// typist makes edits, and knows the phrases that nobody has touched on purpose.
type typist struct{ phrases []string }

func (ty *typist) change(text string, n int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var places []int // between phrases, or between the words of the first text
	for i, r := range text {
		if r == '\n' || r == ' ' && strings.Count(text[:i], "«") == strings.Count(text[:i], "»") {
			places = append(places, i)
		}
	}
	places = append(places, len(text))
	i := random.IntN(len(places))
	from, to, phrase := places[i], places[min(i+random.IntN(4)/2, len(places)-1)], ""
	ty.phrases = slices.DeleteFunc(ty.phrases, func(p string) bool { return strings.Contains(text[from:to], p) })
	if from == to || random.IntN(2) == 0 {
		emoji := []string{"😀", "👩‍👩‍👧", "🇯🇵", "e\u0301", "𝒳"}[random.IntN(5)]
		phrase = fmt.Sprintf("«a%d %sb%[1]d c%[1]d%[2]s»", n, emoji)
		ty.phrases = append(ty.phrases, phrase)
		phrase = []string{" ", "\n"}[random.IntN(2)] + phrase
	}
	return text[:from] + phrase + text[to:]
}

func (ty *typist) check(text string) error {
	for _, phrase := range ty.phrases {
		if strings.Count(text, phrase) != 1 || !utf8.ValidString(text) {
			return fmt.Errorf("%q is not whole, once, in %q", phrase, text)
		}
	}
	return nil
}

func FuzzDiff(f *testing.F) {
	f.Add("a b\nc\n", "a 😀\r\nc d")
	f.Add("😀😁 今天", "😀😂 明天")
	f.Add(numbered("a", 300), strings.ReplaceAll(numbered("a", 300), "1 is", "1 was"))
	f.Add(strings.Repeat("a\nb\n", 200), strings.Repeat("b\nb\na\n", 150))
	f.Fuzz(func(t *testing.T, before, after string) {
		if !utf8.ValidString(before) || !utf8.ValidString(after) {
			return
		}
		got := before
		for _, c := range slices.Backward(Diff(before, after)) {
			if got = got[:c.From] + c.Text + got[c.To:]; !utf8.ValidString(got) {
				t.Fatalf("%+v splits a character", c)
			}
		}
		if got != after {
			t.Errorf("got %q, want %q", got, after)
		}
	})
}
