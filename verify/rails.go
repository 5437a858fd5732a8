package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkRails finds the crossed rails that checkWiring cannot: those of a fabric with no plan, and those that
// were built faithfully from a plan that has them.
func checkRails(f *fabric) outcome {
	if f.plan == nil {
		return f.auditRails()
	}
	var out outcome
	rails := map[*device][]int{}
	for _, d := range f.devices {
		if d.tier() > 0 {
			continue
		}
		var first *port
		for _, p := range d.ports {
			c := p.cable
			if p.wanted() == nil || c.link.Rail == nil || !c.inPlace() || c.index < 0 {
				continue
			}
			leaf := p.wanted().dev
			served, known := rails[leaf]
			if !known {
				served = f.design.Rails(leaf.name)
				rails[leaf] = served
			}
			if len(served) > 0 && !slices.Contains(served, *c.link.Rail) {
				text := message.New("fabric.planned-cross-rail", "port", p.text(), "rail", *c.link.Rail, "leaf", leaf.name, "other", served[0])
				out.findings = append(out.findings, cableFinding(kindCrossRail, report.Warning, c, p, text))
				continue
			}
			first = cmp.Or(first, p)
			if own, other := f.design.Unit(c.row), f.design.Unit(first.cable.row); own != other && own != "" && other != "" {
				if a, b := f.zoneOfRow(c.row), f.zoneOfRow(first.cable.row); a.network == b.network && a.plane == b.plane {
					text := message.New("fabric.planned-units", "port", p.text(), "own", own, "first", first.label(), "other", other)
					out.findings = append(out.findings, cableFinding(kindWrongUnit, report.Warning, c, p, text))
				}
			}
		}
	}
	return out
}

// habit is the adapter that nearly every host arrives with on one leaf.
type habit struct {
	// key is the adapter's name as portname.Key spells it.
	key          string
	hosts, agree int
	// links is how many cables the middle one of those hosts has.
	links int
}

// adapterKeys are all the names of a host's port, since hosts differ in which they announce.
func (p *port) adapterKeys() []string {
	keys := []string{portname.Key(p.name)}
	if p.facts != nil {
		for name := range otherNames(p.facts) {
			if key := portname.Key(name); !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// arrivals lists the ports of named hosts that are joined to a switch.
func (d *device) arrivals() []*port {
	var ports []*port
	for _, p := range d.ports {
		if q := p.peer; q != nil && q.cable != nil && q.dev.tier() == 0 && !q.dev.anonymous && !q.vague && !q.isManagement() {
			ports = append(ports, q)
		}
	}
	return ports
}

func (d *device) linkCount() int {
	count := 0
	for _, p := range d.ports {
		if p.peer != nil {
			count++
		}
	}
	return count
}

// habitOf needs three hosts in four. It is nil at the top of a rack, where every adapter arrives.
func habitOf(leaf *device) *habit {
	arrivals := leaf.arrivals()
	best, votes := &habit{hosts: len(arrivals)}, map[string]int{}
	for _, p := range arrivals {
		for _, key := range p.adapterKeys() {
			if votes[key]++; votes[key] > best.agree {
				best.key, best.agree = key, votes[key]
			}
		}
	}
	if best.agree < fewestAlike || 4*best.agree < 3*best.hosts {
		return nil
	}
	links := make([]int, len(arrivals))
	for i, p := range arrivals {
		links[i] = p.dev.linkCount()
	}
	slices.Sort(links)
	best.links = links[len(links)/2]
	return best
}

// auditRails finds the hosts that arrive on a leaf with another leaf's adapter.
func (f *fabric) auditRails() outcome {
	habits, isRail := map[*device]*habit{}, map[string]bool{}
	for _, d := range f.devices {
		if d.tier() > 0 {
			if h := habitOf(d); h != nil {
				habits[d], isRail[h.key] = h, true
			}
		}
	}
	var out outcome
	coverage := report.Coverage{Check: "rails", Title: message.New("fabric.check-rails")}
	for _, c := range f.cables {
		if c.lowerEnd().dev.tier() == 0 && habits[c.upperEnd().dev] != nil {
			if coverage.Of++; !c.lowerEnd().dev.anonymous && !c.lowerEnd().vague {
				coverage.Checked++
			}
		}
	}
	if coverage.Of > 0 {
		out.coverage = []report.Coverage{coverage}
	}
	for _, d := range f.devices {
		if d.tier() > 0 || d.anonymous {
			continue
		}
		var steps []step
		for _, p := range d.ports {
			if p.peer == nil || p.cable == nil || habits[p.peer.dev] == nil {
				continue
			}
			h := habits[p.peer.dev]
			// A management host has few adapters, and takes whichever leaf has a port free.
			if meant := d.port(h.key); meant != nil && meant != p && 2*d.linkCount() > h.links &&
				(meant.peer == nil || meant.peer.dev != p.peer.dev) && slices.ContainsFunc(p.adapterKeys(), func(key string) bool { return isRail[key] }) {
				steps = append(steps, step{p.peer, p, meant})
			}
		}
		out.add(crossedRails(steps, habits))
	}
	return out
}

// crossedRails reports one host. Its job has moves only if they leave no plug without a port.
func crossedRails(steps []step, habits map[*device]*habit) outcome {
	var out outcome
	j := job{steps: steps}
	slices.SortFunc(steps, func(a, b step) int { return comparePorts(a.from, b.from) })
	moved, taken := map[*port]bool{}, map[*port]bool{}
	for _, s := range steps {
		c, h := s.from.cable, habits[s.stays.dev]
		c.status, moved[s.from], j.cables = report.Miswired, true, append(j.cables, c)
		if c.index >= 0 {
			text := message.New("fabric.cross-rail", "port", s.from.text(), "leaf", s.stays.dev.name, "agree", h.agree, "hosts", h.hosts, "adapter", s.to.label())
			out.findings = append(out.findings, cableFinding(kindCrossRail, report.Error, c, s.from, text))
		}
	}
	if len(out.findings) == 0 {
		return out
	}
	closed := true
	for _, s := range steps {
		if taken[s.to] || s.to.peer != nil && !moved[s.to] {
			return out
		}
		taken[s.to], closed = true, closed && moved[s.to]
	}
	j.pattern = patternOf(steps, closed)
	fix := j.fix()
	for _, finding := range out.findings {
		fix.Findings, fix.Why = append(fix.Findings, finding.ID), words.Sentences(fix.Why, finding.Message)
	}
	out.fixes = []report.Fix{fix}
	return out
}
