// Package placement turns a report into what a scheduler needs: groups of hosts, and the place of each rank.
package placement

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Topology is the compute network as a scheduler sees it: hosts, in groups by the switches that they share.
type Topology struct {
	// AsBuilt says that evidence was laid over the plan.
	AsBuilt bool
	// Hosts are in order of name. One with no working cable keeps its planned place, and has no NICs.
	Hosts []Host
	// Groups form trees. They are listed tier by tier, and those with one parent stand together.
	Groups []HostGroup
	// PlannedGroupSize is the size of the group of hosts that most hosts are in, by the plan alone.
	PlannedGroupSize int
	// Notes say what rests on the plan alone, and which hosts fit their group badly.
	Notes []plan.Text

	// switches holds the links that work.
	switches switchGraph
}

// Host is a host and its working cables to the compute network.
type Host struct {
	Name string
	// GPUs is 0 where nothing tells their number.
	GPUs int
	// NICs are in order of rail.
	NICs []Attachment
	// Group is an index into the topology's Groups.
	Group int
	// Domain is zero for a host that needs none.
	Domain report.Domain

	planned plan.Device
	seen    *report.Device

	// leaves are those that its cables reach, or should reach where they reach none. plannedLeaves are the plan's.
	leaves, plannedLeaves []string
}

// Attachment is a host's port and the leaf that it reaches.
type Attachment struct {
	Port string
	// RDMAName is empty where it is unknown.
	RDMAName string
	Leaf     string
	// Rail is the leaf's own, if it serves only one, and else the port's in the plan.
	Rail *int
	// GPUs are the indexes of those that use the port.
	GPUs []int

	plannedIP string
}

// Options tell what neither the plan nor the evidence may.
type Options struct {
	// GPUs is the number in each host that gave no dump. Zero takes one for each rail.
	GPUs int
	// RDMANames are those of a host's compute ports, in the order of their planned rails.
	RDMANames []string
}

// Build gives the network that the GPUs use: of those in the report's scope, the one with the most rails
// and then the most bandwidth. A cable that was seen counts as it was seen, and any other as it was planned.
// A cable that is down changes no group and no name: a scheduler's file outlives the repair.
func Build(r *report.Report, opts Options) (*Topology, error) {
	b, rows, err := newTopologyBuilder(r, opts)
	if err != nil {
		return nil, err
	}
	layout := b.joinSwitches()
	b.addHosts(rows)
	if b.AsBuilt && b.unseen > 0 {
		b.Notes = append(b.Notes, message.New("export.unseen", "count", b.unseen))
	}
	b.groupHosts(&layout)
	return &b.Topology, nil
}

// newTopologyBuilder also gives each host's rows on the compute network.
func newTopologyBuilder(r *report.Report, opts Options) (*topologyBuilder, map[string][]int, error) {
	if r.Plan == nil {
		return nil, nil, message.Error("export.no-hosts")
	}
	b := &topologyBuilder{
		report: r, opts: opts, design: r.Plan.Design(), cables: make(map[*plan.Link]int, len(r.Cables)),
		Topology: Topology{AsBuilt: !r.PlanOnly(), switches: newSwitchGraph()},
	}
	for i := range r.Cables {
		b.cables[r.Cables[i].Link] = i
	}
	rows := b.computeRows()
	if len(rows) == 0 {
		return nil, nil, message.Error("export.no-hosts")
	}
	return b, rows, nil
}

type topologyBuilder struct {
	Topology
	report *report.Report
	opts   Options
	design *plan.Design
	// cables gives the place in the report of each link in scope.
	cables map[*plan.Link]int
	// networks are those that GPUs use, and rails are theirs, in order.
	networks map[string]bool
	rails    []int
	unseen   int
}

// cable is nil for a row outside the scope.
func (b *topologyBuilder) cable(row int) *report.Cable {
	if i, ok := b.cables[&b.report.Plan.Links[row]]; ok {
		return &b.report.Cables[i]
	}
	return nil
}

func (b *topologyBuilder) isSwitch(name string) bool {
	tier, _ := b.design.Tier(name)
	return tier > 0
}

// hostOf names the host that a row joins to a switch, or is empty.
func (b *topologyBuilder) hostOf(row int) string {
	lower, _, ok := b.design.Ends(row)
	if !ok || b.isSwitch(lower.Device) {
		return ""
	}
	return lower.Device
}

// computeRows lists, for each host with one in scope, the rows that carry its GPUs' traffic.
func (b *topologyBuilder) computeRows() map[string][]int {
	b.networks = map[string]bool{}
	for network := range GPUNetworks(b.report.Plan, b.design, func(row int) bool { return b.cable(row) != nil }) {
		b.networks[network] = true
	}
	rows, inScope, railed := map[string][]int{}, map[string]bool{}, false
	servesGPU := func(row int) bool {
		lower, _, _ := b.design.Ends(row)
		_, onRail := b.design.Rail(row)
		return onRail || lower.GPU != nil
	}
	for row := range b.report.Plan.Links {
		if host := b.hostOf(row); host != "" && b.networks[b.design.Network(row)] {
			rows[host] = append(rows[host], row)
			railed = railed || servesGPU(row)
			inScope[host] = inScope[host] || b.cable(row) != nil
			if rail, ok := b.design.Rail(row); ok {
				b.rails = insertOnce(b.rails, rail)
			}
		}
	}
	// Login and storage nodes on the same switches have no rail.
	for host := range rows {
		rows[host] = slices.DeleteFunc(rows[host], func(row int) bool { return railed && !servesGPU(row) })
		if len(rows[host]) == 0 || !inScope[host] {
			delete(rows, host)
		}
	}
	return rows
}

// peers gives the devices that the A end and the Z end of a row reach. An end that reaches none has "".
func (b *topologyBuilder) peers(row int) (ofA, ofZ string) {
	link, c := &b.report.Plan.Links[row], b.cable(row)
	switch {
	case c == nil:
	case c.Status == report.Down || c.Status == report.Pending:
		return "", ""
	case c.Status == report.Miswired:
		return cmp.Or(c.A.Found, &report.Endpoint{}).Device, cmp.Or(c.Z.Found, &report.Endpoint{}).Device
	case c.Status == report.Unverified:
		b.unseen++
	}
	return link.Z.Device, link.A.Device
}

// joinSwitches finds the links that work. It returns the layout: those links, and the ones that are down as planned.
func (b *topologyBuilder) joinSwitches() switchGraph {
	links, layout := b.report.Plan.Links, newSwitchGraph()
	layout.tiers = b.switches.tiers
	for row := range links {
		if _, upper, ok := b.design.Ends(row); ok && b.networks[b.design.Network(row)] {
			b.switches.add(upper.Device, b.design)
		}
	}
	for row := range links {
		a, z := links[row].A.Device, links[row].Z.Device
		if b.isSwitch(a) && b.isSwitch(z) && b.networks[b.design.Network(row)] {
			b.switches.add(a, b.design)
			b.switches.add(z, b.design)
			ofA, ofZ := b.peers(row)
			b.switches.link(a, ofA)
			b.switches.link(z, ofZ)
			if ofA == "" && ofZ == "" {
				layout.link(a, z)
			}
		}
	}
	for i := range b.report.Cables {
		if c := &b.report.Cables[i]; c.Status == report.Unplanned {
			b.switches.link(c.A.Device, c.Z.Device)
		}
	}
	working := b.switches.links
	b.switches.finish()
	if len(layout.links) == 0 {
		return b.switches
	}
	layout.links = append(layout.links, working...)
	layout.finish()
	return layout
}

func (b *topologyBuilder) addHosts(rows map[string][]int) {
	devices := make(map[string]*report.Device, len(b.report.Devices))
	for i := range b.report.Devices {
		devices[b.report.Devices[i].Name] = &b.report.Devices[i]
	}
	planned := make(map[string]*plan.Device, len(b.report.Plan.Devices))
	for i := range b.report.Plan.Devices {
		planned[b.report.Plan.Devices[i].Name] = &b.report.Plan.Devices[i]
	}
	var dark, short []string
	for _, name := range slices.SortedFunc(maps.Keys(rows), portname.Compare) {
		host := b.host(name, cmp.Or(devices[name], &report.Device{}), rows[name])
		host.planned = *cmp.Or(planned[name], &plan.Device{})
		switch {
		case len(host.NICs) == 0:
			dark = append(dark, name)
		case len(host.NICs) < len(rows[name]):
			short = append(short, name)
		}
		b.Hosts = append(b.Hosts, host)
	}
	if len(dark) > 0 {
		b.Notes = append(b.Notes, message.New("export.dark", "count", len(dark), "hosts", words.SomeOf(dark)))
	}
	if len(short) > 0 {
		b.Notes = append(b.Notes, message.New("export.short", "count", len(short), "hosts", words.SomeOf(short)))
	}
}

// insertOnce adds a number to a sorted list, unless it is there.
func insertOnce(list []int, number int) []int {
	if i, found := slices.BinarySearch(list, number); !found {
		return slices.Insert(list, i, number)
	}
	return list
}
