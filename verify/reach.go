package verify

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkReach says what was not seen, and why.
func checkReach(f *fabric) outcome {
	var out outcome
	var unasked, interrupted, strangers []string
	for _, d := range f.devices {
		if f.plan != nil && d.planned == nil && d.isRead() && !d.touched && d.inScope && !d.isRankTable() {
			strangers = append(strangers, d.name)
		}
		switch {
		case !d.inScope && !d.touched || d.explained:
		case d.failure != nil && d.failure.Failure.Cause == snapshot.CauseInterrupted:
			interrupted = append(interrupted, d.name)
		case d.failure != nil:
			out.add(silence(d))
		case d.isRead():
			out.notChecked = append(out.notChecked, tableGaps(d)...)
		case d.planned != nil && len(d.ports) > 0:
			unasked = append(unasked, d.name)
		}
	}
	if len(interrupted) > 0 {
		text := message.New("verify.interrupted", "count", len(interrupted), "devices", words.SomeOf(interrupted))
		out.notChecked = append(out.notChecked, report.NotChecked{Reason: "interrupted", Message: text})
	}
	if len(unasked) > 0 {
		text := message.New("verify.not-asked", "count", len(unasked), "devices", words.SomeOf(unasked))
		if len(strangers) > 0 {
			text = words.Sentences(text, message.New("verify.read-unplanned", "count", len(strangers), "devices", words.SomeOf(strangers)))
		}
		out.notChecked = append(out.notChecked, report.NotChecked{Reason: "not-asked", Message: text})
	}
	out.notChecked = slices.Concat(out.notChecked, f.unverifiedCables(), f.refusedRows())
	if f.plan != nil {
		out.coverage = []report.Coverage{f.cablingCoverage()}
	}
	return out
}

func silence(d *device) outcome {
	seen, planned := 0, 0
	for _, p := range d.ports {
		if p.wanted() != nil {
			if planned++; p.cable.status != report.Unverified && p.cable.status != report.Pending {
				seen++
			}
		}
	}
	failure := d.failure.Failure
	cause := failure.Message
	if cause.IsZero() {
		cause = message.Verbatim(string(failure.Cause))
	}
	text := message.New("verify.unreachable", "device", d.name, "cause", cause)
	gap := text
	if planned > 0 {
		gap = message.New("verify.seen-from-afar", "silence", text, "seen", seen, "planned", planned)
	}
	return outcome{
		findings:   []report.Finding{deviceFinding("unreachable", report.Warning, d, "", text)},
		notChecked: []report.NotChecked{{Reason: "unreachable", Device: d.name, Message: gap}},
	}
}

// tableGaps names the tables that cabling rests on and that a device did not give in full.
func tableGaps(d *device) []report.NotChecked {
	var gaps []report.NotChecked
	for _, table := range [...]struct {
		name string
		snapshot.Table
	}{{"neighbours", d.tables.Neighbors}, {"ports", d.tables.Ports}} {
		if table.State == snapshot.Complete || table.Failure == nil {
			continue
		}
		cause := table.Failure.Message
		if cause.IsZero() {
			cause = message.Verbatim(string(table.Failure.Cause))
		}
		text := message.New("verify.table-"+table.name, "device", d.name, "cause", cause)
		reason := table.name + "-failed"
		if table.State == snapshot.Partial {
			reason = table.name + "-partial"
		}
		gaps = append(gaps, report.NotChecked{Reason: reason, Device: d.name, Message: text})
	}
	return gaps
}

// unverifiedCables gives a line to each cable, or to each reason that has more than a few, with its first cable.
func (f *fabric) unverifiedCables() []report.NotChecked {
	const few = 2
	var firsts []*cable
	counts, told := map[string]int{}, map[string]bool{}
	for _, c := range f.cables {
		if c.status == report.Unverified && !c.folded {
			if counts[c.reason]++; counts[c.reason] <= few {
				firsts = append(firsts, c)
			}
		}
	}
	var gaps []report.NotChecked
	for _, c := range firsts {
		if told[c.reason] {
			continue
		}
		text := message.New("verify.unverified-one", "a", c.a.text(), "z", c.z.text(), "detail", c.detail)
		if count := counts[c.reason]; count > few {
			told[c.reason] = true
			text = message.New("verify.unverified-many", "count", count, "a", c.a.text(), "z", c.z.text(), "detail", c.detail)
		}
		gaps = append(gaps, report.NotChecked{Reason: c.reason, Message: text})
	}
	return gaps
}

func (f *fabric) refusedRows() []report.NotChecked {
	if f.plan == nil {
		return nil
	}
	var gaps []report.NotChecked
	for _, problem := range f.plan.Problems {
		if problem.Kind == plan.Refused {
			text := message.New("verify.refused-row", "place", problem.Source.Text(), "cause", problem.Message)
			gaps = append(gaps, report.NotChecked{Reason: "refused-row", Message: text})
		}
	}
	return gaps
}

func (f *fabric) cablingCoverage() report.Coverage {
	coverage := report.Coverage{Check: "cabling", Title: message.New("verify.cabling"), Required: true}
	for _, c := range f.cables {
		if c.link != nil {
			if coverage.Of++; c.status != report.Unverified && c.status != report.Pending {
				coverage.Checked++
			}
		}
	}
	return coverage
}
