package traffic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
)

// Flows that meet on a link share its rate. These are multiples of the least that one flow should get there.
const (
	// leastWhenShared is what they still add up to on a good link. Congestion control wastes some.
	leastWhenShared = 0.85
	// mostWhenShared is the most that two of them add up to. Tests never start at quite the same moment.
	mostWhenShared = 1.4
)

// markLoad marks the flows that left a leaf while most of its NICs, and several, were sending across the spines.
func markLoad(rounds [][]*test) {
	for _, round := range rounds {
		senders, counted := map[*routes.Switch]int{}, map[*routes.NIC]bool{}
		for _, t := range round {
			if from := t.ends[0]; from.Leaf != t.ends[1].Leaf && !counted[from] {
				counted[from] = true
				senders[from.Leaf]++
			}
		}
		for _, t := range round {
			leaf := t.ends[0].Leaf
			t.UnderLoad = leaf != t.ends[1].Leaf && senders[leaf] > max(1, len(leaf.NICs)/2)
		}
	}
}

// load sums up the flows that may have crossed something together.
type load struct {
	flows        int
	gbps, lowest float64
}

func (l *load) add(more load) {
	if l.flows == 0 || more.lowest < l.lowest {
		l.lowest = more.lowest
	}
	l.flows, l.gbps = l.flows+more.flows, l.gbps+more.gbps
}

// card is a NIC's PCIe card, which is the zero card if its address is unknown. Its ports share one PCIe link.
type card struct {
	host    *fabric.Device
	address string
}

func cardOf(p *fabric.Port) card {
	address, _, _ := strings.Cut(p.Detail().PCIAddress, ".")
	if address == "" {
		return card{}
	}
	return card{p.Device, address}
}

// crowd is the load of one round.
type crowd struct {
	// onLink is by link, and is cleared again after each round.
	onLink []load
	onHop  map[*routes.Hop]*load
	// onCard is for the cards that sent, and then for those that received.
	onCard [2]map[card]load
	// busiest holds the link of each hop that has the most load.
	busiest map[*routes.Hop]*routes.Link
	// flowsOn counts all flows of a hop, where onHop has only those that may have been held back.
	flowsOn map[*routes.Hop]int
}

// excuseSharing finds the slow flows that a good link would have slowed as much, by being shared.
func (a *analysis) excuseSharing(rounds [][]*test) {
	isSlow := func(t *test) bool { return t.rate.state == slow && t.rate.value > 0 }
	onLink := make([]load, len(a.net.Links))
	for _, round := range rounds {
		flows := slices.DeleteFunc(slices.Clone(round), func(t *test) bool { return t.rate == nil || t.rate.value == 0 })
		slowFlows := slices.DeleteFunc(slices.Clone(flows), func(t *test) bool { return !isSlow(t) })
		if len(slowFlows) == 0 || len(flows) == 1 {
			continue
		}
		c := gather(flows, slowFlows, onLink)
		// Chance makes a few flows meet, but not nearly all.
		const manyFlows, smallChance = 8, 0.25
		nearlyAll := len(slowFlows) >= manyFlows && 4*len(slowFlows) >= 3*len(flows)
		for _, t := range slowFlows {
			if c.accountsFor(t, nearlyAll && c.chanceToMeet(t) < smallChance) {
				t.rate.state = shared
			}
		}
		for h := range c.onHop {
			for _, l := range h.Links {
				onLink[l.ID] = load{}
			}
		}
	}
}

func gather(flows, slowFlows []*test, onLink []load) *crowd {
	c := &crowd{
		onLink: onLink, onHop: map[*routes.Hop]*load{}, onCard: [2]map[card]load{{}, {}},
		busiest: map[*routes.Hop]*routes.Link{}, flowsOn: map[*routes.Hop]int{},
	}
	widest := slices.MaxFunc(slowFlows, func(a, b *test) int { return cmp.Compare(a.LinkGbps, b.LinkGbps) }).LinkGbps
	for _, t := range slowFlows {
		for _, h := range t.route {
			c.onHop[h] = new(load)
		}
	}
	for _, t := range flows {
		own := load{1, t.rate.value, t.rate.value}
		// A flow at its full rate met no other, unless its NICs are slower than theirs.
		mayHaveMet := t.rate.state == slow || t.LinkGbps < widest
		for _, h := range t.route {
			sum := c.onHop[h]
			if sum == nil && mayHaveMet {
				sum = new(load)
				c.onHop[h] = sum
			}
			if sum == nil {
				continue
			}
			c.flowsOn[h]++
			if mayHaveMet || h.IsKnown() {
				sum.add(own)
			}
		}
		for side, nic := range t.ends {
			if at := cardOf(nic.Port); at != (card{}) {
				sum := c.onCard[side][at]
				sum.add(own)
				c.onCard[side][at] = sum
			}
		}
	}
	for h, sum := range c.onHop {
		for _, l := range h.Links {
			onLink[l.ID].add(*sum)
		}
	}
	return c
}

// chanceToMeet is how many other flows of the round a flow can expect to meet where its path is not known.
func (c *crowd) chanceToMeet(t *test) float64 {
	chance := 0.0
	for _, h := range t.route {
		if !h.IsKnown() {
			chance += float64(c.flowsOn[h]-1) * h.Chances[0]
		}
	}
	return chance
}

// accountsFor reports whether a slow flow, and others that it may have met, add up to what a good link carries.
func (c *crowd) accountsFor(t *test, knownHopsOnly bool) bool {
	o := t.rate
	for side, nic := range t.ends {
		if sum := c.onCard[side][cardOf(nic.Port)]; sum.flows > 1 && sum.gbps >= leastWhenShared*o.usual {
			return true
		}
	}
	for _, h := range t.route {
		if knownHopsOnly && !h.IsKnown() {
			continue
		}
		least := o.usual
		if t.LinkGbps > 0 && h.Mbps > 0 {
			least *= float64(h.Mbps) / 1000 / t.LinkGbps
		}
		sum := c.onLink[c.busiestOf(h).ID]
		fitsTogether := h.IsKnown() || o.value+sum.lowest <= mostWhenShared*max(least, float64(h.Mbps)/1000*leastOfLink)
		if sum.flows > 1 && sum.gbps >= leastWhenShared*least && fitsTogether {
			return true
		}
	}
	return false
}

func (c *crowd) busiestOf(h *routes.Hop) *routes.Link {
	if c.busiest[h] == nil {
		c.busiest[h] = slices.MaxFunc(h.Links, func(a, b *routes.Link) int {
			return cmp.Compare(c.onLink[a.ID].gbps, c.onLink[b.ID].gbps)
		})
	}
	return c.busiest[h]
}
