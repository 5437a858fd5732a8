package fact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ParseMAC rewrites any vendor's spelling of a MAC address as 02:00:00:00:00:0a.
func ParseMAC(s string) (string, bool) {
	var out [17]byte
	digits := 0
	for _, c := range []byte(strings.TrimSpace(s)) {
		switch {
		case c == ':', c == '-', c == '.', c == ' ':
			continue
		case c >= 'A' && c <= 'F':
			c += 'a' - 'A'
		case c >= '0' && c <= '9', c >= 'a' && c <= 'f':
		default:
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

// MAC is a MAC address in our spelling. The address of all zeros is a placeholder.
func MAC(s string) string {
	if mac, ok := ParseMAC(s); ok && mac != "00:00:00:00:00:00" {
		return mac
	}
	return ""
}

// FactoryName reports whether a name is one that devices have before anyone names them.
func FactoryName(name string) bool {
	short, _, _ := strings.Cut(name, ".")
	short = strings.ToLower(short)
	// Every neighbour's name comes here, and few start as a factory name does.
	return slices.ContainsFunc(factoryPatterns(), func(pattern *regexp.Regexp) bool {
		start, _ := pattern.LiteralPrefix()
		return strings.HasPrefix(short, start) && pattern.MatchString(short)
	})
}

var (
	// factoryNames starts with the names of Linux systems, and with one that several makers use.
	factoryNames    = []string{"localhost", "cumulus", "sonic", "ubuntu", "debian", "nvos", `\(none\)`, "switch"}
	factoryPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
		for _, name := range factoryNames {
			patterns = append(patterns, regexp.MustCompile(`^(?:`+name+`)$`))
		}
		return patterns
	})
)

// Declare makes the platforms' factory names known to every parser, since any device may hear such a name from a
// neighbour. It returns the platforms, and is for the one list of them that is built as the program starts.
func Declare(platforms ...*Platform) []*Platform {
	for _, p := range platforms {
		if p.FactoryName != "" {
			factoryNames = append(factoryNames, p.FactoryName)
		}
	}
	return platforms
}
