package hosts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkMissingCards counts GPUs and NICs against the bus, the plan and the hosts of the same kind.
func checkMissingCards(run *hostRun) {
	checked := 0
	var inJobs []string
	for _, s := range run.judged {
		want, source := s.gpusWanted()
		switch {
		case s.Host.DriverFault != "":
			s.lacksGPU = true
			run.missing(s, "gpu", report.Error, message.New("host.driver-fault", "text", s.Host.DriverFault))
		case s.Host.ShowsJobGPUs() && s.GPUsOnBus == 0 && max(want, s.gpusOfRails()) > s.GPUCount:
			s.short, s.lacksGPU = true, true
			inJobs = append(inJobs, s.Name)
			continue
		case want > s.GPUCount:
			// A list that a filter or a cut may have shortened proves less than a count.
			severity := report.Warning
			if s.Host.GPUCount > 0 || s.Host.AllDevices {
				severity = report.Error
			}
			s.lacksGPU = true
			run.missing(s, "gpu", severity, message.New("host.gpus-short", "has", s.GPUCount, "want", want, "source", source))
		}
		if len(s.GPUs) > 0 {
			checked++
		}
		if !run.missingRailNICs(s) {
			run.fewerNICs(s)
		}
	}
	run.gap("job-gpus", inJobs)
	run.cover("host-cards", checked, len(inJobs))
}

func (run *hostRun) missing(s *server, card string, severity report.Severity, why plan.Text) {
	s.short = true
	kind := report.KindMissingNIC
	if card == "gpu" {
		kind = report.KindMissingGPU
	}
	finding := run.report(kind, severity, s, "", message.New("host.about", "host", s.Name, "what", why))
	if severity == report.Error {
		run.job("find-"+card, report.Crew, s.Device, message.New("host.job-find-"+card, "place", s.Place()), why, finding)
	}
}

// gpusWanted is how many GPUs the host should have, and who says so. It is 0 where none were looked for.
func (s *server) gpusWanted() (int, plan.Text) {
	has := s.GPUCount
	// Cards with their own ports are read one by one, so a few of them say nothing of the rest.
	if counted := s.Host.GPUCount > 0 || s.Host.AllDevices; !counted && (has == 0 || s.needsNoNIC()) {
		return 0, plan.Text{}
	}
	if s.GPUsOnBus > has {
		return s.GPUsOnBus, message.New("host.source-bus")
	}
	planned := 0
	for _, r := range s.rails {
		if !r.implied {
			planned = max(planned, r.gpus[0]+1)
		} else if has > 0 && r.of > has && r.of%has != 0 {
			planned = max(planned, r.of)
		}
	}
	if planned > has && s.gpuNumbered(planned-1) < 0 {
		return planned, message.New("host.source-plan")
	}
	return s.kind.gpus, message.New("host.source-kin")
}

// gpusOfRails is how many GPUs the host has if each rail has its own.
func (s *server) gpusOfRails() (count int) {
	for _, r := range s.rails {
		count = max(count, r.of)
	}
	return count
}

// missingRailNICs reports the planned rails that a host lacks although it has listed every NIC and named the others.
func (run *hostRun) missingRailNICs(s *server) (found bool) {
	if s.needsNoNIC() || !slices.ContainsFunc(s.rails, func(r railPort) bool { return r.nic >= 0 }) {
		return false
	}
	var ports []string
	for _, r := range s.rails {
		p := r.port
		showsNothing := r.nic < 0 && p.Facts == nil && p.Peer == nil
		wouldBeListed := p.Missing || s.Host.AllDevices
		if showsNothing && wouldBeListed && p.Cable.Index >= 0 {
			ports = append(ports, p.Name)
		}
	}
	if len(ports) > 0 {
		run.missing(s, "nic", report.Error, message.New("host.rail-without-nic", "ports", ports, "count", len(ports)))
	}
	return len(ports) > 0
}

func (run *hostRun) fewerNICs(s *server) {
	has, want := s.nicCount(), s.kind.nics[s.nicsListedBy()]
	if has == 0 && !s.Host.AllDevices || has >= want {
		return
	}
	var bare []string
	for g := range s.GPUs {
		if _, far := s.Nearest(g); !report.IsNear(far) && s.kind.allNear {
			bare = append(bare, s.GPUs[g].String())
		}
	}
	why := message.New("host.nics-short", "has", has, "want", want)
	sharing := slices.IndexFunc(s.groups, (*gpuGroup).hasTooFewNICs)
	switch listsAll := s.nicsListedBy() != byOtherDump; {
	case listsAll && len(bare) > 0:
		run.missing(s, "nic", report.Error, message.New("host.nics-short-for", "why", why, "gpus", words.SomeOf(bare)))
	case listsAll && sharing >= 0 && s.kind.nicForEach:
		run.missing(s, "nic", report.Error, message.New("host.nics-short-shared", "why", why, "gpus", s.groups[sharing].gpus))
	default:
		run.missing(s, "nic", report.Warning, why)
	}
}

// nicList says what kind of dump listed a host's NICs. Only lists of one kind can be compared.
type nicList uint8

const (
	byOtherDump nicList = iota
	byMatrix
	bySystem
)

func (s *server) nicsListedBy() nicList {
	switch {
	case s.Host.AllDevices:
		return bySystem
	case slices.ContainsFunc(s.Host.NICs, func(n snapshot.NIC) bool { return n.Distances != nil }):
		return byMatrix
	}
	return byOtherDump
}

func (s *server) nicCount() int {
	count := 0
	for n := range s.NICs {
		// Where the dumps name the RDMA devices, a card that only the tree shows may be none.
		if c := &s.NICs[n]; !c.IsFurtherPort() && (c.NIC != nil || len(s.Host.NICs) == 0) {
			count++
		}
	}
	return count
}

// peerLinks lists the direct links of the GPU at a place, to each other GPU. An unknown one is empty.
func (s *server) peerLinks(g int) []string {
	links := make([]string, len(s.GPUs))
	if from := s.GPUs[g].GPU; from != nil {
		for other, to := range s.GPUs {
			if other != g && to.GPU != nil && to.GPU.Index >= 0 && to.GPU.Index < len(from.Peers) {
				links[other] = from.Peers[to.GPU.Index]
			}
		}
	}
	return links
}

// usualPeerLink is the commonest direct link between the host's GPUs, with how many pairs have it and how many are known.
func (s *server) usualPeerLink() (link string, count, known int) {
	var linked []string
	for g := range s.GPUs {
		for _, link := range s.peerLinks(g)[g+1:] {
			if link != "" {
				known++
				if link != snapshot.NoPeerLink {
					linked = append(linked, link)
				}
			}
		}
	}
	link, count = tally.Of(linked, func(link string) string { return link }).Top()
	return link, count, known
}

// checkGPULinks looks for a GPU, or a pair, without the direct link that the others have.
func checkGPULinks(run *hostRun) {
	checked := 0
	var lacking []string
	for _, s := range run.judged {
		if len(s.GPUs) < 2 {
			continue
		}
		usual, count, known := s.usualPeerLink()
		if known == 0 {
			lacking = append(lacking, s.Name)
			continue
		}
		checked++
		if count == 0 || s.isRegular() {
			run.compareMesh(s, usual, count)
			continue
		}
		var alone, pairs, marks []string
		for g := range s.GPUs {
			links := s.peerLinks(g)
			hasWeaker := slices.ContainsFunc(links, func(link string) bool { return isWeaker(link, usual) })
			if hasWeaker && !slices.Contains(links, usual) {
				alone = append(alone, s.GPUs[g].String())
			}
			for other, link := range links {
				if other > g && isWeaker(link, usual) {
					pairs = append(pairs, s.GPUs[g].String()+"–"+s.GPUs[other].String())
					marks = append(marks, s.GPUs[g].String(), s.GPUs[other].String())
				}
			}
		}
		rest := len(s.GPUs) - len(alone)
		severity := report.Error
		why := message.New("host.gpus-unlinked", "gpus", words.SomeOf(alone), "count", len(alone), "link", usual)
		switch {
		case len(alone) > 0 && rest > len(alone):
			marks = alone
			if count < rest*(rest-1)/2 || rest < 3 {
				severity = report.Warning // a host of bridged pairs need not have a bridge on each
			}
		case len(pairs) > 0 && 3*count > 2*known:
			why = message.New("host.pairs-unlinked", "pairs", words.SomeOf(pairs), "link", usual)
		default:
			continue
		}
		run.reportUnlinked(s, severity, why, marks...)
	}
	run.gap("gpu-links-unknown", lacking)
	run.cover("gpu-link", checked, len(lacking))
}

func (run *hostRun) reportUnlinked(s *server, severity report.Severity, why plan.Text, marks ...string) {
	finding := run.report(report.KindGPULink, severity, s, "", message.New("host.about", "host", s.Name, "what", why), marks...)
	s.unlinked = true
	if severity == report.Error {
		run.job("gpu-link", report.Crew, s.Device, message.New("host.job-gpu-link", "place", s.Place()), why, finding)
	}
}

// mesh is the link that joins every pair of three or more GPUs, as a baseboard does. It is empty for any other host.
func (s *server) mesh() string {
	if link, count, known := s.usualPeerLink(); count == known && known >= 3 {
		return link
	}
	return ""
}

// compareMesh finds a host whose GPUs have all lost their links, or the same lanes of them, as with a dead NVSwitch.
func (run *hostRun) compareMesh(s *server, link string, pairs int) {
	if pairs == 0 {
		link = snapshot.NoPeerLink
	}
	if s.kind.mesh != "" && !s.lacksGPU && isWeaker(link, s.kind.mesh) {
		run.reportUnlinked(s, report.Error, message.New("host.mesh-lost", "link", s.kind.mesh))
	}
}

// isRegular reports whether every GPU has the same links. Rings, cubes and islands are built so, and a fault breaks it.
func (s *server) isRegular() bool {
	first := slices.Sorted(slices.Values(s.peerLinks(0)))
	for g := 1; g < len(s.GPUs); g++ {
		if !slices.Equal(first, slices.Sorted(slices.Values(s.peerLinks(g)))) {
			return false
		}
	}
	return true
}

// isWeaker reports whether a link is absent, or is the usual one with fewer lanes, as NV17 is of NV18.
func isWeaker(link, usual string) bool {
	split := func(s string) (string, int) {
		name := strings.TrimRight(s, "0123456789")
		lanes, _ := strconv.Atoi(s[len(name):])
		return name, lanes
	}
	name, lanes := split(link)
	usualName, usualLanes := split(usual)
	return link == snapshot.NoPeerLink || name == usualName && lanes < usualLanes
}
