package drift

import (
	"math"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Gauge measures a kind of fault at a port, on a scale on which one more is clearly worse.
type Gauge func(kind string, p *fabric.Port) (badness float64, known bool)

// badnessOf is NaN where it is not known, so that it compares as neither better nor worse.
func badnessOf(f *fabric.Fabric, finding *report.Finding, gauge Gauge) float64 {
	d := f.Named(finding.Device)
	if d != nil && d.Host != nil {
		switch finding.Kind {
		case report.KindMissingGPU:
			return -float64(max(len(d.Host.GPUs), d.Host.GPUCount))
		case report.KindMissingNIC:
			return -float64(len(d.Host.NICs))
		case report.KindPCIeLink:
			return halvings(d.Host)
		}
	}
	worst := math.NaN()
	for _, index := range finding.Cables {
		for _, p := range f.Cables[index].Ends() {
			if badness, known := gauge(finding.Kind, p); known && (math.IsNaN(worst) || badness > worst) {
				worst = badness
			}
		}
	}
	return worst
}

// halvings counts how often a host's PCIe links have lost half their rate. An idle GPU lowers its generation by itself.
func halvings(host *snapshot.Host) float64 {
	count := 0.0
	addWidth := func(link snapshot.PCIeLink) {
		if link.Width > 0 && link.MaxWidth > 0 {
			count += math.Log2(float64(link.MaxWidth) / float64(link.Width))
		}
	}
	for _, gpu := range host.GPUs {
		addWidth(gpu.Link)
	}
	for _, device := range host.Devices {
		addWidth(device.Link)
		if link := device.Link; device.Kind == snapshot.PCINIC && link.Generation > 0 && link.MaxGeneration > link.Generation {
			count += float64(link.MaxGeneration - link.Generation)
		}
	}
	return count
}

// level is how bad a fault is.
type level struct {
	// rank is that of its severity, the gravest lowest.
	rank    int
	badness float64
}

// levelOf does not go by the severity of errors and flaps, which depends on whether there was a baseline.
func levelOf(finding *report.Finding, badness float64) level {
	if finding.Traits().Growth {
		return level{badness: badness}
	}
	return level{finding.Severity.Rank(), badness}
}

func (now level) isWorseThan(was level) bool {
	const clearly = 0.999
	return now.rank < was.rank || now.badness-was.badness >= clearly
}
