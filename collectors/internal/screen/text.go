package screen

import (
	"regexp"
	"strings"
	"sync"
)

// Pattern puts off compiling until the pattern is first used, so that the program starts quickly.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Block is the lines from one heading to the next.
type Block struct {
	// Head is the heading's match and its groups.
	Head []string
	// Body is the lines under the heading.
	Body string
	// Last marks the block that the text ends in, which may be cut short.
	Last bool
}

// Blocks splits a text at the lines that, trimmed, hold the hint and match the heading. The hint spares most lines the pattern.
func Blocks(text, hint string, heading func() *regexp.Regexp) []Block {
	var all []Block
	at, start := 0, 0
	for line := range strings.Lines(text) {
		at += len(line)
		if strings.Contains(line, hint) {
			if head := heading().FindStringSubmatch(strings.TrimSpace(line)); head != nil {
				all, start = append(all, Block{Head: head}), at
			}
		}
		if len(all) > 0 {
			all[len(all)-1].Body = text[start:at]
		}
	}
	if len(all) > 0 {
		all[len(all)-1].Last = true
	}
	return all
}

// Fields holds the first value of each "key : value" line. Keys are in lower case, with single blanks.
type Fields map[string]string

// FieldsOf reads the "key : value" lines of a text.
func FieldsOf(text string) Fields {
	all := Fields{}
	for line := range strings.Lines(text) {
		if key, value, ok := strings.Cut(line, ":"); ok {
			key = strings.ToLower(strings.Join(strings.Fields(strings.TrimLeft(key, " -")), " "))
			if _, seen := all[key]; !seen {
				all[key] = strings.TrimSpace(value)
			}
		}
	}
	return all
}

// Get is the value of the first of the keys that has one.
func (f Fields) Get(keys ...string) string {
	for _, key := range keys {
		if value := f[key]; value != "" {
			return strings.Clone(value)
		}
	}
	return ""
}

// Has reports whether any of the keys is there, even with no value.
func (f Fields) Has(keys ...string) bool {
	for _, key := range keys {
		if _, ok := f[key]; ok {
			return true
		}
	}
	return false
}

// After is the rest of the line that follows the first of the marks to be found.
func After(text string, marks ...string) string {
	for _, mark := range marks {
		if _, rest, ok := strings.Cut(text, mark); ok {
			rest, _, _ = strings.Cut(rest, "\n")
			return strings.Clone(strings.TrimSpace(rest))
		}
	}
	return ""
}

// Item is After, up to the next comma and less a colon: "Speed" of "Speed : 2500,  Loopback: NONE".
func Item(text string, marks ...string) string {
	value, _, _ := strings.Cut(strings.TrimLeft(After(text, marks...), ": "), ",")
	return strings.TrimSpace(value)
}

// Word is the nth word of a text, from zero.
func Word(text string, n int) string {
	for w := range strings.FieldsSeq(text) {
		if n == 0 {
			return strings.Clone(w)
		}
		n--
	}
	return ""
}

// From is a text from the first of the marks to be found.
func From(text string, marks ...string) string {
	for _, mark := range marks {
		if i := strings.Index(text, mark); i >= 0 {
			return text[i:]
		}
	}
	return ""
}

// UpTo is a text up to a mark, or all of it.
func UpTo(text, mark string) string {
	before, _, _ := strings.Cut(text, mark)
	return before
}

// Unquote takes off a pair of double quotes.
func Unquote(s string) string {
	if len(s) >= 2 && s[0] == '"' && s[len(s)-1] == '"' {
		return s[1 : len(s)-1]
	}
	return s
}

// IsNumber reports whether a word is all digits.
func IsNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
