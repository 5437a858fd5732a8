package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// report puts the outcome of the checks in order, applies the waivers and gives the verdict.
func (f *fabric) report(out outcome) *report.Report {
	r := &report.Report{
		Time: f.opts.Now, Scope: slices.Clone(f.opts.Only), Plan: f.plan,
		Coverage: out.coverage, Limits: out.limits, Findings: out.findings, Fixes: out.fixes, NotChecked: out.notChecked,
		Cables: make([]report.Cable, len(f.cables)),
	}
	for i, c := range f.cables {
		r.Cables[i] = c.view()
		countCable(&r.Summary, c)
	}
	r.Devices = views(slices.DeleteFunc(slices.Clone(f.devices), func(d *device) bool {
		return !d.inScope && !d.touched || d.sameAs != nil && !d.isRead() || d.planned == nil && !d.touched && d.state() == report.NotAsked || d.isRankTable()
	}))
	sortFindings(r.Findings)
	waive(r, f.opts.Waivers, f.opts.Now)
	sortFixes(r.Fixes)
	slices.SortStableFunc(r.NotChecked, func(a, b report.NotChecked) int {
		return cmp.Or(reasonRank(a)-reasonRank(b), cmp.Compare(a.Reason, b.Reason), portname.Compare(a.Device, b.Device))
	})
	r.Covers, r.Verdict = covers(r.Coverage), f.verdict(r)
	return r
}

// gapsInCabling are the reasons that leave cables unseen. They come before those that only leave a check undone.
var gapsInCabling = []string{
	"unreachable", "interrupted", "refused-row", reasonSettling, reasonDisagree, reasonCrowded, reasonPortName, reasonUnidentified,
	reasonNoNeighbour, reasonNotRead, "pending", "not-asked",
}

func reasonRank(n report.NotChecked) int {
	if i := slices.Index(gapsInCabling, n.Reason); i >= 0 {
		return i
	}
	return len(gapsInCabling)
}

func (c *cable) view() report.Cable {
	v := report.Cable{Status: c.status, Reason: c.reason, Detail: c.detail, Link: c.link, Seen: report.SeenNone}
	v.A.Endpoint, v.Z.Endpoint = c.a.endpoint(), c.z.endpoint()
	v.A.Facts, v.Z.Facts = c.a.facts, c.z.facts
	if c.link != nil {
		v.A.Port, v.Z.Port = c.link.A.Port, c.link.Z.Port
	}
	if c.status == report.Miswired && c.link != nil {
		if found := c.foundAt(c.a); found != nil {
			v.A.Found = new(found.endpoint())
		}
		if found := c.foundAt(c.z); found != nil {
			v.Z.Found = new(found.endpoint())
		}
	}
	for _, p := range c.ends() {
		at := p.dev.neighborsAt
		switch {
		case p.sees != nil && p.learned != snapshot.BySerial:
		case p.sees != nil || c.status == report.Down && (p.isDown() || p.missing):
			at = p.dev.portsAt
		default:
			continue
		}
		if at.After(v.SeenAt) {
			v.SeenAt = at
		}
		switch {
		case v.Seen != report.SeenNone:
			v.Seen = report.SeenBoth
		case p == c.a:
			v.Seen = report.SeenA
		default:
			v.Seen = report.SeenZ
		}
	}
	v.Evidence = c.weakEvidence()
	return v
}

// weakEvidence names what a cable's place rests on, where that is less than a neighbour's own word.
func (c *cable) weakEvidence() string {
	if c.a.peer == nil && c.z.peer == nil {
		return ""
	}
	if c.a.dev.inferred != nil || c.z.dev.inferred != nil {
		return "inferred"
	}
	way := max(c.a.learned, c.z.learned)
	if strong := func(p *port) bool { return p.learned == snapshot.ByLLDP || p.learned == snapshot.ByInfiniBand }; strong(c.a) || strong(c.z) {
		return ""
	}
	return way.String()
}

func countCable(s *report.Summary, c *cable) {
	if c.link != nil {
		s.Planned++
	}
	switch c.status {
	case report.OK:
		s.OK++
	case report.Miswired:
		s.Miswired++
	case report.Down:
		s.Down++
	case report.Degraded:
		s.Degraded++
	case report.Unverified:
		s.Unverified++
	case report.Pending:
		s.Pending++
	case report.Unplanned:
		s.Unplanned++
	}
}

func (d *device) state() report.DeviceState {
	switch {
	case d.isRead():
		return report.Read
	case d.failure != nil && d.failure.Failure.Cause != snapshot.CauseInterrupted:
		return report.Unreachable
	}
	return report.NotAsked
}

func views(devices []*device) []report.Device {
	list := make([]report.Device, len(devices))
	for i, d := range devices {
		v := report.Device{
			Name: d.name, Planned: d.planned != nil, Role: cmp.Or(d.role, d.system.Role), Rack: d.rack(), U: d.u(),
			State: d.state(), ReadAt: d.readAt(), System: d.system, Capacity: d.capacity,
			Tables: d.tables, Ports: d.portFacts, Neighbors: d.neighbors, Host: d.host, Paths: d.paths,
		}
		for _, r := range d.readings {
			if !slices.Contains(v.Via, r.Source.Kind) {
				v.Via = append(v.Via, r.Source.Kind)
			}
		}
		slices.Sort(v.Via)
		list[i] = v
	}
	slices.SortStableFunc(list, func(a, b report.Device) int { return portname.Compare(a.Name, b.Name) })
	return list
}

// byHarm lists the kinds that do the most harm, the worst first. All others follow them.
var byHarm = []string{
	"wrong-box", "port-naming", "device-swap", "rack-down", "device-down", "island", "networks-joined", "planes-joined", "loopback",
	"wrong-network", "wrong-plane", "cross-rail", "wrong-unit", "wrong-device", "down", "miswired",
}

func findingRank(finding *report.Finding) int {
	harm := slices.Index(byHarm, finding.Kind)
	if finding.Kind == kindUnidentified {
		harm = len(byHarm) + 1
	} else if harm < 0 {
		harm = len(byHarm)
	}
	return severityRank(finding.Severity)*(len(byHarm)+2) + harm
}

func sortFindings(findings []report.Finding) {
	type ranked struct {
		rank int
		*report.Finding
	}
	order := make([]ranked, len(findings))
	for i := range findings {
		order[i] = ranked{findingRank(&findings[i]), &findings[i]}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		if a.rank != b.rank {
			return a.rank - b.rank
		}
		if by := portname.Compare(a.Device, b.Device); by != 0 {
			return by
		}
		if by := portname.Compare(a.Port, b.Port); by != 0 {
			return by
		}
		return cmp.Compare(a.ID, b.ID)
	})
	sorted := make([]report.Finding, len(findings))
	for i, item := range order {
		sorted[i] = *item.Finding
	}
	copy(findings, sorted)
}

// sortFixes puts jobs in the order of a walk: by rack, then from the top down. A job follows those that it waits for.
func sortFixes(fixes []report.Fix) {
	slices.SortFunc(fixes, func(a, b report.Fix) int {
		switch {
		case a.Rack != b.Rack && (a.Rack == "" || b.Rack == ""):
			return cmp.Compare(b.Rack, a.Rack)
		case a.Rack != b.Rack:
			return portname.Compare(a.Rack, b.Rack)
		case a.U != b.U:
			return b.U - a.U
		case a.Device != b.Device:
			return portname.Compare(a.Device, b.Device)
		}
		return portname.Compare(a.ID, b.ID)
	})
	if !slices.ContainsFunc(fixes, func(fix report.Fix) bool { return len(fix.After) > 0 }) {
		return
	}
	open := make(map[string]bool, len(fixes))
	for _, fix := range fixes {
		open[fix.ID] = true
	}
	waiting, walk := map[string][]report.Fix{}, make([]report.Fix, 0, len(fixes))
	var place func(fix report.Fix)
	place = func(fix report.Fix) {
		if i := slices.IndexFunc(fix.After, func(id string) bool { return open[id] }); i >= 0 {
			waiting[fix.After[i]] = append(waiting[fix.After[i]], fix)
			return
		}
		walk, open[fix.ID] = append(walk, fix), false
		for _, next := range waiting[fix.ID] {
			place(next)
		}
	}
	for _, fix := range fixes {
		place(fix)
	}
	copy(fixes, walk)
}

// covers names the checks that had anything to judge.
func covers(coverage []report.Coverage) plan.Text {
	var titles []plan.Text
	for _, c := range coverage {
		if c.Checked > 0 {
			titles = append(titles, c.Title)
		}
	}
	switch len(titles) {
	case 0:
		return message.New("verify.covers-nothing")
	case 1:
		return message.New("verify.covers-only", "what", titles[0])
	}
	return message.New("verify.list", "items", titles)
}

func (f *fabric) verdict(r *report.Report) report.Verdict {
	if slices.ContainsFunc(r.Findings, func(finding report.Finding) bool { return finding.Severity == report.Error && !finding.Waived }) {
		return report.Fail
	}
	lacking := func(c report.Coverage) bool { return c.Required && c.Checked < c.Of }
	ran := func(c report.Coverage) bool { return c.Checked > 0 }
	cutShort := func(n report.NotChecked) bool {
		// With no plan, nothing tells what a silent device would have shown.
		return n.Reason == "refused-row" || n.Reason == "interrupted" || f.plan == nil && n.Reason == "unreachable"
	}
	if slices.ContainsFunc(r.Coverage, lacking) || slices.ContainsFunc(r.NotChecked, cutShort) ||
		!slices.ContainsFunc(f.devices, (*device).isRead) || len(r.Cables) == 0 && !slices.ContainsFunc(r.Coverage, ran) {
		return report.Incomplete
	}
	return report.Pass
}
