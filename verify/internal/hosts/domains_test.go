package hosts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// rackHall has gpu1 to gpu6 in rack A and gpu7 to gpu12 in rack B. Each rack is a chassis and a planned domain.
type rackHall struct{ *testhall.Hall }

func newRackHall() rackHall {
	h := rackHall{testhall.RailHall(12, 4, 2)}
	for n := range 12 {
		name, rack := fmt.Sprint("gpu", n+1), string(rune('A'+n/6))
		d := h.Device(name)
		d.Rack, d.U, d.Domain = rack, 11+n%6+n%6/3*9, rack
		host := &snapshot.Host{}
		for g := range 4 {
			host.NVLink = append(host.NVLink, snapshot.NVLinkGPU{
				GPU: fmt.Sprint(g), Cluster: "cluster-" + rack, Clique: "7", Chassis: "serial-" + rack, Tray: new(n % 6),
			})
		}
		h.Reading(name).Host = host
	}
	return h
}

func (h rackHall) change(change func(*snapshot.NVLinkGPU), hosts ...int) {
	for _, n := range hosts {
		gpus := h.host(n).NVLink
		for i := range gpus {
			change(&gpus[i])
		}
	}
}

func (h rackHall) host(n int) *snapshot.Host { return h.Reading(fmt.Sprint("gpu", n)).Host }

// useIMEX gives gpu1 to gpu3 one table with these rows.
func (h rackHall) useIMEX(rows ...string) {
	for n := 1; n <= 3; n++ {
		for i, row := range rows {
			status, links, _ := strings.Cut(row, " ")
			node := snapshot.IMEXNode{Address: fmt.Sprint("192.0.2.", i+1), Local: i+1 == n, Status: status, Links: links}
			h.host(n).IMEX = append(h.host(n).IMEX, node)
		}
	}
}

// useSuperPods makes Ascend servers of the hosts, with two cards each.
func (h rackHall) useSuperPods() {
	for n := range 12 {
		host := h.host(n + 1)
		host.NVLink = nil
		for card := range 2 {
			pod := &snapshot.SuperPod{ID: n / 6, ServerIndex: n % 6, SDID: fmt.Sprint(n%6<<22 + card)}
			host.GPUs = append(host.GPUs, snapshot.GPU{Index: card, Port: fmt.Sprint("npu", card), SuperPod: pod})
		}
	}
}

func findingsOfKind(r *report.Report, kind string) []string {
	return slices.DeleteFunc(weighedFindings(r), func(line string) bool { return !strings.Contains(line, " "+kind+" ") })
}

func TestDomains(t *testing.T) {
	otherClique := func(g *snapshot.NVLinkGPU) { g.Clique = "8" }
	tests := map[string]struct {
		change      func(rackHall)
		hosts, said string
	}{
		"sound":          {func(rackHall) {}, "", ""},
		"another clique": {func(h rackHall) { h.change(otherClique, 2) }, "gpu2", "A: 5 of 6 trays share a domain; gpu2 does not"},
		"the other rack's cluster": {
			func(h rackHall) { h.change(func(g *snapshot.NVLinkGPU) { g.Cluster = "cluster-A" }, 8) }, "gpu8", "cluster-A.7",
		},
		"one GPU apart": {func(h rackHall) { h.host(3).NVLink[2].Clique = "8" }, "gpu3", "GPU 2 is in"},
		"one unhealthy GPU": {
			func(h rackHall) { h.host(3).NVLink[1].Faults = []string{"Bandwidth: Degraded"} }, "gpu3", "Bandwidth: Degraded",
		},
		"a rack that has not formed": {
			func(h rackHall) {
				h.change(func(g *snapshot.NVLinkGPU) { g.Cluster, g.Clique = "", "" }, 1, 2, 3, 4, 5, 6)
			},
			"gpu1", "have joined no NVLink domain",
		},
		"halves": {func(h rackHall) { h.change(otherClique, 4, 5, 6) }, "gpu4", "split: 3 of 6"},
		"half of a rack in the other's domain": {func(h rackHall) {
			h.change(func(g *snapshot.NVLinkGPU) { g.Cluster = "cluster-B" }, 1, 2, 3)
		}, "gpu1 gpu2 gpu3", "3 of 6 trays"},
		"halves on purpose": {func(h rackHall) {
			h.change(otherClique, 4, 5, 6)
			h.Device("gpu4").Domain, h.Device("gpu5").Domain, h.Device("gpu6").Domain = "A2", "A2", "A2"
		}, "", ""},
		"a tray in the other rack": {func(h rackHall) {
			h.change(func(g *snapshot.NVLinkGPU) { g.Cluster, g.Chassis = "cluster-B", "serial-B" }, 2)
		}, "gpu2", "sits in rack B"},
		"two trays exchanged": {func(h rackHall) {
			h.change(func(g *snapshot.NVLinkGPU) { *g.Tray = 5 - *g.Tray }, 2, 5)
		}, "gpu2 gpu5", "puts it at U24, the place of gpu5"},
		"indexes from the top": {func(h rackHall) {
			h.change(func(g *snapshot.NVLinkGPU) { *g.Tray = 17 - *g.Tray }, 1, 2, 3, 4, 5, 6)
		}, "", ""},
		"a place that the plan leaves empty": {func(h rackHall) { h.change(func(g *snapshot.NVLinkGPU) { *g.Tray++ }, 5, 6) }, "", ""},
		"a tray that was not asked":          {func(h rackHall) { h.host(4).NVLink = nil }, "", "was not read on 1 host: gpu4"},
		"IMEX of another version": {
			func(h rackHall) { h.useIMEX("READY C C !V!", "READY C C !V!", "READY !V! !V! C") }, "gpu3", "versions differ",
		},
		"IMEX that is filled up": {func(h rackHall) {
			h.useIMEX("READY C C C N", "READY C C C N", "READY C C C N", "UNAVAILABLE I I I I")
		}, "", "192.0.2.4"},
		"super pods": {rackHall.useSuperPods, "", ""},
		"a server in another super pod": {func(h rackHall) {
			h.useSuperPods()
			h.host(2).GPUs[0].SuperPod.ID, h.host(2).GPUs[1].SuperPod.ID = 9, 9
		}, "gpu2", "5 of 6 servers"},
		"a card with another server index": {func(h rackHall) {
			h.useSuperPods()
			h.host(2).GPUs[1].SuperPod.ServerIndex = 30
		}, "gpu2", "server index 30"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			h := newRackHall()
			test.change(h)
			r := h.Run(t, verify.Options{})
			var want []string
			for _, host := range strings.Fields(test.hosts) {
				want = append(want, "error domain "+host)
			}
			testhall.WantLines(t, "findings", findingsOfKind(r, report.KindDomain), want...)
			wantSaid(t, r, test.said)
		})
	}
}

func TestAnAuditGroupsTraysByChassis(t *testing.T) {
	h := newRackHall()
	h.change(func(g *snapshot.NVLinkGPU) { g.Cluster = "cluster-A" }, 9)
	r := h.Audit(t)
	testhall.WantLines(t, "findings", findingsOfKind(r, report.KindDomain), "error domain gpu9")
	wantSaid(t, r, "serial-B: 5 of 6 trays")
}

func TestARankTableAgreesWithTheSuperPods(t *testing.T) {
	tests := map[string]struct {
		change func([]snapshot.Rank)
		want   []string
	}{
		"as the cards say":    {func([]snapshot.Rank) {}, nil},
		"a logical super pod": {func(ranks []snapshot.Rank) { ranks[0].SuperPod = "z" }, nil},
		"another SDID":        {func(ranks []snapshot.Rank) { ranks[3].SDID = "77" }, []string{"error rank-table gpu4"}},
		"the other super pod": {func(ranks []snapshot.Rank) { ranks[5].SuperPod, ranks[5].SDID = "y", "" }, []string{"error rank-table gpu6"}},
		"in no super pod":     {func(ranks []snapshot.Rank) { ranks[1].SuperPod = "" }, []string{"error rank-table gpu2"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			h := newRackHall()
			h.useSuperPods()
			var ranks []snapshot.Rank
			for n := range 12 {
				ranks = append(ranks, snapshot.Rank{
					Rank: n, Server: fmt.Sprint("gpu", n+1), SuperPod: string(rune('x' + n/6)), SDID: fmt.Sprint(n % 6 << 22),
				})
			}
			test.change(ranks)
			s := h.Snapshot()
			s.Readings = append(s.Readings, &snapshot.Reading{Fabric: &snapshot.Fabric{Ranks: ranks}})
			r := testhall.MustRun(t, nil, s, verify.Options{})
			testhall.WantLines(t, "findings", findingsOfKind(r, report.KindRankTable), test.want...)
		})
	}
}
