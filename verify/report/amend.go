package report

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/plan"
)

// AmendedPlan is a copy of the plan that accepts every harmless mistake as it was built, so that those jobs
// need not be done, and gives renamed devices their new names. It is nil if there is nothing to amend.
func (r *Report) AmendedPlan() *plan.Plan {
	amended := r.withHarmlessMistakes()
	if len(r.Renames) == 0 {
		return amended
	}
	if amended == nil {
		amended = r.copyOfPlan()
	}
	rename := func(name *string) { *name = cmp.Or(r.Renames[*name], *name) }
	for i := range amended.Devices {
		rename(&amended.Devices[i].Name)
	}
	for i := range amended.Links {
		rename(&amended.Links[i].A.Device)
		rename(&amended.Links[i].Z.Device)
	}
	return amended
}

func (r *Report) copyOfPlan() *plan.Plan {
	return &plan.Plan{Devices: slices.Clone(r.Plan.Devices), Links: slices.Clone(r.Plan.Links)}
}

// withHarmlessMistakes is nil if no job is harmless.
func (r *Report) withHarmlessMistakes() *plan.Plan {
	var amended *plan.Plan
	var rows map[*plan.Link]int
	for i := range r.Fixes {
		fix := &r.Fixes[i]
		if !fix.Harmless {
			continue
		}
		if amended == nil {
			amended = r.copyOfPlan()
			rows = make(map[*plan.Link]int, len(r.Plan.Links))
			for row := range r.Plan.Links {
				rows[&r.Plan.Links[row]] = row
			}
		}
		// An end's MAC, address and printed name belong to the port, and go with it to its new row.
		was, slots := map[Endpoint]plannedPort{}, map[Endpoint]rowEnd{}
		for _, index := range fix.Cables {
			link := &amended.Links[rows[r.Cables[index].Link]]
			for side, end := range [...]*plan.End{&link.A, &link.Z} {
				at := Endpoint{end.Device, end.Port}
				was[at], slots[at] = plannedPort{*end, link.PanelLabelAt(side)}, rowEnd{link, end, side}
			}
		}
		for _, move := range fix.Moves {
			port, planned := was[*move.From]
			if !planned {
				port.End = plan.End{Device: move.From.Device, Port: move.From.Port}
			}
			if slot, found := slots[*move.To]; found {
				*slot.end = port.End
				slot.link.SetPanelLabel(slot.side, port.printed)
			}
		}
	}
	return amended
}

type plannedPort struct {
	plan.End
	printed string
}

type rowEnd struct {
	link *plan.Link
	end  *plan.End
	side int
}
