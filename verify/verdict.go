package verify

import (
	"slices"

	"github.com/railcheck/railcheck/verify/report"
)

// verdictOf is the one place where a verdict is decided.
func verdictOf(r *report.Report) report.Verdict {
	fails, incomplete := isError, lacksEvidence(r)
	if r.Drift != nil {
		fails, incomplete = isNews, len(r.NotChecked) > 0
	}
	switch {
	case slices.ContainsFunc(r.Findings, fails):
		return report.Fail
	case incomplete:
		return report.Incomplete
	}
	return report.Pass
}

func isError(f report.Finding) bool { return f.Severity == report.Error && !f.Waived }

// isNews reports whether a finding of Drift is a change or a new fault that somebody should hear of.
func isNews(f report.Finding) bool {
	isNew := f.Trend == report.Change || f.Trend == report.NewFault
	return isNew && f.Severity != report.Info && !f.Waived
}

// lacksEvidence reports whether a run saw too little to pass.
func lacksEvidence(r *report.Report) bool {
	for _, gap := range r.NotChecked {
		if gap.Required {
			return true
		}
		switch gap.Reason {
		case "refused-row", "interrupted":
			return true
		case "unreachable", "old-evidence":
			// With no plan, nothing tells what a silent device would have shown today.
			if r.Plan == nil {
				return true
			}
		}
	}
	checkedAny := len(r.Cables) > 0
	for _, c := range r.Coverage {
		if c.Required && c.Checked < c.Of {
			return true
		}
		checkedAny = checkedAny || c.Checked > 0
	}
	readAny := slices.ContainsFunc(r.Devices, func(d report.Device) bool { return d.State == report.Read })
	return !readAny || !checkedAny || r.Summary.Pending > 0
}
