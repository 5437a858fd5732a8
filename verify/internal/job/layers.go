package job

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// layers are in order from the bottom. A kind that none lists belongs to the links.
var layers = []struct {
	name    report.LayerName
	kinds   []string
	aspects func(*Job) []aspect
}{
	{report.LayerLinks, nil, (*Job).linkAspects},
	{report.LayerHosts, []string{
		report.KindDistance, report.KindRailNumbering, report.KindMissingGPU, report.KindMissingNIC, report.KindPCIeLink,
		report.KindACS, report.KindGPULink, report.KindHostOutlier, report.KindDomain, report.KindRankTable,
		report.KindXid, report.KindSXid, report.KindAER, report.KindKernelFlap,
	}, (*Job).hostAspects},
	{report.LayerRDMA, []string{
		report.KindSockets, report.KindNoGPUDirect, report.KindWrongNICs, report.KindFailedSends, report.KindRetransmits,
		report.KindDuplicateIP, report.KindWrongIP, report.KindWrongSubnet, report.KindSavedIP, report.KindNetHealth,
	}, (*Job).rdmaAspects},
	{report.LayerCongestion, []string{
		report.KindPFC, report.KindECN, report.KindLossless, report.KindLosslessDrops, report.KindPauseStorm, report.KindPFCPauses,
		report.KindDiscards, report.KindUplinkImbalance, report.KindRDMACongestion,
	}, (*Job).congestionAspects},
	{report.LayerResult, []string{report.KindThroughput}, (*Job).resultAspects},
}

func layerOf(kind string) int {
	for i := range layers {
		if slices.Contains(layers[i].kinds, kind) {
			return i
		}
	}
	return 0
}

// aspect is one thing that a layer looks at, and on how many of its subjects it could.
type aspect struct {
	name        string
	checked, of int
	// suffices marks an aspect that lets its layer be called clean, if it was seen on every subject.
	suffices bool
	// readTwice marks an aspect that needs a soak, and had one. Where it was still not seen, another soak will not help.
	readTwice bool
}

// Present sorts the findings of the job's report into layers.
func (j *Job) Present(r *report.Report) *report.Job {
	result := j.result
	result.Hosts, result.UnknownHosts = fabric.NamesOf(j.Hosts), j.unknown
	result.Layers = make([]report.Layer, len(layers))
	hasSymptoms := j.sortIntoLayers(r, result.Layers)
	for i, definition := range layers {
		layer := &result.Layers[i]
		layer.Name = definition.name
		wasSeen := describe(layer, definition.aspects(j))
		switch {
		case len(layer.Suspects) > 0:
			layer.State = report.LayerSuspect
		case hasSymptoms[i]:
			layer.State = report.LayerExplained
		case wasSeen:
			layer.State = report.LayerClean
		default:
			layer.State = report.LayerNotSeen
		}
	}
	result.Layers[len(layers)-1].Notes = j.resultNotes
	return &result
}

// sortIntoLayers makes one suspect of the errors that one job clears. It reports which layers have symptoms.
func (j *Job) sortIntoLayers(r *report.Report, into []report.Layer) (hasSymptoms []bool) {
	fixOf := map[string]string{}
	for _, fix := range slices.Backward(r.Fixes) {
		for _, id := range fix.Findings {
			fixOf[id] = fix.ID
		}
	}
	type position struct{ layer, suspect int }
	ofFix, ofFinding := map[string]position{}, map[string]position{}
	for _, f := range r.Findings {
		if f.Severity != report.Error {
			continue
		}
		at, known := ofFix[fixOf[f.ID]]
		if !known || fixOf[f.ID] == "" {
			layer := layerOf(f.Kind)
			at = position{layer, len(into[layer].Suspects)}
			into[layer].Suspects = append(into[layer].Suspects, report.Suspect{Fix: fixOf[f.ID]})
		}
		ofFix[fixOf[f.ID]], ofFinding[f.ID] = at, at
		suspect := &into[at.layer].Suspects[at.suspect]
		suspect.Findings = append(suspect.Findings, f.ID)
	}
	hasSymptoms = make([]bool, len(into))
	for _, f := range r.Findings {
		layer := layerOf(f.Kind)
		at, hasSuspect := ofFinding[j.rootOf(f.ID)]
		switch {
		case f.Severity == report.Error:
			hasSymptoms[layer] = true
		case hasSuspect:
			suspect := &into[at.layer].Suspects[at.suspect]
			suspect.Symptoms, hasSymptoms[layer] = append(suspect.Symptoms, f.ID), true
		case !f.Traits().Gap:
			into[layer].Others = append(into[layer].Others, f.ID)
		}
	}
	return hasSymptoms
}

// describe says what a layer saw and what it did not, and reports whether it saw enough to be called clean.
func describe(layer *report.Layer, aspects []aspect) (wasSeen bool) {
	var seen []plan.Text
	for _, a := range aspects {
		what, how := message.New("diagnose.aspect-"+a.name), message.New("diagnose.how-"+a.name)
		if a.readTwice {
			how = message.New("diagnose.not-given")
		}
		switch {
		case a.of == 0:
		case a.checked >= a.of:
			seen, wasSeen = append(seen, what), wasSeen || a.suffices
		case a.checked == 0:
			layer.Unseen = append(layer.Unseen, message.New("diagnose.unseen", "what", what, "how", how))
		default:
			text := message.New("diagnose.partly-seen", "what", what, "checked", a.checked, "of", a.of, "how", how)
			layer.Unseen = append(layer.Unseen, text)
		}
	}
	if len(seen) > 0 {
		layer.Notes = []plan.Text{message.New("diagnose.seen", "what", seen)}
	}
	return wasSeen
}

// covered takes an aspect from the coverage of a check. One that did not run saw none of the subjects.
func (j *Job) covered(name, check string, subjects int) aspect {
	for _, c := range j.out.Coverage {
		if c.Check == check {
			return aspect{name: name, checked: c.Checked, of: c.Of}
		}
	}
	return aspect{name: name, of: subjects}
}

func (a aspect) sufficient() aspect {
	a.suffices = true
	return a
}

func (j *Job) linkAspects() []aspect {
	wiring := j.covered("wiring", "cabling", len(j.Cables)).sufficient()
	unseen := wiring.of - wiring.checked
	return []aspect{
		wiring, j.covered("speed", "speed", unseen), j.covered("errors", "errors", unseen), j.covered("light", "optics", unseen),
	}
}

func (j *Job) ofHosts(name string, wasSeen func(*fabric.Device) bool) aspect {
	return aspect{name: name, checked: len(j.hostsWhere(wasSeen)), of: len(j.Hosts)}
}

func (j *Job) hostAspects() []aspect {
	return []aspect{
		j.ofHosts("inside", func(d *fabric.Device) bool { return d.Host != nil && !d.Host.IsEmpty() }).sufficient(),
		j.ofHosts("kernel", func(d *fabric.Device) bool {
			_, wasRead := j.kernel[d]
			return wasRead
		}),
	}
}

func (j *Job) rdmaAspects() []aspect {
	rates, nics := j.retransmitRates()
	retransmits := aspect{name: "retransmits", checked: len(rates), of: nics, readTwice: j.wasReadTwice()}
	return []aspect{j.ofHosts("nccl", j.showsSetUp).sufficient(), retransmits}
}

// wasReadTwice reports whether both ends of all the job's cables gave their counters twice.
func (j *Job) wasReadTwice() bool {
	for c := range j.Cables {
		for _, p := range c.Ends() {
			if _, ok := j.loads[p]; !ok {
				return false
			}
		}
	}
	return true
}

func (j *Job) congestionAspects() []aspect {
	readTwice := j.wasReadTwice()
	load, paused := aspect{name: "load", readTwice: readTwice}, aspect{name: "pauses", suffices: true, readTwice: readTwice}
	for _, d := range j.f.Devices {
		sent, uplinks := j.uplinkLoads(d)
		load.checked, load.of = load.checked+len(sent), load.of+uplinks
	}
	for c := range j.Cables {
		if c.A.Learned == snapshot.ByInfiniBand || c.Z.Learned == snapshot.ByInfiniBand {
			continue // InfiniBand is lossless by design, and has no PFC
		}
		paused.of++
		if j.loads[c.A].HasPauses || j.loads[c.Z].HasPauses {
			paused.checked++
		}
	}
	load.suffices = paused.of == 0
	return []aspect{j.covered("lossless", "lossless", paused.of).sufficient(), paused, load}
}

func (j *Job) resultAspects() []aspect {
	measured := aspect{name: "measured", of: 1, suffices: true}
	if j.result.MeasuredGBytesPerS > 0 {
		measured.checked = 1
	}
	return []aspect{measured}
}
