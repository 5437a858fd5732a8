package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkReach says what was not seen, and why.
func checkReach(f *fabric.Fabric) check.Outcome {
	var out check.Outcome
	var unasked, interrupted, strangers []string
	for _, d := range f.Devices {
		if f.Plan != nil && d.Planned == nil && d.IsRead() && !d.AtCableInScope && d.InScope && !d.IsRankTable() {
			strangers = append(strangers, d.Name)
		}
		switch {
		case !d.InScope && !d.AtCableInScope || d.Explained:
		case d.Failure != nil && d.Failure.Failure.Cause == snapshot.CauseInterrupted:
			interrupted = append(interrupted, d.Name)
		case d.Failure != nil:
			out.Add(Silence(d))
		case d.IsRead():
			out.NotChecked = append(out.NotChecked, fabric.TableGaps(d)...)
		case d.Planned != nil && len(d.Ports) > 0:
			unasked = append(unasked, d.Name)
		}
	}
	if len(interrupted) > 0 {
		text := message.New("verify.interrupted", "count", len(interrupted), "devices", words.SomeOf(interrupted))
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: "interrupted", Message: text})
	}
	if len(unasked) > 0 {
		text := message.New("verify.not-asked", "count", len(unasked), "devices", words.SomeOf(unasked))
		if len(strangers) > 0 {
			text = words.Sentences(text, message.New("verify.read-unplanned", "count", len(strangers), "devices", words.SomeOf(strangers)))
		}
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: "not-asked", Message: text})
	}
	out.NotChecked = slices.Concat(out.NotChecked, unverifiedCables(f), refusedRows(f))
	if f.Plan != nil {
		out.Coverage = []report.Coverage{cablingCoverage(f)}
	}
	return out
}

func Silence(d *fabric.Device) check.Outcome {
	seen, planned := 0, 0
	for _, p := range d.Ports {
		if p.PlannedPeer() != nil {
			if planned++; p.Cable.Status != report.Unverified && p.Cable.Status != report.Pending {
				seen++
			}
		}
	}
	failure := d.Failure.Failure
	cause := failure.Message
	if cause.IsZero() {
		cause = message.Verbatim(string(failure.Cause))
	}
	text := message.New("verify.unreachable", "device", d.Name, "cause", cause)
	gap := text
	if planned > 0 {
		gap = message.New("verify.seen-from-afar", "silence", text, "seen", seen, "planned", planned)
	}
	return check.Outcome{
		Findings:   []report.Finding{check.DeviceFinding("unreachable", report.Warning, d, "", text)},
		NotChecked: []report.NotChecked{{Reason: "unreachable", Device: d.Name, Message: gap}},
	}
}

// unverifiedCables gives a line to each cable, or to each reason that has more than a few, with its first cable.
func unverifiedCables(f *fabric.Fabric) []report.NotChecked {
	const few = 2
	var firsts []*fabric.Cable
	counts, told := map[string]int{}, map[string]bool{}
	for _, c := range f.Cables {
		if c.Status == report.Unverified && !c.Folded {
			if counts[c.Reason]++; counts[c.Reason] <= few {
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
		if count := counts[c.Reason]; count > few {
			told[c.Reason] = true
			text = message.New("verify.unverified-many", "count", count, "a", c.A.Text(), "z", c.Z.Text(), "detail", c.Detail)
		}
		gaps = append(gaps, report.NotChecked{Reason: c.Reason, Message: text})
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
			gaps = append(gaps, report.NotChecked{Reason: "refused-row", Message: text})
		}
	}
	return gaps
}

func cablingCoverage(f *fabric.Fabric) report.Coverage {
	coverage := report.Coverage{Check: "cabling", Title: message.New("verify.cabling"), Required: true}
	for _, c := range f.Cables {
		if c.Link != nil {
			if coverage.Of++; c.Status != report.Unverified && c.Status != report.Pending {
				coverage.Checked++
			}
		}
	}
	return coverage
}
