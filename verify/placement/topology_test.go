package placement_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// unitsHall has two units under each spine, and a core over the spines. gpuUN's railR is on swpN of leafUR.
// Every host is also on one management switch.
func unitsHall(units, hosts, rails int) *testhall.Hall {
	h := testhall.New()
	for u := 1; u <= units; u++ {
		for r := range rails {
			for n := 1; n <= hosts; n++ {
				link := h.Add(fmt.Sprintf("gpu%d%d:rail%d", u, n, r), fmt.Sprintf("leaf%d%d:swp%d", u, r, n))
				link.Rail, link.Network = new(r), "compute"
			}
			h.Add(fmt.Sprintf("leaf%d%d:swp33", u, r), fmt.Sprintf("spine%d:swp%d%d", (u+1)/2, u, r)).Network = "compute"
		}
		for n := 1; n <= hosts; n++ {
			h.Add(fmt.Sprintf("gpu%d%d:bmc", u, n), fmt.Sprintf("leafoob:swp%d%d", u, n)).Network = "management"
		}
		if units > 2 && u%2 == 1 {
			h.Add(fmt.Sprintf("spine%d:swp1", (u+1)/2), fmt.Sprintf("core1:swp%d", u)).Network = "compute"
		}
	}
	return h
}

func topologyOf(t testhall.Fataler, r *report.Report, opts placement.Options) *placement.Topology {
	topology, err := placement.Build(r, opts)
	if err != nil {
		t.Fatal(err)
	}
	return topology
}

// groupLines lists the groups as "leaf10: gpu11 gpu12", and then the remarks by their keys.
func groupLines(t *placement.Topology) []string {
	var lines []string
	for _, group := range t.Groups {
		line := group.Name + ":"
		for _, member := range group.Members {
			if group.Tier == 1 {
				line += " " + t.Hosts[member].Name
			} else {
				line += " " + t.Groups[member].Name
			}
		}
		lines = append(lines, line)
	}
	for _, text := range t.Notes {
		lines = append(lines, strings.TrimPrefix(text.Key(), "export."))
	}
	return lines
}

func TestTopologyGroups(t *testing.T) {
	const first, second, top = "leaf10: gpu11 gpu12 gpu13", "leaf20: gpu21 gpu22 gpu23", "spine1: leaf10 leaf20"
	for name, test := range map[string]struct {
		change func(*testhall.Hall)
		only   []string
		want   []string
	}{
		"as planned":    {func(*testhall.Hall) {}, nil, []string{first, second, top}},
		"crossed rails": {func(h *testhall.Hall) { h.Swap("gpu11:rail0", "gpu11:rail1") }, nil, []string{first, second, top}},
		"a cable down":  {func(h *testhall.Hall) { h.Unplug("gpu11:rail0") }, nil, []string{first, second, top, "short"}},
		"a stray cable": {func(h *testhall.Hall) {
			h.Swap("leaf10:swp1", "leaf20:swp1")
		}, nil, []string{first, second, top, "strays"}},
		"a dark host": {func(h *testhall.Hall) {
			h.PowerOff("gpu12")
		}, nil, []string{first, second, top, "dark"}},
		"unseen cables": {func(h *testhall.Hall) { h.Unread("gpu11", "leaf10") }, nil, []string{first, second, top, "unseen"}},
		"a dead spine":  {func(h *testhall.Hall) { h.PowerOff("spine1") }, nil, []string{first, second, top, "islands"}},
		"a dead leaf":   {func(h *testhall.Hall) { h.PowerOff("leaf10") }, nil, []string{first, second, top, "short"}},
		"hosts in each other's place": {func(h *testhall.Hall) {
			for r := range 4 {
				h.Swap(fmt.Sprint("gpu13:rail", r), fmt.Sprint("gpu23:rail", r))
			}
		}, nil, []string{"leaf10: gpu11 gpu12 gpu23", "leaf20: gpu13 gpu21 gpu22", top}},
		"one unit": {func(*testhall.Hall) {}, []string{"device=gpu2*"}, []string{second}},
		"another network": {func(*testhall.Hall) {

		}, []string{"network=management"}, []string{"leafoob: gpu11 gpu12 gpu13 gpu21 gpu22 gpu23"}},
	} {
		h := unitsHall(2, 3, 4)
		test.change(h)
		testhall.WantLines(t, name,
			groupLines(topologyOf(t, h.Run(t, verify.Options{Only: test.only}), placement.Options{})), test.want...)
	}
}

func TestTopologyTops(t *testing.T) {
	h := unitsHall(4, 1, 2)
	want := []string{
		"leaf10: gpu11", "leaf20: gpu21", "leaf30: gpu31", "leaf40: gpu41", "spine1: leaf10 leaf20", "spine2: leaf30 leaf40",
	}
	testhall.WantLines(t, "three tiers", groupLines(topologyOf(t, h.Run(t, verify.Options{}), placement.Options{})),
		append(want, "core1: spine1 spine2")...)

	h = testhall.New("gpu1:e0 leaf1:swp1", "gpu2:e0 leaf2:swp1",
		"leaf1:swp9 spine1:swp1", "leaf2:swp9 spine2:swp1", "spine1:swp2 spine2:swp2")
	dragonfly := topologyOf(t, h.Run(t, verify.Options{}), placement.Options{GPUs: 1})
	testhall.WantLines(t, "dragonfly", groupLines(dragonfly), "leaf1: gpu1",
		"leaf2: gpu2", "spine1: leaf1", "spine2: leaf2", "fabric-1: spine1 spine2")
	if table, err := dragonfly.Ranks(placement.Parallelism{1, 1, 2}); err != nil || table.Ranks[0].Data.Span != placement.SpanFabric {
		t.Errorf("got %+v, %v", table, err)
	}
	if _, err := placement.Build(testhall.New("leaf1:swp9 spine1:swp1").Run(t, verify.Options{}), placement.Options{}); err == nil {
		t.Error("a plan without hosts has a topology")
	}
}

func nicLines(host placement.Host) []string {
	var lines []string
	for _, nic := range host.NICs {
		lines = append(lines, fmt.Sprint(nic.Port, " ", nic.RDMAName, " ", nic.Leaf, " ", nic.GPUs))
	}
	return lines
}

func TestTopologyNICs(t *testing.T) {
	h := unitsHall(1, 3, 3)
	h.Plan.Links[0].Extra = map[string]string{"a_rdma_name": "mlx5_7"}
	h.Swap("gpu11:rail0", "gpu11:rail1")
	h.Port("gpu11:rail1").Detail = &snapshot.PortDetail{RDMAName: "mlx5_10"}
	r := h.Run(t, verify.Options{})
	testhall.WantLines(t, "as built", nicLines(topologyOf(t, r, placement.Options{}).Hosts[0]),
		"rail1 mlx5_10 leaf10 [1]", "rail0 mlx5_7 leaf11 [0]", "rail2  leaf12 [2]")
	testhall.WantLines(t, "with options",
		nicLines(topologyOf(t, r, placement.Options{GPUs: 6, RDMANames: []string{"a", "b", "c"}}).Hosts[0]),
		"rail1 mlx5_10 leaf10 [2 3]", "rail0 a leaf11 [0 1]", "rail2 c leaf12 [4 5]")

	h = unitsHall(1, 3, 3)
	h.Plan.Links = slices.Delete(h.Plan.Links, 4, 5)
	testhall.WantLines(t, "a rail that the plan lacks", nicLines(topologyOf(t,
		h.Run(t, verify.Options{}), placement.Options{RDMANames: []string{"a", "b", "c"}}).Hosts[0]),
		"rail0 a leaf10 [0]", "rail2 c leaf12 [2]")

	for name, test := range map[string]struct{ named, want []int }{
		"from 1": {[]int{2, 1}, []int{1, 0}}, "every second": {[]int{0, 2}, []int{0, 1, 2, 3}},
	} {
		h = unitsHall(1, 1, 2)
		h.Plan.Links[0].A.GPU = &test.named[0]
		h.Plan.Links[2].A.GPU = &test.named[1]
		host := topologyOf(t, h.Run(t, verify.Options{}), placement.Options{}).Hosts[0]
		if got := slices.Concat(host.NICs[0].GPUs, host.NICs[1].GPUs); !slices.Equal(got, test.want) || host.GPUs != len(test.want) {
			t.Errorf("%s: %d GPUs, in the order %v", name, host.GPUs, got)
		}
	}
}

func TestRanksStayLow(t *testing.T) {
	h := unitsHall(4, 3, 4)
	topology := topologyOf(t, h.Run(t, verify.Options{}), placement.Options{})
	for sizes, want := range map[placement.Parallelism]string{
		{4, 1, 3}:  "Tensor groups: 3 stay inside a host; Data-parallel groups: 4 stay under one leaf",
		{4, 2, 2}:  "Tensor groups: 4 stay inside a host; Data-parallel groups: 8 stay under one leaf; Pipeline groups: 8 must cross the spines",
		{4, 2, 0}:  "Tensor groups: 12 stay inside a host; Data-parallel groups: 8 must cross the spines; Pipeline groups: 24 must cross the cores",
		{4, 6, 2}:  "Tensor groups: 12 stay inside a host; Data-parallel groups: 16 stay under one leaf, 8 must cross the spines; Pipeline groups: 8 must cross the cores",
		{2, 1, 2}:  "Tensor groups: 2 stay inside a host; Data-parallel groups: 2 stay inside a host",
		{8, 1, 1}:  "Tensor groups: 1 stays under one leaf",
		{6, 1, 1}:  "a tensor group of 6 is larger than a host's 4 GPUs, so it must be a multiple of 4; if hosts have more, pass --gpus",
		{3, 1, 13}: "the job needs 39 GPUs and 36 can be used; with this --tp and --pp, --dp can be 12 at most",
		{0, 1, 1}:  "--tp, --pp and --dp must each be from 1 to 1,048,576",
	} {
		table, err := topology.Ranks(sizes)
		got := fmt.Sprint(err)
		if err == nil {
			var lines []string
			for _, text := range table.Summary[1:] {
				lines = append(lines, text.String())
			}
			got = strings.Join(lines, "; ")
		}
		if got != want {
			t.Errorf("%v:\ngot  %s\nwant %s", sizes, got, want)
		}
	}
}

func TestRanksAsBuilt(t *testing.T) {
	h := unitsHall(1, 3, 2)
	h.Unplug("gpu11:rail1")
	h.Swap("gpu13:rail0", "gpu13:rail1")
	table, err := topologyOf(t, h.Run(t, verify.Options{}), placement.Options{}).Ranks(placement.Parallelism{2, 1, 0})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range table.Ranks {
		got = append(got, fmt.Sprint(r.Host, " ", r.GPU, " ", r.NICs[0].Leaf, " ", r.Data.Span))
	}
	testhall.WantLines(t, "ranks", got, "gpu12 0 leaf10 spine",
		"gpu12 1 leaf11 spine", "gpu13 0 leaf11 spine", "gpu13 1 leaf10 spine")
	if len(table.LeftOut) != 1 || !strings.Contains(table.LeftOut[0].String(), "gpu11") {
		t.Errorf("left out %v", table.LeftOut)
	}
}

func TestEveryRankHasAGPUOfItsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string, most int) int { return rapid.IntRange(1, most).Draw(t, name) }
		units := draw("units", 5)
		hosts := draw("hosts", 4)
		rails := draw("rails", 4)
		gpus := rails * draw("share", 2)
		topology := topologyOf(t, unitsHall(units, hosts, rails).Run(t, verify.Options{}), placement.Options{GPUs: gpus})
		sizes := placement.Parallelism{draw("tensor", gpus), draw("pipeline", 4), draw("data", 6)}
		table, err := topology.Ranks(sizes)
		if fits := sizes.Pipeline*sizes.Data <= units*hosts*(gpus/sizes.Tensor); fits != (err == nil) {
			t.Fatalf("fits: %v, but the error is %v", fits, err)
		} else if !fits {
			return
		}
		used := map[string]bool{}
		for i, r := range table.Ranks {
			used[fmt.Sprint(r.Host, " ", r.GPU)] = true
			if r.GPU >= gpus || r.Host != table.Ranks[i-r.Tensor.Index].Host || i != r.Tensor.Index+sizes.Tensor*(r.Data.Index+sizes.Data*r.Pipeline.Index) {
				t.Fatalf("rank %d is %+v", i, r)
			}
		}
		if len(used) != sizes.Tensor*sizes.Pipeline*sizes.Data {
			t.Fatalf("%d GPUs are used", len(used))
		}
	})
}

// miswireAll moves every cable's upper end to that of another cable of its tier.
func miswireAll(r *report.Report) {
	design, byTier := r.Plan.Design(), map[int][]*report.Cable{}
	for i := range r.Cables {
		tier, _ := design.Tier(r.Cables[i].Z.Device)
		byTier[tier] = append(byTier[tier], &r.Cables[i])
	}
	for _, cables := range byTier {
		for i, other := range rand.New(rand.NewPCG(1, 1)).Perm(len(cables)) {
			near, far := cables[i], cables[other]
			near.Status = report.Miswired
			near.A.Found, far.Z.Found = &report.Endpoint{Device: far.Z.Device}, &report.Endpoint{Device: near.A.Device}
		}
	}
}

// BenchmarkRanks places a job in halls of 32,768 and 307,200 cables. The larger should take at most 12 times as long.
func BenchmarkRanks(b *testing.B) {
	for _, wiring := range []string{"planned", "miswired"} {
		var small time.Duration
		for _, hosts := range []int{1280, 12_800} {
			b.Run(fmt.Sprint(wiring, "/", hosts*8, "-GPUs"), func(b *testing.B) {
				p, err := generate.Plan(generate.Spec{Hosts: hosts, Rails: 8, Radix: 128, Compute: generate.NetworkSpec{Tiers: 3}})
				if err != nil {
					b.Fatal(err)
				}
				r := testhall.MustRun(b, p, &snapshot.Snapshot{}, verify.Options{})
				if wiring == "miswired" {
					miswireAll(r)
				}
				for b.Loop() {
					if _, err := topologyOf(b, r, placement.Options{}).Ranks(placement.Parallelism{8, 16, 0}); err != nil {
						b.Fatal(err)
					}
				}
				took := b.Elapsed() / time.Duration(b.N)
				small = cmp.Or(small, took)
				b.ReportMetric(float64(took)/float64(small), "x-small")
			})
		}
	}
}

func TestWhichGPUsANamedPortServes(t *testing.T) {
	for name, test := range map[string]struct {
		named []int
		gpus  int
		want  string
	}{
		"from 1":                 {[]int{1, 2, 3}, 3, "[[0] [1] [2]]"},
		"GPU 0 has no row":       {[]int{1, 2, 3}, 4, "[[1] [2] [3]]"},
		"the second of each two": {[]int{1, 3, 5}, 6, "[[0 1] [2 3] [4 5]]"},
		"the same, uncounted":    {[]int{1, 3, 5}, 0, "[[0 1] [2 3] [4 5]]"},
	} {
		h := unitsHall(1, 1, 3)
		for i := range h.Plan.Links {
			if link := &h.Plan.Links[i]; link.Rail != nil {
				link.A.GPU = &test.named[*link.Rail]
			}
		}
		var served [][]int
		for _, nic := range topologyOf(t, h.Run(t, verify.Options{}), placement.Options{GPUs: test.gpus}).Hosts[0].NICs {
			served = append(served, nic.GPUs)
		}
		if got := fmt.Sprint(served); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
