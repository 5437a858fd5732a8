package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// assemble puts the outcome of the checks in order, applies the waivers and gives the verdict.
func assemble(f *fabric.Fabric, out check.Outcome, opts Options) *report.Report {
	r := &report.Report{
		Time: f.Options.Now, Scope: slices.Clone(f.Options.Only), Plan: f.Plan,
		Coverage: out.Coverage, Limits: out.Limits, Findings: out.Findings, Fixes: out.Fixes, NotChecked: out.NotChecked,
		Cables: make([]report.Cable, len(f.Cables)),
	}
	for i, c := range f.Cables {
		r.Cables[i] = c.View()
		countCable(&r.Summary, c)
	}
	r.Devices = fabric.Views(slices.DeleteFunc(slices.Clone(f.Devices), func(d *fabric.Device) bool {
		return !d.InScope && !d.AtCableInScope || d.SameAs != nil && !d.IsRead() || d.Planned == nil && !d.AtCableInScope && d.State() == report.NotAsked || d.IsRankTable()
	}))
	sortFindings(r.Findings)
	waive(r, opts.Waivers, f.Options.Now)
	sortFixes(r.Fixes)
	slices.SortStableFunc(r.NotChecked, func(a, b report.NotChecked) int {
		return cmp.Or(reasonRank(a)-reasonRank(b), cmp.Compare(a.Reason, b.Reason), portname.Compare(a.Device, b.Device))
	})
	r.Covers, r.Verdict = covers(r.Coverage), verdict(f, r)
	return r
}

// gapsInCabling are the reasons that leave cables unseen. They come before those that only leave a check undone.
var gapsInCabling = []string{
	"unreachable", "interrupted", "refused-row", fabric.ReasonSettling, fabric.ReasonDisagree, fabric.ReasonCrowded, fabric.ReasonPortName, fabric.ReasonUnidentified,
	fabric.ReasonNoNeighbour, fabric.ReasonNotRead, "pending", "not-asked",
}

func reasonRank(n report.NotChecked) int {
	if i := slices.Index(gapsInCabling, n.Reason); i >= 0 {
		return i
	}
	return len(gapsInCabling)
}

func countCable(s *report.Summary, c *fabric.Cable) {
	if c.Link != nil {
		s.Planned++
	}
	switch c.Status {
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

func sortFindings(findings []report.Finding) {
	type ranked struct {
		rank int
		*report.Finding
	}
	order := make([]ranked, len(findings))
	for i := range findings {
		order[i] = ranked{report.FindingRank(&findings[i]), &findings[i]}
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

func verdict(f *fabric.Fabric, r *report.Report) report.Verdict {
	if slices.ContainsFunc(r.Findings, func(finding report.Finding) bool { return finding.Severity == report.Error && !finding.Waived }) {
		return report.Fail
	}
	lacking := func(c report.Coverage) bool { return c.Required && c.Checked < c.Of }
	ran := func(c report.Coverage) bool { return c.Checked > 0 }
	cutShort := func(n report.NotChecked) bool {
		// With no plan, nothing tells what a silent device would have shown.
		return n.Reason == "refused-row" || n.Reason == "interrupted" || f.Plan == nil && n.Reason == "unreachable"
	}
	if slices.ContainsFunc(r.Coverage, lacking) || slices.ContainsFunc(r.NotChecked, cutShort) ||
		!slices.ContainsFunc(f.Devices, (*fabric.Device).IsRead) || len(r.Cables) == 0 && !slices.ContainsFunc(r.Coverage, ran) {
		return report.Incomplete
	}
	return report.Pass
}
