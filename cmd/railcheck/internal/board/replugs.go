package board

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// mostReplugs is how often in a row a link may go down, and still be taken for a cable that someone is working on.
	mostReplugs = 3
	// steadyAfter is how long a link must stay up to end such a row.
	steadyAfter = 5 * time.Minute
)

// replugs tells a crew's work from a failing link. A cable that has been replugged starts with no errors and no flaps,
// or its job could never be done.
type replugs map[*plan.Link]linkState

// linkState is zero for a link that has long been right.
type linkState struct {
	down, degraded, flapping bool
	// outages counts the times in a row that the link went down.
	outages    int
	lastOutage time.Time
}

// next follows a link to a new status, and reports whether the count of its errors and flaps is to start again.
func (was linkState) next(status report.Status, flapping bool, now time.Time) (is linkState, restart bool) {
	if status == report.Unverified || status == report.Pending {
		return was, false
	}
	if status == report.Miswired {
		return linkState{}, true
	}
	is = was
	is.down, is.degraded, is.flapping = status == report.Down, status == report.Degraded, flapping
	// A faulty cable can be replaced between two reads. All that shows is a first flap.
	repaired := was.degraded && !was.flapping && flapping
	if repaired || is.down && !was.down {
		is.outages++
		is.lastOutage = now
	}
	if is.outages > 0 && !is.down && now.Sub(is.lastOutage) > steadyAfter {
		is.outages, is.lastOutage = 0, time.Time{}
		return is, was.outages > mostReplugs
	}
	return is, (is.down || repaired) && is.outages <= mostReplugs
}

// follow takes a new report, and lists by reading the ports whose counts start again.
// It also reports whether the report has judged a cable by one of those counts, and so is out of date.
func (links *replugs) follow(r *report.Report, now time.Time) (ports map[*snapshot.Reading][]*snapshot.Port, outdated bool) {
	flapping := map[int]bool{}
	for i := range r.Findings {
		for _, cable := range r.Findings[i].Cables {
			flapping[cable] = flapping[cable] || r.Findings[i].Kind == report.KindFlapping
		}
	}
	next, byDevice := replugs{}, map[string][]*snapshot.Port{}
	for i := range r.Cables {
		c, restart := &r.Cables[i], true
		if c.Link != nil {
			var state linkState
			state, restart = (*links)[c.Link].next(c.Status, flapping[i], now)
			if state != (linkState{}) {
				next[c.Link] = state
			}
		}
		outdated = outdated || restart && c.Status == report.Degraded
		for _, end := range [...]*report.CableEnd{&c.A, &c.Z} {
			if restart && end.Facts != nil {
				byDevice[end.Device] = append(byDevice[end.Device], end.Facts)
			}
		}
	}
	*links = next
	ports = map[*snapshot.Reading][]*snapshot.Port{}
	for i := range r.Devices {
		if restarted := byDevice[r.Devices[i].Name]; restarted != nil {
			for _, reading := range r.Devices[i].Readings {
				ports[reading] = restarted
			}
		}
	}
	return ports, outdated
}
