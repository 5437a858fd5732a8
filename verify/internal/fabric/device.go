package fabric

import (
	"strconv"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// IsReported reports whether the selectors take the device, or one of its cables.
func (d *Device) IsReported() bool { return d.InScope || d.AtCableInScope }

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
	// InScope marks a device that the selectors take, and AtCableInScope one at either end of a cable that they take.
	InScope, AtCableInScope bool

	// Anonymous marks a device with no name of its own. It may be any planned device.
	Anonymous bool
	// SameAs is the device that an anonymous one turned out to be.
	SameAs   *Device
	Inferred *Inference
	// goesBy is the planned device whose name an anonymous one announces, as other boxes do too.
	goesBy *Device
	// unsureName is the name of an anonymous device that is like a planned one's, and may or may not be it.
	unsureName string
	// mayBeStranger marks an anonymous device whose name could be its own, so that its place does not name it.
	mayBeStranger bool
	// crowds holds, for each port with several entries, the ports that they name.
	crowds map[*Port][]*Port
	// tooOld is the newest reading whose neighbours were left out for their age, or nil.
	tooOld *snapshot.Reading
	// mismatch is how its hardware differs from the plan's, or nil.
	mismatch *Mismatch
	// impersonated is set when another box answers with this one's name.
	impersonated bool
	// answersAsOther is set when the box that was asked for as this one gave another's name.
	answersAsOther bool
	// announced is the chassis id that neighbours last gave with this device's name.
	announced string
	// alive is set when any of its cables is up or is seen joined, or when it is known to be installed.
	alive bool
	// hadLink caches, on a device of the baseline, whether any of its cables was in place.
	hadLink *bool
	// number is the device's place in Fabric.Devices.
	number int
	// zone is filled by the first call of ZoneOf.
	zone *Zone
	portIndex
}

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

// Rack is the plan's rack, or empty.
func (d *Device) Rack() string {
	if d.Planned == nil {
		return ""
	}
	return d.Planned.Rack
}

// U is the plan's height in the rack, or 0.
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

// Platform is the device's own, else the plan's.
func (d *Device) Platform() string {
	if d.System.Platform == "" && d.Planned != nil {
		return d.Planned.Platform
	}
	return d.System.Platform
}

// IsRead reports whether any reading gave facts.
func (d *Device) IsRead() bool { return len(d.Readings) > 0 }

// HasPortsTwice reports whether more than one reading gave ports. Without that, no counter can be seen to grow.
func (d *Device) HasPortsTwice() bool { return len(d.portSources) > 1 }

// ReadAt is the time of the newest reading that counts.
func (d *Device) ReadAt() time.Time {
	if !d.IsRead() {
		return time.Time{}
	}
	return d.Readings[len(d.Readings)-1].Time
}

// State says whether the device was read, and if not, whether it was asked.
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
