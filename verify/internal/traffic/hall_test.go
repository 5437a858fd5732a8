package traffic_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

type end = report.Endpoint

// hall plays traffic tests on a plan whose slow ports are known. It finds its paths without package routes.
type hall struct {
	testing.TB
	plan *plan.Plan
	opts verify.Options
	// evidence grows by a reading for each pass of tests.
	evidence snapshot.Snapshot
	peer     map[end]end
	gbps     map[end]float64
	// nics lists the hosts' ports, and exits each switch's ports that lead to another switch.
	nics  []end
	exits map[string][]end
	// slow is the share of its rate at which a port can send.
	slow     map[end]float64
	traced   bool
	distance map[string]map[string]int
	// lids is set in a hall that routes by forwarding tables.
	lids    map[end]int
	random  *rand.Rand
	crossed map[end]bool
	rounds  int
}

func generated(t testing.TB, spec generate.Spec) *hall {
	t.Helper()
	p, err := generate.Plan(spec)
	if err != nil {
		t.Fatal(err)
	}
	return newHall(t, p)
}

func newHall(t testing.TB, p *plan.Plan) *hall {
	h := &hall{
		TB: t, plan: p, peer: map[end]end{}, gbps: map[end]float64{}, exits: map[string][]end{}, slow: map[end]float64{},
		distance: map[string]map[string]int{}, random: rand.New(rand.NewPCG(7, 7)), crossed: map[end]bool{},
	}
	design := p.Design()
	for _, link := range p.Links {
		a, z := end{Device: link.A.Device, Port: link.A.Port}, end{Device: link.Z.Device, Port: link.Z.Port}
		h.peer[a], h.peer[z] = z, a
		h.gbps[a], h.gbps[z] = float64(link.SpeedMbps)/1000, float64(link.SpeedMbps)/1000
		for _, near := range []end{a, z} {
			if design.Role(near.Device) == plan.Host {
				h.nics = append(h.nics, near)
			} else if design.Role(h.peer[near].Device) != plan.Host {
				h.exits[near.Device] = append(h.exits[near.Device], near)
			}
		}
	}
	return h
}

// slowCable slows both directions of a port's cable.
func (h *hall) slowCable(port end, share float64) { h.slow[port], h.slow[h.peer[port]] = share, share }

func (h *hall) slowDevice(name string, share float64) {
	for port := range h.peer {
		if port.Device == name {
			h.slowCable(port, share)
		}
	}
}

func (h *hall) leafOf(nic end) string { return h.peer[nic].Device }

// onward lists a switch's ports that lead nearer to a leaf.
func (h *hall) onward(at, leaf string) []end {
	if h.distance[leaf] == nil {
		distance := map[string]int{leaf: 0}
		for queue := []string{leaf}; len(queue) > 0; queue = queue[1:] {
			for _, port := range h.exits[queue[0]] {
				far := h.peer[port].Device
				if _, seen := distance[far]; !seen {
					distance[far], queue = distance[queue[0]]+1, append(queue, far)
				}
			}
		}
		h.distance[leaf] = distance
	}
	distance := h.distance[leaf]
	return slices.DeleteFunc(slices.Clone(h.exits[at]), func(port end) bool { return distance[h.peer[port].Device] >= distance[at] })
}

// exit is the port by which a switch sends to a NIC: by its table, or by a hash that is new for each flow.
func (h *hall) exit(at string, to end) end {
	if at == h.leafOf(to) {
		return h.peer[to]
	}
	ports := h.onward(at, h.leafOf(to))
	if h.lids != nil {
		return ports[h.lids[to]%len(ports)]
	}
	return ports[h.random.IntN(len(ports))]
}

// routeByTables gives every NIC a LID, and adds the switches' tables to the evidence.
func (h *hall) routeByTables() {
	byLeaf := slices.Clone(h.nics)
	slices.SortStableFunc(byLeaf, func(a, b end) int { return cmp.Compare(h.leafOf(a), h.leafOf(b)) })
	h.lids = map[end]int{}
	for i, nic := range byLeaf {
		h.lids[nic] = i + 1
	}
	fabric := new(snapshot.Fabric)
	for _, name := range slices.Sorted(maps.Keys(h.exits)) {
		table := snapshot.ForwardingTable{GUID: testhall.GUIDOf(name), Name: name, Ports: make([]byte, len(h.nics)+1)}
		for nic, lid := range h.lids {
			number, _ := strconv.Atoi(strings.TrimPrefix(h.exit(name, nic).Port, "swp"))
			table.Ports[lid] = byte(number)
		}
		fabric.Forwarding = append(fabric.Forwarding, table)
	}
	h.evidence.Readings = append(h.evidence.Readings, &snapshot.Reading{Fabric: fabric})
}

// path lists the ports that a flow leaves by.
func (h *hall) path(from, to end) []end {
	path := []end{from}
	for h.peer[path[len(path)-1]] != to {
		path = append(path, h.exit(h.peer[path[len(path)-1]].Device, to))
	}
	return path
}

// fairShares lets the flows on the tightest port split it, and the rest share what is left.
func (h *hall) fairShares(paths [][]end) []float64 {
	rates, left, users := make([]float64, len(paths)), map[end]float64{}, map[end]int{}
	open := map[int]bool{}
	for flow, path := range paths {
		open[flow] = true
		for _, port := range path {
			share, isSlow := h.slow[port]
			if !isSlow {
				share = 1
			}
			left[port], users[port] = h.gbps[port]*share, users[port]+1
		}
	}
	for len(open) > 0 {
		limit, least := map[int]float64{}, math.Inf(1)
		for flow := range open {
			limit[flow] = math.Inf(1)
			for _, port := range paths[flow] {
				limit[flow] = min(limit[flow], left[port]/float64(users[port]))
			}
			least = min(least, limit[flow])
		}
		for flow := range limit {
			if limit[flow] > least*1.000001 {
				continue
			}
			rates[flow] = least
			delete(open, flow)
			for _, port := range paths[flow] {
				left[port], users[port] = left[port]-least, users[port]-1
			}
		}
	}
	return rates
}

func (h *hall) pairs(cover report.Cover) *report.Schedule {
	h.Helper()
	s, err := verify.Pairs(h.plan, &h.evidence, h.opts, verify.PairOptions{Cover: cover})
	if err != nil {
		h.Fatal(err)
	}
	return s
}

// play runs a schedule, and adds its results to the evidence.
func (h *hall) play(s *report.Schedule) {
	var tests []snapshot.Test
	for number, round := range s.Rounds {
		var paths [][]end
		for _, pair := range round {
			paths = append(paths, h.path(pair.A.Endpoint, pair.Z.Endpoint))
		}
		for i, rate := range h.fairShares(paths) {
			test := result(round[i].A.Endpoint, round[i].Z.Endpoint, rate*0.97*(1+0.005*h.random.NormFloat64()))
			test.Round = strconv.Itoa(number)
			for j, port := range paths[i] {
				h.crossed[port] = true
				if h.traced && j > 0 {
					test.Path = append(test.Path, port.Device)
				}
			}
			tests = append(tests, test)
		}
	}
	h.rounds += len(s.Rounds)
	h.give(tests...)
}

// result is a test that ran alone. At a rate of 0 it failed.
func result(from, to end, gbps float64) snapshot.Test {
	test := snapshot.Test{
		A: snapshot.TestEnd{Device: from.Device, Port: from.Port}, Z: snapshot.TestEnd{Device: to.Device, Port: to.Port},
		Gbps: &gbps,
	}
	if gbps == 0 {
		test.Gbps, test.Failed = nil, true
	}
	return test
}

func (h *hall) give(tests ...snapshot.Test) {
	h.evidence.Readings = append(h.evidence.Readings, &snapshot.Reading{
		Source: snapshot.Source{Location: fmt.Sprintf("results-%d.csv", len(h.evidence.Readings))}, Fabric: &snapshot.Fabric{Tests: tests},
	})
}

// campaign plays what railcheck asks for, until it asks for nothing.
func (h *hall) campaign(cover report.Cover) {
	h.Helper()
	const mostPasses = 8
	for range mostPasses {
		s := h.pairs(cover)
		if len(s.Rounds) == 0 {
			return
		}
		h.play(s)
	}
	h.Fatalf("still asks for %d tests after %d passes", h.pairs(cover).Tests(), mostPasses)
}

func (h *hall) verify() *report.Report {
	h.Helper()
	r, err := verify.Run(h.plan, &h.evidence, h.opts)
	if err != nil {
		h.Fatal(err)
	}
	if t, isTest := h.TB.(*testing.T); isTest {
		testhall.WantDocumented(t, r)
	}
	for _, text := range testhall.TextsOf(r) {
		if testhall.HasPlaceholder(text.String()) {
			h.Errorf("text with a placeholder: %s", text)
		}
	}
	return r
}

// wantBlamed compares the errors, each as "device:port", "device", or its id if it names neither.
func (h *hall) wantBlamed(want ...string) *report.Report {
	h.Helper()
	r := h.verify()
	var got []string
	for _, f := range r.Findings {
		if f.Kind == report.KindThroughput && f.Severity == report.Error {
			got = append(got, cmp.Or(strings.TrimSuffix(f.Device+":"+f.Port, ":"), f.ID))
			h.Log(f.Message)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		h.Errorf("blamed %q, want %q", got, want)
	}
	return r
}
