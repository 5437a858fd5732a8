package routes

import "slices"

// Route is the way of one flow: it crosses one link of each hop, in order.
type Route []*Hop

// Hop is a set of links of which a flow crosses one. Routes with the same choice share one Hop.
type Hop struct {
	// ID is below the network's Hops.
	ID    int
	Links []*Link
	// Chances gives the probability of each link.
	Chances []float64
	// Mbps is the speed of the slowest link whose speed is known, or 0.
	Mbps int
	// after is where the hop leads. It is found on first need.
	after *frontier
}

// IsKnown reports whether the hop leaves a flow no choice.
func (h *Hop) IsKnown() bool { return len(h.Links) == 1 }

// Mbps is the speed of the slowest link that a flow may cross, or 0 where that of a host's cable is unknown.
func (r Route) Mbps() int {
	mbps := min(r[0].Mbps, r[len(r)-1].Mbps)
	for _, h := range r {
		if h.Mbps > 0 {
			mbps = min(mbps, h.Mbps)
		}
	}
	return mbps
}

// Route is the way from a to z, or nil if there is none.
func (n *Network) Route(a, z *NIC) Route {
	if a == z || a.Leaf.Island != z.Leaf.Island {
		return nil
	}
	const hopsOfThreeTiers = 6
	route := append(make(Route, 0, hopsOfThreeTiers), a.Out.Hop)
	route, at := followTables(route, a.Leaf, z)
	return append(n.appendShortest(route, at, z.Leaf), z.Out.Reverse.Hop)
}

// RouteVia is Route for a flow that was seen to cross these switches, in this order.
// A trace that does not fit the cabling is not believed.
func (n *Network) RouteVia(a, z *NIC, seen []*Switch) Route {
	route := n.Route(a, z)
	if route == nil || len(seen) == 0 || n.fabric.Options.Profile.Sprayed {
		return route
	}
	if !slices.ContainsFunc(route, func(h *Hop) bool { return !h.IsKnown() }) && crossesAll(route, seen) {
		return route // the tables also tell which of two parallel cables it was
	}
	traced, at := append(make(Route, 0, len(route)), a.Out.Hop), a.Leaf
	for _, next := range seen {
		if next.Island != at.Island {
			return route
		}
		traced, at = n.appendShortest(traced, at, next), next
	}
	traced = append(n.appendShortest(traced, at, z.Leaf), z.Out.Reverse.Hop)
	if len(traced) > len(route) {
		return route
	}
	return traced
}

func crossesAll(route Route, switches []*Switch) bool {
	for _, s := range switches {
		if !slices.ContainsFunc(route, func(h *Hop) bool { return h.Links[0].to == s }) {
			return false
		}
	}
	return true
}
