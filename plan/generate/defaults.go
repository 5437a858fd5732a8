package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/internal/value"
)

const (
	designRail      = "rail"
	designTopOfRack = "top-of-rack"
	designDragonfly = "dragonfly+"

	mostSpecHosts = 200_000
	mostSpecLinks = 4_000_000
	mostSpecRadix = 4096
)

// specChecker keeps the first fault that it finds in a spec's values.
type specChecker struct {
	prefix string
	err    error
}

func (c *specChecker) fail(text plan.Text) {
	if c.err == nil {
		c.err = text.Err()
	}
}

// applyDefault gives a number its default, and checks its range.
func applyDefault[T int | float64](c *specChecker, key string, value *T, fallback, least, most T) {
	*value = cmp.Or(*value, fallback)
	if math.IsNaN(float64(*value)) || *value < least || *value > most {
		c.fail(message.New("generate.out-of-range", "key", c.prefix+key, "value", *value, "least", least, "most", most))
		*value = least
	}
}

func (c *specChecker) choose(key string, value *string, choices ...string) {
	*value = cmp.Or(*value, choices[0])
	if !slices.Contains(choices, *value) {
		c.fail(message.New("generate.bad-choice", "key", c.prefix+key, "value", *value, "choices", choices))
	}
}

func (c *specChecker) speed(key, text string, fallback int) int {
	if text == "" {
		return fallback
	}
	mbps, ok := value.ParseSpeed(text)
	if !ok {
		c.fail(message.New("generate.bad-speed", "key", c.prefix+key, "value", text))
		return fallback
	}
	return mbps
}

// withDefaults is the spec with its defaults, and the model of host that it names.
func (s Spec) withDefaults() (Spec, hostPreset, error) {
	var c specChecker
	preset := hostPreset{height: 8, speed: 400_000}
	if s.Preset != "" {
		c.choose("preset", &s.Preset, presetNames()...)
		c.choose("preset_ports", &s.PresetPorts, "infiniband", "ethernet", "rdma", "panel")
		preset = hostPresets()[s.Preset]
	}
	applyDefault(&c, "hosts", &s.Hosts, 0, 1, mostSpecHosts)
	applyDefault(&c, "rails", &s.Rails, cmp.Or(len(preset.compute), 8), 1, cmp.Or(len(preset.compute), 32))
	applyDefault(&c, "radix", &s.Radix, 64, 2, mostSpecRadix)
	c.prefix = "racks."
	r := &s.Racks
	applyDefault(&c, "height", &r.Height, 48, 4, 100)
	applyDefault(&c, "switches", &r.Switches, 16, 1, 100)
	applyDefault(&c, "per_row", &r.PerRow, 0, 0, 1000)
	applyDefault(&c, "width_m", &r.WidthM, 0.6, 0.1, 10)
	applyDefault(&c, "row_pitch_m", &r.RowPitchM, 2.4, 0.5, 100)
	c.prefix = ""
	applyDefault(&c, "host_height", &s.HostHeight, preset.height, 1, r.Height)
	if preset.rackScale {
		applyDefault(&c, "racks.hosts", &r.Hosts, traysPerRack, 1, min(traysPerRack, r.Height/s.HostHeight))
	} else {
		applyDefault(&c, "racks.hosts", &r.Hosts, 0, 0, r.Height/s.HostHeight)
	}
	s.HostModel = cmp.Or(s.HostModel, preset.model)
	return s, preset, c.err
}

// network is a NetworkSpec with its defaults, and its values read.
type network struct {
	NetworkSpec
	name, prefix       string
	speed, uplinkSpeed int
	fec                plan.FEC
	// sides is the number of ports in a NIC.
	sides int
	nics  []presetNIC
	// shapeIsOpen is set where the spec leaves the shape open, so that one switch may serve every host.
	shapeIsOpen bool
	// unitsBuiltTogether rounds the number of units up, where leaves are installed for racks that are still to come.
	unitsBuiltTogether int
	// podForEachRail keeps the rails apart until the cores.
	podForEachRail bool
}

func (s Spec) networks(preset hostPreset) ([]*network, error) {
	var c specChecker
	if s.Compute.NICs != 0 && s.Compute.NICs != s.Rails {
		c.fail(message.New("generate.nics-are-rails"))
	}
	compute := &network{NetworkSpec: s.Compute, name: "compute", speed: preset.speed, nics: preset.compute}
	compute.NICs, compute.Design = s.Rails, cmp.Or(compute.Design, designRail)
	networks := []*network{compute}
	if s.Storage != nil {
		storage := &network{NetworkSpec: *s.Storage, name: "storage", prefix: "storage-", speed: 200_000, nics: preset.storage}
		networks = append(networks, storage)
	}
	if s.Management != nil {
		networks = append(networks, &network{NetworkSpec: *s.Management, name: "management", prefix: "mgmt-", speed: 25_000})
	}
	for _, n := range networks {
		n.applyDefaults(&c, s)
	}
	if preset.rackScale {
		compute.followNVL72(s)
	}
	return networks, c.err
}

func (n *network) applyDefaults(c *specChecker, s Spec) {
	c.prefix = n.name + "."
	givesSizes := n.Oversubscription != 0 || n.HostsPerUnit != 0 || n.UnitsPerPod != 0 || n.Spines != 0
	n.shapeIsOpen = n.Tiers <= 1 && !givesSizes
	c.choose("design", &n.Design, designTopOfRack, designRail, designDragonfly)
	applyDefault(c, "tiers", &n.Tiers, 0, 0, 3)
	applyDefault(c, "nics", &n.NICs, 1, 1, 32)
	applyDefault(c, "radix", &n.Radix, s.Radix, 2, mostSpecRadix)
	applyDefault(c, "spine_radix", &n.SpineRadix, 0, 0, mostSpecRadix)
	applyDefault(c, "oversubscription", &n.Oversubscription, 1, 0.25, 1000)
	applyDefault(c, "spine_oversubscription", &n.SpineOversubscription, 1, 0.25, 1000)
	applyDefault(c, "hosts_per_unit", &n.HostsPerUnit, 0, 0, mostSpecHosts)
	applyDefault(c, "units_per_pod", &n.UnitsPerPod, 0, 0, mostSpecRadix)
	applyDefault(c, "spines", &n.Spines, 0, 0, mostSpecRadix)
	applyDefault(c, "planes", &n.Planes, 1, 1, 64)
	applyDefault(c, "breakout", &n.Breakout, 1, 1, 8)
	applyDefault(c, "servers", &n.Servers, 0, 0, mostSpecHosts)
	applyDefault(c, "mtu", &n.MTU, 0, 0, 65535)
	applyDefault(c, "switch_height", &n.SwitchHeight, 1, 1, s.Racks.Height)
	n.speed = c.speed("speed", n.Speed, n.speed)
	n.uplinkSpeed = c.speed("uplink_speed", n.UplinkSpeed, n.speed*n.Breakout)
	if n.FEC != "" {
		mode, ok := value.ParseFEC(n.FEC)
		n.fec = plan.FEC(mode)
		if !ok {
			c.choose("fec", &n.FEC, "off", "baser", "rs", "rs528", "rs544", "rs272")
		}
	}
	n.sides = 1
	if n.DualHomed {
		n.sides = 2
	}
	ports := n.NICs * n.sides
	if n.DualHomed || n.NICs > len(n.nics) || n.Names.HostPort != "" || n.Names.HostPorts != nil {
		n.nics = nil // the preset's names do not apply
	}
	n.checkCombinations(c, ports)
}

// checkCombinations refuses keys that do not go together. A host has so many ports on the network.
func (n *network) checkCombinations(c *specChecker, ports int) {
	switch {
	case n.NICBreakout && !n.DualHomed:
		c.fail(message.New("generate.needs", "key", c.prefix+"nic_breakout", "other", "dual_homed: true"))
	case n.Switches && n.name != "management":
		c.fail(message.New("generate.only-management", "key", c.prefix+"switches"))
	case n.Design == designDragonfly && n.Tiers != 0 && n.Tiers != 2:
		c.fail(message.New("generate.needs", "key", c.prefix+"design: dragonfly+", "other", "tiers: 2"))
	case ports%n.Planes != 0:
		c.fail(message.New("generate.planes", "key", c.prefix+"planes", "planes", n.Planes, "ports", ports, "fit", divisors(ports)))
	case n.Names.HostPorts != nil && len(n.Names.HostPorts) != ports:
		c.fail(message.New("generate.host-ports", "key", c.prefix+"names.host_ports", "count", len(n.Names.HostPorts), "ports", ports))
	}
}
