package snapshot

// Host is the inside of a server. It holds the PCIe devices by address and, apart from them, the GPUs and
// NICs as tools number them, with the distances that a tool stated. Few tools give both.
type Host struct {
	// Devices are the GPUs, the RDMA-capable NICs and the bridges above them, sorted by address.
	Devices []PCIDevice `json:"devices,omitempty"`
	// AllDevices says that Devices lacks no GPU or NIC that the host has.
	AllDevices bool `json:"all_devices,omitempty"`
	// GPUs are sorted by index. GPUCount is how many the driver sees, which may be more than were read.
	GPUs     []GPU `json:"gpus,omitempty"`
	GPUCount int   `json:"gpu_count,omitempty"`
	NICs     []NIC `json:"nics,omitempty"`
	// JobGPUs is set when the driver was asked from inside a Slurm job, which hides the GPUs that it was not given.
	// It is how many the job was given, or 0 where that is not known.
	JobGPUs *int `json:"job_gpus,omitempty"`
	// DriverFault is the GPU tool's own words for a GPU that it has lost, or for a driver that does not work.
	DriverFault string `json:"driver_fault,omitempty"`

	Layout  Layout `json:"layout,omitempty"`
	Virtual *bool  `json:"virtual,omitempty"`
	// GPUDriver is a version. GPUDirect names the kernel module that lets a NIC reach GPU memory, or is "none".
	GPUDriver string `json:"gpu_driver,omitempty"`
	GPUDirect string `json:"gpu_direct,omitempty"`
	// NVLink has an entry for each GPU that told of its fabric. IMEX is the list of nodes that the host's service has.
	NVLink []NVLinkGPU `json:"nvlink,omitempty"`
	IMEX   []IMEXNode  `json:"imex,omitempty"`

	// Ranks is where the first release stored a job's rank table. Reading.RankTable finds it here or in Fabric.
	Ranks []Rank `json:"ranks,omitempty"`
}

// IsEmpty reports whether nothing is known of the host's cards.
func (h *Host) IsEmpty() bool {
	return len(h.Devices)+len(h.GPUs)+len(h.NICs)+len(h.NVLink)+len(h.IMEX) == 0 && !h.AllDevices && h.DriverFault == ""
}

// ShowsJobGPUs reports whether GPUs holds all that a job was given. The host may have more.
func (h *Host) ShowsJobGPUs() bool { return h.JobGPUs != nil && len(h.GPUs) >= *h.JobGPUs }

// Layout marks a host whose distances cannot be judged in the usual way.
type Layout string

// The unusual layouts.
const (
	// FlatTree is a PCIe tree that hides its switches, as many virtual machines do. It tells nothing.
	FlatTree Layout = "flat"
	// CPUAttached is a design whose NICs hang off the CPU, which has a link of its own to the GPU.
	CPUAttached Layout = "cpu-attached"
)

// PCIKind says what a PCIe device is.
type PCIKind string

// The kinds of PCIe device. A bridge is one port: a root port, or a switch's upstream or downstream port.
// Some tools leave out root ports and give a whole switch as one device.
const (
	PCIGPU    PCIKind = "gpu"
	PCINIC    PCIKind = "nic"
	PCIBridge PCIKind = "bridge"
	PCISwitch PCIKind = "switch"
)

// PCIDevice is one PCIe function.
type PCIDevice struct {
	// Address is written 0000:19:00.0.
	Address string  `json:"address"`
	Kind    PCIKind `json:"kind"`
	// Parent is the address of the device above, or a root bus such as 0000:15, or "cpu" from a tool that
	// does not tell root buses apart.
	Parent string `json:"parent,omitempty"`
	// ID is the vendor and the device, such as 15b3:1021.
	ID    string `json:"id,omitempty"`
	Model string `json:"model,omitempty"`
	// Slot is the firmware's name for the physical slot.
	Slot   string `json:"slot,omitempty"`
	NUMA   *int   `json:"numa,omitempty"`
	Socket *int   `json:"socket,omitempty"`
	// CPUs lists those nearest to a GPU, as 0-55,112-167.
	CPUs string   `json:"cpus,omitempty"`
	Link PCIeLink `json:"link,omitzero"`
	// ACSRedirect says whether a bridge sends peer traffic up to the root complex.
	ACSRedirect *bool `json:"acs_redirect,omitempty"`
	// RatedMbps is the speed that a NIC's port is built for.
	RatedMbps int `json:"rated_mbps,omitempty"`
}

// PCIeLink is one end of a PCIe link: what the link trained to, and the most that this end can do.
type PCIeLink struct {
	Generation    uint8 `json:"generation,omitempty"`
	Width         uint8 `json:"width,omitempty"`
	MaxGeneration uint8 `json:"max_generation,omitempty"`
	MaxWidth      uint8 `json:"max_width,omitempty"`
	// RateMbps is set by a tool that gives the present rate in place of a generation and a width.
	RateMbps int32 `json:"rate_mbps,omitempty"`
}

// GPU is an accelerator as its driver numbers it.
type GPU struct {
	Index   int    `json:"index"`
	Address string `json:"address,omitempty"`
	Model   string `json:"model,omitempty"`
	NUMA    *int   `json:"numa,omitempty"`
	CPUs    string `json:"cpus,omitempty"`
	// Link is set by a tool that gives the PCIe link but no address.
	Link PCIeLink `json:"link,omitzero"`
	// Peers holds, at each other GPU's index, the direct link to it, such as "NV18", "XGMI" or "HCCS", or NoPeerLink.
	Peers []string `json:"peers,omitempty"`

	// Port names the accelerator's own network port, where it has one and so needs no NIC.
	Port string `json:"port,omitempty"`
	// SavedAddress is the IP address, with its prefix length, that the port gets at the next boot.
	SavedAddress string `json:"saved_address,omitempty"`
	// NetHealth is the outcome of the port's own reachability test, and NetHealthDetail the tool's word for it.
	NetHealth       Status `json:"net_health,omitempty"`
	NetHealthDetail string `json:"net_health_detail,omitempty"`
	// SuperPod is nil for a card that is in none, or was not asked.
	SuperPod *SuperPod `json:"super_pod,omitempty"`
}

// NoPeerLink stands in GPU.Peers for a GPU that is reached over PCIe only.
const NoPeerLink = "none"

// NIC is an RDMA device.
type NIC struct {
	// Name is the RDMA name, else the tool's own, such as NIC3.
	Name    string `json:"name"`
	Address string `json:"address,omitempty"`
	// Port is the network interface.
	Port      string `json:"port,omitempty"`
	Model     string `json:"model,omitempty"`
	Firmware  string `json:"firmware,omitempty"`
	SpeedMbps int    `json:"speed_mbps,omitempty"`
	// VirtualFunction marks an SR-IOV function, which shares the port of another NIC.
	VirtualFunction bool `json:"virtual_function,omitempty"`
	// Distances holds, at each GPU's index, the distance that a tool stated.
	Distances []Distance `json:"distances,omitempty"`
}

// Distance is how far apart two PCIe devices are. Zero is unknown, and the others grow with the distance.
type Distance uint8

// The distances.
const (
	PIX  Distance = iota + 1 // one switch
	PXB                      // several switches
	PHB                      // one root complex
	NODE                     // one NUMA node
	SYS                      // between NUMA nodes
)

var distances = names{"", "PIX", "PXB", "PHB", "NODE", "SYS"}

// String is the word that files use.
func (v Distance) String() string { return distances.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v Distance) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Distance) UnmarshalText(text []byte) error { return distances.parse(text, (*uint8)(v)) }
