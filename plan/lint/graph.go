package lint

import "github.com/railcheck/railcheck/plan"

// graph is a plan with pointers between its devices and links, and with what its design says of each.
type graph struct {
	plan    *plan.Plan
	design  *plan.Design
	devices []*device
	byName  map[string]*device
	links   []link // in the plan's order
}

type device struct {
	*plan.Device
	isHost bool
	// tier is 1 for a leaf, 2 for a spine and 3 for a core. It is 0 for a host, and where it is unknown.
	tier int
	// links lead to other devices, and loops join two ports of this one.
	links, loops []*link
}

type link struct {
	*plan.Link
	// lower is the end that is nearer the hosts, or A where neither is.
	lower, upper end
	network      string
	// fromHost marks a link from a host to a switch, and isUplink one from a switch to the tier above.
	fromHost, isUplink bool
	// onRail marks a link from a host that has a rail.
	onRail bool
	rail   int
}

type end struct {
	*plan.End
	device *device
}

func (e end) name() string { return e.Device + " " + e.Port }

// from gives the link's end at a device, and then its other end.
func (l *link) from(d *device) (near, far end) {
	if l.lower.device == d {
		return l.lower, l.upper
	}
	return l.upper, l.lower
}

func newGraph(p *plan.Plan) *graph {
	g := &graph{plan: p, design: p.Design(), byName: make(map[string]*device, len(p.Devices)), links: make([]link, len(p.Links))}
	for i := range p.Devices {
		g.addDevice(&p.Devices[i])
	}
	for i := range p.Links {
		g.addLink(i)
	}
	return g
}

func (g *graph) addDevice(planned *plan.Device) *device {
	tier, known := g.design.Tier(planned.Name)
	d := &device{Device: planned, isHost: known && tier == 0, tier: tier}
	g.devices = append(g.devices, d)
	g.byName[d.Name] = d
	return d
}

func (g *graph) endOf(planned *plan.End) end {
	d := g.byName[planned.Device]
	if d == nil {
		d = g.addDevice(&plan.Device{Name: planned.Device})
	}
	return end{planned, d}
}

func (g *graph) addLink(i int) {
	planned, l := &g.plan.Links[i], &g.links[i]
	*l = link{Link: planned, lower: g.endOf(&planned.A), upper: g.endOf(&planned.Z), network: g.design.Network(i)}
	lower, _, ordered := g.design.Ends(i)
	if lower.Device != planned.A.Device {
		l.lower, l.upper = l.upper, l.lower
	}
	l.fromHost = ordered && l.lower.device.isHost
	l.isUplink = g.design.IsUplink(i)
	if l.fromHost {
		l.rail, l.onRail = g.design.Rail(i)
	}
	if l.lower.device == l.upper.device {
		l.lower.device.loops = append(l.lower.device.loops, l)
		return
	}
	l.lower.device.links = append(l.lower.device.links, l)
	l.upper.device.links = append(l.upper.device.links, l)
}
