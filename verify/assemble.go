package verify

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/parallel"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// assemble makes a report of the outcome of the checks: it puts the lists in order and applies the waivers.
// The caller adds the verdict.
func assemble(f *fabric.Fabric, out check.Outcome, opts Options) *report.Report {
	r := &report.Report{
		Time: opts.Now, Acceptance: opts.Profile.Acceptance, Scope: slices.Clone(opts.Only), Plan: f.Plan, Covers: covers(out.Coverage),
		Coverage: out.Coverage, Limits: out.Limits, Findings: out.Findings, Fixes: out.Fixes, NotChecked: out.NotChecked,
		Traffic: out.Traffic,
	}
	parallel.Both(func() { r.Devices = listDevices(f, &out) }, func() { r.Cables = listCables(f, &out) })
	for _, c := range f.Cables {
		countCable(&r.Summary, c)
	}
	sortFindings(r.Findings)
	waive(r, f, opts.Waivers, opts.Now)
	sortFixes(r.Fixes)
	namePanels(r.Fixes, f.Cables)
	sortGaps(r.NotChecked)
	gaps := append(r.NotChecked, gapsInInput(opts, r.NotChecked)...)
	r.NotChecked = nil
	addGaps(r, gaps...)
	return r
}

func listCables(f *fabric.Fabric, out *check.Outcome) []report.Cable {
	views := make([]report.Cable, len(f.Cables))
	parallel.Each(len(views), func(i int) {
		views[i] = f.Cables[i].View()
		views[i].Rail = out.CableRails[f.Cables[i]]
	})
	return views
}

func listDevices(f *fabric.Fabric, out *check.Outcome) []report.Device {
	listed := slices.DeleteFunc(slices.Clone(f.Devices), func(d *fabric.Device) bool { return !isListed(d) })
	sortDevices(listed)
	views := make([]report.Device, len(listed))
	for i, d := range listed {
		views[i] = d.View()
		views[i].Capacity, views[i].Domain = out.Capacities[d], out.Domains[d]
		views[i].Paths, views[i].Rail = out.Paths[d], out.LeafRails[d]
	}
	return views
}

// isListed reports whether a device has a row in the report.
func isListed(d *fabric.Device) bool {
	switch {
	case !d.IsReported():
		return false
	case d.SameAs != nil && !d.IsRead():
		return false // it turned out to be a planned device, which has the row
	case d.Planned != nil || d.AtCableInScope:
		return true
	}
	// A device outside the plan that was only heard of, on no cable in scope, is somebody else's.
	return d.State() != report.NotAsked
}

// gapsInInput lists the evidence that never reached the snapshot, unless a gap that is already listed quotes the same cause.
func gapsInInput(opts Options, listed []report.NotChecked) []report.NotChecked {
	var gaps []report.NotChecked
	if opts.Unread != nil {
		told := causesOfLoss(listed)
		for _, why := range opts.Unread() {
			if !told[strings.TrimSuffix(why.String(), ".")] {
				gaps = append(gaps, unreadableFile(why))
			}
		}
	}
	if opts.Interrupted {
		gaps = append(gaps, report.NotChecked{Reason: "interrupted", Message: message.New("run.interrupted")})
	}
	return gaps
}

// unreadableFile takes the file's name from the text, because evidence.zip stores nothing else of a file that was not read.
func unreadableFile(why plan.Text) report.NotChecked {
	gap := report.NotChecked{Reason: "unreadable-file", Message: why}
	if file, _, named := strings.Cut(why.String(), ": "); named {
		gap.About = report.SubjectOf(file)
	}
	return gap
}

// causesOfLoss holds what each required gap says after its first colon, which is the file and what is wrong with it.
func causesOfLoss(gaps []report.NotChecked) map[string]bool {
	causes := map[string]bool{}
	for _, gap := range gaps {
		if gap.Required {
			_, cause, _ := strings.Cut(gap.Message.String(), ": ")
			causes[strings.TrimSuffix(cause, ".")] = true
		}
	}
	return causes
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
