package textfile

import (
	"strconv"
	"strings"
)

// GuardCell keeps a CSV cell from being run as a formula, by putting an apostrophe before it.
// UnguardCell undoes it exactly.
func GuardCell(s string) string {
	if looksLikeFormula(s) {
		return "'" + s
	}
	return s
}

// UnguardCell removes the apostrophe that GuardCell added.
func UnguardCell(s string) string {
	if rest, ok := strings.CutPrefix(s, "'"); ok && looksLikeFormula(rest) {
		return rest
	}
	return s
}

func looksLikeFormula(s string) bool {
	s = strings.TrimLeft(s, "'")
	if len(s) < 2 || !strings.Contains("=+-@\t\r", s[:1]) {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err != nil
}
