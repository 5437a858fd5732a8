package plan

import (
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
)

// Cables groups the links, by index, into the cables that a crew pulls, in the plan's order. The legs of
// a breakout share a cable id or, failing that, a label and the cage at one end.
func (p *Plan) Cables() [][]int {
	cables := make([][]int, 0, len(p.Links))
	singles := make([]int, len(p.Links))
	byID, byLabel := map[string]int{}, map[string]int{}
	for i := range p.Links {
		link, n := &p.Links[i], len(cables)
		if earlier, ok := byID[link.Cable]; ok {
			n = earlier
		} else if link.Cable != "" {
			byID[link.Cable] = n
		} else if earlier, ok := byLabel[link.Label]; ok && sharesCage(link, &p.Links[cables[earlier][0]]) {
			n = earlier
		} else if link.Label != "" {
			byLabel[link.Label] = n
		}
		if n < len(cables) {
			cables[n] = append(cables[n], i)
			continue
		}
		singles[i] = i
		cables = append(cables, singles[i:i+1:i+1])
	}
	return cables
}

func sharesCage(a, b *Link) bool {
	for _, x := range [2]*End{&a.A, &a.Z} {
		for _, y := range [2]*End{&b.A, &b.Z} {
			if x.Device == y.Device && x.Port != y.Port && likelyCage(x.Port) == likelyCage(y.Port) {
				return true
			}
		}
	}
	return false
}

// certainCage drops a suffix that can only be a leg, as in swp1s0 and et-0/0/1:2.
func certainCage(port string) string {
	if cage, _, ok := portname.Leg(port, ""); ok {
		return cage
	}
	return port
}

// likelyCage also drops what is a leg on some platforms and a port on others, as in Ethernet1/2 and rail0p1.
func likelyCage(port string) string {
	if cage, _, ok := portname.Parent(port); ok {
		return cage
	}
	stem := strings.TrimRight(port, "0123456789")
	if n := len(stem); stem != port && n > 1 && strings.EqualFold(stem[n-1:], "p") && '0' <= stem[n-2] && stem[n-2] <= '9' {
		return stem[:n-1]
	}
	return port
}
