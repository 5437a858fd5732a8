package verify

import (
	"cmp"
	"iter"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/report"
)

// History follows ports through snapshots, which come oldest first. An endpoint with no port stands for each port
// of its device that takes a cable. A port that no snapshot has is left out. The plan may be nil.
func History(p *plan.Plan, snapshots iter.Seq[*snapshot.Snapshot], wanted []report.Endpoint, opts Options) []report.PortHistory {
	if len(wanted) == 0 {
		return nil
	}
	var histories []report.PortHistory
	places := map[report.Endpoint]int{}
	for s := range snapshots {
		f, sampler := fabric.Match(p, s, opts.forFabric()), health.NewSampler()
		for _, end := range wanted {
			for _, port := range portsAt(f, end) {
				// Two sources may spell one port in two ways.
				key := report.Endpoint{Device: end.Device, Port: cmp.Or(end.Port, portname.Key(port.Name))}
				if _, started := places[key]; !started {
					places[key] = len(histories)
					histories = append(histories, report.PortHistory{})
				}
				h := &histories[places[key]]
				h.Endpoint = port.Endpoint()
				h.Samples = append(h.Samples, sampler.Sample(port))
			}
		}
	}
	for _, h := range histories {
		var errors, flaps *float64
		for i := range h.Samples {
			sample := &h.Samples[i]
			sample.NewErrors, sample.NewFlaps = riseOf(errors, sample.Errors), riseOf(flaps, sample.Flaps)
			errors, flaps = cmp.Or(sample.Errors, errors), cmp.Or(sample.Flaps, flaps)
		}
	}
	slices.SortFunc(histories, func(a, b report.PortHistory) int {
		return cmp.Or(portname.Compare(a.Device, b.Device), portname.Compare(a.Port, b.Port))
	})
	return histories
}

func portsAt(f *fabric.Fabric, end report.Endpoint) []*fabric.Port {
	d := f.Named(end.Device)
	if d == nil {
		return nil
	}
	ports := slices.Clone(d.Ports)
	if end.Port != "" {
		ports = []*fabric.Port{d.Port(end.Port)}
	}
	return slices.DeleteFunc(ports, func(p *fabric.Port) bool {
		if p == nil || p.Facts == nil {
			return p == nil || p.Peer == nil
		}
		return p.Facts.NoCable && end.Port == ""
	})
}

// riseOf takes a counter that has fallen to have started again from zero.
func riseOf(before, now *float64) *float64 {
	switch {
	case before == nil || now == nil:
		return nil
	case *now < *before:
		return now
	}
	return new(*now - *before)
}
