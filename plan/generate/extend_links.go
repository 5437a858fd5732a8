package generate

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
)

// keepLinks lets each wire stand for a link of the hall where one joins the same devices, and gives the other wires free ports.
func (g *generator) keepLinks(f *fabric) error {
	// A link on the wire's own port goes first, so that every leaf ends up cabled in one pattern.
	for _, onOwnPort := range []bool{true, false} {
		for i := range f.wires {
			if w := &f.wires[i]; w.kept == nil && (onOwnPort || !w.fromHost) {
				g.keepLink(f, w, onOwnPort)
			}
		}
	}
	moving := g.unplug(f)
	// A wire takes its own port where that is free, before any wire looks for another.
	ports := portPicker{g: g, taken: map[numberedPort]bool{}}
	var blocked []wireEnd
	for i := range f.wires {
		for _, end := range g.switchEnds(f, &f.wires[i]) {
			if !ports.take(end, *end.port) {
				blocked = append(blocked, end)
			}
		}
	}
	for _, end := range blocked {
		if !ports.takeAny(end) {
			return message.Error("grow.no-free-port", "device", g.nodes[end.node].old.Name)
		}
	}
	for i := range f.wires {
		if w := &f.wires[i]; w.kept == nil && g.nodes[w.low].old != nil {
			w.moved = moving[socketOf(g.nodes[w.low].old.Name, g.lowPortName(f, *w))]
			if w.moved != nil {
				delete(moving, socketOf(w.moved.A.Device, w.moved.A.Port))
				delete(moving, socketOf(w.moved.Z.Device, w.moved.Z.Port))
			}
		}
	}
	return nil
}

func (g *generator) keepLink(f *fabric, w *wire, onOwnPort bool) {
	low, high := g.nodes[w.low].old, g.nodes[w.high].old
	if low == nil || high == nil {
		return
	}
	links := g.hall.linksOf[low.Name]
	if onOwnPort {
		links = []*plan.Link{g.hall.linkAt[socketOf(low.Name, g.lowPortName(f, *w))]}
	}
	for _, link := range links {
		if link == nil {
			continue
		}
		if _, far := ends(link, low.Name); far.Device == high.Name && !g.hall.settled[link] {
			w.kept, g.hall.settled[link] = link, true
			// A new leg joins the breakout cable that is in its cage.
			if leg := slices.Index(f.ports.leg, far.Port); w.fromHost && leg >= 0 {
				w.highPort = leg
			}
			return
		}
	}
}

// unplug frees the ports of the links that the design has no place for, and returns those links by their ports.
func (g *generator) unplug(f *fabric) map[socket]*plan.Link {
	h, moving := g.hall, map[socket]*plan.Link{}
	unplug := func(link *plan.Link) {
		if link != nil && !h.settled[link] {
			h.settled[link] = true
			moving[socketOf(link.A.Device, link.A.Port)], moving[socketOf(link.Z.Device, link.Z.Port)] = link, link
		}
	}
	for _, w := range f.wires {
		if low := g.nodes[w.low].old; w.fromHost && low != nil {
			unplug(h.linkAt[socketOf(low.Name, g.lowPortName(f, w))])
		}
	}
	for i := range h.Links {
		if g.designs(f, &h.Links[i]) {
			unplug(&h.Links[i])
		}
	}
	maps.DeleteFunc(h.linkAt, func(port socket, _ *plan.Link) bool { return moving[port] != nil })
	return moving
}

// designs reports whether a link joins two switches in a way that the network's design decides. A link between two leaves does not.
func (g *generator) designs(f *fabric, link *plan.Link) bool {
	var roles [2]plan.Role
	for side, device := range []string{link.A.Device, link.Z.Device} {
		i, recognised := g.hall.nodes[device]
		if !recognised || g.nodes[i].fabric != f || g.nodes[i].role == plan.Host {
			return false
		}
		roles[side] = g.nodes[i].role
	}
	return roles[0] != roles[1] || roles[0] == plan.Spine && f.Design == designDragonfly
}

// wireEnd is the end of a new wire at a switch, with the names of the ports that may take it.
type wireEnd struct {
	node  int
	port  *int
	names []string
	// first is the lowest port that it may take. A leaf's uplinks come after the ports of its hosts.
	first int
}

// switchEnds lists the ends of a wire that need a free port on a switch of the hall.
func (g *generator) switchEnds(f *fabric, w *wire) []wireEnd {
	if w.kept != nil {
		return nil
	}
	spinePorts := f.ports.cage[:f.spineRadix()]
	var all []wireEnd
	switch {
	case w.fromHost:
		all = []wireEnd{{w.high, &w.highPort, f.ports.leg[:f.downCages*f.Breakout], 0}}
	case g.nodes[w.low].role == plan.Leaf:
		all = []wireEnd{{w.low, &w.lowPort, f.ports.cage[:f.Radix], f.downCages}, {w.high, &w.highPort, spinePorts, 0}}
	default:
		all = []wireEnd{{w.low, &w.lowPort, spinePorts, 0}, {w.high, &w.highPort, spinePorts, 0}}
	}
	return slices.DeleteFunc(all, func(end wireEnd) bool { return g.nodes[end.node].old == nil })
}

type numberedPort struct {
	node int
	name string
}

// portPicker hands out the ports that no link of the hall is on.
type portPicker struct {
	g     *generator
	taken map[numberedPort]bool
}

func (p *portPicker) take(end wireEnd, number int) bool {
	port := numberedPort{end.node, end.names[number]}
	if p.taken[port] || p.g.hall.isInUse(p.g.nodes[end.node].old.Name, port.name) {
		return false
	}
	p.taken[port], *end.port = true, number
	return true
}

func (p *portPicker) takeAny(end wireEnd) bool {
	for i := range end.names[end.first:] {
		if p.take(end, end.first+i) {
			return true
		}
	}
	return false
}

// isInUse reports whether a link is on a port, on the whole of its cage, or on one of its legs.
func (h *hall) isInUse(device, port string) bool {
	names := append(portname.FirstLegs(port), port, portname.CertainCage(port))
	return slices.ContainsFunc(names, func(name string) bool { return h.linkAt[socketOf(device, name)] != nil })
}
