package hosts

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// gpuGroup is the GPUs that have the same NICs beside them, or one accelerator that has its own port.
// Distance does not say which of those NICs are for the GPUs: one may be for storage, or be a second port with no cable.
type gpuGroup struct {
	gpus []string
	// nics are places in the server's NICs. An accelerator with its own port has none.
	nics []int
	// up holds the ports that have a link, the fastest first. unread counts those whose state is not known.
	up, down []*fabric.Port
	unread   int
}

func (g *gpuGroup) add(p *fabric.Port) {
	switch {
	case p != nil && p.IsUp():
		g.up = append(g.up, p)
		slices.SortStableFunc(g.up, func(a, b *fabric.Port) int { return b.Facts.SpeedMbps - a.Facts.SpeedMbps })
	case p != nil && p.IsDown():
		g.down = append(g.down, p)
	default:
		g.unread++
	}
}

func (g *gpuGroup) hasTooFewNICs() bool { return len(g.nics) < len(g.gpus) }

// groupGPUs leaves out a GPU that has no NIC beside it.
func (s *server) groupGPUs() []*gpuGroup {
	var groups []*gpuGroup
	for g := range s.GPUs {
		gpu := &s.GPUs[g]
		if gpu.Port != "" {
			group := &gpuGroup{gpus: []string{gpu.String()}}
			group.add(s.portOf(gpu))
			groups = append(groups, group)
			continue
		}
		nics := s.nicsBeside(g)
		if len(nics) == 0 {
			continue
		}
		i := slices.IndexFunc(groups, func(other *gpuGroup) bool { return slices.Equal(other.nics, nics) })
		if i < 0 {
			i = len(groups)
			groups = append(groups, &gpuGroup{nics: nics})
			for _, n := range nics {
				groups[i].add(s.portOf(&s.NICs[n]))
			}
		}
		groups[i].gpus = append(groups[i].gpus, gpu.String())
	}
	return groups
}

// nicsBeside lists a GPU's nearest NICs, and any others on its PCIe switches that are no nearer to another GPU.
func (s *server) nicsBeside(g int) []int {
	nics, least := s.Nearest(g)
	farthest := snapshot.PHB
	if s.Host.Layout == snapshot.CPUAttached {
		farthest = snapshot.NODE
	}
	if s.isFlat() || least > farthest {
		return nil
	}
	for n, far := range s.Distances[g] {
		isNearer := func(row []snapshot.Distance) bool { return row[n] != 0 && row[n] < far }
		if far > least && report.IsNear(far) && !slices.ContainsFunc(s.Distances, isNearer) {
			nics = append(nics, n)
		}
	}
	return nics
}

// isNeeded reports whether GPUs depend on a NIC: it is a rail, or they have no spare card beside them.
func (s *server) isNeeded(nic int) bool {
	if slices.ContainsFunc(s.rails, func(r railPort) bool { return r.nic >= 0 }) {
		return s.isRail(nic)
	}
	return slices.ContainsFunc(s.groups, func(g *gpuGroup) bool {
		cards := map[string]bool{}
		for _, n := range g.nics {
			if p := s.portOf(&s.NICs[n]); p == nil || !p.IsDown() {
				cards[cmp.Or(cardOf(s.NICs[n].Address), s.NICs[n].Name)] = true
			}
		}
		return slices.Contains(g.nics, nic) && len(cards) <= len(g.gpus)
	})
}

// groupShape is what makes groups comparable.
type groupShape struct{ gpus, nics int }

func (g *gpuGroup) shape() groupShape { return groupShape{len(g.gpus), len(g.nics)} }

// portNorms is what the GPUs of a kind of host have.
type portNorms struct {
	// working counts, for each shape of group, how many ports are up.
	working map[groupShape]*tally.Tally[int]
	// speeds counts the speeds of the groups, for each model of NIC. The model is empty where no dump gives it.
	speeds map[string]*tally.Tally[int]
}

func normsOf(k *hostKind) *portNorms {
	norms := &portNorms{working: map[groupShape]*tally.Tally[int]{}, speeds: map[string]*tally.Tally[int]{}}
	for _, s := range k.members {
		for _, g := range s.groups {
			if g.unread == 0 {
				countIn(norms.working, g.shape(), len(g.up))
			}
		}
	}
	for _, s := range k.members {
		for _, g := range s.groups {
			if p := norms.slowestNeeded(g); p != nil {
				countIn(norms.speeds, s.modelOf(p), p.Facts.SpeedMbps)
			}
		}
	}
	return norms
}

func countIn[K comparable](tallies map[K]*tally.Tally[int], key K, value int) {
	if tallies[key] == nil {
		tallies[key] = new(tally.Tally[int])
	}
	tallies[key].Add(value)
}

func (s *server) modelOf(p *fabric.Port) string {
	if n := s.nicOf(p); n >= 0 && s.NICs[n].NIC != nil {
		return s.NICs[n].NIC.Model
	}
	return ""
}

// needed is how many working ports a group should have: one, or one for each GPU where like groups have that.
func (norms *portNorms) needed(g *gpuGroup) int {
	usual := 0
	if working := norms.working[g.shape()]; working != nil {
		usual, _ = working.Usual(tally.TwoThirds, 2)
	}
	return max(1, min(usual, len(g.gpus)))
}

// slowestNeeded is the slowest of the ports that the GPUs need. It is nil where that, or its speed, is not known.
func (norms *portNorms) slowestNeeded(g *gpuGroup) *fabric.Port {
	needed := norms.needed(g)
	if g.unread > 0 || len(g.up) < needed || g.up[needed-1].Facts.SpeedMbps == 0 {
		return nil
	}
	return g.up[needed-1]
}

// speedOfOthers is the speed of the other GPUs' ports if this one is slower, and else 0.
// Half of the host's own GPUs are enough to tell, or most of those in hosts of its kind that have the same NIC.
func (norms *portNorms) speedOfOthers(s *server, p *fabric.Port) int {
	var faster []int
	known := 0
	for _, g := range s.groups {
		if other := norms.slowestNeeded(g); other != nil {
			known++
			if isFaster(other.Facts.SpeedMbps, p) {
				faster = append(faster, other.Facts.SpeedMbps)
			}
		}
	}
	if 2*len(faster) >= known {
		return slices.Min(faster)
	}
	if usual, _ := norms.speeds[s.modelOf(p)].Usual(tally.TwoThirds, 2); isFaster(usual, p) {
		return usual
	}
	return 0
}

// isFaster leaves room for one rate being stated with and without its line coding.
func isFaster(mbps int, than *fabric.Port) bool { return mbps*9 > than.Facts.SpeedMbps*10 }

// checkGPUPorts finds the GPUs whose way out of the host is down or slow, where no plan says which ports should be cabled.
func checkGPUPorts(run *hostRun) {
	norms := map[*hostKind]*portNorms{}
	checked := 0
	for _, s := range run.judged {
		if len(s.groups) == 0 || s.hasPlannedRails() {
			continue
		}
		if norms[s.kind] == nil {
			norms[s.kind] = normsOf(s.kind)
		}
		if run.judgePorts(s, norms[s.kind]) {
			checked++
		}
	}
	if checked > 0 {
		run.Coverage = append(run.Coverage, report.Coverage{
			Check: "gpu-port", Title: message.New("host.title-gpu-port"), Checked: checked, Of: checked,
		})
	}
}

// hasPlannedRails reports whether the plan speaks of the GPUs' NICs. The checks of cables then judge them.
func (s *server) hasPlannedRails() bool {
	if s.needsNoNIC() {
		return false // each accelerator's port is in the plan or not by itself
	}
	return len(s.rails) > 0 || slices.ContainsFunc(s.groups, func(g *gpuGroup) bool {
		return slices.ContainsFunc(g.up, isPlanned) || slices.ContainsFunc(g.down, isPlanned)
	})
}

func isPlanned(p *fabric.Port) bool { return p.PlannedPeer() != nil }

// judgePorts reports whether the state of every GPU's ports was known.
func (run *hostRun) judgePorts(s *server, norms *portNorms) (whole bool) {
	var faults portFaults
	whole = true
	for _, g := range s.groups {
		whole = whole && g.unread == 0
		down := slices.DeleteFunc(slices.Clone(g.down), s.isSpare)
		if len(g.up)+g.unread < norms.needed(g) {
			faults.addDown(s, g, down)
			continue
		}
		slowest := norms.slowestNeeded(g)
		if slowest == nil || isPlanned(slowest) {
			continue
		}
		switch usual := norms.speedOfOthers(s, slowest); {
		case usual == 0:
		case len(down) > 0 && len(g.nics) > s.fewestNICs():
			// The GPU's own NIC is down, and what is left beside it is a slower one, as for storage.
			faults.addDown(s, g, down)
		case slowest.Cable == nil || slowest.Cable.Status == report.OK:
			why := message.New("host.gpu-port-slow", "gpus", g.gpus,
				"speed", words.Gigabits(slowest.Facts.SpeedMbps), "usual", words.Gigabits(usual))
			faults.add(report.KindGPUPortSlow, s, slowest, why)
		}
	}
	if len(faults.findings) > 0 {
		run.Findings = append(run.Findings, faults.findings...)
		what := message.New("host.job-gpu-cable", "place", s.Place(), "ports", faults.labels, "count", len(faults.labels))
		run.job("gpu-cable", report.Crew, s.Device, what, check.Messages(faults.findings), faults.findings...)
	}
	return whole
}

// fewestNICs is how many NICs a GPU has beside it where no other card shares its switch.
func (s *server) fewestNICs() int {
	return len(slices.MinFunc(s.groups, func(a, b *gpuGroup) int { return len(a.nics) - len(b.nics) }).nics)
}

// isSpare reports whether a port that is down needs no finding here. The checks of cables report one that the plan or
// the baseline has a cable in. An accelerator's port is spare if it was given no address although others were.
func (s *server) isSpare(p *fabric.Port) bool {
	if p.Cable != nil && p.Cable.Status != report.OK || p.Before != nil && p.Before.Peer != nil {
		return true
	}
	if !s.needsNoNIC() {
		return false
	}
	hasAddress := func(gpu snapshot.GPU) bool {
		own := s.Port(gpu.Port)
		return gpu.SavedAddress != "" || gpu.NetHealth != 0 || own != nil && len(own.Detail().Addresses) > 0
	}
	gpus := gpuPorts(s.Device)
	own := slices.IndexFunc(gpus, func(gpu snapshot.GPU) bool { return s.Port(gpu.Port) == p })
	if slices.ContainsFunc(gpus, hasAddress) {
		return !hasAddress(gpus[own])
	}
	// No address was read, so only the other cards can show that this host is cabled at all.
	return !slices.ContainsFunc(s.groups, func(g *gpuGroup) bool { return len(g.up) > 0 })
}

// portFaults gathers a host's findings, which share one job.
type portFaults struct {
	findings []report.Finding
	labels   []string
}

func (faults *portFaults) addDown(s *server, g *gpuGroup, ports []*fabric.Port) {
	for _, p := range ports {
		why := message.New("host.gpu-port-down", "gpus", g.gpus, "count", len(g.gpus))
		if detail := p.Detail().DownDetail; detail != "" {
			why = words.Sentences(why, message.New("host.port-says", "text", detail))
		}
		faults.add(report.KindGPUPortDown, s, p, why)
	}
}

func (faults *portFaults) add(kind string, s *server, p *fabric.Port, why plan.Text) {
	if slices.Contains(faults.labels, p.Label()) {
		return
	}
	name := p.Name
	if rdma := p.Detail().RDMAName; rdma != "" && rdma != name {
		name += " (" + rdma + ")"
	}
	text := message.New("host.about-port", "host", s.Name, "port", name, "what", why)
	finding := check.PortFinding(kind, report.Error, p, text)
	if p.Cable != nil && p.Cable.Index >= 0 {
		finding.Cables = fabric.Indexes(p.Cable)
	}
	faults.findings, faults.labels = append(faults.findings, finding), append(faults.labels, p.Label())
}
