package verify

import (
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/report"
)

// fewestAlike is how many hosts must show one thing before it counts as their habit.
const fewestAlike = 3

// hostKind is the hosts of one model or, where no model is known, those with the same planned ports.
type hostKind struct {
	name  string
	hosts []*device
}

// checkPortNaming finds a model whose hosts nearly all arrive on other ports than planned, in the same way.
// The plan then likely calls the ports something else than the hosts do, and nobody should recable them all.
func checkPortNaming(f *fabric) outcome {
	var out outcome
	suspects := 0
	for _, c := range f.all {
		if c.status == report.Miswired || c.reason == reasonPortName {
			suspects++
		}
	}
	if suspects < fewestAlike {
		return out
	}
	// Two leaves in each other's place also cross every host's rails, but they take their uplinks with them.
	for _, d := range f.devices {
		d.displaced = d.tier() > 0 && d.cabledAs() != nil && slices.ContainsFunc(d.ports, func(p *port) bool { return isTrunk(p, p.peer) })
	}
	for _, kind := range f.hostKinds() {
		if fit := kind.aliasesThatFit(); len(fit) > 0 {
			out.add(kind.fold(fit))
		}
	}
	return out
}

func (f *fabric) hostKinds() []*hostKind {
	var kinds []*hostKind
	byKey := map[string]*hostKind{}
	var names []string
	for _, d := range f.devices {
		if d.planned == nil || d.tier() > 0 {
			continue
		}
		key := d.model()
		if key == "" {
			names = names[:0]
			for _, p := range d.ports {
				if p.wanted() != nil {
					names = append(names, p.name)
				}
			}
			slices.Sort(names)
			key = strings.Join(names, "\x00")
		}
		if byKey[key] == nil {
			byKey[key] = &hostKind{name: d.model()}
			kinds = append(kinds, byKey[key])
		}
		byKey[key].hosts = append(byKey[key].hosts, d)
	}
	for _, kind := range kinds {
		slices.SortFunc(kind.hosts, func(a, b *device) int { return portname.Compare(a.name, b.name) })
	}
	return kinds
}

// arrival is the port of its own host that is found where p should be, or nil.
func (p *port) arrival() *port {
	if far := p.wanted(); far != nil && !far.dev.displaced && far.peer != nil && far.peer.dev == p.dev {
		return far.peer
	}
	return nil
}

// aliasesThatFit gives, for a port's name in the plan, the other interface that four hosts in five have in its place.
func (k *hostKind) aliasesThatFit() map[string]string {
	seen, votes := map[string]int{}, map[[2]string]int{}
	for _, d := range k.hosts {
		for _, p := range d.ports {
			if q := p.arrival(); q != nil {
				if seen[p.name]++; q != p {
					votes[[2]string{p.name, q.ownName()}]++
				}
			}
		}
	}
	fit := map[string]string{}
	for pair, count := range votes {
		if count >= fewestAlike && 5*count >= 4*seen[pair[0]] {
			fit[pair[0]] = pair[1]
		}
	}
	return fit
}

// explainedBy lists the cables of a host that the aliases would put right. It is empty if they leave any miswired.
func (d *device) explainedBy(fit map[string]string) []*cable {
	var cables []*cable
	for _, p := range d.ports {
		far := p.wanted()
		if far == nil || p.cable.status != report.Miswired && p.cable.reason != reasonPortName {
			continue
		}
		name, fits := fit[p.name]
		if q := p.arrival(); far.peer != nil && (q == nil || q.ownName() != name) {
			fits = false
		}
		if p.peer != nil && (p.peer.wanted() == nil || p.peer.wanted().dev != d) {
			fits = false
		}
		if fits {
			cables = append(cables, p.cable)
		} else if p.cable.status == report.Miswired {
			return nil
		}
	}
	return cables
}

func (k *hostKind) fold(fit map[string]string) outcome {
	var cables []*cable
	var example *device
	hosts, severity := 0, report.Warning
	for _, d := range k.hosts {
		own := d.explainedBy(fit)
		if len(own) > 0 {
			hosts++
		}
		for _, c := range own {
			if c.index >= 0 && example == nil {
				example = d
			}
			if c.folded = true; c.status == report.Miswired {
				severity = report.Error
			}
		}
		cables = append(cables, own...)
	}
	if example == nil {
		return outcome{}
	}
	var aliases []string
	for _, name := range slices.SortedFunc(maps.Keys(fit), portname.Compare) {
		aliases = append(aliases, name+" = "+fit[name])
	}
	why := message.New("wiring.port-naming", "count", hosts, "of", len(k.hosts), "aliases", strings.Join(aliases, ", "))
	finding := deviceFinding("port-naming", severity, example, "", why)
	// The id must not depend on which host happens to show it first.
	finding.ID, finding.Cables = "port-naming@"+k.hosts[0].name, indexes(cables...)
	if k.name != "" {
		finding.ID = "port-naming@" + k.name
	}
	fix := fixFor("port-naming", report.Crew, example, message.New("job.port-naming", "place", example.place()), why, finding)
	for _, d := range k.hosts {
		d.namingJob = fix.ID
	}
	return outcome{findings: []report.Finding{finding}, fixes: []report.Fix{fix}}
}
