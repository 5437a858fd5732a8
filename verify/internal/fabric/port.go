package fabric

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// InScope reports whether the selectors take the port's device or its cable.
func (p *Port) InScope() bool {
	return p.Device.InScope && !p.IsExcepted() || p.Cable != nil && p.Cable.Index >= 0
}

// Optic is the port's module, or nil where none was read.
func (p *Port) Optic() *snapshot.Optic {
	if p.Facts == nil {
		return nil
	}
	return p.Facts.Optic
}

// Port is a port that is planned, was read, or was seen by a neighbour.
type Port struct {
	Device *Device
	// Name is the plan's spelling, else the device's, else a neighbour's.
	Name string
	// Facts are the merged readings of the port. They are nil where the device gave none.
	Facts *snapshot.Port
	// Cable is the planned cable, else the unplanned one, else nil.
	Cable *Cable
	// Sees is the port's own evidence, and Peer what it is joined to by the evidence of both ends.
	Sees, Peer *Port
	// entry is the discovery protocol's entry that Sees rests on, or nil.
	entry *snapshot.Neighbor
	// heardIn is the newest reading that lists a neighbour on the port, or nil.
	heardIn *snapshot.Reading
	// Before is the same port in the baseline, or nil.
	Before *Port
	// index is the place of Facts in the device's merged ports.
	index   int32
	heard   uint8 // how many neighbours it lists, up to two
	Learned snapshot.Learned
	Doubt   Doubt
	// Outdated marks a port whose neighbour was left out, because later readings say otherwise or are weeks newer.
	Outdated bool
	// Vague marks a stand-in for a port that a neighbour named in a way that could not be resolved.
	Vague bool
	// Missing marks a planned port that a complete list lacks, although it has others named like it.
	Missing bool
	// Reused marks a port that the plan puts on several cables.
	Reused bool
}

// Sample is a port's counters in one reading, which gives their time, their source and the device's uptime.
type Sample struct {
	Reading  *snapshot.Reading
	Counters *snapshot.Counters
}

// Samples lists the port's counters in each reading of this snapshot that has them, oldest first.
// Those of the baseline are p.Before.Samples(). It is safe on a nil port.
func (p *Port) Samples() []Sample {
	if p == nil || p.Facts == nil || p.Facts.Counters == nil {
		return nil
	}
	var samples []Sample
	for r, facts := range p.eachReading {
		if facts.Counters != nil {
			samples = append(samples, Sample{r, facts.Counters})
		}
	}
	return samples
}

// eachReading yields the readings that list the port, oldest first, and what each says of it.
func (p *Port) eachReading(yield func(*snapshot.Reading, *snapshot.Port) bool) {
	if p.Facts == nil {
		return
	}
	for _, source := range p.Device.portSources {
		facts := p.Facts
		if source.ports != nil {
			facts = nil
			if int(p.index) < len(source.ports) {
				facts = source.ports[p.index]
			}
		}
		if facts != nil && !yield(source.reading, facts) {
			return
		}
	}
}

// Endpoint names the port as a report does.
func (p *Port) Endpoint() report.Endpoint {
	return report.Endpoint{Device: p.Device.Name, Port: p.Name}
}

// OwnName is the device's own spelling, where it gave one.
func (p *Port) OwnName() string {
	if p.Facts != nil {
		return p.Facts.Name
	}
	return p.Name
}

var noDetail snapshot.PortDetail

// Detail is never nil, and is not to be changed.
func (p *Port) Detail() *snapshot.PortDetail {
	if p.Facts == nil || p.Facts.Detail == nil {
		return &noDetail
	}
	return p.Facts.Detail
}

// IsUp reports whether the port was read and has a link.
func (p *Port) IsUp() bool { return p.Facts != nil && p.Facts.Oper == snapshot.Up && !p.IsDown() }

// IsDown reports whether the port was read and is down or shut. A port that was not read is neither up nor down.
func (p *Port) IsDown() bool {
	return p.Facts != nil && (p.Facts.Oper == snapshot.Down || p.Facts.Admin == snapshot.Down)
}

// PlannedPeer is the port that the plan joins this one to, or nil.
func (p *Port) PlannedPeer() *Port {
	if p.Cable == nil || p.Cable.Link == nil {
		return nil
	}
	return p.Cable.Other(p)
}

// ComparePorts orders ports by device and then by name.
func ComparePorts(p, q *Port) int {
	if order := portname.Compare(p.Device.Name, q.Device.Name); order != 0 {
		return order
	}
	return portname.Compare(p.Name, q.Name)
}

// Subject is the port as a finding's id spells it.
func (p *Port) Subject() string { return p.Device.Name + ":" + p.Name }

// CompareEnds settles a tie the same way for every tangle between two devices: the end nearer the hosts wins.
func CompareEnds(p, q *Port) int {
	if order := p.Device.Tier() - q.Device.Tier(); order != 0 {
		return order
	}
	return ComparePorts(p, q)
}

// PlannedEnd is the plan's word on this port, or nil.
func (p *Port) PlannedEnd() *plan.End {
	switch c := p.Cable; {
	case c == nil || c.Link == nil:
		return nil
	case p == c.A:
		return &c.Link.A
	default:
		return &c.Link.Z
	}
}

// IsManagement reports whether the port is its device's way in, and carries none of the fabric's traffic.
func (p *Port) IsManagement() bool {
	onSwitch := p.Device.Tier() > 0
	if p.Detail().Management || portname.IsManagement(p.Name, onSwitch) {
		return true
	}
	return !onSwitch && p.PlannedPeer() != nil && portname.SaysManagement(p.Cable.Link.Network)
}

// Text names the port for people.
func (p *Port) Text() string { return p.Device.Name + " " + p.Label() }
