package fact

import (
	"slices"
	"strings"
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
	return slices.ContainsFunc(factoryNames, func(factory string) bool { return strings.EqualFold(short, factory) })
}

var factoryNames = []string{
	"localhost", "cumulus", "sonic", "switch", "ubuntu", "debian", "huawei", "h3c", "os10", "amnesiac", "nvos", "(none)",
}
