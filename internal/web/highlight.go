package web

import (
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"

	"routa/internal/term"
)

// A highlighting library would load its lexers in every routa process. These few patterns tell apart what a reader
// of a diff needs. A comment that is left open runs to the end, or the search would be repeated from each opening.

type family struct {
	names   string // of languages, extensions and files
	comment string
	quoted  string
}

const (
	doubleQuoted = `"(?:[^"\\\n]|\\.)*"`
	singleQuoted = `'(?:[^'\\\n]|\\.)*'`
	starred      = `/\*[\s\S]*?(?:\*/|\z)`
	slashes      = `//.*|` + starred
	maxHighlit   = 2000 // bytes in a line; longer ones are generated, and slow to match
)

var families = []family{
	{"go golang templ js javascript jsx mjs cjs ts typescript tsx", slashes, doubleQuoted + "|" + singleQuoted + "|`[^`]*`"},
	{"c h cc cpp hpp cs csharp java kt kotlin scala swift dart php proto zig json jsonc scss gradle", slashes, doubleQuoted + "|" + singleQuoted},
	{"rs rust", slashes, doubleQuoted + `|'(?:[^'\\]|\\.)'`},
	{"css", starred, doubleQuoted + "|" + singleQuoted},
	{"py python pyi toml ex exs", `#.*`, `"""[\s\S]*?"""|` + doubleQuoted + "|" + singleQuoted},
	{"sh bash zsh shell rb ruby pl r yaml yml tf nix makefile dockerfile", `(?m:^|[ \t])#.*`, doubleQuoted + "|" + singleQuoted},
	{"sql lua hs elm", `--.*`, doubleQuoted + "|" + singleQuoted},
	{"html xml svg vue svelte", `<!--[\s\S]*?(?:-->|\z)`, doubleQuoted},
}

var keywords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`abstract and as async await break case catch chan class const continue def default defer do done
		elif else end enum esac except export extends false False fi final finally fn for from fun func function go if impl implements
		import in interface lambda let match mod mut namespace new nil None not null or override package private protected pub public
		raise range return select self static struct super switch then this throw trait true True try type use val var void while with yield
		SELECT FROM WHERE INSERT INTO UPDATE DELETE CREATE ALTER TABLE INDEX JOIN ON AND OR NOT NULL`) {
		set[word] = true
	}
	return set
})

// lexers find strings, which are their one group, and comments.
var lexers = sync.OnceValue(func() map[string]*regexp.Regexp {
	byName := map[string]*regexp.Regexp{}
	for _, f := range families {
		lexer := regexp.MustCompile("(" + f.quoted + ")|" + f.comment)
		for name := range strings.FieldsSeq(f.names) {
			byName[name] = lexer
		}
	}
	return byName
})

// highlight returns each line of code as HTML. The language is a name or a file's path.
func highlight(language, code string) []string {
	code = term.Safe(code) // or a bidirectional mark could make it read as other code
	name := strings.ToLower(path.Base(language))
	lexer := lexers()[name[strings.LastIndex(name, ".")+1:]]
	for line := range strings.Lines(code) {
		if len(line) > maxHighlit {
			lexer = nil
		}
	}
	if lexer == nil {
		return strings.Split(templ.EscapeString(code), "\n")
	}
	var html strings.Builder
	written := 0
	for _, found := range lexer.FindAllStringSubmatchIndex(code, -1) {
		class := "c"
		if found[2] >= 0 {
			class = "s"
		}
		colourWords(&html, code[written:found[0]])
		writeToken(&html, class, code[found[0]:found[1]])
		written = found[1]
	}
	colourWords(&html, code[written:])
	return strings.Split(html.String(), "\n")
}

// colourWords marks keywords and numbers, at a fraction of what a rule for each word would cost.
func colourWords(html *strings.Builder, code string) {
	written, start := 0, 0
	for i, r := range code + " " {
		if r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			continue
		}
		if word := code[start:i]; word != "" && (word[0] <= '9' || keywords()[word]) {
			class := "k"
			if word[0] <= '9' {
				class = "n"
			}
			html.WriteString(templ.EscapeString(code[written:start]))
			writeToken(html, class, word)
			written = i
		}
		start = i + utf8.RuneLen(r) // Safe has left only valid UTF-8
	}
	html.WriteString(templ.EscapeString(code[written:]))
}

func writeToken(html *strings.Builder, class, text string) {
	open := `<span class="` + class + `">`
	html.WriteString(open + strings.ReplaceAll(templ.EscapeString(text), "\n", "</span>\n"+open) + "</span>")
}
