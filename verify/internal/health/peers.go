package health

import (
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// peerTallies finds what a port's peers have. Its peers are the other ports of its device that do the same work:
// those in one network that lead to one tier and, on a host, are named alike.
type peerTallies struct {
	f       *fabric.Fabric
	tallies map[peerGroup]map[string]int
	topMbps int
}

// fastest is the highest speed of any port. A link that has it, as most do, cannot be slower than its peers.
func (t *peerTallies) fastest() int {
	if t.topMbps == 0 {
		for p := range t.f.EachPort {
			if p.Facts != nil {
				t.topMbps = max(t.topMbps, p.Facts.SpeedMbps)
			}
		}
	}
	return t.topMbps
}

type peerGroup struct {
	dev             *fabric.Device
	fact            string
	network, family string
	farTier         int
}

// peerFact reads one fact off a port that has a cable. It is empty where the fact is unknown.
type peerFact struct {
	name string
	read func(*fabric.Port) string
}

func (t *peerTallies) groupOf(p *fabric.Port, fact string) peerGroup {
	g := peerGroup{dev: p.Device, fact: fact, farTier: p.Cable.Other(p).Device.Tier()}
	if p.Cable.Row >= 0 && t.f.Design != nil {
		g.network = t.f.Design.Network(p.Cable.Row)
	}
	if p.Device.Tier() == 0 {
		g.family = portname.Family(p.Name)
	}
	return g
}

// usual is the value that at least three quarters of the port's peers have, and empty unless two or more have it.
func (t *peerTallies) usual(p *fabric.Port, fact peerFact) string {
	if p.Cable == nil {
		return ""
	}
	counts := t.tally(p, fact)
	own, peers := fact.read(p), 0
	others := func(value string) int {
		if value == own {
			return counts[value] - 1
		}
		return counts[value]
	}
	for value := range counts {
		peers += others(value)
	}
	for value := range counts {
		if count := others(value); count >= 2 && tally.ThreeQuarters.Reached(count, peers) {
			return value
		}
	}
	return ""
}

// tally counts all of a device's groups at once, the first time that one is asked for.
func (t *peerTallies) tally(p *fabric.Port, fact peerFact) map[string]int {
	counted := peerGroup{dev: p.Device, fact: fact.name, farTier: -1}
	if _, done := t.tallies[counted]; !done {
		if t.tallies == nil {
			t.tallies = map[peerGroup]map[string]int{}
		}
		t.tallies[counted] = nil
		for _, q := range p.Device.Ports {
			if q.Cable == nil || !hasHealth(q.Cable) {
				continue
			}
			if value := fact.read(q); value != "" {
				group := t.groupOf(q, fact.name)
				if t.tallies[group] == nil {
					t.tallies[group] = map[string]int{}
				}
				t.tallies[group][value]++
			}
		}
	}
	return t.tallies[t.groupOf(p, fact.name)]
}
