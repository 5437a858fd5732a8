// Package fabric lays the evidence over the plan: it decides which device each reading is of, merges the readings,
// and finds what each port is joined to.
//
// Package verify builds a fabric by Match, CompareWith, SetStatuses and Narrow, in that order. Checks only read it.
package fabric

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Options are what a run was asked for. verify.Options describes each.
type Options struct {
	Now          time.Time
	BringUp      bool
	Only         []string
	Aliases      []report.Alias
	Profile      report.Profile
	WithoutMoves bool
	// KeepOld lets readings of any age count, for a baseline that holds the last answer of each device.
	KeepOld bool
	// OneJob is set by NarrowToJob.
	OneJob bool
}

// Fabric is the plan and the evidence laid over each other. It is what a check reads.
type Fabric struct {
	Options Options
	// Plan is nil in an audit, where Design is that of the links that were seen.
	Plan   *plan.Plan
	Design *plan.Design
	// Baseline is the fabric of Options.Baseline, or nil. Its cables have no status.
	Baseline *Fabric
	// Renames gives the new name of each planned device that the baseline shows to have one.
	Renames map[string]string
	// Drifting is set when only what is new since the baseline counts.
	Drifting bool

	// Devices starts with the plan's, in its order. It includes those that are out of scope.
	Devices []*Device
	// AllCables holds the plan's cables in its order and then the unplanned ones.
	// Cables holds those that are in scope, as the report lists them.
	AllCables, Cables []*Cable

	// Evidence holds the readings that are about the fabric as a whole, and belong to no device.
	Evidence []*snapshot.Reading

	present present

	plannedNames, otherNames nameIndex
	// respelled holds the names that mean something else than they seem to. One that identifies nothing finds nil.
	respelled   map[string]*Device
	Respellings []Respelling
	// ByID finds a device by a MAC, a GUID, an address or a serial number. One that several share finds nil.
	ByID       map[string]*Device
	WrongBoxes []WrongBox
	// OtherHardware is filled by SetStatuses.
	OtherHardware []*Mismatch
	// portsByID is built by the first call of portWithID.
	portsByID map[string]owner
}

// EachPort yields every port of every device.
func (f *Fabric) EachPort(yield func(*Port) bool) {
	for _, d := range f.Devices {
		for _, p := range d.Ports {
			if !yield(p) {
				return
			}
		}
	}
}
