package sim

import (
	"cmp"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Port names a port of a simulated device.
type Port struct {
	Device, Name string
}

type device struct {
	name   string
	number int
	host   bool
	// cli is nil for a device that has a Linux shell.
	cli   *switchCLI
	ports []*port
	// inside is nil for a device without GPUs.
	inside *inside
	hung   atomic.Bool
}

type port struct {
	device *device
	name   string
	index  int
	link   *plan.Link

	planned, peer *port
	speedMbps     int
	mtu           int
	changed       time.Time
	transitions   uint64
	crcErrors     uint64
}

func (f *Fabric) cable(p *plan.Plan) {
	hosts := map[string]bool{}
	design := p.Design()
	for _, d := range p.Devices {
		hosts[d.Name] = design.Role(d.Name) == plan.Host
	}
	used := map[Port]bool{}
	for i := range p.Links {
		link := &p.Links[i]
		a, z := Port{link.A.Device, link.A.Port}, Port{link.Z.Device, link.Z.Port}
		if used[a] || used[z] || a == z {
			continue // a plan may put a port on two cables, and a fabric cannot
		}
		used[a], used[z] = true, true
		near, far := f.addPort(a, link, hosts[a.Device]), f.addPort(z, link, hosts[z.Device])
		near.planned, near.peer, far.planned, far.peer = far, far, near, near
	}
	for _, planned := range p.Devices {
		if d := f.byName[planned.Name]; d != nil {
			d.cli = switchCLIs[strings.ToLower(planned.Platform)]
		}
	}
}

func (f *Fabric) addPort(at Port, link *plan.Link, host bool) *port {
	d := f.byName[at.Device]
	if d == nil {
		d = &device{name: at.Device, number: len(f.devices) + 1, host: host}
		f.devices = append(f.devices, d)
		f.byName[at.Device] = d
	}
	p := &port{device: d, name: at.Name, index: len(d.ports) + 1, link: link, changed: f.booted.Add(time.Minute), transitions: 1}
	p.configure()
	d.ports = append(d.ports, p)
	return p
}

func (p *port) configure() {
	p.speedMbps, p.mtu = cmp.Or(p.link.SpeedMbps, 400_000), cmp.Or(p.link.MTU, 9000)
}

func (f *Fabric) find(at Port) (*port, error) {
	if d := f.byName[at.Device]; d != nil {
		for _, p := range d.ports {
			if p.name == at.Name {
				return p, nil
			}
		}
	}
	return nil, message.Error("sim.no-port", "device", at.Device, "port", at.Name)
}

// Move takes the plug now in each key to its value, all at once. A zero value pulls the plug out.
func (f *Fabric) Move(moves map[Port]Port) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	found := map[*port]*port{}
	for from, to := range moves {
		source, err := f.find(from)
		if err != nil {
			return err
		}
		var target *port
		if to != (Port{}) {
			target, err = f.find(to)
		}
		if err != nil {
			return err
		}
		found[source] = target
	}
	taken := map[*port]bool{}
	for source, target := range found {
		if source.peer == nil {
			return message.Error("sim.no-plug", "device", source.device.name, "port", source.name)
		}
		if target == nil {
			continue
		}
		_, emptied := found[target]
		if taken[target] || target.peer != nil && !emptied {
			return message.Error("sim.occupied", "device", target.device.name, "port", target.name)
		}
		taken[target] = true
	}
	movePlugs(found, justNow())
	return nil
}

// Restore gives a port a good cable to its planned peer, and the planned settings. Other plugs in the way come out.
func (f *Fabric) Restore(at Port) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	near, err := f.find(at)
	if err != nil {
		return err
	}
	for _, end := range []*port{near, near.planned} {
		if end.peer != nil {
			movePlugs(map[*port]*port{end: nil}, justNow())
		}
		end.configure()
	}
	near.join(near.planned, justNow())
	near.planned.join(near, justNow())
	return nil
}

// lldpDelay is how long after a link comes up its neighbour is heard.
const lldpDelay = 2 * time.Second

// justNow dates a change far enough back for the new neighbour to have been heard.
func justNow() time.Time { return time.Now().Add(-lldpDelay) }

func movePlugs(moves map[*port]*port, at time.Time) {
	after := func(p *port) *port {
		if target, moved := moves[p]; moved {
			return target
		}
		return p
	}
	var cables [][2]*port
	for source := range moves {
		if far := source.peer; far != nil { // nil if the cable's other plug has already been moved
			cables = append(cables, [2]*port{after(source), after(far)})
			source.join(nil, at)
			far.join(nil, at)
		}
	}
	for _, ends := range cables {
		if ends[0] != nil && ends[1] != nil {
			ends[0].join(ends[1], at)
			ends[1].join(ends[0], at)
		}
	}
}

func (p *port) join(peer *port, at time.Time) {
	p.peer, p.changed = peer, at
	p.transitions++
}

func (d *device) mac(index int) net.HardwareAddr {
	return net.HardwareAddr{0x02, byte(d.number >> 16), byte(d.number >> 8), byte(d.number), byte(index >> 8), byte(index)}
}

func (d *device) chassis() net.HardwareAddr { return d.mac(0) }

func (p *port) mac() net.HardwareAddr { return p.device.mac(p.index) }

// bytes is the traffic that has crossed the port: a steady gigabyte a second while it is up, or on a slow link 80% of its rate.
func (p *port) bytes() uint64 {
	if p.peer == nil {
		return 0
	}
	return uint64(float64(time.Since(p.changed)) * min(1, float64(cmp.Or(p.link.SpeedMbps, 400_000))/10_000))
}

// neighborAge is how long ago the present neighbour was first heard.
func (p *port) neighborAge() time.Duration { return max(0, time.Since(p.changed)-lldpDelay) }
