package verify

import (
	"github.com/railcheck/railcheck/verify/internal/cabling"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/drift"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/internal/hosts"
	"github.com/railcheck/railcheck/verify/report"
)

// stages run in this order, which is also that of the report's coverage.
var stages = []func(*fabric.Fabric) check.Outcome{cabling.Check, drift.Lost, health.Check, hosts.Check, health.CheckFreshness}

func runChecks(f *fabric.Fabric) check.Outcome {
	var all check.Outcome
	for _, run := range stages {
		all.Add(run(f))
	}
	for i := range all.Findings {
		finding := &all.Findings[i]
		for _, index := range finding.Cables {
			if c := f.Cables[index]; finding.Severity == report.Error && c.Status == report.OK {
				c.Status = report.Degraded
			}
		}
	}
	return all
}
