package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"routa/internal/core"
)

// Entry is one path of a commit.
type Entry struct {
	Path string `json:"path"`
	Type string `json:"type" enum:"file,dir,link,submodule"`
	Size int64  `json:"size"`

	object string
}

var entryTypes = map[string]string{"040000": "dir", fileMode: "file", executableMode: "file", linkMode: "link", gitlinkMode: "submodule"}

func (r *Repository) listTree(ctx context.Context, args ...string) ([]Entry, error) {
	records, err := r.git.records(ctx, append([]string{"ls-tree", "-z", "--long"}, args...)...)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(records))
	for i, record := range records {
		about, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		size, _ := strconv.ParseInt(fields[3], 10, 64) // a folder has none
		entries[i] = Entry{path, entryTypes[fields[0]], size, fields[2]}
	}
	return entries, nil
}

// Entry finds a path in a commit. The path "" is its root.
func (r *Repository) Entry(ctx context.Context, commit, path string) (entry Entry, found bool, err error) {
	if path == "" {
		return Entry{Type: "dir", object: commit}, true, nil
	}
	entries, err := r.listTree(ctx, commit, "--", path)
	if len(entries) == 0 {
		return entry, false, err
	}
	return entries[0], true, nil
}

// List returns what is in a folder, and with deep what is below that too.
func (r *Repository) List(ctx context.Context, folder Entry, deep bool) ([]Entry, error) {
	args := []string{folder.object}
	if deep {
		args = []string{"-r", "-t", folder.object}
	}
	entries, err := r.listTree(ctx, args...)
	for i := range entries {
		entries[i].Path = strings.TrimPrefix(folder.Path+"/"+entries[i].Path, "/")
	}
	return entries, err
}

// Read returns at most limit bytes from the start of a file, or where a link points.
func (r *Repository) Read(ctx context.Context, file Entry, limit int64) (content []byte, err error) {
	err = r.git.readSome(ctx, func(output io.Reader) (err error) {
		content, err = io.ReadAll(io.LimitReader(output, limit))
		return err
	}, "cat-file", "blob", file.object)
	return content, err
}

// readSome runs a command only for as long as read wants its output.
func (p program) readSome(ctx context.Context, read func(io.Reader) error, args ...string) error {
	ctx, cancel := context.WithCancel(ctx)
	output, input := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		input.CloseWithError(p.stream(ctx, input, args...))
	}()
	err := read(output)
	cancel()
	output.Close()
	<-ended
	return err
}

// Match is a line that holds what was searched for, or with Line 0 a path that does.
type Match struct {
	Path string `json:"path"`
	Line int    `json:"line" doc:"0 if it is the path that matches"`
	Text string `json:"text"`
}

// Search finds a text, in any letter case, in a commit's paths and then in its text files. It stops at limit matches.
func (r *Repository) Search(ctx context.Context, commit, text string, limit int) ([]Match, error) {
	paths, err := r.git.records(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
	if err != nil {
		return nil, err
	}
	lower, matches := strings.ToLower(text), []Match{}
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(strings.ToLower(path), lower) }) {
		if matches = append(matches, Match{Path: path}); len(matches) == limit {
			return matches, nil
		}
	}
	err = r.git.withEnv("LC_ALL=C.UTF-8").readSome(ctx, func(output io.Reader) error {
		for lines := bufio.NewReader(output); len(matches) < limit; {
			path, _ := lines.ReadString(0) // an error comes again below
			number, _ := lines.ReadString(0)
			line, err := lines.ReadString('\n')
			if err != nil {
				return err
			}
			match := Match{Path: path[len(commit)+1 : len(path)-1], Text: excerpt(line, lower)}
			match.Line, _ = strconv.Atoi(number[:len(number)-1])
			matches = append(matches, match)
		}
		return nil
	}, "grep", "-z", "-I", "--line-number", "--no-column", "--no-color", "--ignore-case", "--fixed-strings", "-e", text, commit, "--")
	if errors.Is(err, io.EOF) || exitedWith(err, 1) {
		err = nil
	}
	return matches, err
}

// excerpt keeps the part of a long line in which the match is.
func excerpt(line, lower string) string {
	const width = 300
	line = strings.TrimSpace(line)
	if at := min(strings.Index(strings.ToLower(line), lower), len(line)); at > width/2 && len(line) > width {
		line = "…" + line[core.RuneStart(line, at-width/3):]
	}
	return strings.Clone(core.Storable(core.Clip(line, width)))
}
