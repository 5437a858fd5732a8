package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// comparison sets a fabric beside its baseline.
type comparison struct {
	f *fabric
	// deviceNow and portNow lead from the baseline to the fabric.
	deviceNow map[*device]*device
	portNow   map[*port]*port
	// recabled holds the ports whose cable has moved, come or gone. What else differs at them follows from that.
	recabled map[*port]bool
	// links caches linksOf.
	links map[*device]int
}

func newComparison(f *fabric) *comparison {
	c := &comparison{
		f: f, deviceNow: map[*device]*device{}, portNow: map[*port]*port{}, recabled: map[*port]bool{}, links: map[*device]int{},
	}
	for _, d := range f.devices {
		if d.before != nil && (c.deviceNow[d.before] == nil || d.isRead()) {
			c.deviceNow[d.before] = d
		}
		for _, p := range d.ports {
			if p.before != nil && (c.portNow[p.before] == nil || p.facts != nil) {
				c.portNow[p.before] = p
			}
		}
	}
	return c
}

func (c *comparison) changes() []report.Finding {
	return slices.Concat(c.cableChanges(), c.portChanges(), c.travellingFaults(), c.deviceChanges())
}

func (d *device) isWatched() bool { return d.inScope || d.touched }

func (c *comparison) deviceChanges() []report.Finding {
	var findings []report.Finding
	for _, d := range c.f.devices {
		if !d.isWatched() {
			continue
		}
		if d.isRead() && (d.before == nil || !d.before.isRead()) {
			findings = append(findings, deviceFinding("device-added", report.Info, d, "", message.New("drift.first-read", "device", d.name)))
		}
		if d.before == nil {
			continue
		}
		now, was := d.system, d.before.system
		if old, current := d.otherHardware(); old != "" {
			text := message.New("drift.replaced", "device", d.name, "was", old, "now", current)
			findings = append(findings, deviceFinding("replaced", report.Warning, d, "", text))
			continue
		}
		if d.name != d.before.name && !d.anonymous && !d.before.anonymous && c.f.baseline.named(d.name) == nil {
			findings = append(findings, deviceFinding("renamed", report.Warning, d, "", message.New("drift.renamed", "was", d.before.name, "now", d.name)))
		}
		if now.OSVersion != "" && was.OSVersion != "" && now.OSVersion != was.OSVersion {
			text := message.New("drift.upgraded", "device", d.name, "was", was.OSVersion, "now", now.OSVersion)
			findings = append(findings, deviceFinding("upgraded", report.Info, d, "", text))
		}
		if d.before.isRead() && startedWithin(now, d.readAt().Sub(d.before.readAt())) {
			findings = append(findings, deviceFinding("rebooted", report.Info, d, "", message.New("drift.rebooted", "device", d.name)))
		}
	}
	return findings
}

// otherHardware gives the old and the new serial number or chassis id of a device that is no longer the same box.
func (d *device) otherHardware() (was, now string) {
	if !d.isRead() || !d.before.isRead() {
		return d.heardAsOther()
	}
	if was, now = d.before.system.Serial, d.system.Serial; was != "" && now != "" {
		if was == now {
			return "", ""
		}
		return was, now
	}
	for _, kind := range [...]snapshot.IDKind{snapshot.MAC, snapshot.GUID} {
		old, current := d.before.idsOf(kind), d.idsOf(kind)
		// A host takes its chassis id from one of its ports, and not always from the same one.
		stays := func(id string) bool {
			return slices.Contains(current, id) || slices.ContainsFunc(d.portFacts, func(p snapshot.Port) bool { return p.MAC == id })
		}
		if len(old) > 0 && len(current) > 0 && !slices.ContainsFunc(old, stays) {
			return old[0], current[0]
		}
	}
	return "", ""
}

func (d *device) idsOf(kind snapshot.IDKind) []string {
	var ids []string
	for _, r := range d.readings {
		for _, id := range r.IDs {
			if id.Kind == kind {
				ids = append(ids, id.Value)
			}
		}
	}
	return ids
}

// unread names the devices that were asked in vain, and those that gave less than they once did.
func (c *comparison) unread() []report.NotChecked {
	var gaps []report.NotChecked
	for _, d := range c.f.devices {
		switch {
		case !d.isWatched():
		case d.failure != nil:
			cause := d.failure.Failure.Message
			if cause.IsZero() {
				cause = message.Verbatim(string(d.failure.Failure.Cause))
			}
			gaps = append(gaps, report.NotChecked{Reason: "unreachable", Device: d.name, Message: message.New("verify.unreachable", "device", d.name, "cause", cause)})
		case d.isRead() && d.before != nil && givesLess(&d.tables, &d.before.tables):
			gaps = append(gaps, report.NotChecked{Reason: "partly-read", Device: d.name, Message: message.New("drift.partly-read", "device", d.name)})
		}
	}
	for _, was := range c.f.baseline.devices {
		now := c.deviceNow[was]
		if !was.isRead() || now == nil && len(c.f.opts.Only) > 0 || now != nil && (now.isRead() || now.failure != nil || !now.isWatched()) {
			continue
		}
		name := cmp.Or(now, was).name
		gaps = append(gaps, report.NotChecked{Reason: "not-asked", Device: name, Message: message.New("drift.unread", "device", name, "time", was.readAt())})
	}
	return gaps
}

func givesLess(now, was *snapshot.Tables) bool {
	less := func(now, was snapshot.Table) bool {
		return was.State == snapshot.Complete && now.State != snapshot.Complete
	}
	// Saved output often has no counters or optics, so those count only where they were asked for in vain.
	failed := func(now, was snapshot.Table) bool { return less(now, was) && now.Failure != nil }
	return less(now.Neighbors, was.Neighbors) || less(now.Ports, was.Ports) || failed(now.Counters, was.Counters) || failed(now.Optics, was.Optics)
}
