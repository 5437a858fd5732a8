package fact

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// ParseMAC rewrites any vendor's spelling of a MAC address as 02:00:00:00:00:0a.
func ParseMAC(s string) (string, bool) {
	var out [17]byte
	digits := 0
	for _, c := range []byte(strings.TrimSpace(s)) {
		switch {
		case c == ':' || c == '-' || c == '.' || c == ' ':
			continue
		case c >= 'A' && c <= 'F':
			c += 'a' - 'A'
		case (c < '0' || c > '9') && (c < 'a' || c > 'f'):
			return "", false
		}
		if digits == 12 {
			return "", false
		}
		out[digits+digits/2] = c
		digits++
	}
	// An IPv4 address can have twelve digits too.
	if digits != 12 || strings.Count(s, ".") == 3 {
		return "", false
	}
	for i := 2; i < len(out); i += 3 {
		out[i] = ':'
	}
	return string(out[:]), true
}

// Count reads a 64-bit counter, with or without thousands commas. Anything else, such as "N/A", is unknown.
func Count(s string) snapshot.Counter {
	n, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(s), ",", ""), 10, 64)
	if err != nil {
		return snapshot.Counter{}
	}
	return snapshot.Counter{Value: n, Bits: 64}
}

// Milliwatts converts dBm. Minus infinity, a dark lane, is zero.
func Milliwatts(dBm float64) float64 { return math.Pow(10, dBm/10) }

// FEC reads a vendor's name for an active FEC mode. A setting such as "auto" says nothing, and is unknown.
func FEC(s string) plan.FEC {
	s = strings.ToLower(strings.TrimSpace(s))
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
	}
	words := strings.FieldsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
	word := func(any ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(any, w) })
	}
	switch {
	case word("auto"):
		return ""
	case word("off", "none", "no", "nofec", "disabled", "disable"):
		return plan.FECOff
	case has("272", "271", "low_latency") || word("llrs", "ll"):
		return plan.FECRS272
	case has("544", "119", "134", "161", "kp4"):
		return plan.FECRS544
	case has("528"):
		return plan.FECRS528
	case has("baser", "base-r", "fire", "74") || word("fc"):
		return plan.FECBaseR
	case has("reed", "91", "108") || word("rs", "rsfec"):
		return plan.FECRS
	}
	return ""
}

// FactoryName reports whether a name is one that devices have before anyone names them.
func FactoryName(name string) bool {
	short, _, _ := strings.Cut(name, ".")
	return slices.ContainsFunc(factoryNames, func(factory string) bool { return strings.EqualFold(short, factory) })
}

var factoryNames = []string{
	"localhost", "cumulus", "sonic", "switch", "ubuntu", "debian", "huawei", "h3c", "os10", "amnesiac", "nvos", "(none)",
}
