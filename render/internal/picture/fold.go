package picture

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
	mostInRow      = 16
	mostBundles    = 220
	unfoldedCables = 200
)

// group is the devices that one box of the overview stands for.
type group struct {
	members []int
	jobs    []int
	// silent counts the members that did not answer.
	silent int
	box    box
	name   string
}

// bundleKey tells apart the lines of the overview. A miswired cable is in two: as planned, and as found.
type bundleKey struct {
	low, high int
	rail      int
	status    report.Status
	planned   bool
}

type bundle struct {
	bundleKey
	count int
}

// folding is the hall reduced to boxes in rows, and the bundles of cables between them.
type folding struct {
	groups  []*group
	groupOf []int
	// rows holds the groups of each tier that has any, from the hosts up.
	rows    [][]int
	bundles []bundle
}

// fold tries ever coarser groups, and takes the first that is readable.
func (d *drawing) fold() *folding {
	devices := d.hall.Devices
	ways := []func(device int) int{
		d.twins(),
		func(i int) int { return devices[i].Unit },
		func(i int) int { return devices[i].Pod },
	}
	if len(d.hall.Cables) <= unfoldedCables {
		ways = slices.Insert(ways, 0, func(i int) int { return i })
	}
	var f *folding
	for _, way := range ways {
		if f = d.groupBy(way, true); f.widest() <= mostInRow && len(d.bundle(f)) <= mostBundles {
			return f
		}
	}
	for most := mostInRow; ; most /= 2 {
		chunk := make([]int, len(f.groups))
		for _, row := range f.rows {
			size := (len(row) + most - 1) / most
			for place, g := range row {
				chunk[g] = place / size
			}
		}
		coarse := d.groupBy(func(i int) int { return chunk[f.groupOf[i]] }, false)
		if len(d.bundle(coarse)) <= mostBundles || most == 1 {
			return coarse
		}
	}
}

// twins groups the devices that are cabled to the same others. One that has a job to be done stands alone.
func (d *drawing) twins() func(device int) int {
	h := d.hall
	alone := map[string]bool{}
	for _, job := range h.Report.Fixes {
		alone[job.Device] = true
	}
	seed := maphash.MakeSeed()
	return func(i int) int {
		if alone[h.Devices[i].Name] {
			return i
		}
		sum := maphash.Comparable(seed, h.Devices[i].Rail)
		for _, c := range h.Devices[i].Cables {
			if h.Report.Cables[c].Status != report.Unplanned || h.Report.Plan == nil {
				sum += maphash.Comparable(seed, h.Cables[c].Other(i))
			}
		}
		return int(sum)
	}
}

func (d *drawing) groupBy(way func(device int) int, byNetwork bool) *folding {
	devices := d.hall.Devices
	f := &folding{groupOf: make([]int, len(devices))}
	numbers, tiers := map[[3]int]int{}, map[int][]int{}
	for i := range devices {
		key := [3]int{devices[i].Tier, 0, 0}
		// Devices that the plan lacks share a box, or a hundred spare adapters would fill the row.
		stranger := devices[i].Unplanned && len(d.hall.Cables) > unfoldedCables
		switch {
		case stranger:
			key[1] = -1
		case len(devices[i].Cables) > 0:
			key[1] = way(i) + 1
		}
		if byNetwork && !stranger {
			key[2] = devices[i].Network
		}
		g, ok := numbers[key]
		if !ok {
			g = len(f.groups)
			numbers[key], f.groups, tiers[key[0]] = g, append(f.groups, &group{}), append(tiers[key[0]], g)
		}
		f.groupOf[i], f.groups[g].members = g, append(f.groups[g].members, i)
	}
	for _, tier := range slices.Sorted(maps.Keys(tiers)) {
		slices.SortStableFunc(tiers[tier], func(a, b int) int {
			x, y := &devices[f.groups[a].members[0]], &devices[f.groups[b].members[0]]
			return cmp.Or(x.Network-y.Network, x.Pod-y.Pod, x.Unit-y.Unit, x.Rail-y.Rail)
		})
		f.rows = append(f.rows, tiers[tier])
	}
	return f
}

func (f *folding) widest() int {
	widest := 0
	for _, row := range f.rows {
		widest = max(widest, len(row))
	}
	return widest
}

// bundle fills in a folding's bundles, the healthy first so that faults are drawn over them.
func (d *drawing) bundle(f *folding) []bundle {
	h := d.hall
	places := map[bundleKey]int{}
	add := func(a, z int, key bundleKey) {
		if h.Devices[a].Tier > h.Devices[z].Tier || h.Devices[a].Tier == h.Devices[z].Tier && a > z {
			a, z = z, a
		}
		if key.low, key.high = f.groupOf[a], f.groupOf[z]; key.low == key.high {
			return
		}
		place, ok := places[key]
		if !ok {
			place = len(f.bundles)
			places[key], f.bundles = place, append(f.bundles, bundle{bundleKey: key})
		}
		f.bundles[place].count++
	}
	strays := map[[2]report.Endpoint]bool{}
	for i, c := range h.Cables {
		cable := &h.Report.Cables[i]
		key := bundleKey{rail: hall.NoRail, status: d.status(i), planned: cable.Status == report.Miswired && h.Report.Plan != nil}
		if key.status == report.OK && min(h.Devices[c.A].Tier, h.Devices[c.Z].Tier) == 0 {
			key.rail = c.Rail
		}
		add(c.A, c.Z, key)
		for side, end := range [...]*report.CableEnd{&cable.A, &cable.Z} {
			if end.Found == nil || strays[[2]report.Endpoint{*end.Found, end.Endpoint}] {
				continue
			}
			strays[[2]report.Endpoint{end.Endpoint, *end.Found}] = true
			if peer, ok := h.Find(end.Found.Device); ok {
				add([...]int{c.A, c.Z}[side], peer, bundleKey{rail: hall.NoRail, status: report.Miswired})
			}
		}
	}
	slices.SortStableFunc(f.bundles, func(a, b bundle) int { return hall.Harm(a.status) - hall.Harm(b.status) })
	return f.bundles
}

// status is a cable's. With no plan, every cable that was seen is unplanned, and that is no fault.
func (d *drawing) status(cable int) report.Status {
	r := d.hall.Report
	if r.Plan == nil && r.Cables[cable].Status == report.Unplanned {
		return report.OK
	}
	return r.Cables[cable].Status
}

// tally notes on each group what is wrong in it.
func (d *drawing) tally(f *folding) {
	h := d.hall
	for number, job := range h.Report.Fixes {
		if i, ok := h.Find(job.Device); ok {
			f.groups[f.groupOf[i]].jobs = append(f.groups[f.groupOf[i]].jobs, number+1)
		}
	}
	for i := range h.Report.Devices {
		if seen := &h.Report.Devices[i]; seen.State == report.Unreachable {
			if device, ok := h.Find(seen.Name); ok {
				f.groups[f.groupOf[device]].silent++
			}
		}
	}
}
