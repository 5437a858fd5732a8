package hosts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkDistances judges each rail's NIC against its GPU, and without rails each GPU against its nearest NIC.
func checkDistances(run *hostRun) {
	for _, k := range run.kinds {
		run.adoptNumbering(k)
	}
	checked, lacking := 0, map[string][]string{}
	for _, s := range run.judged {
		if len(s.GPUs) == 0 {
			continue
		}
		if s.needsNoNIC() {
			s.layOwnPorts()
			continue
		}
		var gap string
		if slices.ContainsFunc(s.rails, func(r railPort) bool { return r.nic >= 0 }) {
			gap = run.judgeRails(s)
		} else {
			gap = run.judgeNearest(s)
			if gap == "" && len(s.rails) > 0 {
				gap = "nic-unknown"
			}
		}
		if gap == "" {
			checked++
		} else {
			lacking[gap] = append(lacking[gap], s.Name)
		}
	}
	run.cover(report.KindDistance, checked, run.gaps(lacking))
	if checked > 0 {
		limit := report.Limit{Name: "gpu_nic_distance", Title: message.New("limit.gpu_nic_distance"), Value: snapshot.PXB.String()}
		run.Limits = append(run.Limits, limit)
	}
}

func cableIndex(p *fabric.Port) int {
	if p == nil || p.Cable == nil {
		return -1
	}
	return p.Cable.Index
}

// layOwnPorts gives the paths of accelerators that are cable ends themselves.
func (s *server) layOwnPorts() {
	for g := range s.GPUs {
		p := s.portOf(&s.GPUs[g])
		path := report.Path{GPU: g, NIC: -1, Cable: cableIndex(p), Judged: true}
		if i := slices.IndexFunc(s.rails, func(r railPort) bool { return r.port == p }); i >= 0 {
			path.Rail = s.rails[i].rail
		}
		s.paths = append(s.paths, path)
	}
}

// weigh says how bad a GPU's distance to a NIC is, or why that cannot be told.
func (s *server) weigh(g, n int) (severity report.Severity, gap string) {
	gpu, nic, far := &s.GPUs[g], &s.NICs[n], s.Distances[g][n]
	same := func(a, b *int) bool { return a != nil && b != nil && *a == *b }
	switch {
	case s.isFlat():
		return "", "flat-tree"
	case far == 0:
		return "", "distance-unknown"
	case report.IsNear(far):
		return "", ""
	case s.Host.Layout != snapshot.CPUAttached && (far < snapshot.SYS || same(gpu.Socket, nic.Socket)):
		return report.Warning, ""
	case s.Host.Layout != snapshot.CPUAttached:
		return report.Error, ""
	// Here a GPU reaches its NIC through its own CPU by design, and some drivers call even that SYS.
	case far < snapshot.SYS || same(gpu.NUMA, nic.NUMA):
		return "", ""
	case gpu.NUMA == nil || nic.NUMA == nil:
		return "", "cpu-attached"
	}
	return report.Error, ""
}

// judgeNearest warns once for a host. It cannot do more, since no NIC is known to be a rail.
func (run *hostRun) judgeNearest(s *server) (gap string) {
	var far, marks []string
	var worst pair
	for g := range s.GPUs {
		nics, distance := s.Nearest(g)
		path := report.Path{GPU: g, NIC: -1, Cable: -1}
		if len(nics) == 0 {
			gap = cmp.Or(gap, "distance-unknown")
			s.paths = append(s.paths, path)
			continue
		}
		// GPUs that share a switch with several NICs take them in turn.
		taken := func(n int) bool { return slices.ContainsFunc(s.paths, func(p report.Path) bool { return p.NIC == n }) }
		path.NIC = nics[max(slices.IndexFunc(nics, func(n int) bool { return !taken(n) }), 0)]
		severity, unknown := s.weigh(g, path.NIC)
		path.Cable = cableIndex(s.portOf(&s.NICs[path.NIC]))
		path.Judged = unknown == ""
		gap = cmp.Or(gap, unknown)
		if severity != "" {
			if len(far) == 0 || distance > s.Distances[worst.gpu][worst.nic] {
				worst = pair{g, path.NIC}
				marks = []string{s.GPUs[g].String(), s.NICs[path.NIC].String()}
			}
			path.Severity = report.Warning
			far = append(far, s.GPUs[g].String()+" ("+distance.String()+")")
		}
		for _, n := range nics {
			s.pairs = append(s.pairs, pair{g, n})
		}
		s.paths = append(s.paths, path)
	}
	if len(far) > 0 && !s.short {
		text := message.New("host.no-near-nic", "host", s.Name, "gpus", words.SomeOf(far), "path", s.route(worst))
		run.report(report.KindDistance, report.Warning, s, "", text, marks...)
	}
	return gap
}

// stray is a rail whose NIC is not with its GPU.
type stray struct {
	railPort
	pair
	severity report.Severity
}

func (run *hostRun) judgeRails(s *server) (gap string) {
	var strays []stray
	for _, r := range s.rails {
		path := report.Path{GPU: s.gpuFor(r), NIC: r.nic, Cable: cableIndex(r.port), Rail: r.rail}
		switch {
		case s.short && (r.nic < 0 || s.lacksGPU):
			// The GPUs that are left have been numbered anew, so they would all seem out of place.
			gap = cmp.Or(gap, "card-missing")
		case r.nic < 0:
			gap = cmp.Or(gap, "nic-unknown")
		case path.GPU < 0:
			gap = cmp.Or(gap, "gpu-unknown")
		default:
			severity, unknown := s.weigh(path.GPU, r.nic)
			path.Severity = severity
			path.Judged = unknown == ""
			gap = cmp.Or(gap, unknown)
			s.pairs = append(s.pairs, pair{path.GPU, r.nic})
			if severity != "" && path.Cable >= 0 {
				strays = append(strays, stray{r, pair{path.GPU, r.nic}, severity})
			}
		}
		s.paths = append(s.paths, path)
	}
	if len(strays) == 0 {
		return gap
	}
	switchless := !slices.ContainsFunc(s.Distances, func(row []snapshot.Distance) bool {
		return slices.ContainsFunc(row, report.IsNear)
	})
	if mild := slices.IndexFunc(strays, func(st stray) bool { return st.severity == report.Warning }); switchless && mild >= 0 {
		// No slot of this host would be better, so there is one thing to say and nothing to move.
		st := strays[mild]
		run.report(report.KindDistance, report.Warning, s, "",
			message.New("host.no-switch", "host", s.Name, "path", s.route(st.pair)))
		strays = slices.DeleteFunc(strays, func(st stray) bool { return st.severity == report.Warning })
	}
	run.reportStrays(s, strays)
	return gap
}

// gpuFor is the place in GPUs of the nearest of those that a rail serves, or -1.
func (s *server) gpuFor(r railPort) int {
	best := -1
	for _, index := range r.gpus {
		g := s.gpuNumbered(index)
		isKnown := g >= 0 && r.nic >= 0 && s.Distances[g][r.nic] != 0
		if best < 0 || isKnown && s.Distances[g][r.nic] < s.Distances[best][r.nic] {
			best = g
		}
	}
	return best
}

// reportStrays gives each its finding, and the host one job: its lid comes off once.
func (run *hostRun) reportStrays(s *server, strays []stray) {
	var findings []report.Finding
	var reasons []plan.Text
	var moved []stray
	cabled := true
	for _, st := range strays {
		gpu := &s.GPUs[st.gpu]
		nic := &s.NICs[st.pair.nic]
		far := s.Distances[st.gpu][st.pair.nic]
		where := far.String()
		if far == snapshot.SYS && st.severity == report.Warning {
			where = "socket"
		}
		owners := s.gpusNear(st.pair.nic)
		text := message.New("host.far", "host", s.Name, "port", st.port.Name, "nic", nic.String(), "gpu", gpu.String(),
			"where", message.New("host.where-"+strings.ToLower(where)), "distance", far.String(), "path", s.route(st.pair))
		if len(owners) > 0 {
			text = message.New("host.far-owned", "far", text, "owner", s.GPUs[owners[0]].String())
		}
		finding := check.DeviceFinding(report.KindDistance, st.severity, s.Device, st.port.Name, text)
		finding.Port = st.port.Name
		finding.PCIe = []string{gpu.String(), nic.String()}
		run.Findings = append(run.Findings, finding)
		s.misplaced = true
		if st.severity == report.Error || len(owners) > 0 {
			findings = append(findings, finding)
			moved = append(moved, st)
			cabled = cabled && st.port.Cable.InPlace()
			reasons = append(reasons, message.New("host.card-belongs",
				"port", st.port.Label(), "gpu", gpu.String(), "where", message.New("host.apart-"+strings.ToLower(where))))
		}
	}
	if len(findings) == 0 {
		return
	}
	why := message.New("host.why-slot", "cards", words.Sentences(reasons...), "near", s.nearness())
	if cabled {
		why = message.New("host.why-slot-cabled", "why", why, "count", len(moved))
	}
	run.job("wrong-slot", report.Crew, s.Device, s.cardMoves(moved), why, findings...)
}

// route lists what lies between a GPU and a NIC: bridges, root complexes and NUMA nodes.
func (s *server) route(p pair) plan.Text {
	gpu, nic := &s.GPUs[p.gpu], &s.NICs[p.nic]
	toGPU, toNIC, shared := report.Fork(gpu, nic)
	climb := func(c *report.Card, bridges []*snapshot.PCIDevice, root, node bool) []plan.Text {
		steps := []plan.Text{message.Verbatim(c.String())}
		if c.Address != "" && c.Address != c.String() {
			steps[0] = message.Verbatim(c.String() + " (" + c.Address + ")")
		}
		for _, bridge := range bridges {
			steps = append(steps, message.Verbatim(bridge.Address))
		}
		if root && strings.Contains(c.Root, ":") {
			steps = append(steps, message.New("host.root-complex", "bus", c.Root))
		}
		if node && c.NUMA != nil && c.Socket != nil {
			steps = append(steps, message.New("host.numa-socket", "node", *c.NUMA, "socket", *c.Socket))
		} else if node && c.NUMA != nil {
			steps = append(steps, message.New("host.numa", "node", *c.NUMA))
		}
		return steps
	}
	far := s.Distances[p.gpu][p.nic]
	down := climb(nic, toNIC, far > snapshot.PHB, far > snapshot.NODE)
	slices.Reverse(down)
	steps := slices.Concat(climb(gpu, toGPU, shared == nil, shared == nil), down)
	route := steps[0]
	for _, step := range steps[1:] {
		route = message.New("host.then", "from", route, "to", step)
	}
	return route
}
