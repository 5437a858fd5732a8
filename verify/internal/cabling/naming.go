package cabling

import (
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// fewestAlike is how many hosts must show one thing before it counts as usual for them.
const fewestAlike = 3

// hostKind is the hosts of one model or, where no model is known, those with the same planned ports.
type hostKind struct {
	name  string
	hosts []*fabric.Device
}

// checkPortNaming finds a model whose hosts nearly all arrive on other ports than planned, in the same way.
// The plan then likely calls the ports something else than the hosts do, and nobody should recable them all.
func checkPortNaming(f *fabric.Fabric, l *ledger) check.Outcome {
	var out check.Outcome
	suspects := 0
	for _, c := range f.AllCables {
		if c.Status == report.Miswired || c.Reason == fabric.ReasonPortName {
			suspects++
		}
	}
	if suspects < fewestAlike {
		return out
	}
	// Two leaves in each other's place also cross every host's rails, but they take their uplinks with them.
	for _, d := range f.Devices {
		if d.Tier() > 0 && cabledAs(d) != nil {
			l.displaced[d] = slices.ContainsFunc(d.Ports, func(p *fabric.Port) bool { return isTrunk(p, p.Peer) })
		}
	}
	for _, kind := range hostKinds(f) {
		if fit := l.aliasesThatFit(kind); len(fit) > 0 {
			out.Add(l.reportNaming(kind, fit))
		}
	}
	return out
}

func hostKinds(f *fabric.Fabric) []*hostKind {
	var kinds []*hostKind
	byKey := map[string]*hostKind{}
	var names []string
	for _, d := range f.Devices {
		if d.Planned == nil || d.Tier() > 0 {
			continue
		}
		key := d.Model()
		if key == "" {
			names = names[:0]
			for _, p := range d.Ports {
				if p.PlannedPeer() != nil {
					names = append(names, p.Name)
				}
			}
			slices.Sort(names)
			key = strings.Join(names, "\x00")
		}
		if byKey[key] == nil {
			byKey[key] = &hostKind{name: d.Model()}
			kinds = append(kinds, byKey[key])
		}
		byKey[key].hosts = append(byKey[key].hosts, d)
	}
	for _, kind := range kinds {
		slices.SortFunc(kind.hosts, func(a, b *fabric.Device) int { return portname.Compare(a.Name, b.Name) })
	}
	return kinds
}

// arrivalAt is the port of its own host that is found where p should be, or nil.
func (l *ledger) arrivalAt(p *fabric.Port) *fabric.Port {
	if far := p.PlannedPeer(); far != nil && !l.displaced[far.Device] && far.Peer != nil && far.Peer.Device == p.Device {
		return far.Peer
	}
	return nil
}

// aliasesThatFit gives, for a port's name in the plan, the other interface that four hosts in five have in its place.
func (l *ledger) aliasesThatFit(k *hostKind) map[string]string {
	seen, votes := map[string]int{}, map[[2]string]int{}
	for _, d := range k.hosts {
		for _, p := range d.Ports {
			if q := l.arrivalAt(p); q != nil {
				seen[p.Name]++
				if q != p {
					votes[[2]string{p.Name, q.OwnName()}]++
				}
			}
		}
	}
	fit := map[string]string{}
	for pair, count := range votes {
		if count >= fewestAlike && tally.FourFifths.Reached(count, seen[pair[0]]) {
			fit[pair[0]] = pair[1]
		}
	}
	return fit
}

// explainedBy lists the cables of a host that the aliases would put right. It is empty if they leave any miswired.
func (l *ledger) explainedBy(d *fabric.Device, fit map[string]string) []*fabric.Cable {
	var cables []*fabric.Cable
	for _, p := range d.Ports {
		far := p.PlannedPeer()
		if far == nil || p.Cable.Status != report.Miswired && p.Cable.Reason != fabric.ReasonPortName {
			continue
		}
		name, fits := fit[p.Name]
		if q := l.arrivalAt(p); far.Peer != nil && (q == nil || q.OwnName() != name) {
			fits = false
		}
		if p.Peer != nil && (p.Peer.PlannedPeer() == nil || p.Peer.PlannedPeer().Device != d) {
			fits = false
		}
		if fits {
			cables = append(cables, p.Cable)
		} else if p.Cable.Status == report.Miswired {
			return nil
		}
	}
	return cables
}

func (l *ledger) reportNaming(k *hostKind, fit map[string]string) check.Outcome {
	var cables []*fabric.Cable
	var example *fabric.Device
	hosts, severity := 0, report.Warning
	for _, d := range k.hosts {
		own := l.explainedBy(d, fit)
		if len(own) > 0 {
			hosts++
		}
		for _, c := range own {
			if c.Index >= 0 && example == nil {
				example = d
			}
			l.covered[c] = true
			if c.Status == report.Miswired {
				severity = report.Error
			}
		}
		cables = append(cables, own...)
	}
	if example == nil {
		return check.Outcome{}
	}
	var aliases []string
	for _, name := range slices.SortedFunc(maps.Keys(fit), portname.Compare) {
		aliases = append(aliases, name+" = "+fit[name])
	}
	why := message.New("wiring.port-naming", "count", hosts, "of", len(k.hosts), "aliases", strings.Join(aliases, ", "))
	finding := check.DeviceFinding(report.KindPortNaming, severity, example, "", why)
	// The id must not depend on which host happens to show it first.
	finding.ID = "port-naming@" + k.hosts[0].Name
	finding.Cables = fabric.Indexes(cables...)
	if k.name != "" {
		finding.ID = "port-naming@" + k.name
	}
	fix := check.Fix("port-naming", report.Crew, example, message.New("job.port-naming", "place", example.Place()), why, finding)
	for _, d := range k.hosts {
		l.namingJobs[d] = fix.ID
	}
	return check.Outcome{Findings: []report.Finding{finding}, Fixes: []report.Fix{fix}}
}
