package placement

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/report"
)

// FaultyHost is a GPU host that should take no new job.
type FaultyHost struct {
	Name string
	// Errors are in the report's order, the worst first.
	Errors []*report.Finding
}

// FaultyHosts lists, in order of name, the hosts of the compute network that have an error inside them or on one of
// their compute cables. Waived errors do not count.
func FaultyHosts(r *report.Report) ([]FaultyHost, error) {
	b, rows, err := newTopologyBuilder(r, Options{})
	if err != nil {
		return nil, err
	}
	hostOfCable := map[int]string{}
	for host := range rows {
		for _, row := range rows[host] {
			if cable, inScope := b.cables[&r.Plan.Links[row]]; inScope {
				hostOfCable[cable] = host
			}
		}
	}
	errors := map[string][]*report.Finding{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Severity != report.Error || f.Waived || f.Traits().Gap {
			continue
		}
		var hosts []string
		if len(f.Cables) == 0 || f.InsideHost() {
			hosts = append(hosts, f.Device)
		}
		for _, cable := range f.Cables {
			hosts = append(hosts, hostOfCable[cable])
		}
		for _, host := range sortedSet(hosts) {
			if rows[host] != nil {
				errors[host] = append(errors[host], f)
			}
		}
	}
	var faulty []FaultyHost
	for _, name := range slices.SortedFunc(maps.Keys(errors), portname.Compare) {
		faulty = append(faulty, FaultyHost{name, errors[name]})
	}
	return faulty, nil
}
