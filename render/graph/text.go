package graph

import (
	"iter"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/textfile"
)

const (
	// mostLines bounds a wrapped text, since a device may send a name of any length.
	mostLines = 24
	// boldWidth is how much wider bold text is in DejaVu Sans, the widest of the fonts that stand in for Helvetica.
	boldWidth = 1.12
	// firstWideLetter starts the Chinese, Japanese and Korean scripts, whose letters are square.
	firstWideLetter = 0x2e80
)

// letterWidth is a generous estimate, in ems, that holds for the usual stand-ins for Helvetica.
func letterWidth(r rune) float64 {
	switch {
	case r >= firstWideLetter, r == '…':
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

// lettersThatFit counts the first letters that together are no wider than some ems.
func lettersThatFit(letters iter.Seq2[int, rune], ems float64) int {
	count := 0
	for _, r := range letters {
		ems -= letterWidth(r)
		if ems < 0 {
			break
		}
		count++
	}
	return count
}

// shorten cuts the middle out of a text that is too wide.
func shorten(s string, width, size float64) string {
	s = textfile.Printable(s)
	if textWidth(s, size) <= width {
		return s
	}
	letters := []rune(s)
	half := (width/size - letterWidth('…')) / 2
	head, tail := lettersThatFit(slices.All(letters), half), lettersThatFit(slices.Backward(letters), half)
	return string(letters[:head]) + "…" + string(letters[len(letters)-tail:])
}

// wrap breaks a text into lines. The last of them is shortened if there would be too many.
func wrap(s string, width, size float64) []string {
	var lines []string
	s = textfile.Printable(s)
	for len(lines) < mostLines-1 && textWidth(s, size) > width {
		letters := []rune(s)
		cut := lineEnd(letters, width/size)
		lines = append(lines, string(letters[:cut]))
		s = strings.TrimLeft(string(letters[cut:]), " ")
	}
	return append(lines, shorten(s, width, size))
}

// lineEnd finds the last place to break that fits: at a space, or before a Chinese letter that is no punctuation.
// Where there is none, it breaks inside the word.
func lineEnd(letters []rune, ems float64) int {
	fit := lettersThatFit(slices.All(letters), ems)
	for i := min(fit, len(letters)-1); i > 0; i-- {
		startsChineseWord := letters[i] >= firstWideLetter && !strings.ContainsRune("，。；：、）”", letters[i])
		if letters[i] == ' ' || startsChineseWord {
			return i
		}
	}
	return max(fit, 1)
}
