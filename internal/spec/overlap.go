package spec

import (
	"math/big"
	"path"
	"slices"
	"strings"
	"unicode"
)

// warnOfOverlaps warns once of each file that is in the scopes of two tasks with no order between them.
func (r *reader) warnOfOverlaps(waitsFor []big.Int) {
	namedBy, warned := map[string]*big.Int{}, map[string]bool{}
	for i, t := range r.tasks {
		var unordered, clash big.Int
		for j := range i {
			if waitsFor[i].Bit(j) == 0 && waitsFor[j].Bit(i) == 0 {
				unordered.SetBit(&unordered, j, 1)
			}
		}
		for _, file := range scopeFiles(t.scope) {
			if namedBy[file] == nil {
				namedBy[file] = new(big.Int)
			}
			if clash.And(namedBy[file], &unordered).Sign() != 0 && !warned[file] {
				warned[file] = true
				r.warn("line %d: tasks %s and %s may run together, and both scopes name %s. Split the file's work, or make one depend on the other",
					t.line, quote(r.tasks[clash.TrailingZeroBits()].Title), quote(t.Title), quote(file))
			}
			namedBy[file].SetBit(namedBy[file], i, 1)
		}
	}
}

var (
	negations = wordList(`no not never don't don’t except excluding excluded without avoid leave out`)
	// With no folder before it, only these tell a file from user.name or example.com.
	extensions = wordList(`.c .cc .cfg .cjs .conf .cpp .cs .css .csv .dart .env .ex .exs .gitignore .go .gradle .h .hpp .html .ini .java
 .js .json .jsx .kt .lock .lua .md .mjs .mod .php .proto .py .rb .rs .scala .scss .sh .sql .sum .svelte .swift .tf .toml .ts .tsx .txt
 .vue .xml .yaml .yml .zig`)
	bareFiles  = wordList(`Makefile Dockerfile Gemfile Justfile Procfile Rakefile LICENSE README`)
	frameworks = wordList(`Node.js Next.js Nuxt.js Vue.js React.js Express.js Nest.js Three.js`)
)

// scopeFiles lists the files that a scope names, but not those that it rules out, as in "Do not touch a.go".
func scopeFiles(blocks []block) (files []string) {
	listRuledOut := false
	for _, e := range entries(blocks) {
		text := e.text()
		heads := e[0].kind == heading || strings.HasSuffix(strings.TrimRight(text, "*_"), ":")
		ruledOut := listRuledOut && !heads
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,`\"“”", r) }) {
			name := strings.TrimRight(strings.TrimLeft(word, "(['*"), ")]'*.;:!?")
			if slices.Contains(negations(), strings.ToLower(name)) {
				ruledOut = true
			} else if file, ok := fileName(name); ok && !ruledOut {
				files = append(files, file)
			}
			if strings.ContainsAny(word[len(word)-1:], ".;)") {
				ruledOut = listRuledOut
			}
		}
		if heads {
			listRuledOut = ruledOut
		}
	}
	return files
}

func fileName(word string) (file string, ok bool) {
	file, _, _ = strings.Cut(word, "](") // a link's text
	file, _, _ = strings.Cut(file, ":")  // a line number, or the rest of a URL
	extension := path.Ext(file)
	isWord := len(extension) > 1 && !strings.ContainsFunc(extension[1:], func(r rune) bool { return !unicode.IsLower(r) })
	ok = slices.Contains(bareFiles(), path.Base(file)) || isWord && strings.Contains(file, "/") ||
		isWord && slices.Contains(extensions(), extension) && !slices.Contains(frameworks(), file)
	return path.Clean(file), ok
}
