package plan

import (
	"github.com/railcheck/railcheck/internal/portname"
)

// Cables groups the links, by index, into the cables that a crew pulls, in the plan's order. The legs of
// a breakout share a cable id or, failing that, a label and the cage at one end.
func (p *Plan) Cables() [][]int {
	cables := make([][]int, 0, len(p.Links))
	singles := make([]int, len(p.Links)) // one allocation for all the cables that have one link
	byID, byLabel := map[string]int{}, map[string]int{}
	for i := range p.Links {
		link := &p.Links[i]
		earlier, isLeg := byID[link.Cable]
		if link.Cable == "" {
			earlier, isLeg = byLabel[link.Label]
			isLeg = isLeg && sharesCage(link, &p.Links[cables[earlier][0]])
		}
		if isLeg {
			cables[earlier] = append(cables[earlier], i)
			continue
		}
		if link.Cable != "" {
			byID[link.Cable] = len(cables)
		} else if link.Label != "" {
			byLabel[link.Label] = len(cables)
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
