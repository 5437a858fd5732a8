package generate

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
