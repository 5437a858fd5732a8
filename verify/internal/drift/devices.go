// Package drift finds what has changed between snapshots, and follows each fault from one to the next.
package drift

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Comparison sets a fabric beside its baseline.
type Comparison struct {
	f *fabric.Fabric
	// deviceNow and portNow lead from the baseline to the fabric.
	deviceNow map[*fabric.Device]*fabric.Device
	portNow   map[*fabric.Port]*fabric.Port
	// Recabled holds the ports whose cable has moved, come or gone. What else differs at them follows from that.
	Recabled map[*fabric.Port]bool
	// links caches linksOf.
	links map[*fabric.Device]int
}

// Compare starts the comparison of a fabric that has a baseline.
func Compare(f *fabric.Fabric) *Comparison {
	c := &Comparison{
		f:         f,
		deviceNow: map[*fabric.Device]*fabric.Device{},
		portNow:   map[*fabric.Port]*fabric.Port{},
		Recabled:  map[*fabric.Port]bool{},
		links:     map[*fabric.Device]int{},
	}
	for _, d := range f.Devices {
		if d.Before != nil && (c.deviceNow[d.Before] == nil || d.IsRead()) {
			c.deviceNow[d.Before] = d
		}
		for _, p := range d.Ports {
			if p.Before != nil && (c.portNow[p.Before] == nil || p.Facts != nil) {
				c.portNow[p.Before] = p
			}
			if far := p.Peer; far != nil && far.Vague && far.Before != nil && c.portNow[far.Before] == nil {
				c.portNow[far.Before] = far
			}
		}
	}
	return c
}

// DeviceChanges finds the devices that are new, replaced, renamed, upgraded or restarted, or have another NIC.
func (c *Comparison) DeviceChanges() []report.Finding {
	var (
		findings []report.Finding
		same     []*fabric.Device
		newNames []string
		renames  [][2]string
	)
	for _, d := range c.f.Devices {
		if !d.IsReported() {
			continue
		}
		if d.IsRead() && (d.Before == nil || !d.Before.IsRead()) {
			text := message.New("drift.first-read", "device", d.Name)
			findings = append(findings, check.DeviceFinding(report.KindDeviceAdded, report.Info, d, "", text))
		}
		if d.Before == nil {
			continue
		}
		hardware := hardwareChanges(d)
		findings = append(findings, hardware...)
		if len(hardware) > 0 && hardware[0].Kind == report.KindReplaced {
			continue
		}
		same = append(same, d)
		if wasRenamed(c.f, d) {
			newNames, renames = append(newNames, d.Name), append(renames, [2]string{d.Before.Name, d.Name})
		}
		if d.Before.IsRead() && fabric.StartedWithin(d.System, d.ReadAt().Sub(d.Before.ReadAt())) {
			restart := note(report.KindRebooted, d, "", message.New("drift.rebooted", "device", d.Name))
			restart.Notable = d.Tier() > 0 || d.Role != plan.Host && d.Host == nil // hosts restart all the time
			findings = append(findings, restart)
		}
	}
	return slices.Concat(findings, renamed(newNames, renames), upgrades(same))
}

func wasRenamed(f *fabric.Fabric, d *fabric.Device) bool {
	if d.Before == nil || d.Anonymous || d.Before.Anonymous || d.Name == d.Before.Name {
		return false
	}
	// A plan that already has the new name puts it into the baseline too.
	return !f.Baseline.Named(d.Name).IsSeen()
}

// hardwareChanges tells a new box from a new NIC. A host takes its chassis id from a NIC, and on InfiniBand has no other.
func hardwareChanges(d *fabric.Device) []report.Finding {
	old, current := otherHardware(d)
	ports, kept := compareNICs(d)
	isAdapter := d.Role == plan.Host && slices.Contains(idsOf(d, snapshot.GUID), current)
	hasNewSerial := fabric.Conflict(d.System.Serial, d.Before.System.Serial)
	switch {
	case hasNewSerial || old != "" && kept == 0 && !isAdapter:
		text := message.New("drift.replaced", "device", d.Name, "was", old, "now", current)
		return []report.Finding{check.DeviceFinding(report.KindReplaced, report.Warning, d, "", text)}
	case len(ports) > 0:
		return []report.Finding{nicReplaced(d, ports)}
	case old != "":
		text := message.New("drift.adapter-replaced", "device", d.Name, "was", old, "now", current)
		return []report.Finding{note(report.KindNICReplaced, d, "", text)}
	}
	return nil
}

// isRetired reports whether a device that the baseline read is now in neither the plan nor the inventory.
func (c *Comparison) isRetired(was *fabric.Device) bool {
	now := c.deviceNow[was]
	isWanted := now != nil && (now.Planned != nil || now.State() != report.NotAsked || now.Failure != nil)
	return c.f.Plan != nil && was.IsRead() && !isWanted
}

// hasLeft reports whether a device of the baseline is not to be missed again. With no plan, that takes a neighbour
// that has lost it.
func (c *Comparison) hasLeft(was *fabric.Device) bool {
	if c.f.Plan != nil {
		return c.isRetired(was)
	}
	return c.deviceNow[was] == nil && slices.ContainsFunc(was.Ports, func(p *fabric.Port) bool {
		far := c.portNow[p.Peer]
		return far != nil && hasNoNeighbour(far)
	})
}

// otherHardware gives the old and the new serial number or chassis id of a device that is no longer the same box.
func otherHardware(d *fabric.Device) (was, now string) {
	if !d.IsRead() || !d.Before.IsRead() {
		return d.HeardAsOther()
	}
	was, now = d.Before.System.Serial, d.System.Serial
	if was != "" && now != "" {
		if was == now {
			return "", ""
		}
		return was, now
	}
	for _, kind := range [...]snapshot.IDKind{snapshot.MAC, snapshot.GUID} {
		old, current := idsOf(d.Before, kind), idsOf(d, kind)
		// A host takes its chassis id from one of its ports, and not always from the same one.
		stays := func(id string) bool {
			hasID := func(p snapshot.Port) bool { return p.MAC == id }
			return slices.Contains(current, id) || slices.ContainsFunc(d.PortFacts, hasID)
		}
		if len(old) > 0 && len(current) > 0 && !slices.ContainsFunc(old, stays) {
			return old[0], current[0]
		}
	}
	return "", ""
}

func idsOf(d *fabric.Device, kind snapshot.IDKind) []string {
	var ids []string
	for _, r := range d.Readings {
		for _, id := range r.IDs {
			if id.Kind == kind {
				ids = append(ids, id.Value)
			}
		}
	}
	return ids
}

// Unread names the devices that were asked in vain, and those that once answered and were not asked.
func (c *Comparison) Unread() []report.NotChecked {
	var gaps []report.NotChecked
	for _, d := range c.f.Devices {
		if d.IsReported() && d.Failure != nil {
			gaps = append(gaps, check.Unreachable(d.Name, d.Failure.Failure))
		}
	}
	gaps = append(gaps, c.doubts()...)
	for sweep, failure := range c.f.FailedSweeps {
		gaps = append(gaps, check.Unreachable(sweep, failure))
	}
	for _, was := range c.f.Baseline.Devices {
		now := c.deviceNow[was]
		// Selectors cannot tell whether a device that has vanished would be in scope.
		isMissed := !c.f.Options.PicksPart() && !c.f.Options.ExceptsDevice(was)
		if now != nil {
			isMissed = now.IsReported() && !now.IsRead() && now.Failure == nil
		}
		if !was.IsRead() || !isMissed || c.isRetired(was) {
			continue
		}
		name := cmp.Or(now, was).Name
		gaps = append(gaps, report.NotChecked{
			Reason: "not-asked", Device: name, Message: message.New("drift.unread", "device", name, "time", was.ReadAt()),
		})
	}
	return gaps
}

// doubts names, by device, the evidence that is too old to compare and the ports whose cable may have moved.
func (c *Comparison) doubts() []report.NotChecked {
	var gaps []report.NotChecked
	for _, d := range c.f.Devices {
		if !d.IsReported() {
			continue
		}
		gaps = append(gaps, d.AgeGaps()...)
		var ports []string
		for _, p := range d.Ports {
			if p.InScope() && !c.Recabled[p] && p.MayHaveMoved() {
				ports = append(ports, p.Label())
			}
		}
		if len(ports) > 0 {
			slices.SortFunc(ports, portname.Compare)
			text := message.New("drift.in-doubt", "device", d.Name, "ports", words.SomeOf(ports))
			gaps = append(gaps, report.NotChecked{Reason: "in-doubt", Device: d.Name, Message: text})
		}
	}
	return gaps
}
