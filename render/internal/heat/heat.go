// Package heat lays the results of traffic tests out as a grid of senders and receivers. The page and the workbook share it.
package heat

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// mostGroups is how many rows and columns fit on a screen with a figure in each cell.
const mostGroups = 40

// Map has a row for each group of hosts that sends, and a column for each that receives.
type Map struct {
	// Groups are in rack order. Each is one host if the hall is small enough.
	Groups []Group
	// Cells is indexed by the sender's group, and then by the receiver's.
	Cells [][]Cell
	// Caption says how to read the map.
	Caption plan.Text
	measure measure
}

// Group is a host, a rack, or a run of either. Rack is set for one host.
type Group struct{ Name, Rack string }

// Cell holds the worst of the tests between two groups, or nil if there is none.
type Cell struct {
	Worst *report.Test
	Tests int
}

// Level is a test's colour. Where several tests meet in a cell, the highest shows.
type Level int

// The levels. A test that shared a link proves nothing, so it shows only where there is no other.
const (
	Shared Level = iota
	Fast
	Unjudged
	Slow
	VerySlow
	Failed
)

// Levels lists the levels in the order of a legend.
func Levels() []Level { return []Level{Fast, Slow, VerySlow, Failed, Shared, Unjudged} }

// Sign tells the level without its colour.
func (l Level) Sign() string { return [...]string{"~", "", "?", "!", "!", "×"}[l] }

// Title names the level.
func (l Level) Title() plan.Text {
	return message.New("heat.level-" + [...]string{"shared", "fast", "unjudged", "slow", "very-slow", "failed"}[l])
}

// LevelOf grades a test.
func LevelOf(t *report.Test) Level {
	switch t.Judgement {
	case report.TestFast:
		return Fast
	case report.TestShared:
		return Shared
	case report.TestFailed:
		return Failed
	case report.TestSlow:
		if t.Result.Gbps != nil && *t.Result.Gbps < t.LeastGbps*2/3 {
			return VerySlow
		}
		return Slow
	}
	return Unjudged
}

// measure is a figure that a map can show.
type measure struct {
	unit          string
	lowerIsBetter bool
	of            func(t *report.Test) *float64
}

var measures = []measure{
	{unit: "Gbit/s", of: func(t *report.Test) *float64 { return t.Result.Gbps }},
	{unit: "GB/s", of: CollectiveRate},
	{unit: "µs", lowerIsBetter: true, of: func(t *report.Test) *float64 { return t.Result.LatencyUS }},
}

// CollectiveRate is the bus bandwidth, or else the algorithm's, in GB/s. It is nil for a test that has neither.
func CollectiveRate(t *report.Test) *float64 {
	if c := t.Result.Collective; c != nil {
		return cmp.Or(c.BusGBytesPerS, c.AlgorithmGBytesPerS)
	}
	return nil
}

// New draws the tests between two hosts of the plan. It is nil if the report has none.
func New(r *report.Report) *Map {
	if r.Traffic == nil || r.Plan == nil {
		return nil
	}
	hosts := hostsInRackOrder(r)
	groups, groupOf := group(hosts)
	m := &Map{Groups: groups, Cells: make([][]Cell, len(groups))}
	for i := range m.Cells {
		m.Cells[i] = make([]Cell, len(groups))
	}
	var drawn []*report.Test
	for i := range r.Traffic.Tests {
		a, z := hostsOf(&r.Traffic.Tests[i])
		_, hasA := groupOf[a]
		_, hasZ := groupOf[z]
		if hasA && hasZ {
			drawn = append(drawn, &r.Traffic.Tests[i])
		}
	}
	if drawn == nil {
		return nil
	}
	m.measure = measures[max(0, slices.IndexFunc(measures, func(given measure) bool {
		return slices.ContainsFunc(drawn, func(t *report.Test) bool { return given.of(t) != nil })
	}))]
	for _, t := range drawn {
		a, z := hostsOf(t)
		cell := &m.Cells[groupOf[a]][groupOf[z]]
		cell.Tests++
		if cell.Worst == nil || m.isWorse(t, cell.Worst) {
			cell.Worst = t
		}
	}
	m.Caption = message.New("heat.caption", "unit", m.measure.unit)
	return m
}

// hostsOf names a test's sender and receiver. A collective has them only if it ran on two hosts.
func hostsOf(t *report.Test) (a, z string) {
	if c := t.Result.Collective; c != nil && len(c.Hosts) == 2 && t.A.Device == "" {
		return c.Hosts[0], c.Hosts[1]
	}
	return t.A.Device, t.Z.Device
}

func (m *Map) isWorse(t, than *report.Test) bool {
	if LevelOf(t) != LevelOf(than) {
		return LevelOf(t) > LevelOf(than)
	}
	value, other := m.measure.of(t), m.measure.of(than)
	if value == nil || other == nil {
		return other == nil
	}
	return *value < *other != m.measure.lowerIsBetter
}

// Figure is what a cell shows of its worst test. It is empty where the test's figure is not to be trusted.
func (m *Map) Figure(t *report.Test) string {
	value := m.measure.of(t)
	if value == nil || LevelOf(t) == Failed || LevelOf(t) == Unjudged {
		return ""
	}
	return Number(*value)
}

// Number keeps three digits, or all those before the point.
func Number(value float64) string {
	if value >= 100 {
		return strconv.Itoa(int(math.Round(value)))
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

// hostsInRackOrder lists the hosts in scope and those that were tested: rack by rack, and each rack from the top down.
func hostsInRackOrder(r *report.Report) []*plan.Device {
	wanted := map[string]bool{}
	for i := range r.Cables {
		wanted[r.Cables[i].A.Device], wanted[r.Cables[i].Z.Device] = true, true
	}
	for i := range r.Traffic.Tests {
		a, z := hostsOf(&r.Traffic.Tests[i])
		wanted[a], wanted[z] = true, true
	}
	design, byName := r.Plan.Design(), map[string]*plan.Device{}
	for i := range r.Plan.Devices {
		if d := &r.Plan.Devices[i]; wanted[d.Name] && design.Role(d.Name) == plan.Host {
			byName[d.Name] = d
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(x, y *plan.Device) int {
		return cmp.Or(portname.Compare(x.Rack, y.Rack), y.U-x.U, portname.Compare(x.Name, y.Name), cmp.Compare(x.Name, y.Name))
	})
}

// group joins hosts into racks, and racks into runs, until few enough are left.
func group(hosts []*plan.Device) (groups []Group, groupOf map[string]int) {
	var parts []Group
	partOf := make([]int, len(hosts))
	for i, host := range hosts {
		part := Group{Name: host.Name, Rack: host.Rack}
		if len(hosts) > mostGroups && host.Rack != "" {
			part = Group{Name: host.Rack}
		}
		if i == 0 || part != parts[len(parts)-1] {
			parts = append(parts, part)
		}
		partOf[i] = len(parts) - 1
	}
	// A power of two keeps the runs in step with the groups of hosts that share leaves.
	size := 1
	for size*mostGroups < len(parts) {
		size *= 2
	}
	for run := range slices.Chunk(parts, size) {
		if len(run) > 1 {
			run[0].Name += "–" + run[len(run)-1].Name
		}
		groups = append(groups, run[0])
	}
	groupOf = make(map[string]int, len(hosts))
	for i, host := range hosts {
		groupOf[host.Name] = partOf[i] / size
	}
	return groups, groupOf
}
