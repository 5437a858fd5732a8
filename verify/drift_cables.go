package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// mayHaveBeen reports whether a port could be this one of the baseline. A device that was not read
// at one of the two times is known only as its neighbours describe it, which may be by a MAC.
func (p *port) mayHaveBeen(was *port) bool {
	bothRead := p.dev.isRead() && was.dev.isRead()
	switch {
	case p.before == was:
		return true
	case p.dev.before != was.dev:
		return (p.dev.anonymous || was.dev.anonymous) && p.dev.isRead() != was.dev.isRead()
	case p.vague || was.vague:
		return true
	}
	return !bothRead && p.before == nil && !portname.Like(p.name, was.name)
}

// hasNoNeighbour reports whether the evidence shows that nothing is joined to a port.
func (p *port) hasNoNeighbour() bool {
	return p.peer == nil && p.doubt == noDoubt && (p.isDown() || p.dev.tables.Neighbors.State == snapshot.Complete)
}

func (c *comparison) cableChanges() []report.Finding {
	var moves []*movement
	for p := range c.f.eachPort {
		if p.hasOtherPeer() && !c.recabled[p] {
			if m := c.move(p); m != nil {
				moves = append(moves, m)
			}
		}
	}
	var findings []report.Finding
	for _, m := range c.byDevice(moves) {
		findings = append(findings, m.finding())
	}
	var lost, added []cableEvent
	for was := range c.f.baseline.eachPort {
		if event, ok := c.loss(was); ok {
			lost = append(lost, event)
		}
	}
	for p := range c.f.eachPort {
		if event, ok := c.addition(p); ok {
			added = append(added, event)
		}
	}
	return slices.Concat(findings, c.folded(lost, "lost"), c.folded(added, "added"))
}

// checkLost gives an audit the links that its baseline had. With no plan, nothing else says that they should be there.
func checkLost(f *fabric) outcome {
	if f.plan != nil || f.baseline == nil || f.drifting {
		return outcome{}
	}
	isOther := func(change report.Finding) bool { return change.Kind != "link-down" && change.Kind != "lost" }
	return outcome{findings: slices.DeleteFunc(newComparison(f).cableChanges(), isOther)}
}

func (p *port) hasOtherPeer() bool {
	return p.peer != nil && p.before != nil && p.before.peer != nil && !p.peer.mayHaveBeen(p.before.peer)
}

// movement is the cables that one act has moved. Each is told from its anchor.
type movement struct {
	anchors []*port
	cables  []*cable
}

// move follows one port's new and old cables, and theirs in turn, so that a swap or a shift is one change.
func (c *comparison) move(start *port) *movement {
	var anchors []*port
	var cables []*cable
	watched := false
	c.recabled[start] = true
	for queue := []*port{start}; len(queue) > 0; queue = queue[1:] {
		p, next := queue[0], []*port{queue[0].peer}
		if p.before != nil && p.before.peer != nil {
			next = append(next, c.portNow[p.before.peer])
		}
		for _, q := range next {
			if q != nil && !c.recabled[q] {
				c.recabled[q], queue = true, append(queue, q)
			}
		}
		if watched = watched || p.isWatched(); p.cable != nil {
			cables = append(cables, p.cable)
		}
		// Each new cable is told once, from the end that had another before.
		if p.hasOtherPeer() && (!p.peer.hasOtherPeer() || p.leads(p.peer)) {
			anchors = append(anchors, p)
		}
	}
	if !watched {
		return nil
	}
	slices.SortFunc(anchors, comparePorts)
	return &movement{anchors, cables}
}

// byDevice joins the movements of a device whose every cable has moved, as when two hosts change places.
func (c *comparison) byDevice(moves []*movement) []*movement {
	moved := map[*device]int{}
	for _, m := range moves {
		for _, p := range m.anchors {
			moved[p.dev]++
		}
	}
	staysInPart := func(p *port) bool { return moved[p.dev] < c.linksOf(p.dev, false) }
	firsts := map[*device]*movement{}
	return slices.DeleteFunc(moves, func(m *movement) bool {
		if slices.ContainsFunc(m.anchors, staysInPart) {
			return false
		}
		first := firsts[m.anchors[0].dev]
		if first == nil {
			firsts[m.anchors[0].dev] = m
			return false
		}
		first.anchors, first.cables = append(first.anchors, m.anchors...), append(first.cables, m.cables...)
		return true
	})
}

func (m *movement) finding() report.Finding {
	anchors := m.anchors
	slices.SortFunc(anchors, comparePorts)
	var text plan.Text
	for i, p := range anchors[:min(len(anchors), words.NamesListed)] {
		line := message.New("drift.moved", "port", p.text(), "now", p.peer.text(), "was", p.before.peer.text())
		if i > 0 {
			line = words.Sentences(text, line)
		}
		text = line
	}
	if more := len(anchors) - words.NamesListed; more > 0 {
		text = words.Sentences(text, message.New("drift.more-moved", "count", more))
	}
	finding := portFinding("moved", report.Error, anchors[0], text)
	finding.ID += "=" + anchors[0].peer.subject()
	finding.Cables = slices.Compact(slices.Sorted(slices.Values(indexes(m.cables...))))
	return finding
}

// leads picks the one of two joined ports from which their cable is told: the end nearer the hosts.
func (p *port) leads(far *port) bool {
	return cmp.Or(p.dev.tier()-far.dev.tier(), comparePorts(p, far)) <= 0
}

func (p *port) isWatched() bool { return p.dev.inScope || p.cable != nil && p.cable.index >= 0 }

// cableEvent is a link that has come or gone. Its ends are those that the fabric has now.
type cableEvent struct {
	report.Finding
	ends []*port
	// devices are those at its ends, read or not.
	devices []*device
}

// loss takes a port of the baseline. A device that is merely unread loses nothing: an end must show that the link is gone.
func (c *comparison) loss(was *port) (cableEvent, bool) {
	if was.peer != nil && !was.leads(was.peer) || was.peer == nil && (!was.isUp() || was.facts.NoCable) {
		return cableEvent{}, false
	}
	var event cableEvent
	down, gone := false, false
	for _, end := range [...]*port{was, was.peer} {
		if end == nil {
			continue
		}
		d, now := c.deviceNow[end.dev], c.portNow[end]
		event.devices = append(event.devices, cmp.Or(d, end.dev))
		if now == nil {
			gone = gone || end.sees != nil && d != nil && d.tables.Neighbors.State == snapshot.Complete
			continue
		}
		if c.recabled[now] || now.peer != nil && !now.isDown() || now.doubt != noDoubt {
			return cableEvent{}, false
		}
		event.ends = append(event.ends, now)
		down, gone = down || now.isDown(), gone || end.sees != nil && now.hasNoNeighbour()
	}
	if was.isDown() || !down && !gone || !slices.ContainsFunc(event.devices, (*device).isWatched) {
		return cableEvent{}, false
	}
	switch {
	case was.peer == nil:
		event.Finding = portFinding("link-down", report.Error, was, message.New("drift.port-down", "port", was.text()))
	case down:
		event.Finding = portFinding("link-down", report.Error, was, message.New("drift.down", "port", was.text(), "far", was.peer.text()))
	case slices.ContainsFunc(event.ends, (*port).isUp):
		event.Finding = portFinding("lost", report.Warning, was, message.New("drift.silent", "port", was.text(), "far", was.peer.text()))
	default:
		event.Finding = portFinding("lost", report.Error, was, message.New("drift.lost", "port", was.text(), "far", was.peer.text()))
	}
	return c.covering(event), true
}

// addition is a link between ports of which one was known to have none.
func (c *comparison) addition(p *port) (cableEvent, bool) {
	far := p.peer
	if far == nil || !p.leads(far) || c.recabled[p] || p.isDown() || far.isDown() || !p.isWatched() && !far.isWatched() {
		return cableEvent{}, false
	}
	wasFree := false
	for _, end := range [...]*port{p, far} {
		switch was := end.before; {
		case was == nil:
			wasFree = wasFree || end.sees != nil && end.dev.before != nil && end.dev.before.tables.Neighbors.State == snapshot.Complete
		case was.peer != nil && !was.isDown() || was.doubt != noDoubt:
			return cableEvent{}, false
		default:
			wasFree = wasFree || was.isDown() || end.sees != nil && was.hasNoNeighbour()
		}
	}
	if !wasFree {
		return cableEvent{}, false
	}
	finding := portFinding("added", report.Warning, p, message.New("drift.added", "port", p.text(), "far", far.text()))
	finding.ID += "=" + far.subject()
	return c.covering(cableEvent{finding, []*port{p, far}, []*device{p.dev, far.dev}}), true
}

func (c *comparison) covering(event cableEvent) cableEvent {
	for _, p := range event.ends {
		if c.recabled[p] = true; p.cable != nil && !slices.Contains(event.Cables, p.cable.index) {
			event.Cables = append(event.Cables, indexes(p.cable)...)
		}
	}
	return event
}

// folded makes one line of a device that has lost, or has gained, every link that it has.
func (c *comparison) folded(events []cableEvent, what string) []report.Finding {
	counts := map[*device]int{}
	for _, event := range events {
		for _, d := range event.devices {
			counts[d]++
		}
	}
	var findings []report.Finding
	lines := map[*device]int{}
	for _, event := range events {
		var whole *device
		for _, d := range event.devices {
			if counts[d] > max(1, counts[whole]) && counts[d] >= c.linksOf(d, what == "lost") {
				whole = d
			}
		}
		if whole == nil {
			findings = append(findings, event.Finding)
			continue
		}
		if _, started := lines[whole]; !started {
			lines[whole] = len(findings)
			text := message.New("drift.all-"+what, "device", whole.name, "count", counts[whole])
			findings = append(findings, deviceFinding(what, event.Severity, whole, "", text))
		}
		line := &findings[lines[whole]]
		if line.Cables = append(line.Cables, event.Cables...); event.Severity == report.Error {
			line.Severity = report.Error
		}
	}
	return findings
}

// linksOf counts the links that a device has, or had in the baseline.
func (c *comparison) linksOf(d *device, before bool) int {
	if before && d.before != nil {
		d = d.before
	}
	if _, counted := c.links[d]; !counted {
		c.links[d] = 0
		for _, p := range d.ports {
			if p.peer != nil && !p.isDown() {
				c.links[d]++
			}
		}
	}
	return c.links[d]
}
