package cli

import (
	"iter"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// CountOf reads the number before a unit, as in "12 CRC".
func CountOf(text, unit string) snapshot.Counter {
	before, _, ok := strings.Cut(text, " "+unit)
	if !ok {
		return snapshot.Counter{}
	}
	before = strings.TrimRight(before, " ")
	return fact.Count(before[strings.LastIndexAny(before, " \n,:")+1:])
}

// TakeDescription lifts an operator's free text out of a port's lines, so that none of it is read as a fact.
func TakeDescription(body string) (description, rest string) {
	before, rest, _ := strings.Cut(body, "Description:")
	description, rest, _ = strings.Cut(rest, "\n")
	return strings.Clone(screen.Unquote(strings.TrimSpace(description))), before + "\n" + rest
}

// Rows yields the words of each line. A last line with no end loses its last word, which may be cut off.
func (r *Reader) Rows() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(r.WithTail()) {
			if words := strings.Fields(line); len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

// WithTail is the whole lines, and the whole words of a last line that has no end.
func (r *Reader) WithTail() string { return r.Text + r.Tail[:strings.LastIndexByte(r.Tail, ' ')+1] }

var portPattern = screen.Pattern(`^(?:\d+(?:\|\d+)?)?[A-Za-z][A-Za-z-]*\d+(?:[/:.]\d+)*$`)

// IsPort reports whether a word is shaped like a switch's own port.
func IsPort(s string) bool { return portPattern().MatchString(s) }

// Spelling maps the short words of a platform's port names to the long ones, so that every command adds to one port.
type Spelling map[string]string

// Long spells a port's name out: "Ethernet1" for "Et1".
func (s Spelling) Long(port string) string {
	short := strings.TrimRight(port, "0123456789/:.")
	if long, ok := s[strings.TrimSpace(short)]; ok {
		return long + port[len(short):]
	}
	return strings.Clone(port)
}
