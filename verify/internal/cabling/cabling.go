package cabling

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// checks run in this order. Those that fold many symptoms into one cause come before those that list the rest.
var checks = []func(*fabric.Fabric) check.Outcome{
	checkIdentity,
	checkPortNaming,
	checkWiring,
	checkDark,
	checkDown,
	checkDisabled,
	checkPartitions,
	checkRails,
	checkUnplanned,
	checkCapacity,
	checkUplinks,
	checkReach,
}

// Check finds the cables that are misplaced, down, unplanned or unseen, and gives one job for each mistake.
func Check(f *fabric.Fabric) check.Outcome {
	var all check.Outcome
	for _, run := range checks {
		all.Add(run(f))
	}
	tieSymptoms(&all)
	tieWrongBoxes(f, &all)
	return all
}

// symptoms are the kinds of finding that go away once the cables that they cover are put right.
var symptoms = []string{"uplink-asymmetry", "networks-joined", "planes-joined"}

// tieSymptoms lists each symptom under the job of its first cable, so that it is no line of its own.
func tieSymptoms(o *check.Outcome) {
	var jobOf map[int]*report.Fix
	for i := range o.Findings {
		finding := &o.Findings[i]
		if len(finding.Cables) == 0 || !slices.Contains(symptoms, finding.Kind) {
			continue
		}
		if jobOf == nil {
			jobOf = map[int]*report.Fix{}
			for j := range o.Fixes {
				for _, index := range o.Fixes[j].Cables {
					jobOf[index] = cmp.Or(jobOf[index], &o.Fixes[j])
				}
			}
		}
		if fix := jobOf[finding.Cables[0]]; fix != nil && fix.Pattern != patternTakeOut {
			fix.Findings = append(fix.Findings, finding.ID)
		}
	}
}
