package drift

import (
	"math"
	"time"

	"github.com/railcheck/railcheck/verify/report"
)

// Accepted remembers how bad each waived fault was when it was accepted. Last week is no measure for it: the waiver would
// apply again a week after the fault got worse, and all the while that it gets worse slowly.
type Accepted struct {
	byID map[string]*acceptance
}

type acceptance struct {
	// until is the last moment at which the fault counts as accepted however bad it is. It may be zero.
	until time.Time
	// level is nil until the fault has been seen. It outlives the fault, which may come back worse.
	level *level
}

// NewAccepted follows the faults that waivers name by id.
func NewAccepted(waivers []report.Waiver) Accepted {
	a := Accepted{map[string]*acceptance{}}
	for _, w := range waivers {
		if held := a.byID[w.ID]; w.ID != "" && (held == nil || w.Accepted.After(held.until)) {
			a.byID[w.ID] = &acceptance{until: w.Accepted}
		}
	}
	return a
}

// Judge takes in a finding of the next snapshot, with its badness as a Gauge gives it. If the finding is waived, Judge
// sets its Worse. An open fault that is worse is news on every run, until it is repaired or accepted again.
func (a Accepted) Judge(finding *report.Finding, badness float64, now time.Time) {
	accepted := a.byID[finding.ID]
	if accepted == nil {
		return
	}
	present := levelOf(finding, badness)
	switch {
	case accepted.level == nil, !accepted.until.IsZero() && !now.After(accepted.until):
		accepted.level = &present
	case math.IsNaN(accepted.level.badness): // a rate is known only from the second snapshot on
		accepted.level.badness = badness
	}
	finding.Worse = present.isWorseThan(*accepted.level)
	if finding.Worse && finding.Trend == report.OpenFault {
		finding.Trend = report.NewFault
	}
}
