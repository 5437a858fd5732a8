package cabling

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// isLifeless reports whether none of the device's planned ports shows a link. A BMC stays up on a host that is off.
func isLifeless(d *fabric.Device) bool {
	for _, p := range d.Ports {
		if showsLink(p) && !p.IsManagement() {
			return false
		}
	}
	return true
}

// showsLink reports whether a port that is planned or joined shows a link, at its own end or at the planned far one.
func showsLink(p *fabric.Port) bool {
	far := p.PlannedPeer()
	switch {
	case p.Peer == nil && far == nil:
		return false
	case p.Peer != nil && !p.IsDown(), p.IsUp(), p.Doubt != fabric.NoDoubt:
		return true
	}
	return far != nil && far.IsUp() && (far.Peer == nil || far.Peer.Device.Anonymous)
}

// darkCables lists the cables that the lack of these devices would explain, and counts those that are known to be down.
// all also counts those that a dead device at the far end has explained.
func (l *ledger) darkCables(devices ...*fabric.Device) (cables []*fabric.Cable, down, all int) {
	listed := map[*fabric.Cable]bool{}
	for _, d := range devices {
		for _, p := range d.Ports {
			c := p.Cable
			if p.PlannedPeer() == nil || listed[c] {
				continue
			}
			if l.covered[c] {
				listed[c], all = true, all+1
				continue
			}
			if c.Status == report.Down {
				if cause, _ := fabric.CauseOf(c); cause.Owner != report.Crew {
					continue
				}
				down++
			} else if c.Reason != fabric.ReasonNotRead {
				continue
			}
			listed[c] = true
			cables = append(cables, c)
		}
	}
	return cables, down, all + len(cables)
}

// checkDark makes one line of all the cables of a dead rack or device, and one of what is not installed yet.
func checkDark(f *fabric.Fabric, l *ledger) check.Outcome {
	out := check.Outcome{NotChecked: l.pendingDevices(f)}
	var lifeless []*fabric.Device
	var racks [][2]string
	inRack, lit := map[[2]string][]*fabric.Device{}, map[[2]string]bool{}
	for _, d := range f.Devices {
		if d.Planned == nil || len(d.Ports) == 0 {
			continue
		}
		rack, dead := [2]string{d.Planned.Room, d.Rack()}, isLifeless(d)
		if dead {
			lifeless = append(lifeless, d)
			if inRack[rack] == nil {
				racks = append(racks, rack)
			}
			inRack[rack] = append(inRack[rack], d)
		}
		lit[rack] = lit[rack] || !dead || d.IsRead()
	}
	for _, rack := range racks {
		if devices := inRack[rack]; rack[1] != "" && !lit[rack] && len(devices) > 1 {
			out.Add(l.foldDark(devices...))
		}
	}
	// A silent device explains a link better than one that answers, and a switch better than its hosts.
	slices.SortStableFunc(lifeless, func(a, b *fabric.Device) int {
		return cmp.Or(min(len(a.Readings), 1)-min(len(b.Readings), 1), len(b.Ports)-len(a.Ports))
	})
	for _, d := range lifeless {
		out.Add(l.foldDark(d))
	}
	return out
}

// foldDark reports one device, or all those of a rack.
func (l *ledger) foldDark(devices ...*fabric.Device) check.Outcome {
	cables, down, all := l.darkCables(devices...)
	if down < 2 {
		return check.Outcome{}
	}
	for _, c := range cables {
		l.covered[c] = true
	}
	for _, d := range devices {
		l.explained[d], l.dead[d] = true, true
	}
	covered := fabric.Indexes(cables...)
	if len(covered) == 0 {
		return check.Outcome{}
	}
	top := slices.MaxFunc(devices, func(a, b *fabric.Device) int { return a.U() - b.U() })
	var what plan.Text
	finding := check.DeviceFinding(report.KindDeviceDown, report.Error,
		top, "", message.New("down.device", "device", top.Name, "count", all))
	switch {
	case len(devices) > 1:
		what = message.New("down.power-rack", "rack", top.Rack())
		finding.Kind = report.KindRackDown
		finding.ID = "rack-down@" + strings.TrimPrefix(top.Planned.Room+"/"+top.Rack(), "/")
		finding.Message = message.New("down.rack", "rack", top.Rack(), "devices", len(devices), "count", all)
	case top.IsRead():
		what = message.New("down.cable-device", "place", top.Place())
		finding.Message = message.New("down.device-answers", "device", top.Name, "count", all)
	default:
		what = message.New("down.power-device", "place", top.Place())
	}
	if slices.ContainsFunc(devices, (*fabric.Device).WorkedBefore) {
		finding.Message = words.Sentences(finding.Message, message.New("down.broke"))
	}
	finding.Cables = covered
	fix := check.Fix(finding.Kind, report.Crew, top, what, finding.Message, finding)
	return check.Outcome{Findings: []report.Finding{finding}, Fixes: []report.Fix{fix}}
}

func (l *ledger) pendingDevices(f *fabric.Fabric) []report.NotChecked {
	var names []string
	count := 0
	for _, c := range f.Cables {
		if c.Status != report.Pending {
			continue
		}
		count++
		for _, p := range c.Ends() {
			if d := p.Device; d.IsAwaited() && !l.explained[d] {
				l.explained[d] = true
				names = append(names, d.Name)
			}
		}
	}
	if count == 0 {
		return nil
	}
	text := message.New("down.pending", "count", len(names), "cables", count, "devices", words.SomeOf(names))
	return []report.NotChecked{{Reason: "pending", About: report.SubjectOf(names...), Message: text}}
}
