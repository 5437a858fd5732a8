package drift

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

// Renames finds the planned devices that the baseline shows to go by another name now. It gives each one's new name.
func Renames(f *fabric.Fabric) map[string]string {
	if f.Plan == nil || f.Baseline == nil {
		return nil
	}
	bySerial := map[string]*fabric.Device{}
	for _, was := range f.Baseline.Devices {
		if was.System.Serial != "" {
			fabric.Claim(bySerial, was.System.Serial, was)
		}
	}
	renames := map[string]string{}
	for _, d := range f.Devices {
		was := d.Before
		if was == nil || was.Planned == nil {
			was = bySerial[d.System.Serial]
		}
		if d.Planned != nil || d.Anonymous || was == nil || was.Planned == nil {
			continue
		}
		if planned := f.Named(was.Name); planned != nil && !planned.IsSeen() {
			renames[planned.Name] = d.Name
		}
	}
	return renames
}

// UnderPlannedNames is a copy of the fabric's snapshot in which the renamed devices have the plan's names.
func UnderPlannedNames(f *fabric.Fabric, s *snapshot.Snapshot, renames map[string]string) *snapshot.Snapshot {
	planned := map[*fabric.Device]string{}
	for old, name := range renames {
		planned[f.Named(name)] = old
	}
	delete(planned, nil)
	restore := func(name *string) {
		if old := planned[f.Named(*name)]; old != "" {
			*name = old
		}
	}
	restored := &snapshot.Snapshot{}
	for _, original := range s.Readings {
		r := *original
		restore(&r.Name)
		restore(&r.FiledAs)
		r.Neighbors = slices.Clone(r.Neighbors)
		for i := range r.Neighbors {
			restore(&r.Neighbors[i].SystemName)
		}
		restored.Readings = append(restored.Readings, &r)
	}
	return restored
}

// PlanRenamed is the one finding, if any, for the devices in scope that the plan has under their old names.
func PlanRenamed(f *fabric.Fabric) check.Outcome {
	var names []string
	var pairs [][2]string
	for _, d := range f.Devices {
		if name := f.Renames[d.Name]; name != "" && d.IsReported() {
			names, pairs = append(names, d.Name), append(pairs, [2]string{d.Name, name})
		}
	}
	findings := renamed(names, pairs)
	for i := range findings {
		findings[i].Message = words.Sentences(findings[i].Message, message.New("drift.amend-names"))
	}
	return check.Outcome{Findings: findings}
}

// renamed is one finding, or none, for these devices. Each has a pair of its old and its new name.
func renamed(devices []string, pairs [][2]string) []report.Finding {
	if len(devices) == 0 {
		return nil
	}
	var text plan.Text
	for _, pair := range pairs[:min(len(pairs), words.NamesListed)] {
		text = words.Sentences(text, message.New("drift.renamed", "was", pair[0], "now", pair[1]))
	}
	if more := len(pairs) - words.NamesListed; more > 0 {
		text = words.Sentences(text, message.New("drift.more-renamed", "count", more))
	}
	return []report.Finding{{
		ID: report.KindRenamed + "@" + devices[0], Kind: report.KindRenamed, Severity: report.Warning,
		Device: devices[0], Devices: devices, Message: text,
	}}
}
