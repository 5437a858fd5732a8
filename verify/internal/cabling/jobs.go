package cabling

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// The patterns of the jobs that move plugs.
const (
	patternSwap       = "swap"
	patternRotate     = "rotate"
	patternShift      = "shift"
	patternReverse    = "reverse"
	patternMove       = "move"
	patternRewire     = "rewire"
	patternLegs       = "legs"
	patternDeviceSwap = "device-swap"
	patternPlugIn     = "plug-in"
	patternReseat     = "reseat"
	patternTakeOut    = "take-out"
	patternTrace      = "trace"
)

// job undoes one mistake, which may have made several tangles.
type job struct {
	pattern string
	steps   []step
	cables  []*fabric.Cable
	// wholePlugs marks a job that moves the shared plugs of breakouts, a step for each leg.
	wholePlugs bool
	presumed   bool
}

func (j *job) absorb(other *job) {
	j.steps = append(j.steps, other.steps...)
	j.cables = append(j.cables, other.cables...)
	j.presumed = j.presumed || other.presumed
}

// planner turns tangles into jobs.
type planner struct {
	*fabric.Fabric
	cages cages
	// standsFor gives, for a device whose cables are all as another's should be, that other.
	standsFor map[*fabric.Device]*fabric.Device
	jobs      []*job
	// shared finds the job that takes all the tangles of one misplaced device or plug.
	shared map[any]*job
}

// effort ranks a way to undo a tangle. The first difference decides, and less is better.
type effort struct {
	impossible, steps, piecemeal, splitsPlug, devices, racks, strangers int
}

func (e effort) compare(other effort) int {
	return cmp.Or(e.impossible-other.impossible, e.steps-other.steps, e.piecemeal-other.piecemeal, e.splitsPlug-other.splitsPlug,
		e.devices-other.devices, e.racks-other.racks, e.strangers-other.strangers)
}

func (pl *planner) weigh(steps []step) effort {
	e := effort{steps: len(steps), piecemeal: 1}
	if pl.movesDevices(steps) {
		return effort{steps: len(steps), piecemeal: -1}
	}
	if pl.movesWholePlugs(steps) {
		e.piecemeal = 0
	}
	first := steps[0].at().Device
	for _, s := range steps {
		surely, likely := pl.cages.splitsPlug(s)
		if surely {
			e.impossible = 1
		}
		if likely {
			e.splitsPlug = 1
		}
		for _, p := range [...]*fabric.Port{s.from, s.to} {
			if p == nil || p.Device == first {
				continue
			}
			e.devices = 1
			if p.Device.Rack() == "" || p.Device.Rack() != first.Rack() {
				e.racks = 1
			}
		}
		if s.at().Device.Planned == nil {
			e.strangers++
		}
	}
	return e
}

func (pl *planner) movesDevices(steps []step) bool {
	return len(pl.standsFor) > 0 && !slices.ContainsFunc(steps, func(s step) bool {
		return !s.isMove() || pl.standsFor[s.from.Device] != s.to.Device
	})
}

func (pl *planner) movesWholePlugs(steps []step) bool {
	return !slices.ContainsFunc(steps, func(s step) bool { return !pl.cages.wholePlug(s) })
}

// undo picks the end at which a tangle is undone with the least walking.
func (pl *planner) undo(t *tangle) {
	j := &job{pattern: patternTrace, cables: t.cables(), presumed: t.presumed}
	if t.unsure {
		pl.jobs = append(pl.jobs, j)
		return
	}
	steps := t.steps()
	t.turn()
	turned := t.steps()
	least, other := pl.weigh(steps), pl.weigh(turned)
	if order := other.compare(least); order < 0 || order == 0 && fabric.CompareEnds(firstPort(turned), firstPort(steps)) < 0 {
		steps, least = turned, other
	}
	if least.impossible > 0 {
		pl.jobs = append(pl.jobs, j)
		return
	}
	if t.closed {
		start := firstPort(steps)
		at := slices.IndexFunc(steps, func(s step) bool { return s.from == start })
		slices.Reverse(steps[:at])
		slices.Reverse(steps[at:])
		slices.Reverse(steps)
	}
	if pl.Options.BringUp {
		steps = slices.DeleteFunc(steps, func(s step) bool {
			return s.from == nil && (s.stays.Device.IsAwaited() || s.to.Device.IsAwaited())
		})
	}
	j.steps, j.pattern = steps, patternOf(steps, t.closed)
	pl.file(j)
}

// firstPort is the least of the ports that the steps start at.
func firstPort(steps []step) *fabric.Port {
	first := steps[0].at()
	for _, s := range steps[1:] {
		if fabric.ComparePorts(s.at(), first) < 0 {
			first = s.at()
		}
	}
	return first
}

// file adds a job, or makes it part of the one that has the same cause.
func (pl *planner) file(j *job) {
	var cause any
	pattern := j.pattern
	stays := pl.cages.of(j.steps[0].stays)
	leavesCage := func(s step) bool { return !s.isMove() || pl.cages.of(s.stays) != stays }
	switch {
	case pl.movesDevices(j.steps):
		cause = firstPort(j.steps).Device
		j.pattern = patternDeviceSwap
		pattern = patternDeviceSwap
	case pl.movesWholePlugs(j.steps):
		cause, j.wholePlugs = pl.cages.of(firstPort(j.steps)), true
	case stays != nil && stays.likelyOnePlug && !slices.ContainsFunc(j.steps, leavesCage):
		cause, pattern = &stays.legs, patternLegs
	}
	if earlier := pl.shared[cause]; earlier != nil {
		earlier.absorb(j)
		earlier.pattern = pattern
		return
	}
	pl.jobs = append(pl.jobs, j)
	if cause != nil {
		pl.shared[cause] = j
	}
}

func patternOf(steps []step, closed bool) string {
	switch {
	case closed && len(steps) == 2:
		return patternSwap
	case closed:
		return patternRotate
	case len(steps) == 1 && steps[0].isMove():
		return patternMove
	case len(steps) == 1 && steps[0].to == nil:
		return patternTakeOut
	case isShift(steps):
		return patternShift
	}
	return patternRewire
}

// isShift reports whether every plug goes one port along, the same way, on one device.
func isShift(steps []step) bool {
	way := 0
	for _, s := range steps {
		if !s.isMove() || s.from.Device != s.to.Device {
			return false
		}
		fromStem, from := cutNumber(s.from.Name)
		toStem, to := cutNumber(s.to.Name)
		way = cmp.Or(way, to-from)
		if fromStem != toStem || to-from != way || way*way != 1 {
			return false
		}
	}
	return true
}

func cutNumber(name string) (stem string, number int) {
	key := portname.Key(name)
	stem = strings.TrimRight(key, "0123456789")
	number, _ = strconv.Atoi(key[len(stem):]) // a name with no number counts as 0
	return stem, number
}

// joinReversals makes one job of the swaps that together turn a run of a device's ports end for end.
func (pl *planner) joinReversals() {
	swaps := map[*fabric.Device][]*job{}
	for _, j := range pl.jobs {
		if j.pattern == patternSwap && !j.wholePlugs && j.steps[0].from.Device == j.steps[0].to.Device {
			d := j.steps[0].from.Device
			swaps[d] = append(swaps[d], j)
		}
	}
	for d, jobs := range swaps {
		if len(jobs) < 2 {
			continue
		}
		places := pl.portOrder(d)
		byEnds := make(map[[2]int]*job, len(jobs))
		ends := func(j *job) (int, int) {
			p, q := places[j.steps[0].from], places[j.steps[0].to]
			return min(p, q), max(p, q)
		}
		for _, j := range jobs {
			low, high := ends(j)
			byEnds[[2]int{low, high}] = j
		}
		for _, j := range jobs {
			if j.steps == nil {
				continue
			}
			if low, high := ends(j); high-low <= 2 {
				for out := 1; byEnds[[2]int{low - out, high + out}] != nil; out++ {
					outer := byEnds[[2]int{low - out, high + out}]
					j.absorb(outer)
					j.pattern, outer.steps, outer.cables = patternReverse, nil, nil
				}
			}
		}
	}
	pl.jobs = slices.DeleteFunc(pl.jobs, func(j *job) bool { return j.cables == nil })
}

// portOrder numbers a device's planned ports: a host's by network and rail, and others by name.
func (pl *planner) portOrder(d *fabric.Device) map[*fabric.Port]int {
	ports := slices.DeleteFunc(slices.Clone(d.Ports), func(p *fabric.Port) bool { return p.PlannedPeer() == nil })
	slices.SortFunc(ports, func(p, q *fabric.Port) int {
		if d.Tier() == 0 {
			own, _ := pl.Design.Rail(p.Cable.Row)
			other, _ := pl.Design.Rail(q.Cable.Row)
			if order := cmp.Or(cmp.Compare(pl.Design.Network(p.Cable.Row), pl.Design.Network(q.Cable.Row)), own-other); order != 0 {
				return order
			}
		}
		return portname.Compare(p.Name, q.Name)
	})
	places := make(map[*fabric.Port]int, len(ports))
	for i, p := range ports {
		places[p] = i
	}
	return places
}
