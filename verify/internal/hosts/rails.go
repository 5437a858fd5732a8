package hosts

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// railPort is a planned port that serves a GPU.
type railPort struct {
	port *fabric.Port
	rail *int
	// nic is a place in the server's NICs, or -1.
	nic int
	// gpus are the indexes of the GPUs that may use it: one, or several where they outnumber the rails.
	gpus []int
	// implied is set where the plan names no GPU. The port's rail then has this place among so many.
	implied   bool
	place, of int
}

func railOf(f *fabric.Fabric, p *fabric.Port) (int, bool) {
	if p.PlannedPeer() == nil {
		return 0, false
	}
	return f.Design.Rail(p.Cable.Row)
}

// railsByNetwork lists the rails of the networks that the GPUs use. It leaves out a network that has no rails.
func railsByNetwork(f *fabric.Fabric) map[string][]int {
	if f.Plan == nil {
		return nil
	}
	networks := placement.GPUNetworks(f.Plan, f.Design, func(int) bool { return true })
	maps.DeleteFunc(networks, func(_ string, rails []int) bool { return len(rails) == 0 })
	return networks
}

func sortedSet(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// findRails gives each planned port its NIC, and the GPU that the plan names or that its rail implies.
func (s *server) findRails(f *fabric.Fabric, byNetwork map[string][]int) {
	var own, named []int
	for _, p := range s.Ports {
		end := p.PlannedEnd()
		if end == nil {
			continue
		}
		r := railPort{port: p}
		rail, onRail := railOf(f, p)
		if onRail {
			r.rail = &rail
		}
		switch rails := byNetwork[f.Design.Network(p.Cable.Row)]; {
		case end.GPU != nil:
			r.gpus = []int{*end.GPU}
			named = append(named, *end.GPU)
		case onRail && rails != nil:
			r.implied = true
			r.place, r.of = slices.Index(rails, rail), len(rails)
			own = append(own, rail)
		default:
			continue
		}
		r.nic = s.nicOf(p)
		s.rails = append(s.rails, r)
	}
	count := s.GPUCount
	own, named = sortedSet(own), sortedSet(named)
	// Where the driver has the highest of those numbers too, it counts as the plan does.
	fromOne := placement.CountsFromOne(named, count) && s.gpuNumbered(len(named)) < 0
	for i := range s.rails {
		switch r := &s.rails[i]; {
		case !r.implied && fromOne:
			r.gpus[0]--
		case !r.implied:
		case len(own) == count:
			r.place, r.of = slices.Index(own, *r.rail), count
			r.gpus = []int{r.place}
		case count > 0 && r.of%count == 0:
			r.gpus = []int{r.place * count / r.of}
		case count%r.of == 0:
			for g := range count / r.of {
				r.gpus = append(r.gpus, r.place*count/r.of+g)
			}
		}
	}
	slices.SortFunc(s.rails, func(a, b railPort) int { return fabric.ComparePorts(a.port, b.port) })
}

// ownGPUs gives, for each rail, the index of the one GPU that shares a switch with its NIC. It is nil unless
// the plan names no GPU and each rail has a GPU of its own in this way.
func (s *server) ownGPUs() []int {
	var own []int
	rails := map[int]int{}
	for _, r := range s.rails {
		if !r.implied || r.nic < 0 {
			return nil
		}
		near := s.gpusNear(r.nic)
		if len(near) != 1 || s.GPUs[near[0]].Index == nil {
			return nil
		}
		if place, taken := rails[near[0]]; taken && place != r.place {
			return nil
		}
		rails[near[0]] = r.place
		own = append(own, *s.GPUs[near[0]].Index)
	}
	return own
}

func (s *server) gpusNear(nic int) []int {
	var near []int
	for g := range s.GPUs {
		if report.IsNear(s.Distances[g][nic]) {
			near = append(near, g)
		}
	}
	return near
}

func (s *server) crossesSockets(r railPort) bool {
	g := s.gpuFor(r)
	if g < 0 {
		return false
	}
	severity, _ := s.weigh(g, r.nic)
	return severity == report.Error
}

// adoptNumbering takes a kind's own order of GPUs along the rails, where its hosts agree on one that is not
// the rails' order. Each GPU then still meets its like on one rail, and no card is out of place.
func (run *hostRun) adoptNumbering(k *hostKind) {
	spell := func(s *server) string {
		var words []string
		for _, gpu := range s.ownGPUs() {
			words = append(words, strconv.Itoa(gpu))
		}
		return strings.Join(words, " ")
	}
	usual, count := tally.Of(k.members, spell).Top()
	if usual == "" || !tally.MoreThanHalf.Reached(count, len(k.members)) {
		return
	}
	model := k.members[slices.IndexFunc(k.members, func(s *server) bool { return spell(s) == usual })]
	// Many boards number their GPUs and NICs apart within a socket. One or two hosts are no proof of more than that.
	if count < fewestAgreeing && slices.ContainsFunc(model.rails, model.crossesSockets) {
		return
	}
	byPlace, differs := map[int]int{}, false
	for i, gpu := range model.ownGPUs() {
		byPlace[model.rails[i].place] = gpu
		differs = differs || !slices.Contains(model.rails[i].gpus, gpu)
	}
	if !differs {
		return
	}
	for _, s := range k.members {
		for i, r := range s.rails {
			if gpu, known := byPlace[r.place]; known && r.implied {
				s.rails[i].gpus = []int{gpu}
			}
		}
	}
	if i := slices.IndexFunc(k.members, func(s *server) bool { return s.InScope }); i >= 0 {
		s := k.members[i]
		run.report(report.KindRailNumbering, report.Warning, s, "",
			message.New("host.rail-numbering", "host", s.Name, "count", count, "order", usual))
	}
}
