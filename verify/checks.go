package verify

import (
	"github.com/railcheck/railcheck/verify/internal/cabling"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/drift"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/internal/hosts"
	"github.com/railcheck/railcheck/verify/internal/traffic"
	"github.com/railcheck/railcheck/verify/report"
)

// stages run in this order, which is also that of the report's coverage. Cabling comes first,
// because the health of a link is judged only where its cable is in place.
var stages = []func(*fabric.Fabric) check.Outcome{
	cabling.Check,
	drift.Lost,
	drift.PlanRenamed,
	health.Check,
	hosts.Check,
	health.CheckFreshness,
}

// runChecks judges the traffic tests last, because the faults that the stages find may account for slow ones.
func runChecks(f *fabric.Fabric) check.Outcome {
	all := runStages(f)
	out := traffic.Check(f, all.Findings)
	applyStatuses(f, out)
	all.Add(out)
	all.Traffic = out.Traffic
	for i := range all.Fixes {
		fix := &all.Fixes[i]
		for _, id := range fix.Findings {
			fix.Findings = append(fix.Findings, out.Follows[id]...)
		}
	}
	return all
}

// runStages runs each stage, and applies its changes of status before the next.
func runStages(f *fabric.Fabric) check.Outcome {
	var all check.Outcome
	for _, stage := range stages {
		out := stage(f)
		applyStatuses(f, out)
		all.Add(out)
	}
	return all
}

// applyStatuses makes a cable that is in place degraded when an error covers it.
func applyStatuses(f *fabric.Fabric, out check.Outcome) {
	for _, c := range out.Miswired {
		c.Status = report.Miswired
	}
	for i := range out.Findings {
		finding := &out.Findings[i]
		if finding.Severity != report.Error {
			continue
		}
		for _, index := range finding.Cables {
			if c := f.Cables[index]; c.Status == report.OK {
				c.Status = report.Degraded
			}
		}
	}
}
