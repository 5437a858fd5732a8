// Package check holds what every family of checks returns, and the functions that build its findings and jobs.
package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Outcome is what a check adds to the report. A check changes nothing in the fabric: package verify applies its outcome.
type Outcome struct {
	Findings   []report.Finding
	Fixes      []report.Fix
	Coverage   []report.Coverage
	Limits     []report.Limit
	NotChecked []report.NotChecked

	// Miswired are the cables that an audit found to be misplaced, although no plan says where they belong.
	Miswired []*fabric.Cable
	// Capacities, Paths, Domains and the rails fill the fields of those names in the report's devices and cables.
	Capacities map[*fabric.Device]*report.Capacity
	Paths      map[*fabric.Device][]report.Path
	Domains    map[*fabric.Device]report.Domain
	LeafRails  map[*fabric.Device]*int
	CableRails map[*fabric.Cable]*int

	// Traffic and Follows are set by the check of traffic tests alone, and Add leaves them out.
	// Follows lists, under the id of an earlier finding, the new findings that its job clears too.
	Traffic *report.Traffic
	Follows map[string][]string
}

// Add takes in another outcome, which must not be used afterwards.
func (o *Outcome) Add(more Outcome) {
	o.Findings = concat(o.Findings, more.Findings)
	o.Fixes = concat(o.Fixes, more.Fixes)
	o.Coverage = append(o.Coverage, more.Coverage...)
	o.Limits = append(o.Limits, more.Limits...)
	o.NotChecked = append(o.NotChecked, more.NotChecked...)
	o.Miswired = append(o.Miswired, more.Miswired...)
	o.Capacities = union(o.Capacities, more.Capacities)
	o.Paths = union(o.Paths, more.Paths)
	o.Domains = union(o.Domains, more.Domains)
	o.LeafRails = union(o.LeafRails, more.LeafRails)
	o.CableRails = union(o.CableRails, more.CableRails)
}

// concat takes over the first list that it is given, which spares a copy of thousands of findings.
func concat[T any](list, more []T) []T {
	if len(list) == 0 && len(more) > 0 {
		return more
	}
	return append(list, more...)
}

func union[K comparable, V any](into, more map[K]V) map[K]V {
	if into == nil {
		return more
	}
	maps.Copy(into, more)
	return into
}

// Unreachable is the line under "not checked" for a device or a sweep that gave nothing.
func Unreachable(name string, failure *snapshot.Failure) report.NotChecked {
	return report.NotChecked{Reason: "unreachable", Device: name, Message: fabric.Unreachable(name, failure)}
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
	return report.Finding{
		ID: kind + "@" + p.Subject(), Kind: kind, Severity: severity, Device: p.Device.Name, Port: p.Name, Message: text,
	}
}

// DeviceFinding is a finding about a device, or about a part of it such as a GPU. It covers no cable.
func DeviceFinding(kind string, severity report.Severity, d *fabric.Device, part string, text plan.Text) report.Finding {
	id := kind + "@" + d.Name
	if part != "" {
		id += ":" + part
	}
	return report.Finding{ID: id, Kind: kind, Severity: severity, Device: d.Name, Message: text}
}

// NameFinding is a finding about something that is known only by its name, such as a server in a rank table.
func NameFinding(kind string, severity report.Severity, name string, text plan.Text) report.Finding {
	return report.Finding{ID: kind + "@" + name, Kind: kind, Severity: severity, Device: name, Message: text}
}

// Fix is a job without moves that clears these findings, of which there is at least one.
// It is done at a device, which is nil where the first finding is a NameFinding.
func Fix(pattern string, owner report.Owner, at *fabric.Device, what, why plan.Text, findings ...report.Finding) report.Fix {
	_, subject, _ := strings.Cut(findings[0].ID, "@")
	fix := report.Fix{
		ID: pattern + "@" + subject, Pattern: pattern, Owner: owner, Message: what, Why: why,
		Device: findings[0].Device,
	}
	if at != nil {
		fix.Device, fix.Rack, fix.U = at.Name, at.Rack(), at.U()
	}
	for _, finding := range findings {
		fix.Findings = append(fix.Findings, finding.ID)
		fix.Cables = append(fix.Cables, finding.Cables...)
	}
	slices.Sort(fix.Cables)
	fix.Cables = slices.Compact(fix.Cables)
	return fix
}
