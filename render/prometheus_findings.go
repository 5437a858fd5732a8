package render

import (
	"strings"

	"github.com/railcheck/railcheck/verify/report"
)

// mostFindingSeries keeps a hall that is dark or half built from flooding Prometheus.
const mostFindingSeries = 1000

// findingCounts has a sample for every kind, so that the first fault of a kind is an increase.
func (m *metrics) findingCounts(r *report.Report) {
	type key struct {
		kind     string
		severity report.Severity
	}
	counts := map[key]int{}
	for _, finding := range r.Findings {
		if !finding.Waived {
			counts[key{finding.Kind, finding.Severity}]++
		}
	}
	m.family("findings", "gauge", "Findings that are not waived, by kind and severity.")
	for _, kind := range report.Kinds() {
		for _, severity := range []report.Severity{report.Error, report.Warning, report.Info} {
			m.sample(float64(counts[key{kind, severity}]), "kind", kind, "severity", string(severity))
		}
	}
}

func isFault(f *report.Finding) bool { return f.Severity != report.Info && f.Trend != report.Fixed }

// openFaults follows the report's order, so the cap leaves out the least harmful.
func (m *metrics) openFaults(r *report.Report) {
	racks := make(map[string]string, len(r.Devices))
	for i := range r.Devices {
		racks[r.Devices[i].Name] = r.Devices[i].Rack
	}
	m.family("finding", "gauge", "1 for each error or warning that is open and not waived.")
	written, omitted := map[string]bool{}, 0
	for i := range r.Findings {
		f := &r.Findings[i]
		if !isFault(f) || f.Waived {
			continue
		}
		peer, label := cableOf(r, f)
		labels := []string{
			"kind", f.Kind, "severity", string(f.Severity), "device", f.Device, "port", f.Port, "rack", racks[f.Device],
			"peer", peer, "label", label,
		}
		switch series := strings.Join(labels, "\x00"); {
		case written[series]: // Prometheus takes a series only once
		case len(written) == mostFindingSeries:
			omitted++
		default:
			written[series] = true
			m.sample(1, labels...)
		}
	}
	m.family("findings_omitted", "gauge", "Open faults that have no railcheck_finding series, because of its cap.")
	m.sample(float64(omitted))
}

// cableOf gives the planned far device and the label of a finding that is about one cable.
func cableOf(r *report.Report, f *report.Finding) (peer, label string) {
	if len(f.Cables) != 1 || f.Port == "" {
		return "", ""
	}
	c := &r.Cables[f.Cables[0]]
	if c.Link != nil {
		label = c.Link.Label
	}
	if c.Z.Device == f.Device {
		return c.A.Device, label
	}
	return c.Z.Device, label
}

// cablesByStatus counts a cable whose faults are all waived as "waived", so that a rule on "down" is quiet during a repair.
func cablesByStatus(r *report.Report) map[string]int {
	waived, open := map[int]bool{}, map[int]bool{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !isFault(f) || f.Traits().SideEffect {
			continue
		}
		for _, cable := range f.Cables {
			waived[cable], open[cable] = waived[cable] || f.Waived, open[cable] || !f.Waived
		}
	}
	s := r.Summary
	counts := map[string]int{
		"ok": s.OK, "miswired": s.Miswired, "down": s.Down, "degraded": s.Degraded,
		"unverified": s.Unverified, "pending": s.Pending, "unplanned": s.Unplanned, "waived": 0,
	}
	for cable := range waived {
		if status := r.Cables[cable].Status; !open[cable] && status != report.OK {
			counts[string(status)]--
			counts["waived"]++
		}
	}
	return counts
}
