package verify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// A check reads the fabric and says what it found. It judges f.cables, and the devices that are inScope.
// An error finding that covers a cable which is in place makes that cable degraded.
type check func(f *fabric) outcome

// checks run in this order. Those that fold many symptoms into one cause come before those that list the rest.
var checks = []check{
	checkIdentity,
	checkPortNaming,
	checkWiring,
	checkDark,
	checkDown,
	checkLost,
	checkDisabled,
	checkPartitions,
	checkRails,
	checkUnplanned,
	checkCapacity,
	checkUplinks,
	checkReach,
	checkLinks,
	checkCongestion,
	checkHosts,
	checkFreshness,
}

// outcome is what a check adds to the report.
type outcome struct {
	findings   []report.Finding
	fixes      []report.Fix
	coverage   []report.Coverage
	limits     []report.Limit
	notChecked []report.NotChecked
}

func (o *outcome) add(more outcome) {
	o.findings = append(o.findings, more.findings...)
	o.fixes = append(o.fixes, more.fixes...)
	o.coverage = append(o.coverage, more.coverage...)
	o.limits = append(o.limits, more.limits...)
	o.notChecked = append(o.notChecked, more.notChecked...)
}

func (f *fabric) runChecks() outcome {
	var all outcome
	for _, run := range checks {
		all.add(run(f))
	}
	for i := range all.findings {
		finding := &all.findings[i]
		for _, index := range finding.Cables {
			if c := f.cables[index]; finding.Severity == report.Error && c.status == report.OK {
				c.status = report.Degraded
			}
		}
	}
	all.tieSymptoms()
	f.tieWrongBoxes(&all)
	return all
}

// symptoms are the kinds of finding that go away once the cables that they cover are put right.
var symptoms = []string{"uplink-asymmetry", "networks-joined", "planes-joined"}

// tieSymptoms lists each symptom under the job of its first cable, so that it is no line of its own.
func (o *outcome) tieSymptoms() {
	var jobOf map[int]*report.Fix
	for i := range o.findings {
		finding := &o.findings[i]
		if len(finding.Cables) == 0 || !slices.Contains(symptoms, finding.Kind) {
			continue
		}
		if jobOf == nil {
			jobOf = map[int]*report.Fix{}
			for j := range o.fixes {
				for _, index := range o.fixes[j].Cables {
					jobOf[index] = cmp.Or(jobOf[index], &o.fixes[j])
				}
			}
		}
		if fix := jobOf[finding.Cables[0]]; fix != nil && fix.Pattern != patternTakeOut {
			fix.Findings = append(fix.Findings, finding.ID)
		}
	}
}

// Waivers store the ids that these functions make, so their form never changes: the kind, "@" and the subject.

// cableFinding is a finding about a cable, named after one of its ends.
func cableFinding(kind string, severity report.Severity, c *cable, at *port, text plan.Text) report.Finding {
	return report.Finding{
		ID: kind + "@" + c.subject(), Kind: kind, Severity: severity,
		Device: at.dev.name, Port: at.name, Message: text, Cables: indexes(c),
	}
}

// portFinding is a finding about one port. It covers no cable.
func portFinding(kind string, severity report.Severity, p *port, text plan.Text) report.Finding {
	return report.Finding{ID: kind + "@" + p.subject(), Kind: kind, Severity: severity, Device: p.dev.name, Port: p.name, Message: text}
}

// deviceFinding is a finding about a device, or about a part of it such as a GPU. It covers no cable.
func deviceFinding(kind string, severity report.Severity, d *device, part string, text plan.Text) report.Finding {
	id := kind + "@" + d.name
	if part != "" {
		id += ":" + part
	}
	return report.Finding{ID: id, Kind: kind, Severity: severity, Device: d.name, Message: text}
}

// fixFor is a job without moves, done at a device, that clears these findings. There is at least one.
func fixFor(pattern string, owner report.Owner, at *device, what, why plan.Text, findings ...report.Finding) report.Fix {
	_, subject, _ := strings.Cut(findings[0].ID, "@")
	fix := report.Fix{
		ID: pattern + "@" + subject, Pattern: pattern, Owner: owner, Message: what, Why: why,
		Device: at.name, Rack: at.rack(), U: at.u(),
	}
	for _, finding := range findings {
		fix.Findings = append(fix.Findings, finding.ID)
		fix.Cables = append(fix.Cables, finding.Cables...)
	}
	slices.Sort(fix.Cables)
	fix.Cables = slices.Compact(fix.Cables)
	return fix
}

// place names a device at the start of a job: "leaf03 (U42)".
func (d *device) place() string {
	if d.u() == 0 {
		return d.name
	}
	return d.name + " (U" + strconv.Itoa(d.u()) + ")"
}

func (p *port) subject() string { return p.dev.name + ":" + p.name }

// subject has the cable's ends in order, so that it does not matter which the plan calls A.
func (c *cable) subject() string {
	first, second := c.a, c.z
	if portname.Compare(first.dev.name, second.dev.name) > 0 || first.dev == second.dev && portname.Compare(first.name, second.name) > 0 {
		first, second = second, first
	}
	return first.dev.name + ":" + first.name + "~" + second.dev.name + ":" + second.name
}

// indexes gives the report's indexes of those cables that are in scope.
func indexes(cables ...*cable) []int {
	list := make([]int, 0, len(cables))
	for _, c := range cables {
		if c.index >= 0 {
			list = append(list, c.index)
		}
	}
	return list
}

// gigabits writes a speed as the trade does: 400G, 2.5G or 100M.
func gigabits(mbps int) string {
	if mbps < 1000 {
		return strconv.Itoa(mbps) + "M"
	}
	return strconv.FormatFloat(float64(mbps)/1000, 'f', -1, 64) + "G"
}
