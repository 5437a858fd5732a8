package hostlist

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Pattern is a list whose names may also hold the shell's wildcards: * for any text, ? for one character, and [ab] for
// one of some letters. It ignores letter case. A range is never expanded, so its size costs nothing.
type Pattern struct {
	text string
	list List
}

// NewPattern reads a pattern such as "gpu[01-16],login*".
func NewPattern(text string) Pattern { return Pattern{text, Parse(strings.ToLower(text))} }

// Matches reports whether the pattern stands for a name. A name that has a comma or brackets of its own matches itself.
func (p Pattern) Matches(name string) bool {
	lower := strings.ToLower(name)
	return strings.EqualFold(p.text, name) || slices.ContainsFunc(p.list, func(e entry) bool { return e.matches(lower) })
}

// matches follows every way of fitting the name at once: ends holds the offsets at which the parts so far can end.
func (e entry) matches(name string) bool {
	ends := []int{0}
	advance := func(lengths func(rest string) []int) {
		var next []int
		for _, at := range ends {
			for _, length := range lengths(name[at:]) {
				next = append(next, at+length)
			}
		}
		slices.Sort(next)
		ends = slices.Compact(next)
	}
	for _, p := range e {
		if p.runs != nil {
			advance(p.runLengths)
		}
		for text := p.text; text != "" && len(ends) > 0; {
			token := firstToken(text)
			text = text[len(token):]
			if token == "*" {
				ends = ends[:1] // the first end reaches all that the others do
			}
			advance(func(rest string) []int { return tokenLengths(token, rest) })
		}
	}
	return slices.Contains(ends, len(name))
}

// runLengths lists the lengths of the starts of a text that are in the part's range.
func (p part) runLengths(text string) []int {
	const mostDigits = 9
	var lengths []int
	for length := 1; length <= min(len(text), mostDigits); length++ {
		if slices.ContainsFunc(p.runs, func(r run) bool { return r.holds(text[:length]) }) {
			lengths = append(lengths, length)
		}
	}
	return lengths
}

func (r run) holds(text string) bool {
	value := int(text[0])
	if r.width > 0 {
		value, _ = strconv.Atoi(text) // what is no number is not spelled as 0 is
	}
	return value >= min(r.first, r.last) && value <= max(r.first, r.last) && r.format(value) == text
}

// firstToken is a wildcard, a set of letters in brackets, or a run of plain text.
func firstToken(text string) string {
	end := strings.IndexAny(text, "*?[")
	switch {
	case end < 0:
		return text
	case end > 0:
		return text[:end]
	case text[0] == '[':
		return text[:max(strings.IndexByte(text, ']'), 0)+1]
	}
	return text[:1]
}

// tokenLengths lists the lengths of the starts of a text that a token stands for.
func tokenLengths(token, text string) []int {
	var lengths []int
	if token == "*" {
		for at := range text {
			lengths = append(lengths, at)
		}
		return append(lengths, len(text))
	}
	if strings.HasPrefix(text, token) {
		lengths = append(lengths, len(token))
	}
	first, size := utf8.DecodeRuneInString(text)
	isSet := len(token) > 2 && token[0] == '['
	if size > 0 && (token == "?" || isSet && inSet(token[1:len(token)-1], first)) {
		lengths = append(lengths, size)
	}
	return lengths
}

func inSet(set string, c rune) bool {
	matched, _ := path.Match("["+set+"]", string(c)) // a malformed set holds nothing
	return matched
}
