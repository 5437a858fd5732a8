package report

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// DeviceState says how a device came to be known.
type DeviceState string

// The states of a device.
const (
	Read        DeviceState = "read"
	Unreachable DeviceState = "unreachable"
	NotAsked    DeviceState = "not-asked"
)

// Device is one device as planned and as seen, with its readings merged.
type Device struct {
	// Name is the plan's name, else the content's.
	Name    string      `json:"name"`
	Planned bool        `json:"planned"`
	Role    plan.Role   `json:"role,omitempty"`
	Rack    string      `json:"rack,omitempty"`
	U       int         `json:"u,omitempty"`
	State   DeviceState `json:"state"`
	ReadAt  time.Time   `json:"read_at,omitzero"`
	// Via lists the kinds of source that gave facts.
	Via    []snapshot.SourceKind `json:"via,omitempty"`
	System snapshot.System       `json:"system,omitzero"`
	// Domain is set for a host that is, or should be, in an NVLink domain or a super pod.
	Domain Domain `json:"domain,omitzero"`
	// Capacity is set for a switch that has uplinks, or should have.
	Capacity *Capacity `json:"capacity,omitempty"`

	// Readings are those of the snapshot that gave the device's facts.
	Readings []*snapshot.Reading `json:"-"`
	// The merged facts. They may share memory with the snapshot, and are not to be changed.
	Tables    snapshot.Tables     `json:"-"`
	Ports     []snapshot.Port     `json:"-"`
	Neighbors []snapshot.Neighbor `json:"-"`
	Host      *snapshot.Host      `json:"-"`
	// Paths lead from each GPU of a host to its cable. Only a report has them.
	Paths []Path `json:"-"`
	// Rail is the rail that an audit found a leaf to serve, or nil. Rails are numbered in the order of the hosts' port names.
	Rail *int `json:"-"`
}

// Domain is a host's place among the hosts whose accelerators share one scale-up fabric.
type Domain struct {
	// Name is the plan's, else one made from the evidence. It is empty for a host that is outside, or whose domain is unknown.
	Name  string      `json:"name,omitempty"`
	State DomainState `json:"state"`
}

// DomainState says what a host's domain rests on, or why it has none.
type DomainState string

// The states of a host's domain.
const (
	DomainPlanned   DomainState = "planned"
	DomainSeen      DomainState = "seen"
	DomainUnhealthy DomainState = "unhealthy"
	DomainOutside   DomainState = "outside"
	DomainUnknown   DomainState = "unknown"
)

// Capacity is what a leaf or a spine carries toward the hosts and away from them, as built.
// A cable that nobody saw is counted as planned.
type Capacity struct {
	DownLinks int `json:"down_links"`
	UpLinks   int `json:"up_links"`
	// DownMbps and UpMbps are 0 where a speed is unknown. The ratios then count links.
	DownMbps int64 `json:"down_mbps,omitempty"`
	UpMbps   int64 `json:"up_mbps,omitempty"`
	// Oversubscription is 2 for 2:1, and 0 with no link on one side.
	Oversubscription        float64 `json:"oversubscription,omitempty"`
	PlannedOversubscription float64 `json:"planned_oversubscription,omitempty"`
	// PlannedSpeeds counts the links whose speed was not read, and is the plan's.
	PlannedSpeeds int `json:"planned_speeds,omitempty"`
}
