package linux

import (
	"strings"

	"github.com/tidwall/gjson"
)

// scanner walks JSON once, without allocating, and reads a list that is cut short up to the cut.
// After a fault it stays at the end, so that every loop over it ends.
//
// Lists of links are half of a large fabric's files. With a pooled jsontext.Decoder in its place, verifying
// 1,280 hosts from saved files took 6% more processor time, and the wrapper was still over half as long as this.
type scanner struct {
	text   string
	at     int
	failed bool
}

func (s *scanner) fail() { s.at, s.failed = len(s.text), true }

// peek skips blanks and returns the next byte, or zero at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' {
			return c
		}
	}
	return 0
}

func (s *scanner) open(bracket byte) {
	if s.peek() != bracket {
		s.fail()
		return
	}
	s.at++
}

// more steps to the next member, or past the closing bracket.
func (s *scanner) more(closing byte) bool {
	switch s.peek() {
	case 0:
		s.fail()
		return false
	case closing:
		s.at++
		return false
	case ',':
		s.at++
	}
	return true
}

func (s *scanner) key() string {
	key := s.string()
	s.open(':')
	return key
}

func (s *scanner) string() string {
	if s.peek() != '"' {
		s.raw()
		return ""
	}
	start := s.at
	escaped := s.skipString()
	switch {
	case s.failed:
		return ""
	case escaped:
		return gjson.Parse(s.text[start:s.at]).Str
	}
	return s.text[start+1 : s.at-1]
}

func (s *scanner) skipString() (escaped bool) {
	for i := s.at + 1; i < len(s.text); i++ {
		switch s.text[i] {
		case '"':
			s.at = i + 1
			return escaped
		case '\\':
			escaped = true
			i++
		}
	}
	s.fail()
	return escaped
}

// raw skips one value of any kind, and returns its text.
func (s *scanner) raw() string {
	s.peek()
	start, depth := s.at, 0
	for s.at < len(s.text) {
		switch s.text[s.at] {
		case '"':
			s.skipString()
			continue
		case '[', '{':
			depth++
		case ']', '}', ',':
			if depth == 0 && s.at == start {
				s.fail()
				return ""
			}
			if depth == 0 {
				return strings.TrimSpace(s.text[start:s.at])
			}
			if s.text[s.at] != ',' {
				depth--
			}
		}
		s.at++
	}
	s.fail()
	return ""
}
