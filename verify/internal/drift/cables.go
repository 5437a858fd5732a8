package drift

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// hasNoNeighbour reports whether the evidence shows that nothing is joined to a port.
func hasNoNeighbour(p *fabric.Port) bool {
	isSure := p.Doubt == fabric.NoDoubt && !p.Outdated
	return p.Peer == nil && isSure && (p.IsDown() || p.Device.Tables.Neighbors.State == snapshot.Complete)
}

// CableChanges finds the cables that have moved, gone or come, and fills Recabled.
func (c *Comparison) CableChanges() []report.Finding {
	var moves []*movement
	for p := range c.f.EachPort {
		if hasOtherPeer(p) && !c.Recabled[p] {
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
	for was := range c.f.Baseline.EachPort {
		if event, ok := c.loss(was); ok {
			lost = append(lost, event)
		}
	}
	for p := range c.f.EachPort {
		if event, ok := c.addition(p); ok {
			added = append(added, event)
		}
	}
	return slices.Concat(findings, c.folded(lost, report.KindLost), c.folded(added, report.KindAdded))
}

// Lost gives an audit the links that its baseline had. With no plan, nothing else says that they should be there.
func Lost(f *fabric.Fabric) check.Outcome {
	if f.Plan != nil || f.Baseline == nil || f.Drifting {
		return check.Outcome{}
	}
	isOther := func(change report.Finding) bool {
		return change.Kind != report.KindLinkDown && change.Kind != report.KindLost
	}
	return check.Outcome{Findings: slices.DeleteFunc(Compare(f).CableChanges(), isOther)}
}

func hasOtherPeer(p *fabric.Port) bool {
	if p.Peer == nil || p.Before == nil || p.Before.Peer == nil {
		return false
	}
	isGuest := p.Peer.Device.Planned == nil && !p.Peer.Device.IsRead() && p.HeardAgain()
	return !isGuest && !p.Peer.MayHaveBeen(p.Before.Peer)
}

// movement is the cables that one act has moved. Each is told from its anchor.
type movement struct {
	anchors []*fabric.Port
	cables  []*fabric.Cable
}

// move follows one port's new and old cables, and theirs in turn, so that a swap or a shift is one change.
func (c *Comparison) move(start *fabric.Port) *movement {
	var anchors []*fabric.Port
	var cables []*fabric.Cable
	watched := false
	c.Recabled[start] = true
	for queue := []*fabric.Port{start}; len(queue) > 0; queue = queue[1:] {
		p, next := queue[0], []*fabric.Port{queue[0].Peer}
		if p.Before != nil && p.Before.Peer != nil {
			next = append(next, c.portNow[p.Before.Peer])
		}
		for _, q := range next {
			if q != nil && !c.Recabled[q] {
				c.Recabled[q] = true
				queue = append(queue, q)
			}
		}
		watched = watched || p.InScope()
		if p.Cable != nil {
			cables = append(cables, p.Cable)
		}
		// Each new cable is told once, from the end that had another before.
		if hasOtherPeer(p) && (!hasOtherPeer(p.Peer) || leadsCable(p, p.Peer)) {
			anchors = append(anchors, p)
		}
	}
	if !watched {
		return nil
	}
	slices.SortFunc(anchors, fabric.ComparePorts)
	return &movement{anchors, cables}
}

// byDevice joins the movements of a device whose every cable has moved, as when two hosts change places.
func (c *Comparison) byDevice(moves []*movement) []*movement {
	moved := map[*fabric.Device]int{}
	for _, m := range moves {
		for _, p := range m.anchors {
			moved[p.Device]++
		}
	}
	staysInPart := func(p *fabric.Port) bool { return moved[p.Device] < c.linksOf(p.Device, false) }
	firsts := map[*fabric.Device]*movement{}
	return slices.DeleteFunc(moves, func(m *movement) bool {
		if slices.ContainsFunc(m.anchors, staysInPart) {
			return false
		}
		first := firsts[m.anchors[0].Device]
		if first == nil {
			firsts[m.anchors[0].Device] = m
			return false
		}
		first.anchors = append(first.anchors, m.anchors...)
		first.cables = append(first.cables, m.cables...)
		return true
	})
}

func (m *movement) finding() report.Finding {
	anchors := m.anchors
	slices.SortFunc(anchors, fabric.ComparePorts)
	var text plan.Text
	for i, p := range anchors[:min(len(anchors), words.NamesListed)] {
		line := message.New("drift.moved", "port", p.Text(), "now", p.Peer.Text(), "was", p.Before.Peer.Text())
		if i > 0 {
			line = words.Sentences(text, line)
		}
		text = line
	}
	if more := len(anchors) - words.NamesListed; more > 0 {
		text = words.Sentences(text, message.New("drift.more-moved", "count", more))
	}
	finding := check.PortFinding(report.KindMoved, report.Error, anchors[0], text)
	finding.ID += "=" + anchors[0].Peer.Subject()
	finding.Cables = slices.Compact(slices.Sorted(slices.Values(fabric.Indexes(m.cables...))))
	return finding
}

// leadsCable picks the one of two joined ports from which their cable is told: the end nearer the hosts,
// unless that is known only by a MAC or an index.
func leadsCable(p *fabric.Port, far *fabric.Port) bool {
	if p.Vague != far.Vague {
		return far.Vague
	}
	return cmp.Or(p.Device.Tier()-far.Device.Tier(), fabric.ComparePorts(p, far)) <= 0
}

// cableEvent is a link that has come or gone. Its ends are those that the fabric has now.
type cableEvent struct {
	report.Finding
	ends []*fabric.Port
	// devices are those at its ends, read or not.
	devices []*fabric.Device
}

// loss takes a port of the baseline. A device that is merely unread loses nothing: an end must show that the link is gone.
func (c *Comparison) loss(was *fabric.Port) (cableEvent, bool) {
	// A cable is looked at from one of its ends, and a port with no neighbour only if it had a link.
	hadLink := was.IsUp() && !was.Facts.NoCable
	if was.Peer != nil && !leadsCable(was, was.Peer) || was.Peer == nil && !hadLink {
		return cableEvent{}, false
	}
	var event cableEvent
	down, gone := false, false
	for _, end := range [...]*fabric.Port{was, was.Peer} {
		if end == nil {
			continue
		}
		if c.isRetired(end.Device) {
			return cableEvent{}, false
		}
		d, now := c.deviceNow[end.Device], c.portNow[end]
		event.devices = append(event.devices, cmp.Or(d, end.Device))
		if now == nil {
			gone = gone || end.Sees != nil && d != nil && d.Tables.Neighbors.State == snapshot.Complete
			continue
		}
		if c.Recabled[now] || now.Peer != nil && !now.IsDown() || now.Doubt != fabric.NoDoubt {
			return cableEvent{}, false
		}
		event.ends = append(event.ends, now)
		down = down || now.IsDown()
		gone = gone || end.Sees != nil && hasNoNeighbour(now)
	}
	if was.IsDown() || !down && !gone || !slices.ContainsFunc(event.devices, (*fabric.Device).IsReported) {
		return cableEvent{}, false
	}
	if slices.ContainsFunc(event.devices, c.f.Options.ExceptsDevice) || slices.ContainsFunc(event.ends, (*fabric.Port).IsExcepted) {
		return cableEvent{}, false
	}
	switch {
	case was.Peer == nil:
		text := message.New("drift.port-down", "port", was.Text())
		event.Finding = check.PortFinding(report.KindLinkDown, report.Error, was, text)
	case down:
		text := message.New("drift.down", "port", was.Text(), "far", was.Peer.Text())
		event.Finding = check.PortFinding(report.KindLinkDown, report.Error, was, text)
	case slices.ContainsFunc(event.ends, (*fabric.Port).IsUp):
		text := message.New("drift.silent", "port", was.Text(), "far", was.Peer.Text())
		event.Finding = check.PortFinding(report.KindLost, report.Warning, was, text)
	default:
		text := message.New("drift.lost", "port", was.Text(), "far", was.Peer.Text())
		event.Finding = check.PortFinding(report.KindLost, report.Error, was, text)
	}
	return c.covering(event), true
}

// addition is a link between ports of which one was known to have none.
func (c *Comparison) addition(p *fabric.Port) (cableEvent, bool) {
	far := p.Peer
	if far == nil || !leadsCable(p, far) || c.Recabled[p] {
		return cableEvent{}, false
	}
	if p.IsDown() || far.IsDown() || !p.InScope() && !far.InScope() {
		return cableEvent{}, false
	}
	wasFree := false
	for _, end := range [...]*fabric.Port{p, far} {
		switch was := end.Before; {
		case was == nil:
			listedAll := end.Device.Before != nil && end.Device.Before.Tables.Neighbors.State == snapshot.Complete
			wasFree = wasFree || end.Sees != nil && listedAll
		case was.Peer != nil && !was.IsDown() || was.Doubt != fabric.NoDoubt:
			return cableEvent{}, false
		default:
			wasFree = wasFree || was.IsDown() || end.Sees != nil && hasNoNeighbour(was)
		}
	}
	if !wasFree {
		return cableEvent{}, false
	}
	finding := check.PortFinding(report.KindAdded, report.Warning,
		p, message.New("drift.added", "port", p.Text(), "far", far.Text()))
	finding.ID += "=" + far.Subject()
	return c.covering(cableEvent{finding, []*fabric.Port{p, far}, []*fabric.Device{p.Device, far.Device}}), true
}

func (c *Comparison) covering(event cableEvent) cableEvent {
	for _, p := range event.ends {
		c.Recabled[p] = true
		if p.Cable != nil && !slices.Contains(event.Cables, p.Cable.Index) {
			event.Cables = append(event.Cables, fabric.Indexes(p.Cable)...)
		}
	}
	return event
}

// folded makes one line of a device that has lost, or has gained, every link that it has.
func (c *Comparison) folded(events []cableEvent, kind string) []report.Finding {
	counts := map[*fabric.Device]int{}
	for _, event := range events {
		for _, d := range event.devices {
			counts[d]++
		}
	}
	var findings []report.Finding
	lines := map[*fabric.Device]int{}
	for _, event := range events {
		var whole *fabric.Device
		for _, d := range event.devices {
			if counts[d] > max(1, counts[whole]) && counts[d] >= c.linksOf(d, kind == report.KindLost) {
				whole = d
			}
		}
		if whole == nil {
			findings = append(findings, event.Finding)
			continue
		}
		if _, started := lines[whole]; !started {
			lines[whole] = len(findings)
			text := message.New("drift.all-"+kind, "device", whole.Name, "count", counts[whole])
			findings = append(findings, check.DeviceFinding(kind, event.Severity, whole, "", text))
		}
		line := &findings[lines[whole]]
		line.Cables = append(line.Cables, event.Cables...)
		if event.Severity == report.Error {
			line.Severity = report.Error
		}
	}
	return findings
}

// linksOf counts the links that a device has, or had in the baseline.
func (c *Comparison) linksOf(d *fabric.Device, before bool) int {
	if before && d.Before != nil {
		d = d.Before
	}
	if _, counted := c.links[d]; !counted {
		c.links[d] = 0
		for _, p := range d.Ports {
			if p.Peer != nil && !p.IsDown() {
				c.links[d]++
			}
		}
	}
	return c.links[d]
}
