package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"routa/internal/core"
)

// importRef is the commit that holds an archive as it came.
const importRef = "refs/routa/import"

// With these, git streams large files and maps little of its pack, so memory does not grow with an archive's size.
var frugalOptions = []string{
	"-c", "core.bigFileThreshold=1m", "-c", "core.packedGitWindowSize=4m", "-c", "core.packedGitLimit=16m", "-c", "pack.compression=1",
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40}$`)

// IsObjectID reports whether a text is the whole id of a commit.
func IsObjectID(text string) bool { return objectID.MatchString(text) }

// Import makes a new folder a repository whose one commit holds the files of a gzipped tar archive.
// It returns the commit that the archive says it was made from, if it does. On an error the caller removes the folder.
func Import(ctx context.Context, dir, branch, message string, archive io.Reader) (upstream string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	git, err := unconfined(dir)
	if err != nil {
		return "", err
	}
	git.options = frugalOptions
	err = git.runEach(ctx,
		[]string{"init", "--quiet", "--template=", "--object-format=sha1", "--initial-branch=" + branch},
		[]string{"config", "core.hooksPath", os.DevNull}, // a relative one of the user's would run the archive's files
		[]string{"config", "core.autocrlf", "false"},
	)
	if err != nil {
		return "", err
	}
	u, err := git.indexArchive(ctx, archive)
	if err != nil {
		return "", err
	}
	if err := git.writeFiles(ctx, u.hasAttributes); err != nil {
		return "", err
	}
	if err := requireLinksInside(dir, u.links); err != nil {
		return "", err
	}
	tree, err := git.output(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	commit, err := git.output(ctx, "-c", "user.name=Routa", "-c", "user.email=routa@localhost", "commit-tree", "-m", message, tree)
	if err != nil {
		return "", err
	}
	return u.commit, git.withInput("create HEAD "+commit+"\ncreate "+importRef+" "+commit+"\n").run(ctx, "update-ref", "--stdin")
}

func (p program) runEach(ctx context.Context, commands ...[]string) error {
	for _, args := range commands {
		if err := p.run(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// indexArchive streams an archive's files into one pack, and lists them in the index.
// fast-import gets only blobs: it would take quadratic time over the files of one folder.
func (p program) indexArchive(ctx context.Context, archive io.Reader) (*unpacker, error) {
	entries, err := os.CreateTemp(filepath.Join(p.dir, ".git"), "entries-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(entries.Name())
	defer entries.Close()
	fromUs, toGit := io.Pipe()
	imported := make(chan error)
	go func() {
		git := p
		git.stdin = fromUs
		err := git.run(ctx, "fast-import", "--quiet", "--depth=0", "--big-file-threshold=1m")
		fromUs.CloseWithError(err)
		imported <- err
	}()
	u := &unpacker{blobs: bufio.NewWriterSize(toGit, 64<<10), index: bufio.NewWriter(entries), buffer: make([]byte, 32<<10)}
	err = u.unpack(archive)
	toGit.Close()
	if err = cmp.Or(err, <-imported); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}

	if _, err := entries.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	git := p
	git.stdin = entries
	if err := git.run(ctx, "update-index", "-z", "--index-info"); err != nil {
		return nil, err
	}
	var listed recordCount
	if err := p.stream(ctx, &listed, "ls-files", "-z"); err != nil || int(listed) == u.files {
		return u, err
	}
	return nil, core.Errorf(core.Invalid, "Nothing was imported: the archive has a path twice, a path below a file or link, or a name that git forbids. %s", cloneInstead)
}

// recordCount counts the entries that a command prints with -z.
type recordCount int

func (c *recordCount) Write(p []byte) (int, error) {
	*c += recordCount(strings.Count(string(p), "\x00"))
	return len(p), nil
}

// writeFiles fills the work tree from the index. An archive holds files as attributes such as
// eol=crlf have converted them, so they are written as they are, and git then converts them back.
func (p program) writeFiles(ctx context.Context, hasAttributes bool) error {
	info := filepath.Join(p.dir, ".git", "info")
	verbatim := []byte("* -text -ident -filter !working-tree-encoding\n")
	if err := errors.Join(os.Mkdir(info, 0o755), os.WriteFile(filepath.Join(info, "attributes"), verbatim, 0o644)); err != nil {
		return err
	}
	checkOut := []string{"checkout-index", "--all", "--force"}
	if !hasAttributes {
		checkOut = append(checkOut, "--index") // after which git takes the files for unchanged
	}
	if err := errors.Join(p.run(ctx, checkOut...), os.RemoveAll(info)); err != nil || !hasAttributes {
		return err
	}
	return p.run(ctx, "add", "--update")
}

// Source is where an imported repository came from. Commit is the name of a ref until its id is known.
type Source struct{ URL, Commit string }

// SetSource records where an imported repository came from.
func (r *Repository) SetSource(ctx context.Context, source Source) error {
	return r.git.run(ctx, "config", "routa.source", source.Commit+" "+source.URL)
}

// Source is empty unless the repository was imported.
func (r *Repository) Source(ctx context.Context) (Source, error) {
	value, err := r.git.lookup(ctx, "config", "--local", "routa.source")
	commit, url, _ := strings.Cut(value, " ")
	return Source{url, commit}, err
}
