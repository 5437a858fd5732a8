package report

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// Status is the state of a cable.
type Status string

// The statuses. A planned cable has the first that applies.
const (
	Miswired   Status = "miswired"
	Pending    Status = "pending"
	Down       Status = "down"
	Unverified Status = "unverified"
	Degraded   Status = "degraded"
	OK         Status = "ok"
	Unplanned  Status = "unplanned"
)

// Seen says which ends of a cable gave evidence.
type Seen string

// The ends that can have given evidence.
const (
	SeenBoth Seen = "both-ends"
	SeenA    Seen = "a"
	SeenZ    Seen = "z"
	SeenNone Seen = "none"
)

// Endpoint is a port of a device.
type Endpoint struct {
	Device string `json:"device"`
	Port   string `json:"port"`
}

// CableEnd is one end of a cable, spelled as in the plan.
type CableEnd struct {
	Endpoint
	// Found is the peer that a miswired end was seen joined to.
	Found *Endpoint `json:"found,omitempty"`
	// Facts is the port among its device's Ports, whatever the plan calls it. It is nil where the device gave none.
	Facts *snapshot.Port `json:"-"`
}

// Cable is a planned cable, or one that was seen and is not in the plan.
type Cable struct {
	A      CableEnd  `json:"a"`
	Z      CableEnd  `json:"z"`
	Status Status    `json:"status"`
	Seen   Seen      `json:"seen"`
	SeenAt time.Time `json:"seen_at,omitzero"`
	// Reason is a short code for why the cable is down or unverified, and Detail says it in words.
	Reason string    `json:"reason,omitempty"`
	Detail plan.Text `json:"-"`
	// Evidence names what the cable's place rests on where that is less than a neighbour's own word:
	// "mac-table", "serial", or "inferred" for a device that was known only by where its cables land.
	Evidence string `json:"evidence,omitempty"`
	// Link is the plan's row. It is nil for a cable that the plan lacks.
	Link *plan.Link `json:"-"`
	// Rail is the rail that an audit found the host's port to belong to, or nil.
	Rail *int `json:"-"`
}
