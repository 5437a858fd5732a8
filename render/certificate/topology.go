package certificate

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

// topology is a network cut down to what a picture can show: its first and last hosts, and the switches above those.
type topology struct {
	result report.NetworkResult
	hall   *hall.Hall
	// tiers start with the hosts.
	tiers []tier
	// links join the devices that are shown.
	links []link
}

// tier is one row of the picture. Devices are places in the hall's.
type tier struct {
	// all are in the plan's order, and shown are some of them.
	all, shown []int
	// cables lead to the tier below, at these speeds, and within join two devices of this tier.
	cables, within int
	speeds         map[int]bool
}

// link is a cable from a lower tier to a higher one, or within a tier.
type link struct {
	lower, upper         int
	lowerTier, upperTier int
	rail                 int
}

// How many devices of a tier are shown.
const mostHosts, mostLeaves, mostAbove = 6, 16, 8

// topologiesOf gives a topology for each network that has cables, in the report's order.
func topologiesOf(r *report.Report) []*topology {
	h := hall.New(r)
	byNetwork := make([][]int, len(h.Networks))
	for i, c := range h.Cables {
		if r.Plan == nil || r.Cables[i].Link != nil {
			byNetwork[c.Network] = append(byNetwork[c.Network], i)
		}
	}
	var all []*topology
	for _, result := range r.Networks {
		at := slices.Index(h.Networks, result.Design.Name)
		if len(h.Networks) == 1 && len(r.Networks) == 1 {
			at = 0
		}
		if at >= 0 && len(byNetwork[at]) > 0 {
			t := &topology{result: result, hall: h}
			t.choose(t.sortIntoTiers(byNetwork[at]))
			all = append(all, t)
		}
	}
	return all
}

// sortIntoTiers fills the tiers, and gives the cables as links.
func (t *topology) sortIntoTiers(cables []int) []link {
	h := t.hall
	// On a management network, the switches of other networks are served as hosts are.
	tierOf := func(device int, port string) int {
		if portname.IsManagement(port, true) {
			return 0
		}
		return h.Devices[device].Tier
	}
	members, links := map[int]map[int]bool{}, make([]link, len(cables))
	for i, index := range cables {
		c, cable := h.Cables[index], &h.Report.Cables[index]
		l := link{c.A, c.Z, tierOf(c.A, cable.A.Port), tierOf(c.Z, cable.Z.Port), c.Rail}
		if l.lowerTier > l.upperTier {
			l = link{l.upper, l.lower, l.upperTier, l.lowerTier, l.rail}
		}
		links[i] = l
		for len(t.tiers) <= l.upperTier {
			members[len(t.tiers)] = map[int]bool{}
			t.tiers = append(t.tiers, tier{speeds: map[int]bool{}})
		}
		members[l.lowerTier][l.lower], members[l.upperTier][l.upper] = true, true
		row := &t.tiers[l.upperTier]
		if l.lowerTier == l.upperTier {
			row.within++
			continue
		}
		row.cables++
		if cable.Link != nil && cable.Link.SpeedMbps > 0 {
			row.speeds[cable.Link.SpeedMbps] = true
		}
	}
	for i := range t.tiers {
		t.tiers[i].all = slices.Sorted(maps.Keys(members[i]))
	}
	return links
}

// choose picks the devices to show, tier by tier from the hosts up, and keeps the links between them.
func (t *topology) choose(links []link) {
	isShown := map[[2]int]bool{}
	for number := range t.tiers {
		row, above := &t.tiers[number], map[int]bool{}
		for _, l := range links {
			if l.upperTier == number && isShown[[2]int{l.lowerTier, l.lower}] {
				above[l.upper] = true
			}
		}
		most := []int{mostHosts, mostLeaves, mostAbove}[min(number, 2)]
		row.shown = row.all
		if len(row.all) > most && len(above) > 0 {
			row.shown = slices.Sorted(maps.Keys(above))
		}
		if count := len(row.shown); count > most {
			row.shown = slices.Concat(row.shown[:most/2], row.shown[count-most/2:])
		}
		for _, device := range row.shown {
			isShown[[2]int{number, device}] = true
		}
	}
	for _, l := range links {
		if isShown[[2]int{l.lowerTier, l.lower}] && isShown[[2]int{l.upperTier, l.upper}] && !slices.Contains(t.links, l) {
			t.links = append(t.links, l)
		}
	}
}
