package fact

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// HasAny reports whether s holds any of the parts.
func HasAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// StartsWithAny reports whether s starts with any of the prefixes.
func StartsWithAny(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// Text trims a value, drops the words that stand for no value, and frees it from the output that held it.
func Text(s string) string {
	s = strings.Trim(s, " \t\r\n\x00")
	if len(s) <= len("- not advertised") {
		switch strings.ToLower(s) {
		case "-", "--", "---", "n/a", "null", "<none>", "not advertised", "- not advertised", "not-advertised":
			return ""
		}
	}
	return strings.Clone(s)
}

func isNotLetter(r rune) bool { return r < 'a' || r > 'z' }

// wordsOf splits a lower-case text at all but its letters. The result reports whether any of some words is in it.
func wordsOf(text string) func(some ...string) bool {
	words := strings.FieldsFunc(text, isNotLetter)
	return func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
}

// leadingNumber splits "-2.5 dBm" into -2.5 and "dBm".
func leadingNumber(s string) (value float64, rest string, ok bool) {
	s = strings.TrimSpace(s)
	end := skip(s, skipSign(s, 0), ".0123456789")
	if end < len(s) && (s[end] == 'e' || s[end] == 'E') {
		// An "e" that no digit follows starts the unit.
		digits := skipSign(s, end+1)
		if after := skip(s, digits, "0123456789"); after > digits {
			end = after
		}
	}
	if end == 0 {
		return 0, s, false
	}
	value, err := strconv.ParseFloat(s[:end], 64)
	return value, strings.TrimSpace(s[end:]), err == nil
}

// skip gives the first place, from a place on, that holds none of some bytes.
func skip(s string, at int, some string) int {
	for at < len(s) && strings.IndexByte(some, s[at]) >= 0 {
		at++
	}
	return at
}

func skipSign(s string, at int) int {
	if at < len(s) && (s[at] == '-' || s[at] == '+') {
		return at + 1
	}
	return at
}

// Float reads the number that a value starts with, whatever unit follows.
func Float(s string) *float64 {
	if value, _, ok := leadingNumber(s); ok {
		return &value
	}
	return nil
}

// Rounded keeps six significant digits, so that scaling leaves no trail of nines. It is nil for an infinity, which JSON cannot hold.
func Rounded(n float64) *float64 {
	if math.IsInf(n, 0) || math.IsNaN(n) {
		return nil
	}
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 6, 64), 64)
	return &n
}

// Amount is Float for a measure whose zero means unknown.
func Amount(s string) float64 {
	if value, _, ok := leadingNumber(s); ok && value > 0 {
		return value
	}
	return 0
}

// Int reads the positive whole number that a value starts with.
func Int(s string) int {
	if value := Amount(s); value <= math.MaxInt32 {
		return int(value)
	}
	return 0
}

// Count reads a 64-bit counter, with or without thousands commas. Anything else, such as "N/A", is unknown.
func Count(s string) snapshot.Counter {
	if s == "" { // most are, and ParseUint would make an error for each
		return snapshot.Counter{}
	}
	n, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(s), ",", ""), 10, 64)
	if err != nil {
		return snapshot.Counter{}
	}
	return snapshot.Counter{Value: n, Bits: 64}
}

// Speed reads "100G", "SPEED_400GB", "a-25G", "10 Gb/s", "1000mbps" and the like, in Mbit/s. A bare number is Mbit/s.
func Speed(s string) int {
	s = strings.ToLower(strings.TrimSpace(s))
	value, unit, ok := leadingNumber(strings.TrimPrefix(strings.TrimPrefix(s, "speed_"), "a-"))
	switch {
	case !ok:
		return 0
	case strings.HasPrefix(unit, "t"):
		value *= 1e6
	case strings.HasPrefix(unit, "g"):
		value *= 1e3
	case strings.HasPrefix(unit, "k"):
		value /= 1e3
	case StartsWithAny(unit, "bit", "bps"):
		value /= 1e6
	}
	if value < 1 || value > 1e8 {
		return 0
	}
	return int(math.Round(value))
}

// secondsPer holds each unit by its first three letters.
var secondsPer = map[string]float64{
	"y": 365 * 86400, "yea": 365 * 86400, "w": 7 * 86400, "wee": 7 * 86400, "d": 86400, "day": 86400,
	"h": 3600, "hou": 3600, "hr": 3600, "hrs": 3600, "m": 60, "min": 60, "s": 1, "sec": 1,
}

// Seconds reads a span such as "3 days, 4 hours", "2week(s) 1day(s)", "1d02h" or "5w2d 01:02:03".
func Seconds(s string) *int64 {
	s = strings.ToLower(s)
	total, found := 0.0, false
	for {
		start := strings.IndexAny(s, "0123456789")
		if start < 0 {
			break
		}
		end := skip(s, start, "0123456789:.")
		number := s[start:end]
		s = strings.TrimLeft(s[end:], " ")
		unit := s[:min(skip(s, 0, "abcdefghijklmnopqrstuvwxyz"), 3)]
		if strings.Contains(number, ":") {
			total += clockSeconds(number)
			found = true
		} else if scale, known := secondsPer[unit]; known {
			total += Amount(number) * scale
			found = true
		}
	}
	if !found {
		return nil
	}
	return Age(total)
}

// clockSeconds reads "01:02:03", and "01:02" as hours and minutes.
func clockSeconds(clock string) float64 {
	total, scale := 0.0, 3600.0
	for part := range strings.SplitSeq(clock, ":") {
		total += Amount(part) * scale
		scale /= 60
	}
	return total
}

// Age is a span in seconds, if it is one that a device can have lived through.
func Age(seconds float64) *int64 {
	const thirtyYears = 30 * 365 * 86400
	if seconds >= 0 && seconds < thirtyYears {
		return new(int64(seconds))
	}
	return nil
}

// Or0 is a value, or zero where it is unknown.
func Or0[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
