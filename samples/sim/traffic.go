package sim

import (
	"math/rand/v2"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Traffic plays traffic tests on a fabric in which one cable looks healthy and carries half its rate.
type Traffic struct {
	// Planted describes that cable. It is zero if every cable already has a fault.
	Planted plan.Text

	fabric *Fabric
	slow   *port
	random *rand.Rand
	// hopsTo holds, for each leaf, how far each switch is from it.
	hopsTo map[*device]map[*device]int
}

// Flow is one test. Play sets its result: a rate, which is 0 if nothing arrived, and the switches that it crossed.
type Flow struct {
	From, To Port
	Gbps     float64
	Path     []string
}

// Traffic plants the slow cable on a host, at a place chosen by the seed.
func (f *Fabric) Traffic(seed uint64) *Traffic {
	f.mu.RLock()
	defer f.mu.RUnlock()
	t := &Traffic{fabric: f, random: rand.New(rand.NewPCG(seed, 1)), hopsTo: map[*device]map[*device]int{}}
	// The slow cable is one of the fastest, so that it is not on a management network.
	var candidates []*port
	for _, d := range f.devices {
		for _, p := range d.ports {
			if !onHost(p) || p.peer != p.planned || facesHost(p) || p.speedMbps < p.link.SpeedMbps {
				continue
			}
			if candidates == nil || p.speedMbps > candidates[0].speedMbps {
				candidates = []*port{p}
			} else if p.speedMbps == candidates[0].speedMbps {
				candidates = append(candidates, p)
			}
		}
	}
	if candidates != nil {
		t.slow = candidates[t.random.IntN(len(candidates))]
		t.Planted = message.New("heat.planted-slow", "device", t.slow.device.name, "port", t.slow.name)
	}
	return t
}

// Play runs the flows of one round together. Those that meet on a link share it equally.
func (t *Traffic) Play(flows []Flow) {
	t.fabric.mu.RLock()
	defer t.fabric.mu.RUnlock()
	routes, users := make([][]*port, len(flows)), map[*port]float64{}
	for i, flow := range flows {
		routes[i] = t.route(flow)
		for _, p := range routes[i] {
			users[p]++
		}
	}
	const payload, noise = 0.97, 0.004
	for i, route := range routes {
		if route == nil {
			continue
		}
		var shares []float64
		for _, p := range route {
			shares = append(shares, t.gbps(p)/users[p])
			if !onHost(p) {
				flows[i].Path = append(flows[i].Path, p.device.name)
			}
		}
		flows[i].Gbps = slices.Min(shares) * (payload + noise*t.random.NormFloat64())
	}
}

func (t *Traffic) gbps(p *port) float64 {
	if p == t.slow || p.peer == t.slow {
		return float64(p.speedMbps) / 2000
	}
	return float64(p.speedMbps) / 1000
}

// route lists the ports that a flow leaves by. As under ECMP, each switch takes any port that leads nearer.
func (t *Traffic) route(flow Flow) []*port {
	from, _ := t.fabric.find(flow.From) // nil if the fabric has no such port
	to, _ := t.fabric.find(flow.To)
	if from == nil || to == nil || from.peer == nil || to.peer == nil {
		return nil
	}
	hops, route := t.distances(to.peer.device), []*port{from}
	for here := from.peer.device; here != to.peer.device; here = route[len(route)-1].peer.device {
		nearer := slices.DeleteFunc(slices.Clone(here.ports), func(p *port) bool {
			return p.peer == nil || hops[p.peer.device] == 0 || hops[p.peer.device] >= hops[here]
		})
		if len(nearer) == 0 {
			return nil
		}
		route = append(route, nearer[t.random.IntN(len(nearer))])
	}
	return append(route, to.peer)
}

// distances counts from 1 at the leaf, so that 0 is a device that does not reach it.
func (t *Traffic) distances(leaf *device) map[*device]int {
	if t.hopsTo[leaf] == nil {
		hops := map[*device]int{leaf: 1}
		for queue := []*device{leaf}; len(queue) > 0; queue = queue[1:] {
			for _, p := range queue[0].ports {
				if p.peer != nil && !onHost(p.peer) && hops[p.peer.device] == 0 {
					hops[p.peer.device], queue = hops[queue[0]]+1, append(queue, p.peer.device)
				}
			}
		}
		t.hopsTo[leaf] = hops
	}
	return t.hopsTo[leaf]
}
