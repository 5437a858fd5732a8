package sim

import (
	"math/rand/v2"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// A mistake is made at a port, and may involve a second port of the same device.
type mistake struct {
	suits func(p *port) bool
	// pair marks a mistake that needs the second port.
	pair bool
	make func(p, other *port) plan.Text
}

// mistakes are planted in turn, so that a few faults are all of different kinds.
var mistakes = []mistake{
	{suits: onHost, pair: true, make: swap},
	{suits: onHost, make: unplug},
	{suits: facesHost, pair: true, make: swap},
	{suits: onHost, make: halveSpeed},
	{suits: betweenSwitches, make: shrinkMTU},
	{suits: betweenSwitches, pair: true, make: swap},
}

func onHost(p *port) bool          { return p.device.host }
func facesHost(p *port) bool       { return p.planned.device.host }
func betweenSwitches(p *port) bool { return !onHost(p) && !facesHost(p) }

func (f *Fabric) plant(count int, seed uint64) error {
	var ports []*port
	for _, d := range f.devices {
		ports = append(ports, d.ports...)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(ports), func(i, j int) { ports[i], ports[j] = ports[j], ports[i] })

	// Each kind of mistake walks the shuffled ports once. No two mistakes share a cable.
	touched, next := map[*port]bool{}, make([]int, len(mistakes))
	plantOne := func(kind int) bool {
		for next[kind] < len(ports) {
			p := ports[next[kind]]
			next[kind]++
			if text, ok := mistakes[kind].try(p, touched); ok {
				f.Planted = append(f.Planted, text)
				return true
			}
		}
		return false
	}
	for turn, misses := 0, 0; len(f.Planted) < count; turn++ {
		if misses == len(mistakes) {
			return message.Error("sim.too-many-faults", "count", count, "room", len(f.Planted))
		}
		if plantOne(turn % len(mistakes)) {
			misses = 0
		} else {
			misses++
		}
	}
	return nil
}

func (m mistake) try(p *port, touched map[*port]bool) (plan.Text, bool) {
	if touched[p] || !m.suits(p) {
		return plan.Text{}, false
	}
	other := p
	if m.pair {
		other = m.secondPort(p, touched)
	}
	if other == nil {
		return plan.Text{}, false
	}
	for _, end := range []*port{p, p.planned, other, other.planned} {
		touched[end] = true
	}
	return m.make(p, other), true
}

// secondPort finds the next port of the device that suits the mistake, and whose cable leads to another device than p's.
func (m mistake) secondPort(p *port, touched map[*port]bool) *port {
	ports := p.device.ports
	for step := range ports {
		other := ports[(p.index+step)%len(ports)]
		leadsElsewhere := other.planned.device != p.planned.device && other != p.planned
		if leadsElsewhere && !touched[other] && m.suits(other) {
			return other
		}
	}
	return nil
}

func swap(p, other *port) plan.Text {
	p.peer, other.peer = other.planned, p.planned
	p.peer.peer, other.peer.peer = p, other
	return message.New("sim.swapped", "device", p.device.name, "first", p.name, "second", other.name)
}

func unplug(p, _ *port) plan.Text {
	p.peer, p.planned.peer = nil, nil
	return message.New("sim.unplugged", "device", p.device.name, "port", p.name)
}

func halveSpeed(p, _ *port) plan.Text {
	p.speedMbps /= 2
	p.peer.speedMbps /= 2
	return message.New("sim.slow", "device", p.device.name, "port", p.name)
}

func shrinkMTU(p, _ *port) plan.Text {
	p.mtu = min(1500, p.mtu-100)
	return message.New("sim.small-mtu", "device", p.device.name, "port", p.name, "mtu", p.mtu)
}
