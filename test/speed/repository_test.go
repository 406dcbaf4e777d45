package speed

import (
	"fmt"
	"strings"
	"time"
)

const (
	usualRepository = 3_000
	largeRepository = 15_000
)

var words = strings.Fields("func return value error string range table export header comma quote buffer row if else for the of a")

// prose makes text of exactly this size.
func (b *bench) prose(size int) string {
	var text strings.Builder
	for i := 1; text.Len() < size; i++ {
		text.WriteString(words[b.random.IntN(len(words))])
		text.WriteByte("\n         "[i%10])
	}
	return text.String()[:size]
}

// fillRepository commits files of up to 4 KB, some twenty to a folder, and packs them as a clone would be.
func (b *bench) fillRepository(files int) {
	files = scaled(files, 30)
	var stream strings.Builder
	stream.WriteString("commit refs/heads/main\ncommitter Test User <user@example.com> 0 +0000\ndata 5\nFiles\nfrom refs/heads/main^0\n")
	for i := range files {
		folder, content := b.random.IntN(files/20), b.prose(100+b.random.IntN(4000))
		fmt.Fprintf(&stream, "M 644 inline src/part%d/unit%d/file%d.txt\ndata %d\n%s\n", folder/12, folder, i, len(content), content)
	}
	b.Write(b.Dir+"/files", stream.String())
	b.Sh("git fast-import --quiet < ../files && git reset -q --hard")
}

// addingWorktree is the floor of a new checkout.
func (b *bench) addingWorktree() time.Duration {
	return timed(func() { b.Sh(`git worktree add -q --detach "$(mktemp -d ../worktree.XXXXXX)"`) })
}

// clone makes clones beside the repository, for a floor to work in. It waits, since git rereads each
// file that is as young as its index.
func (b *bench) clone(names ...string) {
	b.Sh(fmt.Sprintf(`for name in %[1]s; do git clone -q --shared --template= . ../$name; done; sleep %[2]d
		for name in %[1]s; do git -C ../$name status; done`, strings.Join(names, " "), scaled(1, 0)))
}
