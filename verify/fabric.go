package verify

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// fabric is the plan and the evidence laid over each other. It is what a check reads.
type fabric struct {
	opts Options
	// plan is nil in an audit, where design is that of the links that were seen.
	plan   *plan.Plan
	design *plan.Design
	// baseline is the fabric of Options.Baseline, or nil. Its cables have no status.
	baseline *fabric
	// drifting is set when only what is new since the baseline counts.
	drifting bool

	// devices starts with the plan's, in its order. It includes those that are out of scope.
	devices []*device
	// all holds the plan's cables in its order and then the unplanned ones.
	// cables holds those that are in scope, as the report lists them.
	all, cables []*cable

	plannedNames, otherNames nameIndex
	// ids finds a device by a MAC, a GUID, an address or a serial number. One that several share finds nil.
	ids        map[string]*device
	wrongBoxes []wrongBox
	// portsByID is built by the first call of portWithID.
	portsByID map[string]owner
}

// device is a box that is planned, was read, or was seen by a neighbour.
type device struct {
	// name is the plan's, else the content's, else an id.
	name    string
	planned *plan.Device
	role    plan.Role
	// readings are those that gave facts and still count, oldest first.
	readings []*snapshot.Reading
	// failure is the newest attempt, where that gave nothing.
	failure *snapshot.Reading
	merged
	ports []*port
	paths []report.Path
	// before is the same device in the baseline, or nil.
	before *device
	// inScope marks a device that the selectors take, and touched one at either end of a cable that they take.
	inScope, touched bool

	// anonymous marks a device with no name of its own. It may be any planned device.
	anonymous bool
	// sameAs is the device that an anonymous one turned out to be.
	sameAs   *device
	inferred *inference
	// goesBy is the planned device whose name an anonymous one announces, as other boxes do too.
	goesBy *device
	// impersonated is set when another box answers with this one's name.
	impersonated bool
	// announced is the chassis id that neighbours last gave with this device's name.
	announced string
	// alive is set when any of its cables is up or is seen joined, or when it is known to be installed.
	alive bool
	// hadLink caches, on a device of the baseline, whether any of its cables was in place.
	hadLink *bool
	// explained is set once a finding has said why the device shows no life.
	explained bool
	// dark marks a device that was reported as dead, by itself or with its rack.
	dark bool
	// displaced marks a switch whose cables, uplinks too, are all as another's should be.
	displaced bool
	// namingJob is the id of the job that doubts the port names of this device's model.
	namingJob string
	// swapJob is the id of the job that says that this device is in another's place.
	swapJob string
	// zone is filled by the first call of zoneOf.
	zone     *zone
	capacity *report.Capacity
	portIndex
}

// port is a port that is planned, was read, or was seen by a neighbour.
type port struct {
	dev *device
	// name is the plan's spelling, else the device's, else a neighbour's.
	name string
	// facts are the merged readings of the port. They are nil where the device gave none.
	facts *snapshot.Port
	// cable is the planned cable, else the unplanned one, else nil.
	cable *cable
	// sees is the port's own evidence, and peer what it is joined to by the evidence of both ends.
	sees, peer *port
	// entry is the discovery protocol's entry that sees rests on, or nil.
	entry *snapshot.Neighbor
	// before is the same port in the baseline, or nil.
	before *port
	// index is the place of facts in the device's merged ports.
	index   int32
	heard   uint8 // how many neighbours it lists, up to two
	learned snapshot.Learned
	doubt   doubt
	// vague marks a stand-in for a port that a neighbour named in a way that could not be resolved.
	vague bool
	// missing marks a planned port that a complete list lacks, although it has others named like it.
	missing bool
	// reused marks a port that the plan puts on several cables.
	reused bool
}

// cable is a row of the plan, or a link that was seen and is not in it.
type cable struct {
	a, z *port
	// link is nil for a cable that the plan lacks.
	link *plan.Link
	// row is the cable's link in the fabric's design, and index its place in the report. Either may be -1.
	row, index int
	status     report.Status
	reason     string
	detail     plan.Text
	// folded is set once a finding about a whole device or rack has covered the cable.
	folded bool
	// traced is set once a miswired cable has been put in its tangle.
	traced bool
}

// sample is a port's counters in one reading, which gives their time, their source and the device's uptime.
type sample struct {
	reading  *snapshot.Reading
	counters *snapshot.Counters
}

// samples lists the port's counters in each reading of this snapshot that has them, oldest first.
// Those of the baseline are p.before.samples(). It is safe on a nil port.
func (p *port) samples() []sample {
	if p == nil || p.facts == nil || p.facts.Counters == nil {
		return nil
	}
	var samples []sample
	for _, source := range p.dev.portSources {
		counters := p.facts.Counters
		if source.counters != nil {
			if counters = nil; int(p.index) < len(source.counters) {
				counters = source.counters[p.index]
			}
		}
		if counters != nil {
			samples = append(samples, sample{source.reading, counters})
		}
	}
	return samples
}

func (p *port) endpoint() report.Endpoint { return report.Endpoint{p.dev.name, p.name} }

// ownName is the device's own spelling, where it gave one.
func (p *port) ownName() string {
	if p.facts != nil {
		return p.facts.Name
	}
	return p.name
}

var noDetail snapshot.PortDetail

// detail is never nil, and is not to be changed.
func (p *port) detail() *snapshot.PortDetail {
	if p.facts == nil || p.facts.Detail == nil {
		return &noDetail
	}
	return p.facts.Detail
}

func (p *port) isUp() bool { return p.facts != nil && p.facts.Oper == snapshot.Up && !p.isDown() }

func (p *port) isDown() bool {
	return p.facts != nil && (p.facts.Oper == snapshot.Down || p.facts.Admin == snapshot.Down)
}

// wanted is the port that the plan joins this one to, or nil.
func (p *port) wanted() *port {
	if p.cable == nil || p.cable.link == nil {
		return nil
	}
	return p.cable.other(p)
}

func (c *cable) ends() [2]*port { return [2]*port{c.a, c.z} }

func (c *cable) other(p *port) *port {
	if p == c.a {
		return c.z
	}
	return c.a
}

// endLike is the end that p is of its own cable.
func (c *cable) endLike(p *port) *port {
	if p == p.cable.a {
		return c.a
	}
	return c.z
}

// inPlace reports whether the cable is where it should be and is not down, so that its health can be judged.
func (c *cable) inPlace() bool { return c.status == report.OK || c.status == report.Degraded }

// joined reports whether evidence joins the cable's two ports.
func (c *cable) joined() bool { return c.a.peer == c.z }

// upperEnd is the end that is further from the hosts, and the Z end where neither is.
func (c *cable) upperEnd() *port {
	if c.a.dev.tier() > c.z.dev.tier() {
		return c.a
	}
	return c.z
}

func (c *cable) lowerEnd() *port { return c.other(c.upperEnd()) }

// tier counts from the hosts up. A device of any other role counts as a host.
func (d *device) tier() int {
	switch d.role {
	case plan.Leaf:
		return 1
	case plan.Spine:
		return 2
	case plan.Core:
		return 3
	}
	return 0
}

func (d *device) rack() string {
	if d.planned == nil {
		return ""
	}
	return d.planned.Rack
}

func (d *device) u() int {
	if d.planned == nil {
		return 0
	}
	return d.planned.U
}

// model is the plan's, else the device's own.
func (d *device) model() string {
	if d.planned != nil && d.planned.Model != "" {
		return d.planned.Model
	}
	return d.system.Model
}

func (d *device) platform() string {
	if d.system.Platform == "" && d.planned != nil {
		return d.planned.Platform
	}
	return d.system.Platform
}

func (d *device) isRead() bool { return len(d.readings) > 0 }

// readAt is the time of the newest reading that counts.
func (d *device) readAt() time.Time {
	if !d.isRead() {
		return time.Time{}
	}
	return d.readings[len(d.readings)-1].Time
}

func comparePorts(p, q *port) int {
	if order := portname.Compare(p.dev.name, q.dev.name); order != 0 {
		return order
	}
	return portname.Compare(p.name, q.name)
}
