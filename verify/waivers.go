package verify

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/hostlist"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// waive marks the findings that a waiver accepts, drops the jobs that would only clear those, and lists
// what became of each waiver.
func waive(r *report.Report, f *fabric.Fabric, waivers []report.Waiver, now time.Time) {
	if len(waivers) == 0 {
		return
	}
	byID := make(map[string]*report.Finding, len(r.Findings))
	for i := range r.Findings {
		byID[r.Findings[i].ID] = &r.Findings[i]
	}
	inRepair := deviceSet{}
	ranOut := map[*report.Finding]time.Time{}
	for _, w := range waivers {
		devices := devicesOf(w, f)
		covered := devices.findingsAbout(r, f)
		if byID[w.ID] != nil {
			covered = append(covered, byID[w.ID])
		}
		switch {
		case !w.Expires.IsZero() && now.After(w.Expires):
			w.State = "expired"
			for _, finding := range covered {
				ranOut[finding] = w.Expires
			}
		case byID[w.ID] != nil && byID[w.ID].Worse:
			w.State = "worse"
		default:
			w.State = "unused"
			if len(covered) > 0 || slices.ContainsFunc(r.NotChecked, devices.hasGap) {
				w.State = "applied"
			}
			for _, finding := range covered {
				finding.Waived = true
			}
			for name := range devices {
				inRepair[name] = true
			}
		}
		r.Waivers = append(r.Waivers, w)
	}
	slices.SortStableFunc(r.Waivers, func(a, b report.Waiver) int { return cmp.Compare(a.Subject(), b.Subject()) })
	// One finding may be about the devices of several waivers.
	for _, finding := range inRepair.findingsAbout(r, f) {
		finding.Waived = true
	}
	inRepair.dropGaps(r, f)
	waiveRepeats(r, byID)
	reopen(ranOut)
	dropWaivedJobs(r, byID)
}

// waiveRepeats lets the waiver of a cable that is down also cover its going down.
func waiveRepeats(r *report.Report, byID map[string]*report.Finding) {
	stands := func(id string) bool { return !byID[id].Waived }
	for i := range r.Findings {
		if finding := &r.Findings[i]; len(finding.ToldBy) > 0 && !slices.ContainsFunc(finding.ToldBy, stands) {
			finding.Waived = true
		}
	}
}

// reopen makes an open fault of Drift news again when its waiver has run out.
func reopen(ranOut map[*report.Finding]time.Time) {
	for finding, day := range ranOut {
		if finding.Trend == report.OpenFault && !finding.Waived {
			finding.Trend = report.NewFault
			finding.Message = words.Sentences(finding.Message, message.New("drift.ran-out", "date", day.Format(time.DateOnly)))
		}
	}
}

func dropWaivedJobs(r *report.Report, byID map[string]*report.Finding) {
	// Whoever accepts a down uplink has accepted the uneven spread that follows from it.
	open := func(id string) bool { return byID[id] == nil || !byID[id].Waived && !byID[id].Traits().SideEffect }
	needed := map[string]bool{}
	for _, fix := range r.Fixes {
		if len(fix.Findings) == 0 || slices.ContainsFunc(fix.Findings, open) {
			needed[fix.ID] = true
			for _, id := range fix.After {
				needed[id] = true
			}
		}
	}
	r.Fixes = slices.DeleteFunc(r.Fixes, func(fix report.Fix) bool { return !needed[fix.ID] })
}

// deviceSet holds the names of devices that waivers cover.
type deviceSet map[string]bool

func devicesOf(w report.Waiver, f *fabric.Fabric) deviceSet {
	if w.Device == "" {
		return nil
	}
	set, pattern := deviceSet{}, hostlist.NewPattern(w.Device)
	devices := f.Devices
	if f.Baseline != nil {
		devices = slices.Concat(devices, f.Baseline.Devices)
	}
	for _, d := range devices {
		if pattern.Matches(d.Name) {
			set[d.Name] = true
		}
	}
	return set
}

func (set deviceSet) hasGap(gap report.NotChecked) bool { return set[gap.Device] }

func (set deviceSet) hasEndOf(c *fabric.Cable) bool {
	return set[c.A.Device.Name] || set[c.Z.Device.Name]
}

func (set deviceSet) findingsAbout(r *report.Report, f *fabric.Fabric) []*report.Finding {
	var about []*report.Finding
	for i := 0; len(set) > 0 && i < len(r.Findings); i++ {
		if set.covers(&r.Findings[i], f) {
			about = append(about, &r.Findings[i])
		}
	}
	return about
}

// covers reports whether a finding is about these devices and their cables, and about nothing else.
func (set deviceSet) covers(finding *report.Finding, f *fabric.Fabric) bool {
	d := f.Named(finding.Device)
	switch {
	case len(finding.Devices) > 0:
		return !slices.ContainsFunc(finding.Devices, func(name string) bool { return !set[name] })
	case finding.Traits().SideEffect && d != nil && set.explainsAllFaultsOf(d):
		return true
	case len(finding.Cables) > 0:
		return !slices.ContainsFunc(finding.Cables, func(index int) bool { return !set.hasEndOf(f.Cables[index]) })
	case set[finding.Device] || d == nil || finding.Port == "":
		return set[finding.Device]
	}
	p := d.Port(finding.Port)
	if p == nil {
		return false
	}
	far := cmp.Or(p.Peer, p.PlannedPeer())
	if far == nil && p.Before != nil {
		far = p.Before.Peer
	}
	return far != nil && set[far.Device.Name]
}

// explainsAllFaultsOf reports whether a device has cables out of place, and all of them lead to these devices.
func (set deviceSet) explainsAllFaultsOf(d *fabric.Device) bool {
	found := false
	for _, p := range d.Ports {
		if c := p.Cable; c != nil && (c.Status == report.Down || c.Status == report.Miswired) {
			if !set.hasEndOf(c) {
				return false
			}
			found = true
		}
	}
	return found
}

// dropGaps keeps what could not be seen of these devices from making the run incomplete.
func (set deviceSet) dropGaps(r *report.Report, f *fabric.Fabric) {
	r.NotChecked = slices.DeleteFunc(r.NotChecked, set.hasGap)
	at := slices.IndexFunc(r.Coverage, func(c report.Coverage) bool { return c.Check == "cabling" })
	if at < 0 {
		return
	}
	coverage := &r.Coverage[at]
	for _, c := range f.Cables {
		if c.Status == report.Unverified && set.hasEndOf(c) && coverage.Of > coverage.Checked {
			coverage.Of--
		}
	}
}
