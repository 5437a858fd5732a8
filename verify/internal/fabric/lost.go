package fabric

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// tableKind is one of a reading's tables.
type tableKind struct {
	name string
	of   func(*snapshot.Tables) snapshot.Table
	// listsCables marks a table that cabling rests on. Its gaps are named even where the device does not offer it.
	listsCables bool
}

var tableKinds = [...]tableKind{
	{"neighbours", func(t *snapshot.Tables) snapshot.Table { return t.Neighbors }, true},
	{"ports", func(t *snapshot.Tables) snapshot.Table { return t.Ports }, true},
	{"counters", func(t *snapshot.Tables) snapshot.Table { return t.Counters }, false},
	{"optics", func(t *snapshot.Tables) snapshot.Table { return t.Optics }, false},
	{"host", func(t *snapshot.Tables) snapshot.Table { return t.Host }, false},
}

// Gaps says what a device that was read did not give in full, or gave too long ago. Where the part that was lost may
// hold a fault, the gap is required: the run cannot pass.
func (f *Fabric) Gaps(d *Device) []report.NotChecked {
	gaps := d.AgeGaps()
	matters := f.Plan == nil || d.Planned != nil || d.AtCableInScope || d.Anonymous
	toldOfLoss := false
	for _, kind := range tableKinds {
		table := kind.of(&d.Tables)
		lossy := d.lossIn(kind)
		switch {
		case lossy != nil && matters && (kind.listsCables || !toldOfLoss):
			table = kind.of(&lossy.Tables)
			gap := tableGap(d, kind, table.State, causeAt(lossy, table.Failure))
			gap.Required, toldOfLoss = true, true
			gaps = append(gaps, gap)
		case kind.listsCables && table.State != snapshot.Complete && table.Failure != nil:
			gaps = append(gaps, tableGap(d, kind, table.State, failureText(table.Failure)))
		}
	}
	if gap, found := d.unjoinedGap(); found {
		gaps = append(gaps, gap)
	}
	return gaps
}

func tableGap(d *Device, kind tableKind, state snapshot.TableState, cause plan.Text) report.NotChecked {
	reason := kind.name + "-partial"
	if state == snapshot.Failed {
		reason = kind.name + "-failed"
	}
	text := message.New("verify.table-"+kind.name, "device", d.Name, "cause", cause)
	return report.NotChecked{Reason: reason, Device: d.Name, Message: text}
}

// causeAt names the file too, since that is what has to be saved again.
func causeAt(r *snapshot.Reading, failure *snapshot.Failure) plan.Text {
	if isLive(r.Source.Kind) || r.Source.Location == "" {
		return failureText(failure)
	}
	return message.New("saved.at", "file", r.Source.Location, "cause", failureText(failure))
}

// lossIn finds a reading that lost part of a table, which no other reading makes up for. It is nil if there is none.
func (d *Device) lossIn(kind tableKind) *snapshot.Reading {
	// The newest go first, which also bounds the search where thousands of readings share a name.
	const mostTried = 64
	tried := 0
	for _, r := range slices.Backward(d.Readings) {
		if !kind.of(&r.Tables).Failure.LosesFacts() {
			continue
		}
		if !slices.ContainsFunc(d.Readings, func(other *snapshot.Reading) bool { return makesUpFor(other, r, kind) }) {
			return r
		}
		tried++
		if tried == mostTried {
			break
		}
	}
	return nil
}

// makesUpFor reports whether a reading holds what another lost of a table.
func makesUpFor(other, lossy *snapshot.Reading, kind tableKind) bool {
	table := kind.of(&other.Tables)
	switch {
	case table.State < snapshot.Partial || table.Failure != nil:
		return false
	case isOfLaterTime(lossy, other) || isRepeat(lossy, other):
		return false
	case isLive(other.Source.Kind):
		return true // the device was asked for the whole table
	case table.State != snapshot.Complete:
		return isOfLaterTime(other, lossy) && other.Source.Format == lossy.Source.Format
	}
	// Two commands may list the same ports with different facts. A list of neighbours has the same facts in any form.
	return kind.name == "neighbours" || other.Source.Format == lossy.Source.Format || isOfLaterTime(other, lossy)
}

// LostEvidence lists the files that were known as evidence and not read whole, and that belong to no one device.
func (f *Fabric) LostEvidence() []report.NotChecked {
	var gaps []report.NotChecked
	for _, r := range f.Evidence {
		if r.Fabric != nil && r.Fabric.Sweep == nil && r.Failure.LosesFacts() {
			text := message.New("gap.file-lost", "cause", causeAt(r, r.Failure))
			about := report.SubjectOf(r.Source.Location)
			gaps = append(gaps, report.NotChecked{Reason: "evidence-lost", About: about, Message: text, Required: true})
		}
	}
	return gaps
}
