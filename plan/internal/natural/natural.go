// Package natural orders names as people count: swp2 comes before swp10.
package natural

import (
	"cmp"
	"strings"
)

// Compare orders two names, taking each run of digits as a number.
func Compare(a, b string) int {
	for x, y := a, b; ; {
		if x == "" || y == "" {
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
		}
		i, j := digits(x), digits(y)
		if i == 0 || j == 0 {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		m, n := strings.TrimLeft(x[:i], "0"), strings.TrimLeft(y[:j], "0")
		if order := cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n)); order != 0 {
			return order
		}
		x, y = x[i:], y[j:]
	}
}

// Stem is a name in lower case with each run of digits replaced by "#".
func Stem(name string) string {
	var stem strings.Builder
	for name != "" {
		if n := digits(name); n > 0 {
			stem.WriteByte('#')
			name = name[n:]
			continue
		}
		stem.WriteByte(name[0])
		name = name[1:]
	}
	return strings.ToLower(stem.String())
}

func digits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
