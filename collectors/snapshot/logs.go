package snapshot

// NCCLHost is what the processes of one host wrote to a job's NCCL log.
type NCCLHost struct {
	Host string `json:"host"`
	// Address is the one by which other hosts open connections. It is often on the management network.
	Address string `json:"address,omitempty"`
	// Sockets is set when a process sent its data over TCP, and RDMA when one chose any other network.
	Sockets bool `json:"sockets,omitempty"`
	RDMA    bool `json:"rdma,omitempty"`
	// NICs are the RDMA devices that NCCL found, in order of name.
	NICs     []NCCLNIC     `json:"nics,omitempty"`
	Failures []NCCLFailure `json:"failures,omitempty"`
}

// NCCLNIC is an RDMA device as NCCL used it.
type NCCLNIC struct {
	Name string `json:"name"`
	// Used is set when a channel goes through the NIC.
	Used bool `json:"used,omitempty"`
	// GPUDirect says whether the NIC reached GPU memory directly. It is nil where the log does not tell.
	GPUDirect *bool `json:"gpu_direct,omitempty"`
}

// NCCLFailure counts the transfers, or the connections, that failed in one way between the same two ends.
type NCCLFailure struct {
	// Status is that of an RDMA completion, such as 12 for too many retries. It is 0 for a connection that was never made.
	Status int `json:"status,omitempty"`
	// Peer is the Address of the far host. Local and Remote are the IP addresses of the two NICs, which only RoCE gives.
	Peer   string `json:"peer,omitempty"`
	NIC    string `json:"nic,omitempty"`
	Local  string `json:"local,omitempty"`
	Remote string `json:"remote,omitempty"`
	Count  int    `json:"count"`
}

// KernelLog is the faults in one host's kernel log. A log without any is evidence too.
type KernelLog struct {
	// Host is empty where the lines name none. The reading's FiledAs or Folder then does.
	Host   string        `json:"host,omitempty"`
	Events []KernelEvent `json:"events,omitempty"`
}

// KernelEvent counts the lines that tell of one fault of one PCIe device.
type KernelEvent struct {
	Kind KernelEventKind `json:"kind"`
	// Address is the PCI address. Name is the interface of a link that went down, or the driver of a device with an AER error.
	Address string `json:"address,omitempty"`
	Name    string `json:"name,omitempty"`
	// Code is the number of an Xid or SXid. Fatal marks an SXid that says so, and an AER error that was not corrected.
	Code  int  `json:"code,omitempty"`
	Fatal bool `json:"fatal,omitempty"`
	Count int  `json:"count"`
	// AgeSeconds is how long before the log's last line it last happened.
	AgeSeconds int64 `json:"age_seconds,omitempty"`
}

// KernelEventKind says what a kernel reported.
type KernelEventKind string

// The kinds of event: an error of a GPU, of an NVSwitch or of PCIe, and a NIC that lost its link.
const (
	Xid      KernelEventKind = "xid"
	SXid     KernelEventKind = "sxid"
	AER      KernelEventKind = "aer"
	LinkDown KernelEventKind = "link-down"
)
