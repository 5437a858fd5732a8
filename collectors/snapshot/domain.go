package snapshot

// A domain is the set of hosts whose accelerators share one scale-up fabric: an NVLink domain, or an Ascend super pod.

// NVLinkGPU is what one GPU says of its NVLink fabric and of the rack that it is in.
type NVLinkGPU struct {
	// GPU is the PCI address, or the GPU's number where the tool gave no address.
	GPU string `json:"gpu"`
	// Cluster and Clique together name the domain. Both are empty for a GPU that has joined none.
	Cluster string `json:"cluster,omitempty"`
	Clique  string `json:"clique,omitempty"`
	// Faults are the tool's own lines that say that the fabric is not healthy, such as "Route Unhealthy: True".
	Faults []string `json:"faults,omitempty"`
	// Chassis is the rack's serial number, and Tray counts the compute trays in it. A GPU outside a rack has neither.
	Chassis string `json:"chassis,omitempty"`
	Tray    *int   `json:"tray,omitempty"`
}

// IMEXNode is one of the hosts that NVIDIA's IMEX service is set up to share GPU memory between.
type IMEXNode struct {
	Address string `json:"address"`
	Name    string `json:"name,omitempty"`
	// Local marks the host that was asked.
	Local bool `json:"local,omitempty"`
	// Status is the tool's word, such as READY or UNAVAILABLE.
	Status  string `json:"status"`
	Version string `json:"version,omitempty"`
	// Links is the node's row of the tool's matrix: a code for each node, with spaces between. C is connected.
	Links string `json:"links,omitempty"`
}

// SuperPod is the place of an Ascend card in its super pod.
type SuperPod struct {
	ID          int `json:"id"`
	ServerIndex int `json:"server_index"`
	// SDID is the card's number in the super pod, which a rank table calls super_device_id.
	SDID string `json:"sdid"`
}
