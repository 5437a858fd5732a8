package scheduler

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// domainTopology has a host of two GPUs for each letter, which is its domain. "?" is unknown and "!" outside.
// All share two leaves.
func domainTopology(t *testing.T, model, letters string) *placement.Topology {
	t.Helper()
	p := &plan.Plan{Devices: []plan.Device{{Name: "leaf0", Role: plan.Leaf}, {Name: "leaf1", Role: plan.Leaf}}}
	r := &report.Report{Plan: p}
	for n, letter := range strings.Split(letters, "") {
		name := fmt.Sprint("n", n+1)
		domain := map[string]report.Domain{"?": {State: report.DomainUnknown}, "!": {State: report.DomainOutside}, "-": {}}[letter]
		if !strings.Contains("?!-", letter) {
			domain = report.Domain{Name: letter, State: report.DomainSeen}
		}
		p.Devices = append(p.Devices, plan.Device{Name: name, Role: plan.Host, Model: model, Rack: domain.Name})
		r.Devices = append(r.Devices, report.Device{Name: name, Domain: domain})
		for rail := range 2 {
			p.Links = append(p.Links, plan.Link{
				A: plan.End{Device: name, Port: fmt.Sprint("p", rail), IP: fmt.Sprintf("192.0.2.%d/24", 2*n+rail+1)},
				Z: plan.End{Device: fmt.Sprint("leaf", rail), Port: name}, Rail: &rail,
			})
		}
	}
	for i := range p.Links {
		r.Cables = append(r.Cables, report.Cable{Link: &p.Links[i]})
	}
	topology, err := placement.Build(r, placement.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return topology
}

func TestSlurmGetsABlockForEachDomain(t *testing.T) {
	tests := []struct {
		model, letters string
		yaml           bool
		want           string
		leftOut        int
	}{
		{"", "AABB", false, "BlockName=A Nodes=n[1-2]\nBlockName=B Nodes=n[3-4]\nBlockSizes=2,4\n", 0},
		{"GB300 NVL72", "AAB", false, "BlockName=B Nodes=n3\nBlockSizes=18,36\n", 0},
		{"", "A!A?", false, "block\nBlockName=A Nodes=n[1,3]\nBlockSizes=2\n", 2},
		{"", "AA", true, "  block:\n    block_sizes:\n      - 2\n    blocks:\n      - block: \"A\"\n        nodes: \"n[1-2]\"\n", 0},
	}
	for _, test := range tests {
		var out strings.Builder
		leftOut, err := Slurm(&out, domainTopology(t, test.model, test.letters), SlurmOptions{Blocks: true, YAML: test.yaml}, render.Options{})
		if err != nil || len(leftOut) != test.leftOut || !strings.HasSuffix(out.String(), test.want) {
			t.Errorf("%s gives %v, %v and\n%s", test.letters, err, leftOut, out.String())
		}
	}
}

func TestNoTensorGroupLeavesItsDomain(t *testing.T) {
	const letters = "ABABA-B!CCC?AB"
	topology := domainTopology(t, "", letters)
	for tensor, want := range map[int]int{4: 20, 6: 18, 8: 16} {
		table, err := topology.Ranks(placement.Parallelism{Tensor: tensor, Pipeline: 1})
		if err != nil || len(table.Ranks) != want {
			t.Fatalf("tensor %d: %v, or not %d ranks", tensor, err, want)
		}
		for i := range table.Ranks {
			if domain := table.Ranks[i].Card().Domain; domain == "" || domain != table.Ranks[i-i%tensor].Card().Domain {
				t.Errorf("tensor %d: rank %d is in domain %q, apart from its group", tensor, i, domain)
			}
		}
	}
	if _, err := topology.Ranks(placement.Parallelism{Tensor: 10, Pipeline: 1}); err == nil {
		t.Error("a group larger than every domain was placed")
	}
}

func TestHCCLNeedsWhatItWrites(t *testing.T) {
	write := func(letters string) (string, error) {
		table, err := domainTopology(t, "", letters).Ranks(placement.Parallelism{Tensor: 2, Pipeline: 1})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		err = HCCL(&out, table)
		return out.String(), err
	}
	text, err := write("--")
	var table hcclTable
	if err != nil || json.Unmarshal([]byte(text), &table) != nil {
		t.Fatal(err, text)
	}
	if last := table.Servers[1].Devices[1]; table.Version != "1.0" || last != (hcclDevice{ID: "1", Address: "192.0.2.4", Rank: "3"}) {
		t.Error(text)
	}
	if text, err := write("AB"); text != "" || err == nil || !strings.Contains(err.Error(), "SDID") {
		t.Errorf("super pods without SDIDs give %v and %q", err, text)
	}
}
