// Package cabling finds the cables that are misplaced, down, unplanned or unseen, and plans the jobs that put them right.
package cabling

import (
	"cmp"

	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// ledger records what the earlier checks have reported, so that the later ones do not report the same cause again.
type ledger struct {
	// covered holds the cables that a finding has covered already.
	covered map[*fabric.Cable]bool
	// explained holds the devices of which a finding has said why they show no life.
	explained map[*fabric.Device]bool
	// dead holds the devices that were reported as down, alone or with their rack.
	dead map[*fabric.Device]bool
	// displaced holds the switches whose cables, uplinks too, are all as another's should be.
	displaced map[*fabric.Device]bool
	// namingJobs gives the id of the job that doubts the port names of a host's model.
	namingJobs map[*fabric.Device]string
	// swapJobs gives the id of the job that says that a device is in another's place.
	swapJobs map[*fabric.Device]string
}

func newLedger() *ledger {
	return &ledger{
		covered:    map[*fabric.Cable]bool{},
		explained:  map[*fabric.Device]bool{},
		dead:       map[*fabric.Device]bool{},
		displaced:  map[*fabric.Device]bool{},
		namingJobs: map[*fabric.Device]string{},
		swapJobs:   map[*fabric.Device]string{},
	}
}

// checks run in this order. Those that fold many symptoms into one cause come before those that list the rest.
var checks = []func(*fabric.Fabric, *ledger) check.Outcome{
	checkIdentity,
	checkRespellings,
	checkHardware,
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

// Check judges the cables in scope, and gives one job for each mistake.
func Check(f *fabric.Fabric) check.Outcome {
	var all check.Outcome
	l := newLedger()
	for _, run := range checks {
		all.Add(run(f, l))
	}
	tieSymptoms(&all)
	l.tieWrongBoxes(f, &all)
	return all
}

// tieSymptoms lists each symptom under the job of its first cable, so that it is no line of its own.
func tieSymptoms(o *check.Outcome) {
	var jobOf map[int]*report.Fix
	for i := range o.Findings {
		finding := &o.Findings[i]
		if len(finding.Cables) == 0 || !finding.Traits().Symptom {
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
