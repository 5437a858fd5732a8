package generate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate/internal/naming"
)

// write turns the numbered devices and wires into a plan.
func (g *generator) write() (*plan.Plan, error) {
	var c specChecker
	g.lineUp(&c)
	p := &plan.Plan{Devices: g.nameDevices(&c), Links: make([]plan.Link, 0, g.links)}
	labels := make(map[string]bool, g.links)
	for _, link := range g.hall.Links {
		labels[fold(link.Label)], labels[fold(link.Cable)] = true, true
	}
	for _, f := range g.fabrics {
		if c.err != nil {
			break
		}
		first := len(p.Links)
		for _, w := range f.wires {
			p.Links = append(p.Links, g.link(p, f, w))
		}
		g.labelCables(&c, f, p.Links[first:], labels)
	}
	if c.err != nil {
		return nil, c.err
	}
	g.hall.keepTheRest(p)
	return p, nil
}

func (g *generator) link(p *plan.Plan, f *fabric, w wire) plan.Link {
	if w.kept != nil {
		return *w.kept
	}
	low, high := &g.nodes[w.low], &g.nodes[w.high]
	link := plan.Link{
		A: plan.End{Device: p.Devices[w.low].Name, Port: g.lowPortName(f, w)}, Z: plan.End{Device: p.Devices[w.high].Name},
		Network: f.name, SpeedMbps: f.uplinkSpeed, FEC: f.fec, MTU: f.MTU, LengthM: g.length(low, high),
	}
	if f.Planes > 1 {
		link.Plane = strconv.Itoa(high.plane + 1)
	}
	hasRails := f.Design != designTopOfRack
	if !w.fromHost {
		link.Z.Port = f.ports.cage[w.highPort]
		if low.role == plan.Leaf && hasRails {
			link.Unit = strconv.Itoa(low.unit + 1)
		}
		return link
	}
	link.Z.Port = f.ports.leg[w.highPort]
	link.SpeedMbps = f.speed
	if low.role != plan.Host {
		link.SpeedMbps = min(f.speed, 1000)
		link.FEC = ""
		link.MTU = 0
		return link
	}
	nic := w.lowPort / f.sides
	if hasRails {
		link.Rail = new(nic)
		link.Unit = strconv.Itoa(high.unit + 1)
	}
	if low.fabric == nil && f.nics != nil {
		link.Extra = f.nics[nic].otherNames()
		// Without a preset nothing is known of the GPUs: a host may have two for each NIC.
		if f.name == "compute" {
			link.A.GPU = new(nic)
		}
	}
	return link
}

// cable is what a crew pulls: one link, or the legs of a breakout.
type cable struct {
	legs    int
	label   string
	lengthM float64 // of its longest leg
}

// leg places a wire in its cable. Its number counts from 1.
type leg struct {
	cable  *cable
	number int
}

// groupCables gives the leg that each of the fabric's wires is, and the number of cables.
func (f *fabric) groupCables(links []plan.Link) (legs []leg, count int) {
	legs = make([]leg, len(links))
	cables := make([]cable, len(links))
	byCage := map[cage]*cable{}
	for i, w := range f.wires {
		shared, isLeg := f.splitCage(w)
		whole := byCage[shared]
		if !isLeg || whole == nil {
			whole = &cables[count]
			count++
		}
		if isLeg {
			byCage[shared] = whole
		}
		whole.legs++
		whole.lengthM = max(whole.lengthM, links[i].LengthM)
		legs[i] = leg{whole, whole.legs}
	}
	return legs, count
}

type cage struct{ node, number int }

// splitCage is the cage that a wire shares with the other legs of its breakout, if it is in one.
func (f *fabric) splitCage(w wire) (shared cage, isLeg bool) {
	if f.NICBreakout {
		return cage{w.low, w.lowPort / f.sides}, w.fromHost
	}
	return cage{w.high, w.highPort / f.Breakout}, w.fromHost && f.Breakout > 1
}

// inheritLabels gives their labels to the cables that are in the hall, and counts them.
func (f *fabric) inheritLabels(legs []leg) (count int) {
	for i, w := range f.wires {
		whole, label := legs[i].cable, ""
		_, isLeg := f.splitCage(w)
		if w.kept != nil {
			label = cmp.Or(w.kept.Cable, w.kept.Label)
		} else if w.moved != nil && !isLeg && w.moved.Cable == "" {
			label = w.moved.Label
		}
		if whole.label == "" && label != "" {
			whole.label = label
			count++
		}
	}
	return count
}

// labelCables gives each new link its cable's label, length and media. The numbers go on from those of the hall.
func (g *generator) labelCables(c *specChecker, f *fabric, links []plan.Link, seen map[string]bool) {
	legs, count := f.groupCables(links)
	next := f.inheritLabels(legs)
	key := f.name + ".names.cable"
	t := c.template(key, cmp.Or(f.Names.Cable, strings.ToUpper(f.name[:1])+"{n}"),
		naming.Field{Name: "n", From: 1, Width: max(4, naming.WidthFor(cmp.Or(next, count)))},
		naming.Field{Name: "a_device"}, naming.Field{Name: "a_port"}, naming.Field{Name: "a_rack"},
		naming.Field{Name: "z_device"}, naming.Field{Name: "z_port"}, naming.Field{Name: "z_rack"})
	for i, w := range f.wires {
		if w.kept != nil {
			continue
		}
		link, whole := &links[i], legs[i].cable
		if whole.label == "" {
			label := func(n int) string {
				return t.Fill(at(n), named(link.A.Device), named(link.A.Port), named(g.nodes[w.low].rack.name),
					named(link.Z.Device), named(link.Z.Port), named(g.nodes[w.high].rack.name))
			}
			for seen[fold(label(next))] && label(next) != label(next+1) {
				next++
			}
			whole.label = c.distinct(key, label(next), seen)
			next++
		}
		link.Label, link.LengthM = whole.label, whole.lengthM
		link.Media = cmp.Or(f.Media, mediaFor(link.SpeedMbps, link.LengthM))
		if whole.legs > 1 || w.fromHost && f.Breakout > 1 {
			link.Cable = whole.label
			link.Label = legLabel(whole.label, legs[i].number, seen)
		}
	}
}

// legLabel passes over the numbers that the cable's legs in the hall have.
func legLabel(cable string, number int, seen map[string]bool) string {
	for ; ; number++ {
		if label := cable + "-" + strconv.Itoa(number); !seen[fold(label)] {
			seen[fold(label)] = true
			return label
		}
	}
}

func (g *generator) device(n *node, name string) plan.Device {
	d := plan.Device{Name: name, Role: n.role, Room: g.spec.Racks.Room, Rack: n.rack.name, U: n.u, Height: n.height}
	switch {
	case n.fabric == nil:
		d.Model = g.spec.HostModel
		if g.rackScale {
			d.Domain = d.Rack
		}
	case n.role == plan.Leaf:
		d.PortCount = n.fabric.Radix
		d.Platform = n.fabric.Platform
		d.Model = n.fabric.SwitchModel
	case n.role != plan.Host:
		d.PortCount, d.Platform = cmp.Or(n.fabric.SpineRadix, n.fabric.Radix), n.fabric.Platform
		if d.PortCount == n.fabric.Radix {
			d.Model = n.fabric.SwitchModel
		}
	}
	return d
}
