// Package hall indexes a report for drawing: which devices a cable joins, on which tier and rail,
// and which devices belong together. The graphs and the page share it.
package hall

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// NoRail is the rail of a cable or a device that has none.
const NoRail = -1

// Hall is the devices and cables of a report.
type Hall struct {
	Report *report.Report
	// Devices are those that the cables touch, in the plan's order, and then the report's others.
	Devices []Device
	// Cables run parallel to the report's.
	Cables []Cable
	// Networks are named with the busiest first.
	Networks []string

	byName map[string]int
}

// Device is a host or a switch.
type Device struct {
	plan.Device
	// Tier is 0 for a host and 1 for a leaf, and counts up from there.
	Tier int
	// Rail is set for a leaf that serves one rail.
	Rail    int
	Network int
	// Unit and Pod number the groups that share leaves and spines. Above its tier, each is the smallest group that there is.
	Unit, Pod int
	Cables    []int
	// Unplanned is set for a device that a cable leads to and the plan lacks.
	Unplanned bool
}

// Cable names its ends by their place in Devices.
type Cable struct {
	A, Z    int
	Rail    int
	Network int
}

// New indexes a report.
func New(r *report.Report) *Hall {
	h := &Hall{Report: r, Cables: make([]Cable, len(r.Cables)), byName: make(map[string]int, len(r.Devices))}
	h.listDevices()
	var design *plan.Design
	if r.Plan != nil {
		design = r.Plan.Design()
	}
	planned := len(h.Devices)
	h.listCables(design)
	if r.Plan != nil {
		h.describeUnplanned(planned)
	} else {
		h.inferRails()
	}
	h.placeDevices(design)
	h.group()
	return h
}

// Find gives a device's place in Devices.
func (h *Hall) Find(name string) (int, bool) {
	i, ok := h.byName[name]
	return i, ok
}

func (h *Hall) add(d plan.Device) int {
	i, ok := h.byName[d.Name]
	if !ok {
		i = len(h.Devices)
		h.byName[d.Name] = i
		h.Devices = append(h.Devices, Device{Device: d, Tier: -1, Rail: NoRail})
	}
	return i
}

func (h *Hall) listDevices() {
	r := h.Report
	if r.Plan != nil {
		inScope := make(map[string]bool, len(r.Devices))
		for i := range r.Cables {
			inScope[r.Cables[i].A.Device], inScope[r.Cables[i].Z.Device] = true, true
		}
		for _, d := range r.Plan.Devices {
			if inScope[d.Name] || len(r.Scope) == 0 {
				h.add(d)
			}
		}
	}
	for i := range r.Devices {
		seen := &r.Devices[i]
		if _, listed := h.byName[seen.Name]; listed || r.Plan == nil {
			d := &h.Devices[h.add(plan.Device{Name: seen.Name, Rack: seen.Rack, U: seen.U})]
			d.Role = cmp.Or(d.Role, seen.Role)
		}
	}
}

func (h *Hall) listCables(design *plan.Design) {
	r := h.Report
	links := linkNumbers(r)
	networks, sizes := make([]string, len(r.Cables)), map[string]int{}
	for i := range r.Cables {
		c := Cable{A: h.add(plan.Device{Name: r.Cables[i].A.Device}), Z: h.add(plan.Device{Name: r.Cables[i].Z.Device}), Rail: NoRail}
		if link := links[i]; link >= 0 {
			if rail, ok := design.Rail(link); ok && rail >= 0 {
				c.Rail = rail
			}
			networks[i] = design.Network(link)
		}
		if sizes[networks[i]]++; sizes[networks[i]] == 1 {
			h.Networks = append(h.Networks, networks[i])
		}
		h.Cables[i] = c
		h.Devices[c.A].Cables = append(h.Devices[c.A].Cables, i)
		if c.Z != c.A {
			h.Devices[c.Z].Cables = append(h.Devices[c.Z].Cables, i)
		}
	}
	slices.SortStableFunc(h.Networks, func(a, b string) int { return sizes[b] - sizes[a] })
	for number, name := range h.Networks {
		sizes[name] = number
	}
	for i := range h.Cables {
		h.Cables[i].Network = sizes[networks[i]]
	}
}

// describeUnplanned marks the devices from first on, which only a cable named, and gives them the role that was seen.
func (h *Hall) describeUnplanned(first int) {
	for i := first; i < len(h.Devices); i++ {
		h.Devices[i].Unplanned = true
	}
	for i := range h.Report.Devices {
		if place, ok := h.byName[h.Report.Devices[i].Name]; ok && place >= first {
			h.Devices[place].Role = h.Report.Devices[i].Role
		}
	}
}

// linkNumbers gives each cable's place among the plan's links, or -1.
func linkNumbers(r *report.Report) []int {
	numbers := make([]int, len(r.Cables))
	var places map[*plan.Link]int
	for i := range r.Cables {
		link := r.Cables[i].Link
		numbers[i] = -1
		switch {
		case link == nil || r.Plan == nil:
		case i < len(r.Plan.Links) && link == &r.Plan.Links[i]:
			numbers[i] = i
		default:
			if places == nil {
				places = make(map[*plan.Link]int, len(r.Plan.Links))
				for place := range r.Plan.Links {
					places[&r.Plan.Links[place]] = place
				}
			}
			if place, ok := places[link]; ok {
				numbers[i] = place
			}
		}
	}
	return numbers
}

func (h *Hall) placeDevices(design *plan.Design) {
	for i := range h.Devices {
		d := &h.Devices[i]
		d.Tier = slices.Index([]plan.Role{plan.Host, plan.Leaf, plan.Spine, plan.Core}, d.Role)
		if design != nil {
			d.Role = cmp.Or(design.Role(d.Name), d.Role)
			if tier, ok := design.Tier(d.Name); ok {
				d.Tier = tier
			}
			if rails := design.Rails(d.Name); len(rails) == 1 && rails[0] >= 0 {
				d.Rail = rails[0]
			}
		}
		d.Network = h.homeNetwork(d)
	}
	// A device of no known tier goes on the side where most of its cables are written: the A end is the lower by custom.
	// One that is cabled to a spine is no host, but a leaf that awaits its own.
	for i := range h.Devices {
		d := &h.Devices[i]
		if d.Tier >= 0 {
			continue
		}
		upper := 0
		for _, c := range d.Cables {
			if h.Cables[c].Z == i || h.Devices[h.Cables[c].Other(i)].Tier > 1 {
				upper++
			}
		}
		d.Tier = 0
		if upper > 0 {
			d.Tier = 1
		}
	}
}

// homeNetwork is the network that most of a device's cables are in.
func (h *Hall) homeNetwork(d *Device) int {
	home, lead := 0, 0
	for _, c := range d.Cables {
		switch network := h.Cables[c].Network; {
		case lead == 0:
			home, lead = network, 1
		case network == home:
			lead++
		default:
			lead--
		}
	}
	return home
}

// Other is the device at the far end of a cable.
func (c Cable) Other(device int) int { return c.A + c.Z - device }

// group joins devices tier by tier, within their home networks, and notes the groups on the way up.
func (h *Hall) group() {
	parent := make([]int, len(h.Devices))
	for i := range parent {
		parent[i] = i
	}
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	top := 2
	for i := range h.Devices {
		top = max(top, h.Devices[i].Tier)
	}
	for tier := 1; tier <= top; tier++ {
		for i, c := range h.Cables {
			a, z := &h.Devices[c.A], &h.Devices[c.Z]
			planned := h.Report.Cables[i].Link != nil || h.Report.Plan == nil
			if planned && max(a.Tier, z.Tier) == tier && a.Tier != z.Tier && a.Network == c.Network && z.Network == c.Network {
				low, high := root(c.A), root(c.Z)
				parent[max(low, high)] = min(low, high)
			}
		}
		for i := range h.Devices {
			d := &h.Devices[i]
			if max(d.Tier, 1) == tier {
				d.Unit = root(i)
			}
			if max(d.Tier, 2) == tier {
				d.Pod = root(i)
			}
		}
	}
}
