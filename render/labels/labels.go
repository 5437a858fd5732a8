// Package labels writes a label for each plug of each planned cable, as CSV or as sheets to print.
package labels

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// plugLabel is the label of one plug.
type plugLabel struct {
	link *plan.Link
	// end is "a" or "z".
	end       string
	near, far plugPlace
	// legs is the number of rows that share the plug.
	legs int
}

type plugPlace struct {
	*plan.Device
	// panel is the name printed beside the port, where the plan gives one.
	port, panel string
}

// printed is the name that a person at the rack looks for.
func (at plugPlace) printed() string { return cmp.Or(at.panel, at.port) }

// code is what the label's QR code holds, the same at both ends: the cable's label, or else its first end.
func (l *plugLabel) code() string {
	return cmp.Or(l.name(), l.link.A.Device+" "+l.link.A.Port)
}

// name is the cable's label. A plug that several legs share has the name of their breakout cable.
func (l *plugLabel) name() string {
	if l.legs > 1 {
		return cmp.Or(l.link.Cable, l.link.Label)
	}
	return cmp.Or(l.link.Label, l.link.Cable)
}

// plugLabels lists both ends of each planned cable in scope, and of each cord on a path through patch panels.
// Legs that sit in one cage are one plug, and get one label.
func plugLabels(r *report.Report) []plugLabel {
	if r.Plan == nil {
		return nil
	}
	links := make([]*plan.Link, 0, len(r.Cables))
	for i := range r.Cables {
		if link := r.Cables[i].Link; link != nil {
			links = append(links, link)
		}
	}
	devices := devicesOf(r.Plan, links)
	place := func(e plan.End, panel string) plugPlace {
		if devices[e.Device] == nil {
			devices[e.Device] = &plan.Device{Name: e.Device}
		}
		return plugPlace{devices[e.Device], e.Port, panel}
	}
	labels := make([]plugLabel, 0, 2*len(links))
	for _, link := range plan.Pieces(links) {
		a, z := place(link.A, link.PanelLabelAt(0)), place(link.Z, link.PanelLabelAt(1))
		labels = append(labels, plugLabel{link, "a", a, z, 1}, plugLabel{link, "z", z, a, 1})
	}
	return joinLegs(labels)
}

// patchPanel is the role of the panels, which a loaded plan keeps only in its cords.
const patchPanel plan.Role = "patch panel"

func devicesOf(p *plan.Plan, links []*plan.Link) map[string]*plan.Device {
	devices := make(map[string]*plan.Device, len(p.Devices))
	for i := range p.Devices {
		devices[p.Devices[i].Name] = &p.Devices[i]
	}
	for _, link := range links {
		for _, cord := range link.Cords {
			if at := cord.Z; at.Panel != "" {
				devices[at.Panel] = &plan.Device{Name: at.Panel, Role: patchPanel, Room: at.Room, Rack: at.Rack, U: at.U}
			}
		}
	}
	return devices
}

// plug is a cage, and the cable whose legs are in it.
type plug struct{ cable, device, cage string }

// plugAt is zero for a port that can be no leg.
func (l *plugLabel) plugAt(at plugPlace) plug {
	cable, cage := cmp.Or(l.link.Cable, l.link.Label), portname.LikelyCage(at.port)
	if cable == "" || cage == at.port || at.Role == patchPanel {
		return plug{}
	}
	return plug{cable, at.Name, cage}
}

// joinLegs leaves one label for the legs that share a plug.
func joinLegs(labels []plugLabel) []plugLabel {
	legs := map[plug]int{}
	for i := range labels {
		if near := labels[i].plugAt(labels[i].near); near != (plug{}) {
			legs[near]++
		}
	}
	kept, listed := labels[:0], map[plug]bool{}
	for _, label := range labels {
		near := label.plugAt(label.near)
		// p1p1 and p1p2 are two sockets of a card where the shared plug is at the far end.
		_, _, hasLegMark := portname.Parent(label.near.port)
		if legs[near] > 1 && (hasLegMark || legs[label.plugAt(label.far)] < 2) {
			if listed[near] {
				continue
			}
			listed[near], label.near.port, label.legs = true, near.cage, legs[near]
		}
		kept = append(kept, label)
	}
	return kept
}

func (l *plugLabel) metres() string {
	if l.link.LengthM == 0 {
		return ""
	}
	return strings.TrimSuffix(strconv.FormatFloat(l.link.LengthM, 'f', 1, 64), ".0")
}
