package routes

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
)

// shortest finds the shortest paths between switches. A large hall has a quarter of a million pairs of leaves, with
// thousands of links between each pair. But all leaves of a pod reach the same spines, so the steps are few, and each is kept.
type shortest struct {
	// Hops is how many hops the network has made so far.
	Hops      int
	hops      map[string]*Hop
	frontiers map[string]*frontier
	goals     map[string]*goal
	// links and chances are reused by hopFrom.
	links   []*Link
	chances []float64
}

func newShortest() shortest {
	return shortest{hops: map[string]*Hop{}, frontiers: map[string]*frontier{}, goals: map[string]*goal{}}
}

// frontier is the switches at which a flow may be after some hops, with the probability of each.
type frontier struct {
	switches []*Switch
	chances  []float64
	// towards holds the next hop to each goal, and into the last hop to each switch.
	towards map[*goal]*Hop
	into    map[*Switch]*Hop
}

// goal is shared by all switches that have the same neighbours. It gives each switch's distance from those neighbours.
type goal struct{ distance []int32 }

var certain = []float64{1}

// appendShortest adds the hops between two switches of one island.
func (n *Network) appendShortest(route Route, from, to *Switch) Route {
	if from == to {
		return route
	}
	at := from.alone
	if hop := at.into[to]; hop != nil {
		return append(route, hop)
	}
	g := n.goalOf(to)
	for g.distance[at.switches[0].ID] > 0 {
		hop := at.towards[g]
		if hop == nil {
			hop = n.hopFrom(at, func(l *Link) bool { return g.distance[l.to.ID] < g.distance[l.from.ID] })
			at.towards[g] = hop
		}
		route, at = append(route, hop), n.frontierAfter(hop)
	}
	if at.into[to] == nil {
		at.into[to] = n.hopFrom(at, func(l *Link) bool { return l.to == to })
	}
	return append(route, at.into[to])
}

func (n *Network) goalOf(s *Switch) *goal {
	if s.goal != nil {
		return s.goal
	}
	var queue []*Switch
	for _, l := range s.Uplinks {
		queue = append(queue, l.to)
	}
	slices.SortFunc(queue, byID)
	queue = slices.Compact(queue)
	key := keyOf(queue, nil)
	if n.goals[key] == nil {
		distance := slices.Repeat([]int32{math.MaxInt32}, len(n.Switches))
		for _, neighbour := range queue {
			distance[neighbour.ID] = 0
		}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, l := range queue[0].Uplinks {
				if distance[l.to.ID] == math.MaxInt32 {
					distance[l.to.ID], queue = distance[l.from.ID]+1, append(queue, l.to)
				}
			}
		}
		n.goals[key] = &goal{distance}
	}
	s.goal = n.goals[key]
	return s.goal
}

// hopFrom spreads a flow evenly, at each switch of a frontier, over the links that lead on.
func (n *Network) hopFrom(at *frontier, leadsOn func(*Link) bool) *Hop {
	links, chances := n.links[:0], n.chances[:0]
	for i, s := range at.switches {
		for _, l := range s.Uplinks {
			if leadsOn(l) {
				links = append(links, l)
			}
		}
		for ways := len(links) - len(chances); len(chances) < len(links); {
			chances = append(chances, at.chances[i]/float64(ways))
		}
	}
	n.links, n.chances = links, chances
	return n.hopOf(links, chances)
}

func (n *Network) frontierAfter(h *Hop) *frontier {
	if h.after == nil {
		chanceAt := map[*Switch]float64{}
		for i, l := range h.Links {
			chanceAt[l.to] += h.Chances[i]
		}
		reached := slices.SortedFunc(maps.Keys(chanceAt), byID)
		chances := make([]float64, len(reached))
		for i, s := range reached {
			chances[i] = chanceAt[s]
		}
		h.after = n.frontierOf(reached, chances)
	}
	return h.after
}

func (n *Network) hopOf(links []*Link, chances []float64) *Hop {
	if len(links) == 1 {
		return links[0].Hop
	}
	key := keyOf(links, chances)
	if n.hops[key] == nil {
		n.hops[key] = n.newHop(slices.Clone(links), slices.Clone(chances))
	}
	return n.hops[key]
}

func (n *Network) newHop(links []*Link, chances []float64) *Hop {
	h := &Hop{ID: n.Hops, Links: links, Chances: chances}
	n.Hops++
	for _, l := range links {
		if l.Mbps > 0 && (h.Mbps == 0 || l.Mbps < h.Mbps) {
			h.Mbps = l.Mbps
		}
	}
	return h
}

func (n *Network) frontierOf(switches []*Switch, chances []float64) *frontier {
	key := keyOf(switches, chances)
	if n.frontiers[key] == nil {
		n.frontiers[key] = &frontier{switches: switches, chances: chances, towards: map[*goal]*Hop{}, into: map[*Switch]*Hop{}}
	}
	return n.frontiers[key]
}

func (s *Switch) id() int { return s.ID }
func (l *Link) id() int   { return l.ID }

func byID(a, b *Switch) int { return a.ID - b.ID }

// keyOf rounds the chances, so that the order in which they were added up makes no difference.
func keyOf[T interface{ id() int }](items []T, chances []float64) string {
	key := make([]byte, 0, 8*len(items))
	for _, item := range items {
		key = binary.LittleEndian.AppendUint32(key, uint32(item.id()))
	}
	for _, chance := range chances {
		key = binary.LittleEndian.AppendUint32(key, math.Float32bits(float32(chance)))
	}
	return string(key)
}
