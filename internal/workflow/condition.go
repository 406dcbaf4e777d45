package workflow

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"routa/internal/core"
)

// A word is an operator, a quoted text, or a run of references and plain characters. Whatever else there is stands alone.
var word = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`==|!=|&&|\|\||"[^"]*"|'[^']*'|(?:\$\{[^}]*\}|[\pL\pN_./:@+-])+|\S`)
})

// Holds reports whether a step's `if` is true. Having none is.
func (v Values) Holds(condition string) bool {
	holds, err := v.evaluate(condition)
	return holds && err == nil
}

// evaluate splits a condition into words before it fills any in, so that no value can act as an operator.
//
//	condition = test { ("&&" | "||") test }
//	test      = [ "!" ] value [ ("==" | "!=" | "contains") value ]
func (v Values) evaluate(condition string) (bool, error) {
	if condition == "" {
		return true, nil
	}
	c := &cursor{values: v, words: word().FindAllString(condition, -1)}
	some, all := false, c.test()
	for c.err == nil && len(c.words) > 0 {
		switch {
		case c.take("&&"):
			all = c.test() && all
		case c.take("||"):
			some, all = some || all, c.test()
		default:
			c.expected("==, !=, contains, && or ||")
		}
	}
	return some || all, c.err
}

type cursor struct {
	values Values
	words  []string
	err    error
}

func (c *cursor) take(operator string) bool {
	found := len(c.words) > 0 && strings.EqualFold(c.words[0], operator)
	if found {
		c.words = c.words[1:]
	}
	return found
}

func (c *cursor) expected(what string) {
	found := "its end"
	if len(c.words) > 0 {
		found = fmt.Sprintf("%q", core.Clip(c.words[0], 80))
	}
	if c.err == nil {
		c.err = fmt.Errorf("if needs %s, and has %s. Write it like: ${steps.review.output} contains \"some words\"", what, found)
	}
}

func (c *cursor) test() bool {
	negated := c.take("!")
	switch left := c.value(); {
	case c.take("=="):
		return (left == c.value()) != negated
	case c.take("!="):
		return (left != c.value()) != negated
	case c.take("contains"):
		return strings.Contains(left, c.value()) != negated
	default:
		return slices.Contains([]string{"", "false", "no", "0"}, strings.ToLower(left)) == negated
	}
}

func (c *cursor) value() string {
	if c.err != nil || len(c.words) == 0 || strings.Trim(c.words[0], "=!&|<>()$;`{}") == "" || c.words[0] == `"` || c.words[0] == "'" {
		c.expected("a value")
		return ""
	}
	text := c.words[0]
	if c.words = c.words[1:]; text[0] == '"' || text[0] == '\'' {
		text = text[1 : len(text)-1]
	}
	text, c.err = c.values.Fill(text)
	return strings.TrimSpace(text)
}
