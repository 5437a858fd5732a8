package check

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Outcome is what a check adds to the report.
type Outcome struct {
	Findings   []report.Finding
	Fixes      []report.Fix
	Coverage   []report.Coverage
	Limits     []report.Limit
	NotChecked []report.NotChecked
}

func (o *Outcome) Add(more Outcome) {
	o.Findings = append(o.Findings, more.Findings...)
	o.Fixes = append(o.Fixes, more.Fixes...)
	o.Coverage = append(o.Coverage, more.Coverage...)
	o.Limits = append(o.Limits, more.Limits...)
	o.NotChecked = append(o.NotChecked, more.NotChecked...)
}

// Waivers store the ids that these functions make, so their form never changes: the kind, "@" and the subject.

// CableFinding is a finding about a cable, named after one of its ends.
func CableFinding(kind string, severity report.Severity, c *fabric.Cable, at *fabric.Port, text plan.Text) report.Finding {
	return report.Finding{
		ID: kind + "@" + c.Subject(), Kind: kind, Severity: severity,
		Device: at.Device.Name, Port: at.Name, Message: text, Cables: fabric.Indexes(c),
	}
}

// PortFinding is a finding about one port. It covers no cable.
func PortFinding(kind string, severity report.Severity, p *fabric.Port, text plan.Text) report.Finding {
	return report.Finding{ID: kind + "@" + p.Subject(), Kind: kind, Severity: severity, Device: p.Device.Name, Port: p.Name, Message: text}
}

// DeviceFinding is a finding about a device, or about a part of it such as a GPU. It covers no cable.
func DeviceFinding(kind string, severity report.Severity, d *fabric.Device, part string, text plan.Text) report.Finding {
	id := kind + "@" + d.Name
	if part != "" {
		id += ":" + part
	}
	return report.Finding{ID: id, Kind: kind, Severity: severity, Device: d.Name, Message: text}
}

// Fix is a job without moves, done at a device, that clears these findings. There is at least one.
func Fix(pattern string, owner report.Owner, at *fabric.Device, what, why plan.Text, findings ...report.Finding) report.Fix {
	_, subject, _ := strings.Cut(findings[0].ID, "@")
	fix := report.Fix{
		ID: pattern + "@" + subject, Pattern: pattern, Owner: owner, Message: what, Why: why,
		Device: at.Name, Rack: at.Rack(), U: at.U(),
	}
	for _, finding := range findings {
		fix.Findings = append(fix.Findings, finding.ID)
		fix.Cables = append(fix.Cables, finding.Cables...)
	}
	slices.Sort(fix.Cables)
	fix.Cables = slices.Compact(fix.Cables)
	return fix
}
