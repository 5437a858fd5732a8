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
	folded := strings.ToLower(name)
	if strings.TrimSpace(name) == "" {
		c.fail(message.New("generate.empty-name", "key", key))
	} else if seen[folded] {
		c.fail(message.New("generate.same-name", "key", key, "name", name))
	}
	seen[folded] = true
	return name
}

func at(index int) naming.Value { return naming.Value{Index: index} }

func named(text string) naming.Value { return naming.Value{Text: text} }

func (g *generator) nameRacks(c *specChecker) {
	width := naming.WidthFor(len(g.racks))
	t := c.template("racks.name", cmp.Or(g.spec.Racks.Name, "{row}{index}"),
		naming.Field{Name: "row"}, naming.Field{Name: "index", From: 1, Width: 2}, naming.Field{Name: "n", From: 1, Width: width})
	seen := map[string]bool{}
	for n, r := range g.racks {
		r.name = c.distinct("racks.name", t.Fill(named(rowLetters(r.row)), at(r.column), at(n)), seen)
	}
}

func (g *generator) nameDevices(c *specChecker) []plan.Device {
	devices := make([]plan.Device, len(g.nodes))
	seen := make(map[string]bool, len(g.nodes))
	var key string
	var t naming.Template
	for i := range g.nodes {
		n := &g.nodes[i]
		if i == 0 || n.role != g.nodes[i-1].role || n.fabric != g.nodes[i-1].fabric {
			key, t = g.deviceTemplate(c, n)
		}
		name := t.Fill(at(n.n), at(n.index), at(n.unit), at(n.pod), at(n.plane), at(n.rail), at(n.side), named(n.rack.name), at(n.u-1))
		devices[i] = g.device(n, c.distinct(key, name, seen))
	}
	return devices
}

func (g *generator) deviceTemplate(c *specChecker, n *node) (string, naming.Template) {
	key, text, count := "host_name", cmp.Or(g.spec.HostName, "gpu{n}"), g.spec.Hosts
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
		count = f.counts[n.role]
	}
	return key, c.template(key, text,
		naming.Field{Name: "n", From: 1, Width: naming.WidthFor(count)}, naming.Field{Name: "index", From: 1},
		naming.Field{Name: "unit", From: 1}, naming.Field{Name: "pod", From: 1}, naming.Field{Name: "plane", From: 1},
		naming.Field{Name: "rail"}, naming.Field{Name: "side", From: 1}, naming.Field{Name: "rack"}, naming.Field{Name: "u", From: 1})
}

// portNames holds a network's port names by number, so that all its links share them.
type portNames struct{ host, cage, leg []string }

// namePorts is given the names that the hosts already use on other networks.
func (g *generator) namePorts(c *specChecker, f *fabric, onHosts map[string]bool) portNames {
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
		names.host = append(names.host, c.distinct(key, name, onHosts))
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
			onLeaves[strings.ToLower(name)] = true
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
