package job

import (
	"cmp"
	"math"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// leastShare of what the network allows is expected of a collective. Sound clusters reach two thirds or more.
	leastShare = 0.6
	// Smaller messages than leastBytes measure latency, and not bandwidth.
	leastBytes = 128 << 20
)

// ringCollectives reach a bus bandwidth near that of a host's NICs. Older output names no collective.
var ringCollectives = []string{"", "all_reduce", "all_gather", "reduce_scatter"}

func (j *Job) note(text plan.Text) { j.resultNotes = append(j.resultNotes, text) }

func (j *Job) checkResult() {
	if len(j.Hosts) < 2 {
		return
	}
	if len(j.Hosts) == 2 {
		j.result.Paths = j.describePaths(j.Hosts[0], j.Hosts[1])
	}
	nics := j.findNarrowest()
	j.noteOversubscription()
	j.compareMeasured(nics)
	j.findBetterHosts()
}

// mbpsOf is the rate of a link as it was read, else as it was planned.
func mbpsOf(l *routes.Link) int { return cmp.Or(fabric.ReadSpeed(l.From, l.To), l.Mbps) }

func (j *Job) carries(l *routes.Link) bool {
	c := l.LowerEnd().Cable
	return j.Cables[c] && c.Status != report.Down
}

// findNarrowest also gives the number of working NICs of the host that has the fewest.
// NCCL shares a collective evenly among the rails, so the narrowest link sets the pace of them all.
func (j *Job) findNarrowest() (nics int) {
	var narrowest *routes.Link
	widest := 0
	for _, l := range j.net.Links {
		if !j.carries(l) || mbpsOf(l) == 0 {
			continue
		}
		widest = max(widest, mbpsOf(l))
		if narrowest == nil || mbpsOf(l) < mbpsOf(narrowest) {
			narrowest = l
		}
	}
	if narrowest == nil {
		return 0
	}
	nics = math.MaxInt
	for _, d := range j.Hosts {
		nics = min(nics, len(slices.DeleteFunc(slices.Clone(j.nics[d]), func(nic *routes.NIC) bool { return nic.Down })))
	}
	r, mbps := &j.result, mbpsOf(narrowest)
	r.Narrowest, r.NarrowestGbps = narrowest.LowerEnd().Endpoint(), float64(mbps)/1000
	r.AllowedGBytesPerS = float64(nics) * r.NarrowestGbps / 8
	if mbps == widest {
		j.note(message.New("diagnose.one-speed", "speed", words.Gigabits(mbps)))
	} else {
		j.note(message.New("diagnose.narrowest", "port", narrowest.LowerEnd().Text(), "speed", words.Gigabits(mbps)))
	}
	j.note(message.New("diagnose.allowed", "nics", nics, "speed", words.Gigabits(mbps), "gbytes", r.AllowedGBytesPerS))
	return nics
}

// noteOversubscription names the leaf whose uplinks carry the least of what the job's NICs below it can send.
func (j *Job) noteOversubscription() {
	var worst *routes.Switch
	worstShare := 1.0
	for _, s := range j.net.Switches {
		down, up := 0, 0
		for _, nic := range s.NICs {
			if j.carries(nic.Out) {
				down += mbpsOf(nic.Out)
			}
		}
		for _, l := range s.Uplinks {
			if j.carries(l) {
				up += mbpsOf(l)
			}
		}
		if up > 0 && float64(up) < worstShare*float64(down) {
			worst, worstShare = s, float64(up)/float64(down)
		}
	}
	if worst != nil {
		j.note(message.New("diagnose.oversubscribed", "leaf", worst.Device.Name, "percent", int(100*worstShare)))
	}
}

// measured is the result of nccl-tests among the most hosts of the job, and of those the slowest. It may be nil.
func (j *Job) measured() *snapshot.Collective {
	var results []*snapshot.Collective
	for _, r := range j.f.Evidence {
		if r.Fabric == nil {
			continue
		}
		for _, test := range r.Fabric.Tests {
			c := test.Collective
			if c == nil || c.BusGBytesPerS == nil || test.Failed || test.CutShort {
				continue
			}
			isOutside := func(name string) bool { return !j.members[j.host(name)] }
			if len(c.Hosts) > 1 && !slices.ContainsFunc(c.Hosts, isOutside) {
				results = append(results, c)
			}
		}
	}
	if comparable := slices.DeleteFunc(slices.Clone(results), fillsNoLink); len(comparable) > 0 {
		results = comparable
	}
	if len(results) == 0 {
		return nil
	}
	return slices.MinFunc(results, func(a, b *snapshot.Collective) int {
		return cmp.Or(len(b.Hosts)-len(a.Hosts), cmp.Compare(*a.BusGBytesPerS, *b.BusGBytesPerS))
	})
}

func fillsNoLink(c *snapshot.Collective) bool {
	return c.Bytes < leastBytes || !slices.Contains(ringCollectives, c.Name)
}

func (j *Job) compareMeasured(nics int) {
	c := j.measured()
	if c == nil {
		return
	}
	bus := *c.BusGBytesPerS
	j.result.MeasuredGBytesPerS = bus
	if nics == 0 || fillsNoLink(c) {
		j.note(message.New("diagnose.measured-only", "gbytes", bus, "hosts", len(c.Hosts)))
		return
	}
	// A test with one rank on each host uses one NIC.
	allowed := j.result.NarrowestGbps / 8 * float64(min(nics, max(c.Ranks/len(c.Hosts), 1)))
	text := message.New("diagnose.measured", "gbytes", bus, "hosts", len(c.Hosts), "percent", int(100*bus/allowed), "allowed", allowed)
	if bus < leastShare*allowed {
		j.add(jobFinding(report.KindThroughput, report.Error, "", text))
	} else {
		j.note(text)
	}
}

// hostGroup is the hosts whose first rail is on one leaf.
type hostGroup struct{ own, others []string }

func (g *hostGroup) size() int { return len(g.own) + len(g.others) }

// findBetterHosts looks for as many hosts under fewer leaves. It keeps what it can of the job's, and takes no host
// with a cable that is down or misplaced.
func (j *Job) findBetterHosts() {
	var groups []*hostGroup
	byLeaf, spanned := map[*fabric.Device]*hostGroup{}, 0
	for _, d := range j.f.Devices {
		nics := j.nics[d]
		isFaulty := slices.ContainsFunc(nics, func(nic *routes.NIC) bool { return nic.Down || nic.Port.Cable.Status == report.Miswired })
		if len(nics) == 0 || !j.members[d] && (isFaulty || len(nics) < len(j.nics[j.Hosts[0]])) {
			continue
		}
		first := slices.MinFunc(nics, func(a, b *routes.NIC) int {
			return fabric.ComparePorts(a.Port.PlannedPeer(), b.Port.PlannedPeer())
		})
		leaf := first.Port.PlannedPeer().Device
		if byLeaf[leaf] == nil {
			byLeaf[leaf] = &hostGroup{}
			groups = append(groups, byLeaf[leaf])
		}
		g := byLeaf[leaf]
		if !j.members[d] {
			g.others = append(g.others, d.Name)
			continue
		}
		if len(g.own) == 0 {
			spanned++
		}
		g.own = append(g.own, d.Name)
	}
	wanted := len(j.Hosts)
	slices.SortStableFunc(groups, func(a, b *hostGroup) int {
		return cmp.Or(min(b.size(), wanted)-min(a.size(), wanted), len(b.own)-len(a.own))
	})
	var kept, added []string
	needed := 0
	for ; needed < len(groups) && len(kept)+len(added) < wanted; needed++ {
		kept, added = append(kept, groups[needed].own...), append(added, groups[needed].others...)
	}
	if needed >= spanned {
		return
	}
	added = added[:wanted-len(kept)]
	j.result.BetterHosts = slices.Concat(kept, added)
	j.note(message.New("diagnose.better", "groups", spanned, "needed", needed,
		"added", words.SomeOf(added), "removed", words.SomeOf(without(fabric.NamesOf(j.Hosts), kept))))
}
