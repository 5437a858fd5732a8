package graph

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

// What one overview can hold and stay readable.
const (
	mostInRow   = 16
	mostBundles = 220
	// A hall of up to this many cables is small, and may have a box for each device.
	smallHallCables = 200
)

// folding is the hall reduced to groups of devices in rows, and the bundles of cables between them.
type folding struct {
	// rows holds the groups of each tier that has any, from the top down.
	rows    [][]*group
	groupOf []*group
	// bundles has the healthy first, so that faults are drawn over them.
	bundles []bundle
}

// group is the devices that one box of the overview stands for.
type group struct {
	members []*hall.Device
	// jobs are the numbers of the jobs at these devices.
	jobs []int
}

func (g *group) count(is func(*hall.Device) bool) int {
	count := 0
	for _, m := range g.members {
		if is(m) {
			count++
		}
	}
	return count
}

// bundle is the cables that one line of the overview stands for.
type bundle struct {
	bundleKey
	count int
	// jobs are the numbers of the jobs on its faulty cables.
	jobs []int
}

// bundleKey is the same for the cables of one bundle.
type bundleKey struct {
	upper, lower *group
	kind         lineKind
}

// lineKind tells apart the lines between two groups. A miswired cable is in two: as planned, and as found.
type lineKind struct {
	status  report.Status
	planned bool
}

// weight orders the kinds from the least to the most important.
func (k lineKind) weight() int {
	if k.planned {
		return 2*hall.Harm(k.status) - 1
	}
	return 2 * hall.Harm(k.status)
}

// fold tries ever coarser groups, and takes the first that are readable.
func (d *drawing) fold() *folding {
	devices := d.hall.Devices
	keys := []func(device int) int{
		d.samePeers(),
		func(i int) int { return devices[i].Unit },
		func(i int) int { return devices[i].Pod },
	}
	if len(d.hall.Cables) <= smallHallCables {
		keys = slices.Insert(keys, 0, func(i int) int { return i })
	}
	var f *folding
	for _, key := range keys {
		f = d.groupBy(key, true)
		if f.widestRow() > mostInRow {
			continue
		}
		f.bundles = d.bundlesOf(f)
		if len(f.bundles) <= mostBundles {
			return d.splitSpines(f)
		}
	}
	return d.mergeNeighbours(f)
}

// splitSpines cuts the groups above the leaves into runs, such as spine01 – spine04, as far as there is room.
// All of a pod's spines are cabled alike, and in one box they would not show which spine a fault goes to.
func (d *drawing) splitSpines(whole *folding) *folding {
	for inRow := mostInRow / 2; inRow > 1; inRow /= 2 {
		keys := map[*hall.Device]int{}
		for _, row := range whole.rows {
			runs := 1
			if row[0].members[0].Tier > 1 {
				runs = max(1, inRow/len(row))
			}
			for place, g := range row {
				for i, member := range g.members {
					keys[member] = place*runs + i*runs/len(g.members)
				}
			}
		}
		split := d.groupBy(func(i int) int { return keys[&d.hall.Devices[i]] }, true)
		split.bundles = d.bundlesOf(split)
		if len(split.bundles) <= mostBundles {
			return split
		}
	}
	return whole
}

// mergeNeighbours joins groups that stand side by side, until few enough are left.
func (d *drawing) mergeNeighbours(fine *folding) *folding {
	for inRow := mostInRow; ; inRow /= 2 {
		merged := map[*group]int{}
		for _, row := range fine.rows {
			size := (len(row) + inRow - 1) / inRow
			for place, g := range row {
				merged[g] = place / size
			}
		}
		coarse := d.groupBy(func(i int) int { return merged[fine.groupOf[i]] }, false)
		coarse.bundles = d.bundlesOf(coarse)
		if len(coarse.bundles) <= mostBundles || inRow == 1 {
			return coarse
		}
	}
}

// samePeers gives one key to the devices that are cabled to the same others. A device that has a job stands alone.
func (d *drawing) samePeers() func(device int) int {
	h := d.hall
	hasJob := map[string]bool{}
	for _, job := range h.Report.Fixes {
		hasJob[job.Device] = true
	}
	seed := maphash.MakeSeed()
	return func(i int) int {
		if hasJob[h.Devices[i].Name] {
			return i
		}
		sum := maphash.Comparable(seed, h.Devices[i].Rail)
		for _, c := range h.Devices[i].Cables {
			if d.status(c) != report.Unplanned {
				sum += maphash.Comparable(seed, h.Cables[c].Other(i))
			}
		}
		return int(sum)
	}
}

// groupKey is the same for the devices of one group.
type groupKey struct {
	tier, network, key  int
	unplanned, uncabled bool
}

func (d *drawing) groupBy(keyOf func(device int) int, byNetwork bool) *folding {
	h := d.hall
	f := &folding{groupOf: make([]*group, len(h.Devices))}
	groups, tiers := map[groupKey]*group{}, map[int][]*group{}
	for i := range h.Devices {
		device := &h.Devices[i]
		key := groupKey{tier: device.Tier}
		if byNetwork {
			key.network = device.Network
		}
		switch {
		case device.Unplanned && len(h.Cables) > smallHallCables:
			// Devices that the plan lacks share a box, or a hundred spare adapters would fill the row.
			key = groupKey{tier: device.Tier, unplanned: true}
		case len(device.Cables) == 0:
			key.uncabled = true
		default:
			key.key = keyOf(i)
		}
		if groups[key] == nil {
			groups[key] = &group{}
			tiers[key.tier] = append(tiers[key.tier], groups[key])
		}
		groups[key].members = append(groups[key].members, device)
		f.groupOf[i] = groups[key]
	}
	for _, tier := range slices.Backward(slices.Sorted(maps.Keys(tiers))) {
		slices.SortStableFunc(tiers[tier], func(a, b *group) int {
			x, y := a.members[0], b.members[0]
			return cmp.Or(x.Network-y.Network, x.Pod-y.Pod, x.Unit-y.Unit, x.Rail-y.Rail)
		})
		f.rows = append(f.rows, tiers[tier])
	}
	for number, job := range h.Report.Fixes {
		if i, ok := h.Find(job.Device); ok {
			f.groupOf[i].jobs = append(f.groupOf[i].jobs, number+1)
		}
	}
	return f
}

// jobsBehind gives the jobs that a click on a group opens: its own or, if it has none, those at the far ends of its cables.
func (f *folding) jobsBehind(g *group) []int {
	if len(g.jobs) > 0 {
		return g.jobs
	}
	var jobs []int
	for _, b := range f.bundles {
		if b.upper == g || b.lower == g {
			jobs = append(jobs, b.jobs...)
		}
	}
	slices.Sort(jobs)
	return slices.Compact(jobs)
}

func (f *folding) widestRow() int {
	widest := 0
	for _, row := range f.rows {
		widest = max(widest, len(row))
	}
	return widest
}

func (d *drawing) bundlesOf(f *folding) []bundle {
	h := d.hall
	var bundles []bundle
	places, jobs := map[bundleKey]int{}, d.jobsOfFaultyCables()
	add := func(cable, a, z int, kind lineKind) {
		if cmp.Or(h.Devices[a].Tier-h.Devices[z].Tier, z-a) < 0 {
			a, z = z, a
		}
		key := bundleKey{upper: f.groupOf[a], lower: f.groupOf[z], kind: kind}
		if key.upper == key.lower {
			return
		}
		if _, ok := places[key]; !ok {
			places[key] = len(bundles)
			bundles = append(bundles, bundle{bundleKey: key})
		}
		b := &bundles[places[key]]
		b.count++
		b.jobs = append(b.jobs, jobs[cable]...)
	}
	// Both ends of a wrong cable report it, and it counts once.
	counted := map[[2]report.Endpoint]bool{}
	addFound := func(cable, device int, end *report.CableEnd) {
		if end.Found == nil || counted[[2]report.Endpoint{*end.Found, end.Endpoint}] {
			return
		}
		counted[[2]report.Endpoint{end.Endpoint, *end.Found}] = true
		if peer, ok := h.Find(end.Found.Device); ok {
			add(cable, device, peer, lineKind{status: report.Miswired})
		}
	}
	for i, c := range h.Cables {
		cable := &h.Report.Cables[i]
		add(i, c.A, c.Z, lineKind{status: d.status(i), planned: cable.Status == report.Miswired && h.Report.Plan != nil})
		addFound(i, c.A, &cable.A)
		addFound(i, c.Z, &cable.Z)
	}
	for i := range bundles {
		slices.Sort(bundles[i].jobs)
		bundles[i].jobs = slices.Compact(bundles[i].jobs)
	}
	slices.SortStableFunc(bundles, func(a, b bundle) int { return a.kind.weight() - b.kind.weight() })
	return bundles
}

// jobsOfFaultyCables gives the numbers of the jobs on each cable that is not right.
func (d *drawing) jobsOfFaultyCables() map[int][]int {
	jobs := map[int][]int{}
	for i, job := range d.hall.Report.Fixes {
		for _, cable := range job.Cables {
			if d.status(cable) != report.OK {
				jobs[cable] = append(jobs[cable], i+1)
			}
		}
	}
	return jobs
}
