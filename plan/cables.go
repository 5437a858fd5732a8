package plan

import (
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
			if x.Device == y.Device && x.Port != y.Port && portname.LikelyCage(x.Port) == portname.LikelyCage(y.Port) {
				return true
			}
		}
	}
	return false
}
