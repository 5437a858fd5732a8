package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Narrow turns full-width letters and digits, typographic dashes and odd spaces into plain ones, and
// drops invisible marks. It leaves Chinese punctuation alone.
func Narrow(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return s
	}
	const fullWidth = 'Ａ' - 'A'
	return strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r >= '－' && r <= '：', r >= 'Ａ' && r <= 'Ｚ', r >= 'ａ' && r <= 'ｚ', r == '＿', r == '［', r == '］':
			return r - fullWidth
		case r >= '‐' && r <= '–', r == '−':
			return '-'
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, s)))
}

var (
	grouped  = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?: \d{3})+|(?:'\d{3})+)$`)
	fraction = regexp.MustCompile(`^(\d+)[.,]0+$`)
	exponent = regexp.MustCompile(`^(\d(?:[.,]\d+)?)[eE]\+?(\d\d?)$`)
)

// Digits undoes what a spreadsheet does to a whole number: "1,200", "1 200", "1200.0" and "1.2E+03" give "1200".
// It returns any other text as it is, and so too a number that may have been rounded or may be 400 written as "400.000".
func Digits(cell string) string {
	// Excel shows at most six digits of a long number, and then saves no more than it shows.
	const roundedFrom = 1e11
	switch {
	case strings.Count(cell, ".") == 1 && strings.HasSuffix(cell, ".000"):
		return cell
	case grouped.MatchString(cell):
		return strings.NewReplacer(",", "", ".", "", " ", "", "'", "").Replace(cell)
	case fraction.MatchString(cell):
		return fraction.FindStringSubmatch(cell)[1]
	case exponent.MatchString(cell):
		value, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64) // the pattern has let only a number through
		if value == math.Trunc(value) && value < roundedFrom {
			return strconv.FormatFloat(value, 'f', 0, 64)
		}
	}
	return cell
}
