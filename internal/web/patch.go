package web

import (
	"fmt"
	"strconv"
	"strings"
)

type fileDiff struct {
	Path           string
	Remarks        []string // such as "new file"
	Hunks          []hunk
	Added, Removed int
}

type hunk struct {
	Header string
	Lines  []diffLine
}

type diffLine struct {
	Sign   byte // '+', '-' or ' '
	Number int  // in the new file, unless it was removed
	Text   string
}

func (f fileDiff) length() (lines int) {
	for _, h := range f.Hunks {
		lines += len(h.Lines)
	}
	return lines
}

// parsePatch reads git's patch format.
func parsePatch(patch string) (files []fileDiff) {
	var oldNumber, newNumber int
	for line := range strings.Lines(patch) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if names, begins := strings.CutPrefix(line, "diff --git "); begins {
			// Both names are the same, unless a rename's own line follows.
			files = append(files, fileDiff{Path: strings.TrimPrefix(unquoted(names[min(len(names), len(names)/2+1):]), "b/")})
			continue
		}
		if len(files) == 0 || line == "" {
			continue
		}
		switch file := &files[len(files)-1]; {
		case strings.HasPrefix(line, "@@ "):
			ranges := append(strings.Fields(line), "", "")
			_, _ = fmt.Sscanf(ranges[1], "-%d", &oldNumber) // git wrote them
			_, _ = fmt.Sscanf(ranges[2], "+%d", &newNumber)
			file.Hunks = append(file.Hunks, hunk{Header: line})
		case len(file.Hunks) == 0:
			file.readHeader(line)
		case line[0] != '\\':
			number := newNumber
			switch line[0] {
			case '+':
				file.Added, newNumber = file.Added+1, newNumber+1
			case '-':
				number, file.Removed, oldNumber = oldNumber, file.Removed+1, oldNumber+1
			default:
				oldNumber, newNumber = oldNumber+1, newNumber+1
			}
			h := &file.Hunks[len(file.Hunks)-1]
			h.Lines = append(h.Lines, diffLine{line[0], number, line[1:]})
		}
	}
	return files
}

func (f *fileDiff) readHeader(line string) {
	if name, found := strings.CutPrefix(line, "rename to "); found {
		f.Path = unquoted(name)
	}
	for _, start := range []string{"new file", "deleted", "Binary"} {
		if strings.HasPrefix(line, start) {
			f.Remarks = append(f.Remarks, strings.ToLower(start))
		}
	}
	if strings.HasPrefix(line, "rename from ") || strings.HasPrefix(line, "new mode ") {
		f.Remarks = append(f.Remarks, line)
	}
}

func unquoted(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}
