package verify

import (
	"slices"

	"github.com/railcheck/railcheck/verify/report"
)

// decide is the one place where a verdict is decided: for the hall, for a network, and for one of its requirements.
func decide(fails, lacksEvidence bool) report.Verdict {
	switch {
	case fails:
		return report.Fail
	case lacksEvidence:
		return report.Incomplete
	}
	return report.Pass
}

// verdictOf gives the hall's verdict, which is never better than that of one of its networks.
func verdictOf(r *report.Report) report.Verdict {
	if r.Drift != nil {
		return decide(slices.ContainsFunc(r.Findings, isNews), slices.ContainsFunc(r.NotChecked, isOpen))
	}
	return decide(slices.ContainsFunc(r.Findings, isError), lacksEvidence(r))
}

func isError(f report.Finding) bool { return f.Severity == report.Error && !f.Waived }

func isOpen(gap report.NotChecked) bool { return !gap.Waived }

// isNews reports whether a finding of Drift is a change or a new fault that somebody should hear of.
func isNews(f report.Finding) bool {
	isNew := f.Trend == report.Change || f.Trend == report.NewFault
	return isNew && f.Severity != report.Info && !f.Waived
}

// keepsFromPassing reports whether a gap may hide a fault, and is not waived.
func keepsFromPassing(r *report.Report, gap report.NotChecked) bool {
	if gap.Waived {
		return false
	}
	switch gap.Reason {
	case "refused-row", "interrupted":
		return true
	case "unreachable", "old-evidence":
		// With no plan, nothing tells what a silent device would have shown today.
		return gap.Required || r.Plan == nil
	}
	return gap.Required
}

// lacksEvidence reports whether a run saw too little to pass. No waiver makes a pass of a run that read nothing.
func lacksEvidence(r *report.Report) bool {
	hasGap := slices.ContainsFunc(r.NotChecked, func(gap report.NotChecked) bool { return keepsFromPassing(r, gap) })
	networkLacks := slices.ContainsFunc(r.Networks, func(n report.NetworkResult) bool { return n.Verdict == report.Incomplete })
	checkedAny := len(r.Cables) > 0 || slices.ContainsFunc(r.Coverage, func(c report.Coverage) bool { return c.Checked > 0 })
	readAny := slices.ContainsFunc(r.Devices, func(d report.Device) bool { return d.State == report.Read })
	return hasGap || networkLacks || !readAny || !checkedAny
}
