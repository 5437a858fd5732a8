package switchos

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// pattern puts off compiling until a run meets the platform.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// block is the lines from one heading to the next.
type block struct {
	// head is the heading's match and its groups.
	head []string
	// body is the lines under the heading.
	body string
	last bool
}

// blocks splits a text at the lines that, trimmed, hold the hint and match the heading. The hint spares most lines the pattern.
func blocks(text, hint string, heading func() *regexp.Regexp) []block {
	var all []block
	at, start := 0, 0
	for line := range strings.Lines(text) {
		at += len(line)
		if strings.Contains(line, hint) {
			if head := heading().FindStringSubmatch(strings.TrimSpace(line)); head != nil {
				all, start = append(all, block{head: head}), at
			}
		}
		if len(all) > 0 {
			all[len(all)-1].body = text[start:at]
		}
	}
	if len(all) > 0 {
		all[len(all)-1].last = true
	}
	return all
}

// fields holds the first value of each "key : value" line. Keys are in lower case, with single blanks.
type fields map[string]string

func fieldsOf(text string) fields {
	all := fields{}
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

// get is the value of the first of the keys that has one.
func (f fields) get(keys ...string) string {
	for _, key := range keys {
		if value := f[key]; value != "" {
			return strings.Clone(value)
		}
	}
	return ""
}

func (f fields) has(keys ...string) bool {
	for _, key := range keys {
		if _, ok := f[key]; ok {
			return true
		}
	}
	return false
}

// after is the rest of the line that follows the first of the marks to be found.
func after(text string, marks ...string) string {
	for _, mark := range marks {
		if _, rest, ok := strings.Cut(text, mark); ok {
			rest, _, _ = strings.Cut(rest, "\n")
			return strings.Clone(strings.TrimSpace(rest))
		}
	}
	return ""
}

// item is after, up to the next comma and less a colon: "Speed" of "Speed : 2500,  Loopback: NONE".
func item(text string, marks ...string) string {
	value, _, _ := strings.Cut(strings.TrimLeft(after(text, marks...), ": "), ",")
	return strings.TrimSpace(value)
}

// word is the nth word of a text, from zero.
func word(text string, n int) string {
	for w := range strings.FieldsSeq(text) {
		if n--; n < 0 {
			return strings.Clone(w)
		}
	}
	return ""
}

// countOf reads the number before a unit, as in "12 CRC".
func countOf(text, unit string) snapshot.Counter {
	before, _, ok := strings.Cut(text, " "+unit)
	if !ok {
		return snapshot.Counter{}
	}
	before = strings.TrimRight(before, " ")
	return fact.Count(before[strings.LastIndexAny(before, " \n,:")+1:])
}

// from is a text from the first of the marks to be found.
func from(text string, marks ...string) string {
	for _, mark := range marks {
		if i := strings.Index(text, mark); i >= 0 {
			return text[i:]
		}
	}
	return ""
}

// upTo is a text up to a mark, or all of it.
func upTo(text, mark string) string {
	before, _, _ := strings.Cut(text, mark)
	return before
}

// takeDescription lifts an operator's free text out of a port's lines, so that none of it is read as a fact.
func takeDescription(body string) (description, rest string) {
	before, rest, _ := strings.Cut(body, "Description:")
	description, rest, _ = strings.Cut(rest, "\n")
	return strings.Clone(unquote(strings.TrimSpace(description))), before + "\n" + rest
}

func unquote(s string) string {
	if len(s) >= 2 && s[0] == '"' && s[len(s)-1] == '"' {
		return s[1 : len(s)-1]
	}
	return s
}

// rows yields the words of each line. A last line with no end loses its last word, which may be cut off.
func (r *reader) rows() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(r.withTail()) {
			if words := strings.Fields(line); len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

// withTail is the whole lines, and the whole words of a last line that has no end.
func (r *reader) withTail() string { return r.text + r.tail[:strings.LastIndexByte(r.tail, ' ')+1] }

var portPattern = pattern(`^(?:\d+(?:\|\d+)?)?[A-Za-z][A-Za-z-]*\d+(?:[/:.]\d+)*$`)

// isPort reports whether a word is shaped like a switch's own port.
func isPort(s string) bool { return portPattern().MatchString(s) }

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// spelling maps the short words of a platform's port names to the long ones, so that every command adds to one port.
type spelling map[string]string

func (s spelling) long(port string) string {
	short := strings.TrimRight(port, "0123456789/:.")
	if long, ok := s[strings.TrimSpace(short)]; ok {
		return long + port[len(short):]
	}
	return strings.Clone(port)
}
