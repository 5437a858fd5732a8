// Package hall indexes a report for drawing: which devices a cable joins, on which tier and rail,
// and which devices belong together. The graphs and the page share it.
package hall

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// NoRail is the rail of a cable or a device that has none.
const NoRail = -1

// Hall is the devices and cables of a report. Several pictures may be drawn from it at once.
type Hall struct {
	Report *report.Report
	// Devices are those that the cables touch, in the plan's order, and then the report's others.
	Devices []Device
	// Cables run parallel to the report's.
	Cables []Cable
	// Networks are named with the busiest first.
	Networks []string

	byName map[string]int
	// wordCounts and panelLabels are worked out when they are first needed.
	wordCounts  func() map[string]int
	panelLabels func() map[report.Endpoint]string
}

// Device is a host or a switch.
type Device struct {
	plan.Device
	// Tier is 0 for a host and 1 for a leaf, and counts up from there.
	Tier int
	// Rail is set for a leaf that serves one rail.
	Rail    int
	Network int
	// Unit numbers the group of devices that share leaves, and Pod the group that shares spines.
	// A switch above those tiers gets the number of the group that its own tier forms.
	Unit, Pod int
	// UnitName is what the plan calls the unit of a host or a leaf.
	UnitName string
	Cables   []int
	// Unplanned is set for a device that a cable leads to and the plan lacks.
	Unplanned bool
	ReadAt    time.Time
	// Silent is set for a device that did not answer, and Faulty for one that has a job or an error.
	Silent, Faulty bool
	// OutOfScopePorts are the ports of the planned cables that the report's scope leaves out.
	OutOfScopePorts []string
}

// Cable names its ends by their place in Devices.
type Cable struct {
	A, Z    int
	Rail    int
	Network int
}

// Other is the device at the far end of a cable.
func (c Cable) Other(device int) int { return c.A + c.Z - device }

// New indexes a report.
func New(r *report.Report) *Hall {
	h := &Hall{Report: r, Cables: make([]Cable, len(r.Cables)), byName: make(map[string]int, len(r.Devices))}
	h.Devices = make([]Device, 0, len(r.Devices))
	h.wordCounts = sync.OnceValue(h.countWords)
	h.panelLabels = sync.OnceValue(func() map[report.Endpoint]string { return panelLabelsOf(r) })
	var design *plan.Design
	if r.Plan != nil {
		design = r.Plan.Design()
	}
	links := linkNumbers(r)
	h.listDevices()
	h.listCables(design, links)
	h.describeDevices()
	h.findOutOfScope(links)
	h.placeDevices(design)
	h.groupDevices()
	return h
}

// Find gives a device's place in Devices.
func (h *Hall) Find(name string) (int, bool) {
	i, ok := h.byName[name]
	return i, ok
}

// add gives the place of a device, which it adds if the hall has none of that name.
func (h *Hall) add(d Device) int {
	i, ok := h.byName[d.Name]
	if !ok {
		i = len(h.Devices)
		d.Rail = NoRail
		h.byName[d.Name] = i
		h.Devices = append(h.Devices, d)
	}
	return i
}

// listDevices adds the planned devices that are in scope or, with no plan, those that were seen.
func (h *Hall) listDevices() {
	r := h.Report
	if r.Plan == nil {
		for i := range r.Devices {
			seen := &r.Devices[i]
			h.add(Device{Device: plan.Device{Name: seen.Name, Rack: seen.Rack, U: seen.U}})
		}
		return
	}
	cabled := map[string]bool{}
	if len(r.Scope) > 0 {
		for i := range r.Cables {
			cabled[r.Cables[i].A.Device] = true
			cabled[r.Cables[i].Z.Device] = true
		}
	}
	for _, d := range r.Plan.Devices {
		if cabled[d.Name] || len(r.Scope) == 0 {
			h.add(Device{Device: d})
		}
	}
}

func (h *Hall) listCables(design *plan.Design, links []int) {
	r := h.Report
	deviceAt := func(end *report.CableEnd) int {
		if place, ok := h.Find(end.Device); ok {
			return place
		}
		return h.add(Device{Device: plan.Device{Name: end.Device}, Unplanned: r.Plan != nil})
	}
	networks := make([]string, len(r.Cables))
	for i := range r.Cables {
		c := Cable{A: deviceAt(&r.Cables[i].A), Z: deviceAt(&r.Cables[i].Z), Rail: railOrNone(r.Cables[i].Rail)}
		if link := links[i]; link != noLink {
			if rail, ok := design.Rail(link); ok && rail >= 0 {
				c.Rail = rail
			}
			networks[i] = design.Network(link)
		}
		h.Cables[i] = c
		h.Devices[c.A].Cables = append(h.Devices[c.A].Cables, i)
		if c.Z != c.A {
			h.Devices[c.Z].Cables = append(h.Devices[c.Z].Cables, i)
		}
	}
	h.numberNetworks(networks)
	for i := range h.Devices {
		if d := &h.Devices[i]; len(d.Cables) > 0 && links[d.Cables[0]] != noLink {
			d.UnitName = design.Unit(links[d.Cables[0]])
		}
	}
}

func railOrNone(rail *int) int {
	if rail == nil {
		return NoRail
	}
	return *rail
}

// numberNetworks takes the name of each cable's network.
func (h *Hall) numberNetworks(names []string) {
	sizes := map[string]int{}
	for _, name := range names {
		if sizes[name] == 0 {
			h.Networks = append(h.Networks, name)
		}
		sizes[name]++
	}
	slices.SortStableFunc(h.Networks, func(a, b string) int { return sizes[b] - sizes[a] })
	numbers := make(map[string]int, len(h.Networks))
	for number, name := range h.Networks {
		numbers[name] = number
	}
	for i, name := range names {
		h.Cables[i].Network = numbers[name]
	}
}

// describeDevices adds what the run found out about each device.
func (h *Hall) describeDevices() {
	r := h.Report
	for i := range r.Devices {
		seen := &r.Devices[i]
		if place, ok := h.Find(seen.Name); ok {
			d := &h.Devices[place]
			d.Role = cmp.Or(d.Role, seen.Role)
			d.Model = cmp.Or(d.Model, seen.System.Model)
			d.Rail = railOrNone(seen.Rail)
			d.ReadAt = seen.ReadAt
			d.Silent = seen.State == report.Unreachable
		}
	}
	markFaulty := func(name string) {
		if place, ok := h.Find(name); ok {
			h.Devices[place].Faulty = true
		}
	}
	for i := range r.Fixes {
		markFaulty(r.Fixes[i].Device)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		stands := !f.Waived && f.Trend != report.Fixed
		if stands && f.Severity == report.Error {
			markFaulty(f.Device)
		}
	}
}

func (h *Hall) findOutOfScope(links []int) {
	r := h.Report
	if r.Plan == nil || len(r.Scope) == 0 {
		return
	}
	inScope := make([]bool, len(r.Plan.Links))
	for _, link := range links {
		if link != noLink {
			inScope[link] = true
		}
	}
	for i := range r.Plan.Links {
		if inScope[i] {
			continue
		}
		for _, end := range [...]*plan.End{&r.Plan.Links[i].A, &r.Plan.Links[i].Z} {
			if place, ok := h.Find(end.Device); ok {
				h.Devices[place].OutOfScopePorts = append(h.Devices[place].OutOfScopePorts, end.Port)
			}
		}
	}
}

const noLink = -1

// linkNumbers gives each cable's place among the plan's links, or noLink.
func linkNumbers(r *report.Report) []int {
	numbers := slices.Repeat([]int{noLink}, len(r.Cables))
	if r.Plan == nil {
		return numbers
	}
	// A report with no scope lists the cables in the plan's order, and never needs this index.
	places := sync.OnceValue(func() map[*plan.Link]int {
		places := make(map[*plan.Link]int, len(r.Plan.Links))
		for place := range r.Plan.Links {
			places[&r.Plan.Links[place]] = place
		}
		return places
	})
	for i := range r.Cables {
		link := r.Cables[i].Link
		if link == nil {
			continue
		}
		if i < len(r.Plan.Links) && link == &r.Plan.Links[i] {
			numbers[i] = i
		} else if place, ok := places()[link]; ok {
			numbers[i] = place
		}
	}
	return numbers
}
