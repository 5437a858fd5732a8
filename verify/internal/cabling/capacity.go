package cabling

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/parallel"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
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
func sideOf(p, far *fabric.Port) (side int, ok bool) {
	if far == nil || far.Device.Tier() == p.Device.Tier() || p.IsManagement() {
		return 0, false
	}
	if far.Device.Tier() > p.Device.Tier() {
		return upward, !far.IsManagement()
	}
	return downward, true
}

// workingPeer is the port that p's traffic goes to, or nil. Without evidence against it, that is the planned one.
func workingPeer(p *fabric.Port) *fabric.Port {
	switch c := p.Cable; {
	case p.PlannedPeer() != nil && (c.InPlace() || c.Status == report.Unverified):
		return p.PlannedPeer()
	case p.Peer != nil && p.Peer != p && !p.IsDown() && !p.Peer.IsDown():
		return p.Peer
	case p.PlannedPeer() != nil && c.Status == report.Miswired && p.IsUp():
		return p.PlannedPeer()
	}
	return nil
}

// presumedPeer is like workingPeer, but takes for working a cable that is pending or that a dead device explains.
func (l *ledger) presumedPeer(p *fabric.Port) *fabric.Port {
	far := p.PlannedPeer()
	if far == nil {
		return workingPeer(p)
	}
	atDeadDevice := p.Cable.Status == report.Down && (l.dead[p.Device] || l.dead[far.Device])
	if atDeadDevice || p.Cable.Status == report.Pending {
		return far
	}
	return workingPeer(p)
}

func plannedSpeed(p *fabric.Port) int {
	if p.PlannedPeer() == nil {
		return 0
	}
	link := p.Cable.Link
	a := cmp.Or(link.A.SpeedMbps, link.SpeedMbps)
	z := cmp.Or(link.Z.SpeedMbps, link.SpeedMbps)
	return cmp.Or(min(a, z), a, z)
}

// checkCapacity works out each switch's oversubscription, and warns where that is worse than planned.
func checkCapacity(f *fabric.Fabric, l *ledger) check.Outcome {
	out := check.Outcome{Capacities: map[*fabric.Device]*report.Capacity{}}
	switches := slices.DeleteFunc(slices.Clone(f.Devices), func(d *fabric.Device) bool {
		return d.Tier() == 0 || !d.IsReported() || d.Planned == nil && !d.IsRead()
	})
	all := make([]loads, len(switches))
	parallel.Each(len(switches), func(i int) { all[i] = l.loadsOf(switches[i]) })
	for i, d := range switches {
		built, presumed, planned := &all[i].built, &all[i].presumed, &all[i].planned
		if built.links[upward]+planned.links[upward] == 0 {
			continue
		}
		byLinks := built.unknown || presumed.unknown || planned.unknown
		now, meant := built.ratio(byLinks), planned.ratio(byLinks)
		capacity := &report.Capacity{
			DownLinks: built.links[downward], UpLinks: built.links[upward],
			Oversubscription: twoPlaces(now), PlannedOversubscription: twoPlaces(meant),
		}
		out.Capacities[d] = capacity
		if !byLinks {
			capacity.DownMbps = built.mbps[downward]
			capacity.UpMbps = built.mbps[upward]
			capacity.PlannedSpeeds = all[i].borrowed
		}
		// A host that the plan leaves out is reported as that. It does not make the uplinks fall short.
		short := presumed.links[upward] < planned.links[upward] || !byLinks && presumed.mbps[upward] < planned.mbps[upward]
		worseThanPlanned := meant > 0 && now > meant && presumed.ratio(byLinks) > meant
		if d.InScope && short && worseThanPlanned {
			out.Findings = append(out.Findings, oversubscribed(d, capacity, planned.links[upward]))
		}
	}
	return out
}

// loads are the sums of a switch's links.
type loads struct {
	built, presumed, planned load
	// borrowed counts the links as built whose speed is the plan's.
	borrowed int
}

func (l *ledger) loadsOf(d *fabric.Device) (sums loads) {
	// A link with no speed in the plan is meant to be as fast as it is, or as the best beside it.
	var fastest [2]int
	for _, p := range d.Ports {
		if side, ok := sideOf(p, workingPeer(p)); ok {
			fastest[side] = max(fastest[side], fabric.ReadSpeed(p, workingPeer(p)))
		}
	}
	for _, p := range d.Ports {
		read, meant := 0, plannedSpeed(p)
		far := workingPeer(p)
		if side, ok := sideOf(p, far); ok {
			read = fabric.ReadSpeed(p, far)
			if read == 0 {
				sums.borrowed++
			}
			if read == 0 && meant == 0 {
				meant = plannedSpeed(far)
			}
			sums.built.add(side, cmp.Or(read, meant))
		}
		if side, ok := sideOf(p, l.presumedPeer(p)); ok {
			sums.presumed.add(side, cmp.Or(read, meant, fastest[side]))
		}
		if side, ok := sideOf(p, p.PlannedPeer()); ok {
			sums.planned.add(side, cmp.Or(meant, read, fastest[side]))
		}
	}
	return sums
}

func twoPlaces(ratio float64) float64 { return math.Round(ratio*100) / 100 }

func oversubscribed(d *fabric.Device, c *report.Capacity, plannedUplinks int) report.Finding {
	ratio := func(r float64) string { return strconv.FormatFloat(r, 'f', -1, 64) + ":1" }
	text := message.New("fabric.oversubscribed", "device", d.Name, "ratio", ratio(c.Oversubscription),
		"planned", ratio(c.PlannedOversubscription), "up", c.UpLinks, "of", plannedUplinks)
	switch {
	case c.UpMbps == 0:
		text = words.Sentences(text, message.New("fabric.by-links"))
	case c.PlannedSpeeds > 0:
		text = words.Sentences(text, message.New("fabric.planned-speeds",
			"down", words.Gigabits(int(c.DownMbps)), "up", words.Gigabits(int(c.UpMbps)), "count", c.PlannedSpeeds))
	default:
		text = words.Sentences(text, message.New("fabric.read-speeds",
			"down", words.Gigabits(int(c.DownMbps)), "up", words.Gigabits(int(c.UpMbps))))
	}
	return check.DeviceFinding(report.KindOversubscription, report.Warning, d, "", text)
}
