package snapshot

// Fabric is evidence that is not about one device. Each kind of such evidence is one field.
type Fabric struct {
	// Sweep is set when the discovery of an InfiniBand subnet failed, and the reading's Failure says why.
	// A sweep that succeeds gives a reading for each device that it saw.
	Sweep *Sweep `json:"sweep,omitempty"`
	// Ranks is a job's rank table.
	Ranks []Rank `json:"ranks,omitempty"`
	// Tests are the results of traffic tests.
	Tests []Test `json:"tests,omitempty"`
	// Forwarding holds the forwarding tables of InfiniBand switches.
	Forwarding []ForwardingTable `json:"forwarding,omitempty"`
	// NCCL and Kernel are what the logs of a job and of its hosts say.
	NCCL   []NCCLHost  `json:"nccl,omitempty"`
	Kernel []KernelLog `json:"kernel,omitempty"`
	// Installed names the devices, as the plan spells them, that a board has seen alive. Their cables are never pending.
	Installed []string `json:"installed,omitempty"`
}

// Sweep says from where an InfiniBand subnet was to be discovered.
type Sweep struct {
	Host    string `json:"host"`
	Adapter string `json:"adapter"`
}

// String is the name that reports give the sweep, such as "gpu001:mlx5_0".
func (s Sweep) String() string { return s.Host + ":" + s.Adapter }

// Rank is one entry of a rank table.
type Rank struct {
	Rank int `json:"rank"`
	// Server is the table's id for the host: an address, a name or any other text.
	Server  string `json:"server,omitempty"`
	GPU     int    `json:"gpu"`
	Address string `json:"address,omitempty"`
	// SuperPod and SDID are given by version 1.2. The id of a super pod holds only within its table.
	SuperPod string `json:"super_pod,omitempty"`
	SDID     string `json:"sdid,omitempty"`
}

// OfFabric reports whether the reading's subject is the fabric. Such a reading belongs to no device.
func (r *Reading) OfFabric() bool {
	if r.Fabric != nil {
		return true
	}
	// The first release stored a rank table as a nameless host that has nothing else.
	if r.Host == nil || len(r.Host.Ranks) == 0 {
		return false
	}
	return r.Name == "" && len(r.Ports) == 0 && len(r.Host.GPUs) == 0
}

// RankTable is the rank table that the reading holds, whichever release stored it.
func (r *Reading) RankTable() []Rank {
	switch {
	case r.Fabric != nil:
		return r.Fabric.Ranks
	case r.Host != nil:
		return r.Host.Ranks
	}
	return nil
}
