package plan

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
)

// railHost is one host's links on the rails of one network.
type railHost struct {
	device  int32
	network string
	links   []int32
}

func (l *linter) railHosts() []railHost {
	var hosts []railHost
	for i := range l.devices {
		first := len(hosts)
		for _, link := range l.linksOf(int32(i)) {
			if l.links[link].rail == noRail || l.links[link].low != int32(i) {
				continue
			}
			network := l.Network(int(link))
			n := slices.IndexFunc(hosts[first:], func(h railHost) bool { return h.network == network })
			if n < 0 {
				n, hosts = len(hosts)-first, append(hosts, railHost{device: int32(i), network: network})
			}
			hosts[first+n].links = append(hosts[first+n].links, link)
		}
	}
	return hosts
}

func (l *linter) rails() {
	hosts := l.railHosts()
	counts := func(h railHost) map[int32]int {
		perRail := map[int32]int{}
		for _, link := range h.links {
			perRail[l.links[link].rail]++
		}
		return perRail
	}
	// For each network and rail, how many links the hosts that have the rail have on it.
	votes, sizes := map[string]map[int32]*tally.Tally[int]{}, map[string]int{}
	for _, h := range hosts {
		if sizes[h.network]++; votes[h.network] == nil {
			votes[h.network] = map[int32]*tally.Tally[int]{}
		}
		for rail, count := range counts(h) {
			if votes[h.network][rail] == nil {
				votes[h.network][rail] = &tally.Tally[int]{}
			}
			votes[h.network][rail].Add(count)
		}
	}
	for network, rails := range votes {
		maps.DeleteFunc(rails, func(_ int32, b *tally.Tally[int]) bool { return 2*b.Total() < sizes[network] })
	}
	for _, h := range hosts {
		if !l.misspelt[h.device] && !l.meant[h.device] {
			l.missingRails(h, counts(h), votes[h.network])
		}
		l.wrongLeaves(h)
	}
}

func (l *linter) missingRails(h railHost, has map[int32]int, usual map[int32]*tally.Tally[int]) {
	name := l.devices[h.device].name
	var missing []int
	for _, rail := range slices.Sorted(maps.Keys(usual)) {
		switch want, _ := usual[rail].Top(); {
		case has[rail] == 0:
			missing = append(missing, int(rail))
		case has[rail] != want:
			l.report("rail-links", isError, name, message.New("lint.rail-links", "host", name, "rail", rail, "count", has[rail], "usual", want), h.links[0])
		}
	}
	// A host with under half of the rails is more likely a storage or login node than a mistake.
	if len(missing) > 0 {
		l.report("missing-rail", 2*len(missing) > len(usual), name,
			message.New("lint.missing-rail", "host", name, "count", len(missing), "rails", numberList(missing)), h.links[0])
	}
}

func (l *linter) wrongLeaves(h railHost) {
	var units tally.Tally[string]
	for _, link := range h.links {
		units.Add(l.devices[l.links[link].high].unit)
	}
	unit, count := units.Top()
	for _, link := range h.links {
		leaf, rail, end := &l.devices[l.links[link].high], int(l.links[link].rail), l.lowEnd(int(link))
		switch {
		case l.misspelt[l.links[link].high]:
		case !slices.Contains(leaf.rails, rail):
			l.report("wrong-leaf", isError, end.Device,
				message.New("lint.wrong-rail", "port", end.name(), "rail", rail, "leaf", leaf.name, "rails", numberList(leaf.rails)), link)
		case leaf.unit != unit && leaf.unit != "" && unit != "" && 2*count > len(h.links):
			l.report("wrong-leaf", isError, end.Device,
				message.New("lint.wrong-unit", "port", end.name(), "leaf", leaf.name, "unit", leaf.unit, "usual", unit), link)
		}
	}
}

// uplinks compares each switch's uplinks among themselves, and with those of the switches of its tier and network.
func (l *linter) uplinks() {
	type tier struct {
		network string
		level   int8
	}
	tiers := map[tier]*tally.Tally[int]{}
	tierOf := func(dev *designDevice) tier { return tier{l.fabrics[dev.fabric].network, dev.tier} }
	for i := range l.devices {
		if dev := &l.devices[i]; dev.forwards && dev.tier > tierHost && dev.count > 0 {
			if tiers[tierOf(dev)] == nil {
				tiers[tierOf(dev)] = &tally.Tally[int]{}
			}
			tiers[tierOf(dev)].Add(l.capacity(int32(i)).UpLinks)
		}
	}
	var peers tally.Tally[int32]
	for i := range l.devices {
		dev := &l.devices[i]
		if !dev.forwards || dev.tier <= tierHost || dev.count == 0 {
			continue
		}
		peers.Reset()
		var links []int32
		for _, link := range l.linksOf(int32(i)) {
			if x := l.links[link]; x.low == int32(i) && l.climbs(x) {
				peers.Add(x.high)
				links = append(links, link)
			}
		}
		votes := tiers[tierOf(dev)]
		usual, count := votes.Top()
		common := usual > 0 && 3*count >= 2*votes.Total()
		switch {
		case l.misspelt[int32(i)] || l.meant[int32(i)] || slices.ContainsFunc(peers.Values(), func(peer int32) bool { return l.misspelt[peer] }):
		case len(links) == 0 && common && !l.hangsOffSwitches(int32(i)):
			l.report("no-uplinks", isWarning, dev.name, message.New("lint.no-uplinks", "switch", dev.name, "usual", usual), l.linksOf(int32(i))[0])
		case len(links) == 0:
		case slices.Min(peers.Counts()) != slices.Max(peers.Counts()):
			most, fewest := slices.Index(peers.Counts(), slices.Max(peers.Counts())), slices.Index(peers.Counts(), slices.Min(peers.Counts()))
			links = slices.DeleteFunc(links, func(link int32) bool { return l.links[link].high != peers.Values()[fewest] })
			l.report("uneven-uplinks", isError, dev.name, message.New("lint.uneven", "switch", dev.name,
				"most", peers.Counts()[most], "first", l.devices[peers.Values()[most]].name,
				"fewest", peers.Counts()[fewest], "second", l.devices[peers.Values()[fewest]].name), links[0])
		case len(links) != usual && common:
			// A switch with fewer hosts, or a border leaf, may have fewer uplinks by design.
			l.report("uneven-uplinks", 4*len(links) < 3*usual || len(links) > usual, dev.name,
				message.New("lint.uplink-count", "switch", dev.name, "count", len(links), "usual", usual), links[0])
		}
	}
}

// hangsOffSwitches finds an access or management switch, which is joined to several switches and to no spine.
// A leaf that has only the link to its MLAG peer is not one.
func (l *linter) hangsOffSwitches(device int32) bool {
	first := int32(-1)
	for _, link := range l.linksOf(device) {
		if peer := l.links[link].peerOf(device); l.devices[peer].tier > tierHost {
			if first >= 0 && peer != first {
				return true
			}
			first = peer
		}
	}
	return false
}
