package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

var managementWords = []string{"mgmt", "management", "bmc", "ipmi", "idrac", "ilo", "oob", "管理", "带外"}

func namesManagement(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(managementWords, func(word string) bool { return strings.Contains(name, word) })
}

// isManagement reports whether the port is its device's way in, and carries none of the fabric's traffic.
func (p *port) isManagement() bool {
	if p.detail().Management || p.dev.tier() > 0 && p.name == "eth0" {
		return true
	}
	if strings.HasPrefix(p.name, "swp") || p.dev.tier() > 0 && len(p.name) < 3 { // the commonest names, spared the search
		return false
	}
	return namesManagement(p.name) || p.dev.tier() == 0 && p.wanted() != nil && namesManagement(p.cable.link.Network)
}

// isLifeless reports whether none of the device's planned ports shows a link. A BMC stays up on a host that is off.
func (d *device) isLifeless() bool {
	for _, p := range d.ports {
		far := p.wanted()
		switch {
		case p.peer == nil && far == nil:
		case p.peer != nil && !p.isDown(), p.isUp(), p.doubt != noDoubt, far != nil && far.isUp() && (far.peer == nil || far.peer.dev.anonymous):
			if !p.isManagement() {
				return false
			}
		}
	}
	return true
}

// darkCables lists the cables that the lack of these devices would explain, and counts those that are known to be down.
// all also counts those that a dead device at the far end has explained.
func darkCables(devices ...*device) (cables []*cable, down, all int) {
	listed := map[*cable]bool{}
	for _, d := range devices {
		for _, p := range d.ports {
			c := p.cable
			if p.wanted() == nil || listed[c] {
				continue
			}
			if c.folded {
				listed[c], all = true, all+1
				continue
			}
			if c.status == report.Down {
				if cause, _ := causeOf(c); cause.owner != report.Crew {
					continue
				}
				down++
			} else if c.reason != reasonNotRead {
				continue
			}
			listed[c], cables = true, append(cables, c)
		}
	}
	return cables, down, all + len(cables)
}

// checkDark makes one line of all the cables of a dead rack or device, and one of what is not installed yet.
func checkDark(f *fabric) outcome {
	out := outcome{notChecked: f.pendingDevices()}
	var lifeless []*device
	var racks [][2]string
	inRack, lit := map[[2]string][]*device{}, map[[2]string]bool{}
	for _, d := range f.devices {
		if d.planned == nil || len(d.ports) == 0 {
			continue
		}
		rack, dead := [2]string{d.planned.Room, d.rack()}, d.isLifeless()
		if dead {
			if lifeless = append(lifeless, d); inRack[rack] == nil {
				racks = append(racks, rack)
			}
			inRack[rack] = append(inRack[rack], d)
		}
		lit[rack] = lit[rack] || !dead || d.isRead()
	}
	for _, rack := range racks {
		if devices := inRack[rack]; rack[1] != "" && !lit[rack] && len(devices) > 1 {
			out.add(foldDark(devices...))
		}
	}
	// A silent device explains a link better than one that answers, and a switch better than its hosts.
	slices.SortStableFunc(lifeless, func(a, b *device) int {
		return cmp.Or(min(len(a.readings), 1)-min(len(b.readings), 1), len(b.ports)-len(a.ports))
	})
	for _, d := range lifeless {
		out.add(foldDark(d))
	}
	return out
}

// foldDark reports one device, or all those of a rack.
func foldDark(devices ...*device) outcome {
	cables, down, all := darkCables(devices...)
	if down < 2 {
		return outcome{}
	}
	for _, c := range cables {
		c.folded = true
	}
	for _, d := range devices {
		d.explained, d.dark = true, true
	}
	covered := indexes(cables...)
	if len(covered) == 0 {
		return outcome{}
	}
	top := slices.MaxFunc(devices, func(a, b *device) int { return a.u() - b.u() })
	var what plan.Text
	finding := deviceFinding("device-down", report.Error, top, "", message.New("down.device", "device", top.name, "count", all))
	switch {
	case len(devices) > 1:
		what = message.New("down.power-rack", "rack", top.rack())
		finding.Kind, finding.ID = "rack-down", "rack-down@"+strings.TrimPrefix(top.planned.Room+"/"+top.rack(), "/")
		finding.Message = message.New("down.rack", "rack", top.rack(), "devices", len(devices), "count", all)
	case top.isRead():
		what = message.New("down.cable-device", "place", top.place())
		finding.Message = message.New("down.device-answers", "device", top.name, "count", all)
	default:
		what = message.New("down.power-device", "place", top.place())
	}
	if slices.ContainsFunc(devices, (*device).worked) {
		finding.Message = words.Sentences(finding.Message, message.New("down.broke"))
	}
	finding.Cables = covered
	return outcome{findings: []report.Finding{finding}, fixes: []report.Fix{fixFor(finding.Kind, report.Crew, top, what, finding.Message, finding)}}
}

func (f *fabric) pendingDevices() []report.NotChecked {
	var names []string
	count := 0
	for _, c := range f.cables {
		if c.status != report.Pending {
			continue
		}
		count++
		for _, p := range c.ends() {
			if d := p.dev; d.awaited() && !d.explained {
				d.explained, names = true, append(names, d.name)
			}
		}
	}
	if count == 0 {
		return nil
	}
	text := message.New("down.pending", "count", len(names), "cables", count, "devices", words.SomeOf(names))
	return []report.NotChecked{{Reason: "pending", Message: text}}
}
