package cabling

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkReach says what was not seen, and why.
func checkReach(f *fabric.Fabric, l *ledger) check.Outcome {
	var out check.Outcome
	var unasked, interrupted, strangers []string
	for _, d := range f.Devices {
		isOutsidePlan := f.Plan != nil && d.Planned == nil && !d.AtCableInScope
		if isOutsidePlan && d.IsRead() && d.InScope {
			strangers = append(strangers, d.Name)
		}
		switch {
		case !d.InScope && !d.AtCableInScope || l.explained[d]:
		case d.Failure != nil && d.Failure.Failure.Cause == snapshot.CauseInterrupted:
			interrupted = append(interrupted, d.Name)
		case d.Failure != nil:
			out.Add(silentDevice(d))
		case d.IsRead():
			out.NotChecked = append(out.NotChecked, f.Gaps(d)...)
		case d.Planned != nil && len(d.Ports) > 0:
			unasked = append(unasked, d.Name)
		}
	}
	for sweep, failure := range f.FailedSweeps {
		if failure.Cause == snapshot.CauseInterrupted {
			interrupted = append(interrupted, sweep)
		} else {
			out.Add(unreachable(sweep, failure))
		}
	}
	if len(interrupted) > 0 {
		text := message.New("verify.interrupted", "count", len(interrupted), "devices", words.SomeOf(interrupted))
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: "interrupted", About: report.SubjectOf(interrupted...), Message: text})
	}
	if len(unasked) > 0 {
		out.NotChecked = append(out.NotChecked, notAsked(unasked, strangers))
	}
	out.NotChecked = slices.Concat(out.NotChecked, f.LostEvidence(), l.unverifiedCables(f), refusedRows(f))
	if f.Plan != nil {
		out.Coverage = []report.Coverage{cablingCoverage(f)}
	}
	return out
}

// notAsked is usual, since one end of a cable is enough. With strangers it is not: they may be the same devices under other names.
func notAsked(devices, strangers []string) report.NotChecked {
	gap := report.NotChecked{
		Reason: "not-asked", About: report.SubjectOf(devices...),
		Message: message.New("verify.not-asked", "count", len(devices), "devices", words.SomeOf(devices)),
	}
	if len(strangers) == 0 {
		gap.Brief = message.New("verify.not-asked-brief", "count", len(devices))
		return gap
	}
	gap.Message = words.Sentences(gap.Message,
		message.New("verify.read-unplanned", "count", len(strangers), "devices", words.SomeOf(strangers)))
	return gap
}

func unreachable(name string, failure *snapshot.Failure) check.Outcome {
	gap := check.Unreachable(name, failure)
	finding := check.NameFinding(report.KindUnreachable, report.Warning, name, gap.Message)
	return check.Outcome{Findings: []report.Finding{finding}, NotChecked: []report.NotChecked{gap}}
}

// silentDevice reports a device that gave nothing, with how many of its cables were seen from their far ends.
func silentDevice(d *fabric.Device) check.Outcome {
	seen, planned := 0, 0
	for _, p := range d.Ports {
		if p.PlannedPeer() == nil {
			continue
		}
		planned++
		if wasSeen(p.Cable) {
			seen++
		}
	}
	out := unreachable(d.Name, d.Failure.Failure)
	if planned > 0 {
		gap := &out.NotChecked[0]
		gap.Message = message.New("verify.seen-from-afar", "silence", gap.Message, "seen", seen, "planned", planned)
	}
	return out
}

func wasSeen(c *fabric.Cable) bool {
	return c.Status != report.Unverified && c.Status != report.Pending
}

// unverifiedCables gives a line to each cable, or to each reason that has more than a few, with its first cable.
func (l *ledger) unverifiedCables(f *fabric.Fabric) []report.NotChecked {
	const few = 2
	var firsts []*fabric.Cable
	counts, told, subjects := map[string]int{}, map[string]bool{}, map[string]report.Subject{}
	for _, c := range f.Cables {
		if c.Status == report.Unverified && !l.covered[c] {
			counts[c.Reason]++
			subjects[c.Reason] += report.SubjectOf(c.Subject())
			if counts[c.Reason] <= few {
				firsts = append(firsts, c)
			}
		}
	}
	var gaps []report.NotChecked
	for _, c := range firsts {
		if told[c.Reason] {
			continue
		}
		text := message.New("verify.unverified-one", "a", c.A.Text(), "z", c.Z.Text(), "detail", c.Detail)
		about := report.SubjectOf(c.Subject())
		if count := counts[c.Reason]; count > few {
			told[c.Reason], about = true, subjects[c.Reason]
			text = message.New("verify.unverified-many", "count", count, "a", c.A.Text(), "z", c.Z.Text(), "detail", c.Detail)
		}
		gaps = append(gaps, report.NotChecked{Reason: c.Reason, About: about, Message: text})
	}
	return gaps
}

func refusedRows(f *fabric.Fabric) []report.NotChecked {
	if f.Plan == nil {
		return nil
	}
	var gaps []report.NotChecked
	for _, problem := range f.Plan.Problems {
		if problem.Kind == plan.Refused {
			text := message.New("verify.refused-row", "place", problem.Source.Text(), "cause", problem.Message)
			if problem.Reason == "missing-page" {
				text = message.New("netbox.incomplete", "place", problem.Source.Text(), "cause", problem.Message)
			}
			at := problem.Source
			about := report.SubjectOf(at.File, at.Sheet, strconv.Itoa(at.Row), problem.Reason)
			gaps = append(gaps, report.NotChecked{Reason: "refused-row", About: about, Message: text})
		}
	}
	return gaps
}

func cablingCoverage(f *fabric.Fabric) report.Coverage {
	coverage := report.Coverage{Check: "cabling", Title: message.New("verify.cabling"), Required: true}
	for _, c := range f.Cables {
		if c.Link != nil {
			coverage.Of++
			if wasSeen(c) {
				coverage.Checked++
			}
		}
	}
	return coverage
}
