package traffic

import (
	"math/rand/v2"
	"slices"

	"github.com/railcheck/railcheck/verify/internal/routes"
)

const (
	// mostRoundsByChance ends a schedule in which a few hosts would have to cover a great many uplinks.
	mostRoundsByChance = 500
	// mostCandidates is how many partners are weighed for one test.
	mostCandidates = 16
)

// nextNIC gives a leaf's usable NICs in turn, passing over those in doubt and those that are refused. It may give nil.
func (p *planner) nextNIC(leaf *routes.Switch, accepts func(*routes.NIC) bool) *routes.NIC {
	nics := p.usable[leaf.ID]
	for i := range nics {
		if nic := nics[(p.turn[leaf.ID]+i)%len(nics)]; !p.isDoubted(nic) && accepts(nic) {
			return nic
		}
	}
	return nil
}

// planByTables finds a test for each uplink that the forwarding tables send any traffic over.
func (p *planner) planByTables() {
	crossings := map[*routes.Hop]int{}
	for _, l := range p.net.Links {
		if !l.IsUplink() || !p.wants(l) {
			continue
		}
		if f, round, found := p.bestAcross(l); found {
			p.place(f, round)
			p.turn[f.from.Leaf.ID]++
			countUnknown(crossings, f.route)
		}
	}
	p.exposeAll(crossings)
}

// bestAcross prefers a test that crosses no other link in doubt, then one that adds no round, then one that covers most.
func (p *planner) bestAcross(l *routes.Link) (best flow, bestRound int, found bool) {
	var bestCost []int
	candidates := 0
	for leaf, to := range p.net.Crossing(l) {
		if !p.isUsable(to) {
			continue
		}
		from := p.nextNIC(leaf, func(nic *routes.NIC) bool { return nic.Port.Device != to.Port.Device })
		if from == nil {
			continue
		}
		f, ok := p.flowBetween(from, to)
		if !ok {
			continue
		}
		round, doubted, covered := p.firstFree(f), 0, 0
		for _, h := range f.route {
			link := h.Links[0]
			if link != l && p.doubted[link.ID] {
				doubted++
			}
			if link.IsUplink() && !p.wants(link) {
				covered++
			}
		}
		cost := []int{doubted, max(round-len(p.rounds)+1, 0), covered}
		if !found || slices.Compare(cost, bestCost) < 0 {
			best, bestRound, bestCost, found = f, round, cost, true
		}
		candidates++
		if candidates == mostCandidates || slices.Max(cost) == 0 {
			break
		}
	}
	return best, bestRound, found
}

func countUnknown(crossings map[*routes.Hop]int, route routes.Route) {
	for _, h := range route {
		if !h.IsKnown() {
			crossings[h]++
		}
	}
}

func (p *planner) exposeAll(crossings map[*routes.Hop]int) {
	for h, tests := range crossings {
		p.expose(p.exposure, h, tests)
	}
}

// chanceRound is a round of tests whose paths the switches' hashes will choose.
type chanceRound struct {
	*planner
	number int
	// linksPerFlow keeps flows from meeting: a hop takes one flow for so many of its links.
	linksPerFlow   int
	crossings      map[*routes.Hop]int
	wanted         map[*routes.Hop]bool
	sent, received map[*routes.Switch]bool
	random         *rand.Rand
}

// planByChance adds rounds until every uplink is likely to be crossed. In a round each leaf sends one flow and receives one,
// so that no two meet on its uplinks. Where the results carry traces, flows that meet can be told, and several run at once.
func (p *planner) planByChance() {
	r := chanceRound{planner: p, linksPerFlow: 32}
	flowsPerLeaf := 1
	if p.isTraced() {
		r.linksPerFlow = 4
		for _, nic := range p.net.NICs {
			flowsPerLeaf = max(flowsPerLeaf, len(nic.Leaf.Uplinks)/r.linksPerFlow)
		}
	}
	// The same inputs give the same schedule, and more results give other pairs.
	r.random = rand.New(rand.NewPCG(1, uint64(len(p.tests))))
	islands := p.podsByIsland()
	const mostEmptyRounds = 8
	for empty, first := 0, len(p.rounds); empty < mostEmptyRounds && len(p.rounds) < first+mostRoundsByChance; {
		r.number, r.crossings, r.wanted = len(p.rounds), map[*routes.Hop]int{}, map[*routes.Hop]bool{}
		for range flowsPerLeaf {
			for _, pods := range islands {
				r.matchPods(pods)
			}
		}
		p.exposeAll(r.crossings)
		if len(p.rounds) == r.number {
			empty++
		}
	}
}

// pod is the leaves, with usable NICs, that are joined by the spines right above them.
type pod []*routes.Switch

func (p *planner) podsByIsland() [][]pod {
	var islands [][]pod
	index, seen := map[int]int{}, make([]bool, len(p.net.Switches))
	for _, first := range p.net.Switches {
		if seen[first.ID] || len(p.usable[first.ID]) == 0 {
			continue
		}
		var leaves pod
		seen[first.ID] = true
		for queue := []*routes.Switch{first}; len(queue) > 0; queue = queue[1:] {
			s := queue[0]
			if len(p.usable[s.ID]) > 0 {
				leaves = append(leaves, s)
			}
			for _, l := range s.Uplinks {
				if far := p.net.Switch(l.To.Device); !seen[far.ID] && len(s.NICs)+len(far.NICs) > 0 {
					seen[far.ID], queue = true, append(queue, far)
				}
			}
		}
		islands = appendAt(islands, numberOf(index, first.Island), leaves)
	}
	return islands
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// matchPods has all leaves of a pod send to one other pod. Two flows that meet above the spines can then be mistaken
// only for each other, and hide few slow links. The leaves for which the cores have no room send within their pod.
func (r *chanceRound) matchPods(pods []pod) {
	shuffle(r.random, pods)
	for _, leaves := range pods {
		shuffle(r.random, leaves)
	}
	r.sent, r.received = map[*routes.Switch]bool{}, map[*routes.Switch]bool{}
	if len(pods) > 1 {
		r.match(slices.Concat(pods...), append(slices.Concat(pods[1:]...), pods[0]...))
	}
	for _, leaves := range pods {
		senders := slices.DeleteFunc(slices.Clone(leaves), func(s *routes.Switch) bool { return r.sent[s] })
		receivers := slices.DeleteFunc(slices.Concat(leaves[1:], leaves[:1]), func(s *routes.Switch) bool { return r.received[s] })
		r.match(senders, receivers)
	}
}

// isTraced reports whether most results across the spines list their switches.
func (p *planner) isTraced() bool {
	balance := 0
	for _, t := range p.tests {
		switch {
		case t.route == nil || len(t.ends) != 2 || t.ends[0].Leaf == t.ends[1].Leaf:
		case len(t.Result.Path) > 0:
			balance++
		default:
			balance--
		}
	}
	return balance > 0 && !p.fabric.Options.Profile.Sprayed
}

// match has each leaf send to the receiver at its own place, unless one of the next few would cover more.
func (r *chanceRound) match(senders, receivers pod) {
	for i, leaf := range senders {
		from := r.nextNIC(leaf, r.isIdle)
		if from == nil {
			continue
		}
		var best flow
		bestGain, bestAt := 0, i
		for at := i; at < min(len(receivers), i+mostCandidates); at++ {
			f, gain := r.flowTo(from, receivers[at])
			if gain > bestGain {
				best, bestGain, bestAt = f, gain, at
			}
			if gain > 0 && gain == len(f.route)-2 {
				break
			}
		}
		if bestGain == 0 {
			continue
		}
		receivers[i], receivers[bestAt] = receivers[bestAt], receivers[i]
		r.place(best, r.number)
		countUnknown(r.crossings, best.route)
		r.sent[leaf], r.received[best.to.Leaf] = true, true
		r.turn[leaf.ID]++
	}
}

func (r *chanceRound) isIdle(nic *routes.NIC) bool {
	return r.fits(flow{nic, nic, nil}, r.number, false)
}

// flowTo gives a flow to a leaf, and how many of its hops have links that want a test. That is 0 if it does not fit the round.
func (r *chanceRound) flowTo(from *routes.NIC, leaf *routes.Switch) (f flow, gain int) {
	to := r.nextNIC(leaf, func(nic *routes.NIC) bool { return nic.Port.Device != from.Port.Device && r.isIdle(nic) })
	if to == nil || leaf == from.Leaf {
		return flow{}, 0
	}
	f, ok := r.flowBetween(from, to)
	if !ok || !r.fits(f, r.number, false) {
		return flow{}, 0
	}
	for _, h := range f.route[1 : len(f.route)-1] {
		if r.crossings[h] >= max(len(h.Links)/r.linksPerFlow, 1) {
			return flow{}, 0
		}
		wanted, known := r.wanted[h]
		if !known {
			wanted = slices.ContainsFunc(h.Links, r.wants)
			r.wanted[h] = wanted
		}
		if wanted {
			gain++
		}
	}
	return f, gain
}
