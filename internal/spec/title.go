package spec

import (
	"slices"
	"strings"

	"routa/internal/core"
)

// titles finds task titles in running text. A title may itself hold commas, "and" or brackets, so text
// is matched word by word against a tree of the titles, the longest first.
type titles struct {
	exact map[string]string // by core.TitleKey
	root  titleNode
}

type titleNode struct {
	next   map[string]*titleNode
	titles []string // that end here; several if they differ only in quotes or emphasis
}

func (t *titles) add(title string) {
	key := core.TitleKey(title)
	if key == "" || t.exact[key] != "" || len(title) > core.MaxTitleBytes {
		return
	}
	t.exact[key] = title
	node := &t.root
	for _, word := range titleWords(title) {
		if node.next == nil {
			node.next = map[string]*titleNode{}
		}
		if node.next[word] == nil {
			node.next[word] = &titleNode{}
		}
		node = node.next[word]
	}
	node.titles = append(node.titles, title)
}

var (
	titleWord   = lazyRegexp(`[,;:()–—]|[^\s,;:()–—]+`)
	quotedComma = lazyRegexp("[`\"”’'*](?:[,;] *| +)(?:and +)?[`\"“‘'*]")
)

// titleWords splits text into lower-case words and punctuation, without quotes and emphasis.
func titleWords(text string) (words []string) {
	for _, word := range titleWord().FindAllString(core.TitleKey(text), -1) {
		if bare := strings.Trim(word, "*_`\"'“”‘’[]."); bare != "" {
			words = append(words, bare)
		}
		if strings.HasSuffix(strings.TrimRight(word, "*_`\"'”’"), ".") {
			words = append(words, ".")
		}
	}
	for len(words) > 0 && words[len(words)-1] == "." {
		words = words[:len(words)-1]
	}
	return words
}

func isSeparator(word string) bool {
	return slices.Contains([]string{",", ";", "and", "&", "+"}, word)
}

func opensRemark(word string) bool {
	return slices.Contains([]string{"(", ":", "-", "--", "–", "—", "."}, word)
}

// longest returns the titles that words start with, and their length. If whole, what follows must end a name.
func (t *titles) longest(words []string, whole bool) (found []string, length int) {
	node := &t.root
	for i, word := range words {
		if node = node.next[word]; node == nil {
			break
		}
		if node.titles != nil && (!whole || i+1 == len(words) || isSeparator(words[i+1]) || opensRemark(words[i+1])) {
			found, length = node.titles, i+1
		}
	}
	return found, length
}

// resolve reads text as a list of titles, each with an optional remark, or as "none". If it cannot,
// unread is the part that it stopped at.
func (t *titles) resolve(text string) (found []string, unread string) {
	if title := t.exact[core.TitleKey(text)]; title != "" {
		return []string{title}, ""
	}
	// `A`, `B` names two tasks, even if a third is called "A, B".
	if parts := quotedComma().Split(text, -1); len(parts) > 1 {
		for _, part := range parts {
			named, stop := t.resolveWords(titleWords(part))
			found, unread = append(found, named...), stop
			if stop != "" {
				break
			}
		}
		if unread == "" {
			return found, ""
		}
	}
	words := titleWords(text)
	if found, unread = t.resolveWords(words); unread == "" {
		return found, ""
	}
	end := slices.IndexFunc(words, opensRemark)
	if saysNone(text) || end > 0 && saysNone(strings.Join(words[:end], " ")) {
		return nil, ""
	}
	if found == nil {
		unread = text
	}
	return found, unread
}

func (t *titles) resolveWords(words []string) (found []string, unread string) {
	for len(words) > 0 {
		named, length := t.longest(words, true)
		switch {
		case len(named) == 1:
			found = append(found, named[0])
		case isSeparator(words[0]):
			length = 1
		case found != nil && opensRemark(words[0]):
			length = len(words)
			if words[0] == "(" {
				length = slices.Index(words, ")") + 1
			}
			if length == 0 || t.namesAnother(words[:length], found[len(found)-1]) {
				return found, strings.Join(words, " ")
			}
		default:
			return found, strings.Join(words, " ")
		}
		words = words[length:]
	}
	return found, ""
}

// namesAnother reports whether a remark holds a title, which might be meant as a dependency.
func (t *titles) namesAnother(remark []string, subject string) bool {
	for i := range remark {
		if named, _ := t.longest(remark[i:], false); named != nil && named[0] != subject {
			return true
		}
	}
	return false
}

// areNamedBy reports whether text is a list of titles.
func (t *titles) areNamedBy(text string) bool {
	found, unread := t.resolve(text)
	return found != nil && unread == ""
}
