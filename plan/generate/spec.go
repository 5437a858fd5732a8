package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/internal/value"
)

// Spec describes a cluster for Plan. Only Hosts is required. The YAML keys are those of a spec file.
type Spec struct {
	Hosts int `yaml:"hosts"`
	// Rails is the number of compute NICs in a host: 8, unless the preset says otherwise.
	Rails int `yaml:"rails"`
	// Radix is the number of cages in a switch, for each network that does not give its own. The default is 64.
	Radix int `yaml:"radix"`
	// Preset is a model of host, such as "dgx-h100". PresetPorts picks which of its names for a port
	// the plan uses: "infiniband" (the default), "ethernet", "rdma" or "panel".
	Preset      string `yaml:"preset"`
	PresetPorts string `yaml:"preset_ports"`
	HostName    string `yaml:"host_name"`
	HostModel   string `yaml:"host_model"`
	HostHeight  int    `yaml:"host_height"`

	Compute    NetworkSpec  `yaml:"compute"`
	Storage    *NetworkSpec `yaml:"storage"`
	Management *NetworkSpec `yaml:"management"`
	Racks      RackSpec     `yaml:"racks"`
}

// NetworkSpec describes one network. Zero values take the defaults in docs/generate.md.
type NetworkSpec struct {
	// Design is "rail", "top-of-rack" or "dragonfly+".
	Design string `yaml:"design"`
	// Tiers is the number of tiers of switches. Zero takes the fewest that fit.
	Tiers int `yaml:"tiers"`
	// NICs is the number of NICs in a host, on the storage or management network.
	NICs        int    `yaml:"nics"`
	Speed       string `yaml:"speed"`
	UplinkSpeed string `yaml:"uplink_speed"`
	Radix       int    `yaml:"radix"`
	// SpineRadix is the number of cages in a spine or a core.
	SpineRadix int `yaml:"spine_radix"`
	// Oversubscription is the most that a leaf may have, and SpineOversubscription a spine: 2 for 2:1.
	Oversubscription      float64 `yaml:"oversubscription"`
	SpineOversubscription float64 `yaml:"spine_oversubscription"`
	HostsPerUnit          int     `yaml:"hosts_per_unit"`
	UnitsPerPod           int     `yaml:"units_per_pod"`
	// Spines is the number of spines in each plane of each pod.
	Spines int `yaml:"spines"`
	Planes int `yaml:"planes"`
	// DualHomed gives each NIC two ports, on two leaves. NICBreakout makes the two the legs of one cable.
	DualHomed   bool `yaml:"dual_homed"`
	NICBreakout bool `yaml:"nic_breakout"`
	// Breakout is the number of host links in one cage of a leaf.
	Breakout int `yaml:"breakout"`
	// Servers adds that many machines, such as storage servers, to this network and those after it.
	Servers int `yaml:"servers"`
	// Switches also cables the management port of every switch of the networks before this one.
	Switches bool `yaml:"switches"`

	MTU          int      `yaml:"mtu"`
	FEC          string   `yaml:"fec"`
	Media        string   `yaml:"media"`
	Platform     string   `yaml:"platform"`
	SwitchModel  string   `yaml:"switch_model"`
	SwitchHeight int      `yaml:"switch_height"`
	Names        NameSpec `yaml:"names"`
}

// NameSpec holds a network's naming templates, such as "su{unit}-rail{rail}-leaf" or "Ethernet{port}/{leg}".
type NameSpec struct {
	Leaf       string `yaml:"leaf"`
	Spine      string `yaml:"spine"`
	Core       string `yaml:"core"`
	Server     string `yaml:"server"`
	HostPort   string `yaml:"host_port"`
	SwitchPort string `yaml:"switch_port"`
	SplitPort  string `yaml:"split_port"`
	// ManagementPort is the port by which Switches cables the other networks' switches.
	ManagementPort string `yaml:"management_port"`
	Cable          string `yaml:"cable"`
	// HostPorts lists a host's ports NIC by NIC, for names that follow no template.
	HostPorts []string `yaml:"host_ports"`
}

// RackSpec describes the hall.
type RackSpec struct {
	Room   string `yaml:"room"`
	Name   string `yaml:"name"`
	Height int    `yaml:"height"`
	// Hosts and Switches are the most of each in one rack.
	Hosts    int `yaml:"hosts"`
	Switches int `yaml:"switches"`
	PerRow   int `yaml:"per_row"`
	// WidthM is the distance from rack to rack, and RowPitchM from row to row.
	WidthM    float64 `yaml:"width_m"`
	RowPitchM float64 `yaml:"row_pitch_m"`
}

const (
	designRail      = "rail"
	designTopOfRack = "top-of-rack"
	designDragonfly = "dragonfly+"

	mostSpecHosts = 200_000
	mostSpecLinks = 2_000_000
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

// settle gives a number its default, and checks its range.
func settle[T int | float64](c *specChecker, key string, value *T, fallback, least, most T) {
	*value = cmp.Or(*value, fallback)
	if math.IsNaN(float64(*value)) || *value < least || *value > most {
		c.fail(message.New("generate.out-of-range", "key", c.prefix+key, "value", *value, "least", least, "most", most))
		*value = least
	}
}

func (c *specChecker) choose(key string, value *string, choices ...string) {
	if *value = cmp.Or(*value, choices[0]); !slices.Contains(choices, *value) {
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

// settled is the spec with its defaults, and the model of host that it names.
func (s Spec) settled() (Spec, hostPreset, error) {
	var c specChecker
	preset := hostPreset{height: 8, speed: 400_000}
	if s.Preset != "" {
		c.choose("preset", &s.Preset, presetNames()...)
		c.choose("preset_ports", &s.PresetPorts, "infiniband", "ethernet", "rdma", "panel")
		preset = hostPresets()[s.Preset]
	}
	settle(&c, "hosts", &s.Hosts, 0, 1, mostSpecHosts)
	settle(&c, "rails", &s.Rails, 8, 1, cmp.Or(len(preset.compute), 32))
	settle(&c, "radix", &s.Radix, 64, 2, mostSpecRadix)
	c.prefix = "racks."
	r := &s.Racks
	settle(&c, "height", &r.Height, 48, 4, 100)
	settle(&c, "switches", &r.Switches, 16, 1, 100)
	settle(&c, "per_row", &r.PerRow, 0, 0, 1000)
	settle(&c, "width_m", &r.WidthM, 0.6, 0.1, 10)
	settle(&c, "row_pitch_m", &r.RowPitchM, 2.4, 0.5, 100)
	c.prefix = ""
	settle(&c, "host_height", &s.HostHeight, preset.height, 1, r.Height)
	settle(&c, "racks.hosts", &r.Hosts, 0, 0, r.Height/s.HostHeight)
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
	// loose is set where the spec leaves the shape open, so that one switch may serve every host.
	loose bool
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
		networks = append(networks, &network{NetworkSpec: *s.Storage, name: "storage", prefix: "storage-", speed: 200_000, nics: preset.storage})
	}
	if s.Management != nil {
		networks = append(networks, &network{NetworkSpec: *s.Management, name: "management", prefix: "mgmt-", speed: 25_000})
	}
	for _, n := range networks {
		n.settle(&c, s)
	}
	return networks, c.err
}

func (n *network) settle(c *specChecker, s Spec) {
	c.prefix = n.name + "."
	n.loose = n.Tiers <= 1 && n.Oversubscription == 0 && n.HostsPerUnit == 0 && n.UnitsPerPod == 0 && n.Spines == 0
	c.choose("design", &n.Design, designTopOfRack, designRail, designDragonfly)
	settle(c, "tiers", &n.Tiers, 0, 0, 3)
	settle(c, "nics", &n.NICs, 1, 1, 32)
	settle(c, "radix", &n.Radix, s.Radix, 2, mostSpecRadix)
	settle(c, "spine_radix", &n.SpineRadix, 0, 0, mostSpecRadix)
	settle(c, "oversubscription", &n.Oversubscription, 1, 0.25, 1000)
	settle(c, "spine_oversubscription", &n.SpineOversubscription, 1, 0.25, 1000)
	settle(c, "hosts_per_unit", &n.HostsPerUnit, 0, 0, mostSpecHosts)
	settle(c, "units_per_pod", &n.UnitsPerPod, 0, 0, mostSpecRadix)
	settle(c, "spines", &n.Spines, 0, 0, mostSpecRadix)
	settle(c, "planes", &n.Planes, 1, 1, 64)
	settle(c, "breakout", &n.Breakout, 1, 1, 8)
	settle(c, "servers", &n.Servers, 0, 0, mostSpecHosts)
	settle(c, "mtu", &n.MTU, 0, 0, 65535)
	settle(c, "switch_height", &n.SwitchHeight, 1, 1, s.Racks.Height)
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
		n.nics = nil
	}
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
