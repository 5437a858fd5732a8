package lint

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
)

// railHost is one host's links on the rails of one network.
type railHost struct {
	*device
	network   string
	railLinks []*link
}

func (h railHost) linksPerRail() *tally.Tally[int] {
	return tally.Of(h.railLinks, func(link *link) int { return link.rail })
}

func (l *linter) railHosts() []railHost {
	var hosts []railHost
	for _, d := range l.devices {
		var own []railHost
		for _, link := range d.links {
			if !link.onRail || link.lower.device != d {
				continue
			}
			i := slices.IndexFunc(own, func(h railHost) bool { return h.network == link.network })
			if i < 0 {
				i = len(own)
				own = append(own, railHost{device: d, network: link.network})
			}
			own[i].railLinks = append(own[i].railLinks, link)
		}
		hosts = append(hosts, own...)
	}
	return hosts
}

func (l *linter) checkRails(typos typos) {
	hosts := l.railHosts()
	usual := usualRails(hosts)
	for _, h := range hosts {
		if !typos.involve(h.device) {
			l.checkRailLinks(h, usual[h.network])
		}
		l.checkLeaves(h, typos)
	}
}

// usualRails gives for each network the rails that at least half of its hosts are on,
// each with the number of links that most of those hosts have on it.
func usualRails(hosts []railHost) map[string]map[int]int {
	type rail struct {
		network string
		number  int
	}
	hostCounts := map[string]int{}
	linkCounts := map[rail]*tally.Tally[int]{}
	for _, h := range hosts {
		hostCounts[h.network]++
		own := h.linksPerRail()
		for _, number := range own.Values() {
			key := rail{h.network, number}
			if linkCounts[key] == nil {
				linkCounts[key] = new(tally.Tally[int])
			}
			linkCounts[key].Add(own.Count(number))
		}
	}
	usual := map[string]map[int]int{}
	for network := range hostCounts {
		usual[network] = map[int]int{}
	}
	for key, counts := range linkCounts {
		if 2*counts.Total() >= hostCounts[key.network] {
			usual[key.network][key.number], _ = counts.Top()
		}
	}
	return usual
}

// checkRailLinks finds a host that lacks a usual rail, or has an unusual number of links on one.
func (l *linter) checkRailLinks(h railHost, usual map[int]int) {
	own := h.linksPerRail()
	var missing []int
	for _, rail := range slices.Sorted(maps.Keys(usual)) {
		count := own.Count(rail)
		if count == 0 {
			missing = append(missing, rail)
		} else if count != usual[rail] {
			text := message.New("lint.rail-links", "host", h.Name, "rail", rail, "count", count, "usual", usual[rail])
			l.report("rail-links", asError, h.Name, text, h.railLinks[0])
		}
	}
	if len(missing) == 0 {
		return
	}
	level := asError
	if tally.MoreThanHalf.Reached(len(missing), len(usual)) {
		level = asWarning // more likely a storage or login node than a mistake
	}
	text := message.New("lint.missing-rail", "host", h.Name, "count", len(missing), "rails", missing)
	l.report("missing-rail", level, h.Name, text, h.railLinks[0])
}

// checkLeaves finds a link to a leaf of another rail, or of another unit than the host's other leaves.
func (l *linter) checkLeaves(h railHost, typos typos) {
	unitOf := func(link *link) string { return l.design.LeafUnit(link.upper.Device) }
	usualUnit, _ := tally.Of(h.railLinks, unitOf).Usual(tally.MoreThanHalf, 1)
	for _, link := range h.railLinks {
		leaf := link.upper.device
		rails, unit := l.design.Rails(leaf.Name), unitOf(link)
		switch {
		case typos.misspelt[leaf]:
		case !slices.Contains(rails, link.rail):
			text := message.New("lint.wrong-rail", "port", link.lower.name(), "rail", link.rail, "leaf", leaf.Name, "rails", rails)
			l.report("wrong-leaf", asError, h.Name, text, link)
		case unit != "" && usualUnit != "" && unit != usualUnit:
			text := message.New("lint.wrong-unit", "port", link.lower.name(), "leaf", leaf.Name, "unit", unit, "usual", usualUnit)
			l.report("wrong-leaf", asError, h.Name, text, link)
		}
	}
}
