package verify

import (
	"cmp"
	"math"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// The sides of a switch.
const (
	downward = iota
	upward
)

// load sums links by side.
type load struct {
	links   [2]int
	mbps    [2]int64
	unknown bool
}

func (l *load) add(side, mbps int) {
	l.links[side]++
	l.mbps[side] += int64(mbps)
	l.unknown = l.unknown || mbps == 0
}

func (l *load) ratio(byLinks bool) float64 {
	down, up := float64(l.mbps[downward]), float64(l.mbps[upward])
	if byLinks {
		down, up = float64(l.links[downward]), float64(l.links[upward])
	}
	if up == 0 {
		return 0
	}
	return down / up
}

// sideOf says which way a link from a switch's port leads. Links within a tier, and those for management, lead neither.
func sideOf(p, far *port) (side int, ok bool) {
	if far == nil || far.dev.tier() == p.dev.tier() || p.isManagement() {
		return 0, false
	}
	if far.dev.tier() > p.dev.tier() {
		return upward, !far.isManagement()
	}
	return downward, true
}

// carries is the port that p's traffic goes to, or nil. Without evidence against it, that is the planned one.
func (p *port) carries() *port {
	switch c := p.cable; {
	case p.wanted() != nil && (c.inPlace() || c.status == report.Unverified):
		return p.wanted()
	case p.peer != nil && p.peer != p && !p.isDown() && !p.peer.isDown():
		return p.peer
	case p.wanted() != nil && c.status == report.Miswired && p.isUp():
		return p.wanted()
	}
	return nil
}

// excused is like carries, but takes for working a cable that is pending or that a dead device explains.
func (p *port) excused() *port {
	if far := p.wanted(); far != nil && (p.cable.status == report.Pending || p.cable.status == report.Down && (p.dev.dark || far.dev.dark)) {
		return far
	}
	return p.carries()
}

func (p *port) plannedSpeed() int {
	if p.wanted() == nil {
		return 0
	}
	link := p.cable.link
	a, z := cmp.Or(link.A.SpeedMbps, link.SpeedMbps), cmp.Or(link.Z.SpeedMbps, link.SpeedMbps)
	return cmp.Or(min(a, z), a, z)
}

// checkCapacity works out each switch's oversubscription, and warns where that is worse than planned.
func checkCapacity(f *fabric) outcome {
	var out outcome
	for _, d := range f.devices {
		if d.tier() == 0 || !d.inScope && !d.touched || d.planned == nil && !d.isRead() {
			continue
		}
		built, excused, planned, borrowed := d.loads()
		if built.links[upward]+planned.links[upward] == 0 {
			continue
		}
		byLinks := built.unknown || excused.unknown || planned.unknown
		now, meant := built.ratio(byLinks), planned.ratio(byLinks)
		d.capacity = &report.Capacity{
			DownLinks: built.links[downward], UpLinks: built.links[upward],
			Oversubscription: twoPlaces(now), PlannedOversubscription: twoPlaces(meant),
		}
		if !byLinks {
			d.capacity.DownMbps, d.capacity.UpMbps, d.capacity.PlannedSpeeds = built.mbps[downward], built.mbps[upward], borrowed
		}
		// A host that the plan leaves out is reported as that. It does not make the uplinks fall short.
		short := excused.links[upward] < planned.links[upward] || !byLinks && excused.mbps[upward] < planned.mbps[upward]
		if d.inScope && meant > 0 && short && now > meant && excused.ratio(byLinks) > meant {
			out.findings = append(out.findings, d.oversubscribed(planned.links[upward]))
		}
	}
	return out
}

// loads sums a switch's links as built, as excused and as planned, and counts those built whose speed is the plan's.
func (d *device) loads() (built, excused, planned load, borrowed int) {
	// A link with no speed in the plan is meant to be as fast as it is, or as the best beside it.
	var fastest [2]int
	for _, p := range d.ports {
		if side, ok := sideOf(p, p.carries()); ok {
			fastest[side] = max(fastest[side], readSpeed(p, p.carries()))
		}
	}
	for _, p := range d.ports {
		read, meant := 0, p.plannedSpeed()
		far := p.carries()
		if side, ok := sideOf(p, far); ok {
			if read = readSpeed(p, far); read == 0 {
				borrowed++
			}
			if read == 0 && meant == 0 {
				meant = far.plannedSpeed()
			}
			built.add(side, cmp.Or(read, meant))
		}
		if side, ok := sideOf(p, p.excused()); ok {
			excused.add(side, cmp.Or(read, meant, fastest[side]))
		}
		if side, ok := sideOf(p, p.wanted()); ok {
			planned.add(side, cmp.Or(meant, read, fastest[side]))
		}
	}
	return built, excused, planned, borrowed
}

func twoPlaces(ratio float64) float64 { return math.Round(ratio*100) / 100 }

func (d *device) oversubscribed(plannedUplinks int) report.Finding {
	c := d.capacity
	ratio := func(r float64) string { return strconv.FormatFloat(r, 'f', -1, 64) + ":1" }
	text := message.New("fabric.oversubscribed", "device", d.name, "ratio", ratio(c.Oversubscription),
		"planned", ratio(c.PlannedOversubscription), "up", c.UpLinks, "of", plannedUplinks)
	switch {
	case c.UpMbps == 0:
		text = words.Sentences(text, message.New("fabric.by-links"))
	case c.PlannedSpeeds > 0:
		text = words.Sentences(text, message.New("fabric.planned-speeds", "down", gigabits(int(c.DownMbps)), "up", gigabits(int(c.UpMbps)), "count", c.PlannedSpeeds))
	default:
		text = words.Sentences(text, message.New("fabric.read-speeds", "down", gigabits(int(c.DownMbps)), "up", gigabits(int(c.UpMbps))))
	}
	return deviceFinding("oversubscription", report.Warning, d, "", text)
}
