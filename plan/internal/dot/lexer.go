package dot

import (
	"strings"
	"unicode"
)

// The kinds of token, other than the marks that stand for themselves.
const (
	end byte = iota
	name
	edge
)

const marks = "{}[]:;,="

type token struct {
	kind   byte
	text   string
	quoted bool
	line   int
}

type lexer struct {
	rest  string
	line  int
	token token
}

func (l *lexer) skip(size int) {
	l.line += strings.Count(l.rest[:size], "\n")
	l.rest = l.rest[size:]
}

func (l *lexer) skipPast(closing string) {
	if at := strings.Index(l.rest, closing); at >= 0 {
		l.skip(at + len(closing))
	} else {
		l.skip(len(l.rest))
	}
}

func (l *lexer) skipBlanks() {
	for {
		l.skip(len(l.rest) - len(strings.TrimLeftFunc(l.rest, unicode.IsSpace)))
		switch {
		case strings.HasPrefix(l.rest, "#"), strings.HasPrefix(l.rest, "//"):
			l.skipPast("\n")
		case strings.HasPrefix(l.rest, "/*"):
			l.skipPast("*/")
		default:
			return
		}
	}
}

func startsEdge(s string) bool { return strings.HasPrefix(s, "--") || strings.HasPrefix(s, "->") }

func continuesName(s string) bool {
	return s != "" && s[0] > ' ' && strings.IndexByte(marks+`"`, s[0]) < 0 && !startsEdge(s)
}

func (l *lexer) next() {
	l.skipBlanks()
	l.token = token{line: l.line}
	size := 0
	switch {
	case l.rest == "":
		return
	case l.rest[0] == '"':
		l.quoted()
		return
	case startsEdge(l.rest):
		l.token.kind, size = edge, 2
	case strings.IndexByte(marks, l.rest[0]) >= 0:
		l.token.kind, size = l.rest[0], 1
	case l.rest[0] == '<': // an HTML label, which ends at its matching bracket
		for depth := 0; size < len(l.rest) && (size == 0 || depth > 0); size++ {
			depth += strings.Count(l.rest[size:size+1], "<") - strings.Count(l.rest[size:size+1], ">")
		}
		l.token.kind = name
	default:
		// Graphviz wants quotes around leaf-01 and 1/1, but people leave them out and the meaning is plain.
		size = 1
		for continuesName(l.rest[size:]) {
			size++
		}
		l.token.kind = name
	}
	l.token.text = l.rest[:size]
	l.skip(size)
}

// quoted reads a string. One that is never closed is the end of the text.
func (l *lexer) quoted() {
	var text strings.Builder
	for i := 1; i < len(l.rest); i++ {
		c := l.rest[i]
		switch {
		case c == '"':
			l.token.kind = name
			l.token.text = text.String()
			l.token.quoted = true
			l.skip(i + 1)
			return
		case c == '\\' && i+1 < len(l.rest) && strings.IndexByte("\"\\\n", l.rest[i+1]) >= 0:
			i++
			if l.rest[i] != '\n' {
				text.WriteByte(l.rest[i])
			}
		default:
			text.WriteByte(c)
		}
	}
	l.rest = ""
}
