package picture

import (
	"strings"
	"unicode/utf8"

	"github.com/railcheck/railcheck/internal/textfile"
)

// mostLines bounds a wrapped text, since a device may send a name of any length.
const mostLines = 6

// letterWidth is a generous estimate, in ems, that holds for the usual stand-ins for Helvetica.
func letterWidth(r rune) float64 {
	switch {
	case r >= 0x2e80, r == '…':
		return 1
	case strings.ContainsRune(" .,:;'!|ijlft/()", r):
		return 0.33
	case strings.ContainsRune("mwMW@%", r):
		return 0.88
	case r >= 'A' && r <= 'Z':
		return 0.7
	}
	return 0.58
}

func textWidth(s string, size float64) float64 {
	total := 0.0
	for _, r := range s {
		total += letterWidth(r)
	}
	return total * size
}

// shorten cuts the middle out of a name, because names of one hall differ at their ends.
func shorten(s string, width, size float64) string {
	s = textfile.Printable(s)
	if textWidth(s, size) <= width {
		return s
	}
	letters := []rune(s)
	head, tail := 0, len(letters)
	for room := width/size - 1; head < tail; {
		next := letters[head]
		if head > len(letters)-tail {
			next = letters[tail-1]
		}
		if room -= letterWidth(next); room < 0 {
			break
		}
		if head > len(letters)-tail {
			tail--
		} else {
			head++
		}
	}
	return string(letters[:head]) + "…" + string(letters[tail:])
}

// wrap breaks at spaces and between Chinese characters, but never before punctuation.
func wrap(s string, width, size float64) []string {
	var lines []string
	for s = textfile.Printable(s); len(lines) < mostLines-1 && textWidth(s, size) > width; {
		cut, used := 0, 0.0
		for i, r := range s {
			if r == ' ' || r >= 0x2e80 && !strings.ContainsRune("，。；：、）”", r) {
				cut = i
			}
			if used += letterWidth(r) * size; used > width {
				if cut == 0 {
					cut = max(i, utf8.RuneLen(r))
				}
				break
			}
		}
		if cut == 0 {
			break
		}
		lines, s = append(lines, s[:cut]), strings.TrimLeft(s[cut:], " ")
	}
	return append(lines, shorten(s, width, size))
}
