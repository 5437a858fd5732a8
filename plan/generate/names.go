package generate

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate/internal/naming"
)

func (c *specChecker) template(key, text string, fields ...naming.Field) naming.Template {
	t, err := naming.Parse(text, fields...)
	if err != nil {
		c.fail(message.New("generate.in-key", "key", key, "cause", err))
	}
	return t
}

// distinct notes a name, and fails if it is empty or was given before.
func (c *specChecker) distinct(key, name string, seen map[string]bool) string {
	folded := fold(name)
	if strings.TrimSpace(name) == "" {
		c.fail(message.New("generate.empty-name", "key", key))
	} else if seen[folded] {
		c.fail(message.New("generate.same-name", "key", key, "name", name))
	}
	seen[folded] = true
	return name
}

func fold(name string) string { return strings.ToLower(name) }

func at(index int) naming.Value { return naming.Value{Index: index} }

func named(text string) naming.Value { return naming.Value{Text: text} }

// rackNamer names the rack at each place of a hall that has so many.
func (g *generator) rackNamer(c *specChecker, racks int) func(place, perRow int) string {
	t := c.template("racks.name", cmp.Or(g.spec.Racks.Name, "{row}{index}"), naming.Field{Name: "row"},
		naming.Field{Name: "index", From: 1, Width: 2}, naming.Field{Name: "n", From: 1, Width: naming.WidthFor(racks)})
	return func(place, perRow int) string {
		return t.Fill(named(rowLetters(place/perRow)), at(place%perRow), at(place))
	}
}

func (g *generator) nameDevices(c *specChecker) []plan.Device {
	type kind struct {
		fabric *fabric
		role   plan.Role
	}
	var kinds []kind
	nodes := map[kind][]int{}
	for i := range g.nodes {
		k := kind{g.nodes[i].fabric, g.nodes[i].role}
		if nodes[k] == nil {
			kinds = append(kinds, k)
		}
		nodes[k] = append(nodes[k], i)
	}
	devices := make([]plan.Device, len(g.nodes))
	seen := make(map[string]bool, len(g.nodes))
	for _, d := range g.hall.Devices {
		seen[fold(d.Name)] = true
	}
	for _, k := range kinds {
		g.nameAlike(c, nodes[k], devices, seen)
	}
	return devices
}

// nameAlike names the devices that share a template. Where the hall has taken the name of a new one,
// the new ones get the names that are left over, in order.
func (g *generator) nameAlike(c *specChecker, nodes []int, devices []plan.Device, seen map[string]bool) {
	old := 0
	for _, i := range nodes {
		if g.nodes[i].old != nil {
			old++
		}
	}
	key, t := g.deviceTemplate(c, &g.nodes[nodes[0]], cmp.Or(old, len(nodes)))
	var free []string
	clashes := false
	for _, i := range nodes {
		n := &g.nodes[i]
		name := t.Fill(at(n.n), at(n.index), at(n.unit), at(n.pod), at(n.plane), at(n.rail), at(n.side), named(n.rack.name), at(n.u-1))
		devices[i] = g.device(n, name)
		if !seen[fold(name)] {
			free = append(free, name)
		} else if n.old == nil {
			clashes = true
		}
	}
	for _, i := range nodes {
		if g.nodes[i].old != nil {
			devices[i] = *g.nodes[i].old
			continue
		}
		if clashes && len(free) > 0 {
			devices[i].Name, free = free[0], free[1:]
		}
		c.distinct(key, devices[i].Name, seen)
	}
}

// deviceTemplate pads numbers for so many devices.
func (g *generator) deviceTemplate(c *specChecker, n *node, count int) (string, naming.Template) {
	key, text := "host_name", cmp.Or(g.spec.HostName, "gpu{n}")
	if f := n.fabric; f != nil {
		kind, given := string(n.role), ""
		switch n.role {
		case plan.Host:
			kind, given = "server", f.Names.Server
		case plan.Leaf:
			given = f.Names.Leaf
		case plan.Spine:
			given = f.Names.Spine
		case plan.Core:
			given = f.Names.Core
		}
		key = f.name + ".names." + kind
		text = cmp.Or(given, f.prefix+kind+"{n}")
	}
	return key, c.template(key, text,
		naming.Field{Name: "n", From: 1, Width: naming.WidthFor(count)}, naming.Field{Name: "index", From: 1},
		naming.Field{Name: "unit", From: 1}, naming.Field{Name: "pod", From: 1}, naming.Field{Name: "plane", From: 1},
		naming.Field{Name: "rail"}, naming.Field{Name: "side", From: 1}, naming.Field{Name: "rack"}, naming.Field{Name: "u", From: 1})
}

// portNames holds a network's port names by number, so that all its links share them.
type portNames struct{ host, cage, leg []string }

// lowPortName is the name of a wire's port at the end that is nearer the hosts.
func (g *generator) lowPortName(f *fabric, w wire) string {
	switch {
	case !w.fromHost:
		return f.ports.cage[w.lowPort]
	case g.nodes[w.low].role != plan.Host:
		return cmp.Or(f.Names.ManagementPort, "eth0")
	}
	return f.ports.host[w.lowPort]
}

func (g *generator) namePorts(c *specChecker, f *fabric) portNames {
	var names portNames
	key := f.name + ".names.host_port"
	fallback := cmp.Or(strings.TrimSuffix(f.prefix, "-"), "rail") + "{nic}"
	if f.name == "compute" && f.Design == designTopOfRack {
		fallback = "nic{nic}"
	}
	if f.DualHomed {
		fallback += "p{side}"
	}
	t := c.template(key, cmp.Or(f.Names.HostPort, fallback),
		naming.Field{Name: "nic"}, naming.Field{Name: "rail"}, naming.Field{Name: "side", From: 1},
		naming.Field{Name: "plane", From: 1}, naming.Field{Name: "n"})
	for port := range f.NICs * f.sides {
		name := t.Fill(at(port/f.sides), at(port/f.sides), at(port%f.sides), at(port%f.Planes), at(port))
		if f.Names.HostPorts != nil {
			key = f.name + ".names.host_ports"
			name = f.Names.HostPorts[port]
		} else if f.nics != nil {
			key, name = "preset_ports", f.nics[port].name(g.spec.PresetPorts)
		}
		names.host = append(names.host, c.distinct(key, name, g.hostPorts))
	}
	names.nameSwitchPorts(c, f)
	return names
}

func (names *portNames) nameSwitchPorts(c *specChecker, f *fabric) {
	fields := []naming.Field{{Name: "port", From: 1}, {Name: "leg", From: 1}, {Name: "link", From: 1}}
	key, splitKey := f.name+".names.switch_port", f.name+".names.split_port"
	whole := c.template(key, cmp.Or(f.Names.SwitchPort, "swp{port}"), fields...)
	split := c.template(splitKey, cmp.Or(f.Names.SplitPort, "swp{port}s{leg0}"), fields...)
	if f.Breakout > 1 && f.Names.SwitchPort != "" && f.Names.SplitPort == "" {
		c.fail(message.New("generate.needs", "key", key, "other", "names.split_port"))
	}
	onSpines, onLeaves := map[string]bool{}, map[string]bool{}
	for cage := range max(f.Radix, f.SpineRadix) {
		name := c.distinct(key, whole.Fill(at(cage), at(0), at(cage*f.Breakout)), onSpines)
		names.cage = append(names.cage, name)
		if cage >= f.downCages {
			onLeaves[fold(name)] = true
		}
	}
	names.leg = names.cage
	if f.Breakout > 1 {
		names.leg = nil
		for link := range f.downCages * f.Breakout {
			name := split.Fill(at(link/f.Breakout), at(link%f.Breakout), at(link))
			names.leg = append(names.leg, c.distinct(splitKey, name, onLeaves))
		}
	}
}
