package fabric

import (
	"strconv"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Options are what a run was asked for. verify.Options describes each.
type Options struct {
	Now       time.Time
	BringUp   bool
	Installed []string
	Only      []string
	Aliases   []report.Alias
	Profile   report.Profile
}

// Fabric is the plan and the evidence laid over each other. It is what a check reads.
type Fabric struct {
	Options Options
	// Plan is nil in an audit, where design is that of the links that were seen.
	Plan   *plan.Plan
	Design *plan.Design
	// Baseline is the fabric of Options.Baseline, or nil. Its cables have no status.
	Baseline *Fabric
	// Drifting is set when only what is new since the baseline counts.
	Drifting bool

	// Devices starts with the plan's, in its order. It includes those that are out of scope.
	Devices []*Device
	// AllCables holds the plan's cables in its order and then the unplanned ones.
	// Cables holds those that are in scope, as the report lists them.
	AllCables, Cables []*Cable

	// Evidence holds the readings that are about the fabric as a whole, and belong to no device.
	Evidence []*snapshot.Reading

	plannedNames, otherNames nameIndex
	// ByID finds a device by a MAC, a GUID, an address or a serial number. One that several share finds nil.
	ByID       map[string]*Device
	WrongBoxes []wrongBox
	// portsByID is built by the first call of portWithID.
	portsByID map[string]owner
}

// Device is a box that is planned, was read, or was seen by a neighbour.
type Device struct {
	// Name is the plan's, else the content's, else an id.
	Name    string
	Planned *plan.Device
	Role    plan.Role
	// Readings are those that gave facts and still count, oldest first.
	Readings []*snapshot.Reading
	// Failure is the newest attempt, where that gave nothing.
	Failure *snapshot.Reading
	merged
	Ports []*Port
	// Before is the same device in the baseline, or nil.
	Before *Device
	// InScope marks a device that the selectors take, and touched one at either end of a cable that they take.
	InScope, AtCableInScope bool

	// Anonymous marks a device with no name of its own. It may be any planned device.
	Anonymous bool
	// SameAs is the device that an anonymous one turned out to be.
	SameAs   *Device
	Inferred *inference
	// goesBy is the planned device whose name an anonymous one announces, as other boxes do too.
	goesBy *Device
	// impersonated is set when another box answers with this one's name.
	impersonated bool
	// announced is the chassis id that neighbours last gave with this device's name.
	announced string
	// alive is set when any of its cables is up or is seen joined, or when it is known to be installed.
	alive bool
	// hadLink caches, on a device of the baseline, whether any of its cables was in place.
	hadLink *bool
	// zone is filled by the first call of zoneOf.
	zone *zone
	portIndex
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
	// Sees is the port's own evidence, and peer what it is joined to by the evidence of both ends.
	Sees, Peer *Port
	// entry is the discovery protocol's entry that sees rests on, or nil.
	entry *snapshot.Neighbor
	// Before is the same port in the baseline, or nil.
	Before *Port
	// index is the place of facts in the device's merged ports.
	index   int32
	heard   uint8 // how many neighbours it lists, up to two
	Learned snapshot.Learned
	Doubt   doubt
	// Vague marks a stand-in for a port that a neighbour named in a way that could not be resolved.
	Vague bool
	// Missing marks a planned port that a complete list lacks, although it has others named like it.
	Missing bool
	// Reused marks a port that the plan puts on several cables.
	Reused bool
}

// Cable is a row of the plan, or a link that was seen and is not in it.
type Cable struct {
	A, Z *Port
	// Link is nil for a cable that the plan lacks.
	Link *plan.Link
	// Row is the cable's link in the fabric's design, and index its place in the report. Either may be -1.
	Row, Index int
	Status     report.Status
	Reason     string
	Detail     plan.Text
}

// Sample is a port's counters in one reading, which gives their time, their source and the device's uptime.
type Sample struct {
	Reading  *snapshot.Reading
	Counters *snapshot.Counters
}

// Samples lists the port's counters in each reading of this snapshot that has them, oldest first.
// Those of the baseline are p.before.samples(). It is safe on a nil port.
func (p *Port) Samples() []Sample {
	if p == nil || p.Facts == nil || p.Facts.Counters == nil {
		return nil
	}
	var samples []Sample
	for _, source := range p.Device.portSources {
		counters := p.Facts.Counters
		if source.counters != nil {
			if counters = nil; int(p.index) < len(source.counters) {
				counters = source.counters[p.index]
			}
		}
		if counters != nil {
			samples = append(samples, Sample{source.reading, counters})
		}
	}
	return samples
}

func (p *Port) Endpoint() report.Endpoint { return report.Endpoint{p.Device.Name, p.Name} }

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

func (p *Port) IsUp() bool { return p.Facts != nil && p.Facts.Oper == snapshot.Up && !p.IsDown() }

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

func (c *Cable) Ends() [2]*Port { return [2]*Port{c.A, c.Z} }

func (c *Cable) Other(p *Port) *Port {
	if p == c.A {
		return c.Z
	}
	return c.A
}

// endLike is the end that p is of its own cable.
func (c *Cable) endLike(p *Port) *Port {
	if p == p.Cable.A {
		return c.A
	}
	return c.Z
}

// InPlace reports whether the cable is where it should be and is not down, so that its health can be judged.
func (c *Cable) InPlace() bool { return c.Status == report.OK || c.Status == report.Degraded }

// Joined reports whether evidence joins the cable's two ports.
func (c *Cable) Joined() bool { return c.A.Peer == c.Z }

// UpperEnd is the end that is further from the hosts, and the Z end where neither is.
func (c *Cable) UpperEnd() *Port {
	if c.A.Device.Tier() > c.Z.Device.Tier() {
		return c.A
	}
	return c.Z
}

func (c *Cable) LowerEnd() *Port { return c.Other(c.UpperEnd()) }

// Tier counts from the hosts up. A device of any other role counts as a host.
func (d *Device) Tier() int {
	switch d.Role {
	case plan.Leaf:
		return 1
	case plan.Spine:
		return 2
	case plan.Core:
		return 3
	}
	return 0
}

func (d *Device) Rack() string {
	if d.Planned == nil {
		return ""
	}
	return d.Planned.Rack
}

func (d *Device) U() int {
	if d.Planned == nil {
		return 0
	}
	return d.Planned.U
}

// Model is the plan's, else the device's own.
func (d *Device) Model() string {
	if d.Planned != nil && d.Planned.Model != "" {
		return d.Planned.Model
	}
	return d.System.Model
}

func (d *Device) Platform() string {
	if d.System.Platform == "" && d.Planned != nil {
		return d.Planned.Platform
	}
	return d.System.Platform
}

func (d *Device) IsRead() bool { return len(d.Readings) > 0 }

// ReadAt is the time of the newest reading that counts.
func (d *Device) ReadAt() time.Time {
	if !d.IsRead() {
		return time.Time{}
	}
	return d.Readings[len(d.Readings)-1].Time
}

func ComparePorts(p, q *Port) int {
	if order := portname.Compare(p.Device.Name, q.Device.Name); order != 0 {
		return order
	}
	return portname.Compare(p.Name, q.Name)
}

func (d *Device) State() report.DeviceState {
	switch {
	case d.IsRead():
		return report.Read
	case d.Failure != nil && d.Failure.Failure.Cause != snapshot.CauseInterrupted:
		return report.Unreachable
	}
	return report.NotAsked
}

// Place names a device at the start of a job: "leaf03 (U42)".
func (d *Device) Place() string {
	if d.U() == 0 {
		return d.Name
	}
	return d.Name + " (U" + strconv.Itoa(d.U()) + ")"
}

func (p *Port) Subject() string { return p.Device.Name + ":" + p.Name }

// Subject has the cable's ends in order, so that it does not matter which the plan calls A.
func (c *Cable) Subject() string {
	first, second := c.A, c.Z
	if portname.Compare(first.Device.Name, second.Device.Name) > 0 || first.Device == second.Device && portname.Compare(first.Name, second.Name) > 0 {
		first, second = second, first
	}
	return first.Device.Name + ":" + first.Name + "~" + second.Device.Name + ":" + second.Name
}

// Indexes gives the report's indexes of those cables that are in scope.
func Indexes(cables ...*Cable) []int {
	list := make([]int, 0, len(cables))
	for _, c := range cables {
		if c.Index >= 0 {
			list = append(list, c.Index)
		}
	}
	return list
}

// CompareEnds settles a tie the same way for every tangle between two devices: the end nearer the hosts wins.
func CompareEnds(p, q *Port) int {
	if order := p.Device.Tier() - q.Device.Tier(); order != 0 {
		return order
	}
	return ComparePorts(p, q)
}

// ReadSpeed is the speed that was read at the slower end of a link, or 0.
func ReadSpeed(p, q *Port) int {
	speed := 0
	for _, end := range [...]*Port{p, q} {
		if end.Facts != nil && end.Facts.SpeedMbps > 0 && (speed == 0 || end.Facts.SpeedMbps < speed) {
			speed = end.Facts.SpeedMbps
		}
	}
	return speed
}

// FirstEnd is the end nearer the hosts. Unlike lowerEnd, it never depends on which end the plan calls A.
func (c *Cable) FirstEnd() *Port {
	if CompareEnds(c.Z, c.A) < 0 {
		return c.Z
	}
	return c.A
}
