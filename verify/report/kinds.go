package report

import (
	"maps"
	"slices"
)

// The kinds of finding. Waivers store them, so none is ever renamed.
const (
	// Wiring.
	KindWrongBox        = "wrong-box"
	KindPortNaming      = "port-naming"
	KindDeviceNaming    = "device-naming"
	KindOtherHardware   = "other-hardware"
	KindDeviceSwap      = "device-swap"
	KindRackDown        = "rack-down"
	KindDeviceDown      = "device-down"
	KindLoopback        = "loopback"
	KindWrongNetwork    = "wrong-network"
	KindWrongPlane      = "wrong-plane"
	KindCrossRail       = "cross-rail"
	KindWrongUnit       = "wrong-unit"
	KindWrongDevice     = "wrong-device"
	KindMiswired        = "miswired"
	KindDown            = "down"
	KindEndsDisagree    = "ends-disagree"
	KindUnplanned       = "unplanned"
	KindUnplannedDevice = "unplanned-device"
	KindUnidentified    = "unidentified"
	KindUnreachable     = "unreachable"
	KindInferred        = "inferred"

	// The fabric as built.
	KindIsland           = "island"
	KindNetworksJoined   = "networks-joined"
	KindPlanesJoined     = "planes-joined"
	KindOversubscription = "oversubscription"
	KindUplinkAsymmetry  = "uplink-asymmetry"

	// Link health.
	KindSpeed           = "speed"
	KindFEC             = "fec"
	KindMTU             = "mtu"
	KindErrors          = "errors"
	KindBER             = "ber"
	KindSignal          = "signal"
	KindDiscards        = "discards"
	KindSaturated       = "saturated"
	KindInactive        = "inactive"
	KindFlapping        = "flapping"
	KindOptics          = "optics"
	KindModule          = "module"
	KindLAG             = "lag"
	KindPFC             = "pfc"
	KindECN             = "ecn"
	KindLossless        = "lossless"
	KindLosslessDrops   = "lossless-drops"
	KindPauseStorm      = "pause-storm"
	KindPFCPauses       = "pfc-pauses"
	KindUplinkImbalance = "uplink-imbalance"
	KindRDMACongestion  = "rdma-congestion"

	// Hosts.
	KindDistance      = "gpu-nic-distance"
	KindRailNumbering = "rail-numbering"
	KindMissingGPU    = "missing-gpu"
	KindMissingNIC    = "missing-nic"
	KindPCIeLink      = "pcie-link"
	KindACS           = "acs"
	KindGPULink       = "gpu-link"
	KindGPUPortDown   = "gpu-port-down"
	KindGPUPortSlow   = "gpu-port-slow"
	KindHostOutlier   = "host-outlier"
	KindDuplicateIP   = "duplicate-ip"
	KindWrongIP       = "wrong-ip"
	KindWrongSubnet   = "wrong-subnet"
	KindSavedIP       = "saved-ip"
	KindNetHealth     = "net-health"
	KindRankTable     = "rank-table"
	KindDomain        = "domain"

	// Traffic tests.
	KindThroughput = "throughput"

	// A slow job.
	KindXid         = "xid"
	KindSXid        = "sxid"
	KindAER         = "aer"
	KindKernelFlap  = "kernel-flap"
	KindSockets     = "nccl-sockets"
	KindNoGPUDirect = "no-gpudirect"
	KindWrongNICs   = "wrong-nics"
	KindFailedSends = "failed-sends"
	KindRetransmits = "retransmits"

	// Drift.
	KindMoved        = "moved"
	KindLinkDown     = "link-down"
	KindLost         = "lost"
	KindAdded        = "added"
	KindSlowed       = "slowed"
	KindFaster       = "faster"
	KindFECChanged   = "fec-changed"
	KindMTUChanged   = "mtu-changed"
	KindOpticSwapped = "optic-swapped"
	KindFading       = "fading"
	KindFaultyPart   = "faulty-part"
	KindDeviceAdded  = "device-added"
	KindReplaced     = "replaced"
	KindRenamed      = "renamed"
	KindUpgraded     = "upgraded"
	KindRebooted     = "rebooted"

	KindBERRising     = "ber-rising"
	KindNICReplaced   = "nic-replaced"
	KindGPUDirectLost = "gpudirect-lost"
)

// Traits say how a kind of finding is ordered and treated.
type Traits struct {
	// Harm orders the findings of one severity, the highest first.
	Harm int
	// Symptom marks a finding that goes away once the cables that it covers are put right. It is listed under their job.
	Symptom bool
	// SideEffect marks a warning that follows from faults of single cables. It keeps no job open by itself.
	SideEffect bool
	// Growth marks a finding about what happened between two readings. Drift reports it as a change each time.
	Growth bool
	// InsideHost marks a finding about a host's cards, even where it names none of them.
	InsideHost bool
	// Gap marks a finding that says only that evidence is missing. The report also lists it as not checked.
	Gap bool
}

// kinds has a row for every kind of finding. A test holds it against the manual.
var kinds = map[string]Traits{
	KindWrongBox:        {Harm: 160},
	KindPortNaming:      {Harm: 150},
	KindDeviceNaming:    {},
	KindOtherHardware:   {Harm: 145},
	KindDeviceSwap:      {Harm: 140},
	KindRackDown:        {Harm: 130},
	KindDeviceDown:      {Harm: 120},
	KindLoopback:        {Harm: 80},
	KindWrongNetwork:    {Harm: 70},
	KindWrongPlane:      {Harm: 60},
	KindCrossRail:       {Harm: 50},
	KindWrongUnit:       {Harm: 40},
	KindWrongDevice:     {Harm: 30},
	KindMiswired:        {Harm: 10},
	KindDown:            {Harm: 20},
	KindEndsDisagree:    {},
	KindUnplanned:       {},
	KindUnplannedDevice: {},
	KindUnidentified:    {Harm: -10},
	KindUnreachable:     {Gap: true},
	KindInferred:        {},

	KindIsland:           {Harm: 110},
	KindNetworksJoined:   {Harm: 100, Symptom: true},
	KindPlanesJoined:     {Harm: 90, Symptom: true},
	KindOversubscription: {SideEffect: true},
	KindUplinkAsymmetry:  {Symptom: true, SideEffect: true},

	KindSpeed:           {},
	KindFEC:             {},
	KindMTU:             {},
	KindErrors:          {Growth: true},
	KindBER:             {},
	KindSignal:          {},
	KindDiscards:        {Growth: true},
	KindSaturated:       {Growth: true},
	KindInactive:        {Harm: 15},
	KindFlapping:        {Growth: true},
	KindOptics:          {},
	KindModule:          {},
	KindLAG:             {},
	KindPFC:             {},
	KindECN:             {},
	KindLossless:        {},
	KindLosslessDrops:   {Growth: true},
	KindPauseStorm:      {Growth: true},
	KindPFCPauses:       {Growth: true},
	KindUplinkImbalance: {Growth: true},
	KindRDMACongestion:  {Growth: true},

	KindDistance:      {InsideHost: true},
	KindRailNumbering: {},
	KindMissingGPU:    {InsideHost: true},
	KindMissingNIC:    {InsideHost: true},
	KindPCIeLink:      {},
	KindACS:           {},
	KindGPULink:       {},
	KindGPUPortDown:   {},
	KindGPUPortSlow:   {},
	KindHostOutlier:   {},
	KindDuplicateIP:   {},
	KindWrongIP:       {},
	KindWrongSubnet:   {},
	KindSavedIP:       {},
	KindNetHealth:     {},
	KindDomain:        {Harm: 55},
	KindRankTable:     {},

	KindThroughput: {Harm: -5},

	KindXid:         {Harm: 5},
	KindSXid:        {},
	KindAER:         {},
	KindKernelFlap:  {},
	KindSockets:     {Harm: 5},
	KindNoGPUDirect: {},
	KindWrongNICs:   {},
	KindFailedSends: {},
	KindRetransmits: {},

	KindMoved:        {},
	KindLinkDown:     {},
	KindLost:         {},
	KindAdded:        {},
	KindSlowed:       {},
	KindFaster:       {},
	KindFECChanged:   {},
	KindMTUChanged:   {},
	KindOpticSwapped: {},
	KindFading:       {},
	KindFaultyPart:   {},
	KindDeviceAdded:  {},
	KindReplaced:     {},
	KindRenamed:      {},
	KindUpgraded:     {},
	KindRebooted:     {},

	KindBERRising:     {},
	KindNICReplaced:   {},
	KindGPUDirectLost: {},
}

// Kinds lists every kind of finding, in order of name.
func Kinds() []string { return slices.Sorted(maps.Keys(kinds)) }

// Traits are those of the finding's kind.
func (f *Finding) Traits() Traits { return kinds[f.Kind] }
