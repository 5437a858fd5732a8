package job

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// reach says how far from its cause a symptom may show.
type reach uint8

const (
	sameCable reach = iota
	sameHost
	sameSwitch
	// sameRail is for what spreads: pauses go back to every sender, and any of them may have to send again.
	sameRail
)

// Kinds of cause, by what they do to traffic.
var (
	stops   = []string{report.KindRackDown, report.KindDeviceDown, report.KindDown, report.KindInactive, report.KindFlapping}
	damages = []string{report.KindErrors, report.KindBER, report.KindSignal, report.KindOptics, report.KindFEC, report.KindMTU}
	slows   = []string{report.KindSpeed, report.KindPCIeLink, report.KindDistance, report.KindACS}
	drops   = []string{report.KindLossless, report.KindLosslessDrops, report.KindPauseStorm, report.KindDiscards}
	strays  = []string{
		report.KindWrongNetwork, report.KindWrongPlane, report.KindCrossRail, report.KindWrongIP, report.KindWrongSubnet,
		report.KindDuplicateIP,
	}
	pauses = []string{
		report.KindPauseStorm, report.KindPFCPauses, report.KindRDMACongestion, report.KindLosslessDrops, report.KindDiscards,
	}
)

// rules say which findings follow from which errors. The first that fits counts. No causes stands for any error.
var rules = []struct {
	symptoms, causes []string
	reach            reach
}{
	{[]string{report.KindKernelFlap}, slices.Concat(stops, damages), sameCable},
	{[]string{report.KindSXid, report.KindMissingGPU, report.KindGPULink}, []string{report.KindXid}, sameHost},
	{[]string{report.KindAER}, []string{report.KindPCIeLink, report.KindXid}, sameHost},
	{[]string{report.KindSockets, report.KindWrongNICs}, slices.Concat(stops, []string{report.KindMissingNIC}), sameHost},
	{[]string{report.KindNoGPUDirect}, []string{report.KindDistance, report.KindACS}, sameHost},
	{[]string{report.KindUplinkImbalance}, slices.Concat(stops, []string{report.KindSpeed, report.KindLAG}), sameSwitch},
	{pauses, slows, sameRail},
	{pauses, []string{report.KindUplinkImbalance}, sameSwitch},
	{
		[]string{report.KindLosslessDrops, report.KindDiscards, report.KindPFCPauses},
		[]string{report.KindLossless, report.KindPauseStorm}, sameSwitch,
	},
	{[]string{report.KindFailedSends}, slices.Concat(stops, damages, drops, strays, []string{report.KindKernelFlap}), sameCable},
	{[]string{report.KindFailedSends}, []string{report.KindXid, report.KindMissingNIC}, sameHost},
	{
		[]string{report.KindRetransmits},
		slices.Concat(stops, damages, drops, []string{report.KindKernelFlap, report.KindFailedSends}), sameRail,
	},
	{[]string{report.KindThroughput}, nil, sameCable},
}

// place is where a finding is: its cables, or else the job's cables at its device. That of the whole job has none.
type place struct {
	cables  map[*fabric.Cable]bool
	devices map[*fabric.Device]bool
	rails   map[rail]bool
}

func (j *Job) placeOf(f *report.Finding) place {
	at := place{map[*fabric.Cable]bool{}, map[*fabric.Device]bool{}, map[rail]bool{}}
	add := func(c *fabric.Cable) {
		at.cables[c], at.devices[c.A.Device], at.devices[c.Z.Device] = true, true, true
		// An uplink is on the rails of its leaf's hosts.
		if leaf := j.net.Switch(c.LowerEnd().Device); leaf == nil {
			at.rails[railOf(j.f, c)] = true
		} else {
			for _, nic := range leaf.NICs {
				at.rails[railOf(j.f, nic.Port.Cable)] = true
			}
		}
	}
	for _, index := range f.Cables {
		add(j.f.Cables[index])
	}
	d := j.f.Named(f.Device)
	if d == nil || len(at.cables) > 0 {
		return at
	}
	at.devices[d] = true
	for _, name := range append([]string{f.Port}, f.PCIe...) {
		if p := d.Port(name); p != nil && j.isCrossed(p) {
			add(p.Cable)
		}
	}
	wholeDevice := len(at.cables) == 0
	for _, p := range d.Ports {
		if wholeDevice && j.isCrossed(p) {
			add(p.Cable)
		}
	}
	return at
}

// isWithin reports whether a symptom is near enough to a cause. One of the whole job is near to any.
func (at place) isWithin(r reach, cause place) bool {
	if len(at.devices) == 0 {
		return true
	}
	sharesDevice := func(isHost bool) bool {
		return share(at.devices, cause.devices, func(d *fabric.Device) bool { return (d.Tier() == 0) == isHost })
	}
	switch r {
	case sameCable:
		return share(at.cables, cause.cables, nil)
	case sameHost:
		return sharesDevice(true)
	case sameSwitch:
		return sharesDevice(false)
	}
	return sharesDevice(false) || share(at.rails, cause.rails, nil)
}

// share reports whether two sets have a member in common that counts. With no test, every member does.
func share[K comparable](a, b map[K]bool, counts func(K) bool) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for member := range a {
		if b[member] && (counts == nil || counts(member)) {
			return true
		}
	}
	return false
}

// foldSymptoms ties each symptom to its cause, and then keeps only the jobs that clear a finding which stands by itself.
func (j *Job) foldSymptoms() {
	findings := j.out.Findings
	slices.SortStableFunc(findings, func(a, b report.Finding) int { return cmp.Or(a.Rank()-b.Rank(), cmp.Compare(a.ID, b.ID)) })
	places := make([]place, len(findings))
	for i := range findings {
		places[i] = j.placeOf(&findings[i])
	}
	j.causes = map[string]string{}
	for _, rule := range rules {
		var causes []int
		for i, f := range findings {
			isCause := slices.Contains(rule.causes, f.Kind) || rule.causes == nil && !slices.Contains(rule.symptoms, f.Kind)
			if isCause && f.Severity == report.Error {
				causes = append(causes, i)
			}
		}
		for i, f := range findings {
			if j.causes[f.ID] != "" || !slices.Contains(rule.symptoms, f.Kind) {
				continue
			}
			// A cause on the symptom's own cable goes before one that is further away.
			for _, r := range [...]reach{sameCable, rule.reach} {
				at := slices.IndexFunc(causes, func(c int) bool { return places[i].isWithin(r, places[c]) })
				if at >= 0 && j.rootOf(findings[causes[at]].ID) != f.ID {
					j.causes[f.ID] = findings[causes[at]].ID
					break
				}
			}
		}
	}
	stands := map[string]bool{}
	for i := range findings {
		if f := &findings[i]; j.causes[f.ID] != "" {
			f.Severity = report.Info
		} else {
			stands[f.ID] = true
		}
	}
	j.out.Fixes = slices.DeleteFunc(j.out.Fixes, func(fix report.Fix) bool {
		return !slices.ContainsFunc(fix.Findings, func(id string) bool { return stands[id] })
	})
}

// rootOf follows a symptom to the cause that has none itself.
func (j *Job) rootOf(id string) string {
	for j.causes[id] != "" {
		id = j.causes[id]
	}
	return id
}
