package portname

import (
	"cmp"
	"strings"
)

// Compare orders names as people do: swp2 before swp10, whatever the letter case. It suits devices and racks
// too, and is zero only for equal strings.
//
// The order must not change. It decides which end comes first in a cable's finding id, and waiver files store those ids.
// That rules out github.com/fvbommel/sortorder, which reverses pairs such as ib-leaf1 and ib1, or gpu_a and gpua.
func Compare(a, b string) int {
	if a == b {
		return 0
	}
	x, y := a, b
	for x != "" && y != "" {
		m, n := digits(x), digits(y)
		if m == 0 || n == 0 {
			if order := cmp.Compare(lower(x[0]), lower(y[0])); order != 0 {
				return order
			}
			x, y = x[1:], y[1:]
			continue
		}
		if x[:m] != y[:n] {
			p, q := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			if order := cmp.Or(cmp.Compare(len(p), len(q)), strings.Compare(p, q)); order != 0 {
				return order
			}
		}
		x, y = x[m:], y[n:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

func lower(c byte) byte {
	if c >= 'A' && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
