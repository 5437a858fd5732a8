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

// plugLabels lists both ends of each planned cable in scope. Legs that sit in one cage are one plug, and get one label.
func plugLabels(r *report.Report) []plugLabel {
	if r.Plan == nil {
		return nil
	}
	devices := make(map[string]*plan.Device, len(r.Plan.Devices))
	for i := range r.Plan.Devices {
		devices[r.Plan.Devices[i].Name] = &r.Plan.Devices[i]
	}
	place := func(e plan.End, panel string) plugPlace {
		if devices[e.Device] == nil {
			devices[e.Device] = &plan.Device{Name: e.Device}
		}
		return plugPlace{devices[e.Device], e.Port, panel}
	}
	type plug struct{ cable, device, cage string }
	plugs := map[plug]int{} // the place of each in labels
	labels := make([]plugLabel, 0, 2*len(r.Cables))
	for i := range r.Cables {
		link := r.Cables[i].Link
		if link == nil {
			continue
		}
		a, z := place(link.A, link.Extra["a_panel_label"]), place(link.Z, link.Extra["z_panel_label"])
		for _, label := range [...]plugLabel{{link, "a", a, z, 1}, {link, "z", z, a, 1}} {
			cage, _, isLeg := portname.Parent(label.near.port)
			if cable := cmp.Or(link.Cable, link.Label); isLeg && cable != "" {
				key := plug{cable, label.near.Name, cage}
				if first, shared := plugs[key]; shared {
					labels[first].near.port = cage
					labels[first].legs++
					continue
				}
				plugs[key] = len(labels)
			}
			labels = append(labels, label)
		}
	}
	return labels
}

func (l *plugLabel) metres() string {
	if l.link.LengthM == 0 {
		return ""
	}
	return strings.TrimSuffix(strconv.FormatFloat(l.link.LengthM, 'f', 1, 64), ".0")
}
