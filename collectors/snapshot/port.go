package snapshot

import "github.com/railcheck/railcheck/plan"

// Port is one interface. A large fabric has over half a million, so what few sources give hangs off pointers.
type Port struct {
	Name string `json:"name"`
	// Description is free text that an operator may have set.
	Description string   `json:"description,omitempty"`
	MAC         string   `json:"mac,omitempty"`
	FEC         plan.FEC `json:"fec,omitempty"`
	// Index is the ifIndex, or an InfiniBand port's logical number. Some neighbours send it as their port id.
	Index     int `json:"index,omitempty"`
	SpeedMbps int `json:"speed_mbps,omitempty"`
	// MTU is as the device states it.
	MTU int `json:"mtu,omitempty"`
	// MTUHeaderBytes is how much of MTU is header and not payload. It is nil where the platform's way is unknown.
	MTUHeaderBytes *int   `json:"mtu_header_bytes,omitempty"`
	Admin          Status `json:"admin,omitempty"`
	Oper           Status `json:"oper,omitempty"`
	// Logical is an InfiniBand link's state above the physical one.
	Logical LogicalState `json:"logical,omitempty"`
	// NoCable marks an interface that takes no cable: a loopback, a VLAN, a bond, a link inside a director.
	NoCable bool `json:"no_cable,omitempty"`

	Detail   *PortDetail `json:"detail,omitempty"`
	Counters *Counters   `json:"counters,omitempty"`
	Optic    *Optic      `json:"optic,omitempty"`
}

// PortDetail holds a port's other names and its rarer facts.
type PortDetail struct {
	// Aliases are other names of this very port, such as SONiC's alias or a Linux altname.
	Aliases  []string `json:"aliases,omitempty"`
	RDMAName string   `json:"rdma_name,omitempty"`
	// PanelLabel is the name printed on the metal, where it differs from Name.
	PanelLabel string `json:"panel_label,omitempty"`
	GUID       string `json:"guid,omitempty"`
	PCIAddress string `json:"pci_address,omitempty"`
	// LID is the address of an InfiniBand adapter's port in its subnet.
	LID int `json:"lid,omitempty"`
	// Management marks the out-of-band port.
	Management bool `json:"management,omitempty"`

	Lanes      int        `json:"lanes,omitempty"`
	DownReason DownReason `json:"down_reason,omitempty"`
	// DownDetail is the device's own words for why the port is down.
	DownDetail string `json:"down_detail,omitempty"`
	// Diagnosis is what the firmware finds wrong with a link that is up. It is empty if the firmware finds nothing.
	Diagnosis *string `json:"diagnosis,omitempty"`
	// LastChangeSeconds is how long before the reading the link last went up or down.
	LastChangeSeconds *int64 `json:"last_change_seconds,omitempty"`

	// LAG names the aggregate that the port is configured in, and LAGActive whether it carries traffic for it.
	LAG        string `json:"lag,omitempty"`
	LAGActive  *bool  `json:"lag_active,omitempty"`
	AccessVLAN int    `json:"access_vlan,omitempty"`
	// Addresses are the port's IP addresses, each with its prefix length.
	Addresses []string `json:"addresses,omitempty"`
	PFC       *Feature `json:"pfc,omitempty"`
	// ECN lists a switch's queues that mark, and a NIC's priorities that have DCQCN.
	ECN *Feature `json:"ecn,omitempty"`
	QoS *QoS     `json:"qos,omitempty"`
}

// Feature is a setting that is on or off, and that may apply to some priorities only.
type Feature struct {
	On         bool  `json:"on"`
	Priorities []int `json:"priorities,omitempty"`
}

// DownReason is a device's reason for a port being down. The set grows.
type DownReason string

// The reasons that verify acts on.
const (
	ErrorDisabled DownReason = "error-disabled"
	NoModule      DownReason = "no-module"
	NoSignal      DownReason = "no-signal"
	BadModule     DownReason = "bad-module"
	Negotiation   DownReason = "negotiation"
)
