package routes

import (
	"encoding/binary"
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
}

func newShortest() shortest {
	return shortest{hops: map[string]*Hop{}, frontiers: map[string]*frontier{}, goals: map[string]*goal{}}
}

// frontier is the switches at which a flow may be after some hops, with the probability of each.
type frontier struct {
	switches []*Switch
	chances  []float64
	// towards holds the next step to each goal, and into the last hop to each switch.
	towards map[*goal]step
	into    map[*Switch]*Hop
}

type step struct {
	hop  *Hop
	next *frontier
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
		next, known := at.towards[g]
		if !known {
			next = n.stepFrom(at, func(l *Link) bool { return g.distance[l.to.ID] < g.distance[l.from.ID] })
			at.towards[g] = next
		}
		route, at = append(route, next.hop), next.next
	}
	if at.into[to] == nil {
		at.into[to] = n.stepFrom(at, func(l *Link) bool { return l.to == to }).hop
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

// stepFrom spreads a flow evenly, at each switch of a frontier, over the links that lead on.
func (n *Network) stepFrom(at *frontier, leadsOn func(*Link) bool) step {
	var (
		links   []*Link
		chances []float64
		reached []*Switch
	)
	chanceAt := map[*Switch]float64{}
	for i, s := range at.switches {
		first := len(links)
		for _, l := range s.Uplinks {
			if leadsOn(l) {
				links = append(links, l)
			}
		}
		chance := at.chances[i] / float64(len(links)-first)
		for _, l := range links[first:] {
			if chanceAt[l.to] == 0 {
				reached = append(reached, l.to)
			}
			chances = append(chances, chance)
			chanceAt[l.to] += chance
		}
	}
	slices.SortFunc(reached, byID)
	reachedChances := make([]float64, len(reached))
	for i, s := range reached {
		reachedChances[i] = chanceAt[s]
	}
	return step{n.hopOf(links, chances), n.frontierOf(reached, reachedChances)}
}

func (n *Network) hopOf(links []*Link, chances []float64) *Hop {
	if len(links) == 1 {
		return links[0].Hop
	}
	key := keyOf(links, chances)
	if n.hops[key] == nil {
		n.hops[key] = n.newHop(links, chances)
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
		n.frontiers[key] = &frontier{switches: switches, chances: chances, towards: map[*goal]step{}, into: map[*Switch]*Hop{}}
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
