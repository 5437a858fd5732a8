package textfile

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable makes one line of foreign text safe for a terminal, a cell or a label. Control characters,
// direction overrides and bytes that are not UTF-8 are written as escapes such as \x1b.
func Printable(s string) string {
	if !strings.ContainsFunc(s, unsafeRune) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case !unsafeRune(r), r == utf8.RuneError && size > 1:
			out.WriteRune(r)
		case size == 1:
			fmt.Fprintf(&out, `\x%02x`, s[0])
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
		s = s[size:]
	}
	return out.String()
}

// PrintableLines is Printable for a text of many lines.
func PrintableLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

func unsafeRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || r == 0xfffe || r == 0xffff || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
