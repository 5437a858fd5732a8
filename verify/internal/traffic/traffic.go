// Package traffic plans the tests that prove each link's rate, and turns their slow results into a cable and a job.
package traffic

import (
	"slices"

	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/report"
)

// analysis is what the results show. Check reports it, and Plan schedules what it leaves open.
type analysis struct {
	fabric *fabric.Fabric
	net    *routes.Network
	limits report.Limits
	causes *causes
	tests  []*test
	// rate is the inquiry that coverage rests on. It is the first of the inquiries.
	rate      *inquiry
	inquiries []*inquiry
}

// HasResults reports whether the evidence holds any results of traffic tests.
func HasResults(f *fabric.Fabric) bool { return slices.ContainsFunc(f.Evidence, hasTests) }

// Check judges the results of traffic tests. A slow link that an earlier finding accounts for gets no job of its own.
func Check(f *fabric.Fabric, earlier []report.Finding) check.Outcome {
	if !HasResults(f) {
		return check.Outcome{}
	}
	a := analyse(f, earlier)
	out := a.findings()
	out.NotChecked = append(out.NotChecked, a.gaps()...)
	out.Limits = a.listLimits()

	traffic := &report.Traffic{Tests: make([]report.Test, 0, len(a.tests))}
	for _, t := range a.tests {
		if a.isReported(t) {
			traffic.Tests = append(traffic.Tests, t.Test)
		}
	}
	traffic.Paths = a.summarise()
	traffic.Coverage, traffic.Untested = a.coverage(a.exposures())
	out.Coverage, out.Traffic = coverageRows(traffic.Coverage), traffic
	return out
}

func analyse(f *fabric.Fabric, earlier []report.Finding) *analysis {
	a := &analysis{fabric: f, net: routes.New(f), limits: f.Options.Profile.Effective(), causes: findCauses(f, earlier)}
	a.readTests()
	rounds := a.rounds()
	markLoad(rounds)
	a.rate = a.observe(rate)
	a.excuseSharing(rounds)
	if a.rate.findSlowEverywhere() {
		a.excuseSharing(rounds) // flows that meet in a slow hall add up to less
	}
	a.inquiries = []*inquiry{a.rate, a.observe(latency), a.observe(busRate)}
	for _, q := range a.inquiries {
		if q != a.rate {
			q.findSlowEverywhere()
		}
		q.blame()
		q.judgeTests()
	}
	return a
}

// inScope reports whether the selectors take a link's cable.
func inScope(l *routes.Link) bool {
	c := l.LowerEnd().Cable
	return c != nil && c.Index >= 0
}

// isReported reports whether a test has an end in scope. One whose ends were not found is in scope of the whole hall only.
func (a *analysis) isReported(t *test) bool {
	if len(t.ends) == 0 {
		return !a.fabric.Options.PicksPart()
	}
	return slices.ContainsFunc(t.ends, func(nic *routes.NIC) bool { return inScope(nic.Out) })
}
