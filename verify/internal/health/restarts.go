package health

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// restart is the evidence that a device, and not its cables, made its links go down: most of them did, about equally often.
type restart struct {
	device *fabric.Device
	// usual is how often a typical link went down. Of the links whose flaps are known, alike went down about as often.
	usual        growth
	alike, links int
}

// restarts finds the restart of a device, or nil. It looks at a device when it is first asked about it.
type restarts map[*fabric.Device]*restart

// How many links must go down together: of a device whose uptime shows a restart, and of a switch that gave no uptime.
const (
	fewestWithUptime    = 2
	fewestWithoutUptime = 4
)

func (all restarts) of(d *fabric.Device) *restart {
	r, known := all[d]
	if !known {
		r = findRestart(d)
		all[d] = r
	}
	return r
}

func findRestart(d *fabric.Device) *restart {
	var flaps []growth
	farDevices := map[*fabric.Device]bool{}
	for _, p := range d.Ports {
		if p.Cable == nil || !hasHealth(p.Cable) || p.IsManagement() {
			continue
		}
		far := p.Cable.Other(p)
		if g, at := mostFlaps([]*fabric.Port{p, far}, []history{historyOf(p), historyOf(far)}); at != nil {
			flaps = append(flaps, g)
			farDevices[far.Device] = true
		}
	}
	if len(flaps) < fewestWithUptime {
		return nil
	}
	slices.SortFunc(flaps, func(a, b growth) int { return cmp.Compare(a.count, b.count) })
	r := &restart{device: d, usual: flaps[(len(flaps)-1)/2], links: len(flaps)}
	for _, g := range flaps {
		if r.explains(g.count) && 2*g.count >= r.usual.count {
			r.alike++
		}
	}
	if r.usual.count == 0 || 2*r.alike <= r.links {
		return nil
	}
	if fabric.StartedWithin(d.System, r.usual.interval) {
		return r
	}
	// Links to one other device may be one damaged trunk.
	isSilentSwitch := d.System.UptimeSeconds == 0 && d.Tier() > 0
	if isSilentSwitch && r.alike == r.links && r.links >= fewestWithoutUptime && len(farDevices) > 1 {
		return r
	}
	return nil
}

// explains is false for a link that went down far more often than the others, and so has a fault of its own.
func (r *restart) explains(flaps uint64) bool { return flaps/2 <= r.usual.count }

func (r *restart) text() plan.Text {
	seen := message.New("link.down-together", "alike", r.alike, "links", r.links, "device", r.device.Name,
		"count", r.usual.count, "period", r.usual.period())
	if uptime := r.device.System.UptimeSeconds; uptime > 0 {
		return message.New("link.restarted", "seen", seen, "uptime", time.Duration(uptime)*time.Second)
	}
	return message.New("link.restart-likely", "seen", seen)
}

// restart is that of a device at either end, or nil. If both have one, the one that more links show is taken.
func (l *link) restart() *restart {
	if l.cable == nil {
		return nil
	}
	lower, upper := l.restarts.of(l.cable.LowerEnd().Device), l.restarts.of(l.cable.UpperEnd().Device)
	if upper == nil || lower != nil && lower.alike > upper.alike {
		return lower
	}
	return upper
}

// areErrorsOfRestarts reports whether the restarts of a device at either end account for this many errors.
func (l *link) areErrorsOfRestarts(errors uint64) bool {
	r := l.restart()
	return r != nil && errors/r.usual.count <= errorsOfARestart
}
