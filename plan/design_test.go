package plan_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/plan/internal/plantest"
)

// railRows cables units of hosts to four rail leaves each, and every leaf to two spines. The names say nothing.
func railRows(units, hosts int, hostPort, switchPort string) []string {
	var rows []string
	for unit := range units {
		for rail := range 4 {
			leaf := unit*4 + rail
			for h := range hosts {
				rows = append(rows, fmt.Sprintf("a%d "+hostPort+" b%d "+switchPort, unit*hosts+h, 8+rail, leaf, h+1))
			}
			for s := range 2 {
				rows = append(rows, fmt.Sprintf("c%d "+switchPort+" b%d "+switchPort, s, leaf+1, leaf, hosts+s+1))
			}
		}
	}
	return rows
}

func TestDesignRoles(t *testing.T) {
	tests := map[string]struct {
		rows []string
		want map[string]plan.Role
	}{
		"from port names":        {railRows(1, 2, "ibp%ds0", "swp%d"), map[string]plan.Role{"a0": plan.Host, "b3": plan.Leaf, "c1": plan.Spine}},
		"from the shape":         {railRows(2, 8, "%d", "%d"), map[string]plan.Role{"a0": plan.Host, "b3": plan.Leaf, "c1": plan.Spine}},
		"hosts and spines alike": {railRows(1, 2, "%d", "%d"), map[string]plan.Role{"a0": "", "b3": "", "c1": ""}},
		"the last word of a name": {
			[]string{"dc1-leaf1-server1 Eth1 gpu-leaf1 Ethernet1", "gpu-leaf1 Ethernet2 super-spine1 Ethernet1"},
			map[string]plan.Role{"dc1-leaf1-server1": plan.Host, "gpu-leaf1": plan.Leaf, "super-spine1": plan.Core},
		},
		"a leaf without hosts is no core": {
			append(railRows(1, 2, "ibp%ds0", "swp%d"), "x swp1 c0 swp9", "x swp2 c1 swp9"), map[string]plan.Role{"x": ""},
		},
		"a core joins pods, whatever its management port does": {
			[]string{"a1 mlx5_0 b1 swp1", "a2 mlx5_0 b2 swp1", "b1 swp2 c1 swp1", "b2 swp2 c2 swp1", "c1 swp2 d swp1", "c2 swp2 d swp2",
				"a1 bmc m swp1", "d eth0 m swp2"},
			map[string]plan.Role{"d": plan.Core, "m": plan.Leaf},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			d := plantest.Sketch(test.rows...).Design()
			for device, want := range test.want {
				if got := d.Role(device); got != want {
					t.Errorf("%s is %q, want %q", device, got, want)
				}
			}
		})
	}
}

func TestDesignNetworks(t *testing.T) {
	var rack, bonded, managed, planes []string
	for h := range 8 {
		for n := range 4 {
			rack = append(rack, fmt.Sprintf("gpu%d ens%d tor%d swp%d", h, n, h/4, h%4*4+n))
		}
		for n := range 2 {
			bonded = append(bonded, fmt.Sprintf("gpu%d ens%d leaf%d swp%d", h, n, n, h))
			planes = append(planes, fmt.Sprintf("gpu%d ens%d leaf%d swp%d", h, n, h/4*2+n, h))
		}
		managed = append(managed, fmt.Sprintf("a%d bmc m swp%d", h, h))
	}
	for leaf := range 4 {
		planes = append(planes, fmt.Sprintf("leaf%d swp9 spine%d swp%d", leaf, leaf%2, leaf))
	}
	rails := plan.NetworkDesign{Hosts: 8, Leaves: 8, Spines: 2, Links: 48, Tiers: 2, Rails: 4, Units: 2, RailOptimized: true, LeafOversubscription: 2}
	named := rails
	named.Name = "network-1"
	tests := map[string]struct {
		rows []string
		want []plan.NetworkDesign
	}{
		"rails and units":      {railRows(2, 4, "ibp%ds0", "swp%d"), []plan.NetworkDesign{rails}},
		"top of rack":          {rack, []plan.NetworkDesign{{Hosts: 8, Leaves: 2, Links: 32, Tiers: 1}}},
		"a bond is not a rail": {bonded, []plan.NetworkDesign{{Hosts: 8, Leaves: 2, Links: 16, Tiers: 1}}},
		"planes":               {planes, []plan.NetworkDesign{{Hosts: 8, Leaves: 4, Spines: 2, Links: 20, Tiers: 2, Planes: 2, LeafOversubscription: 4}}},
		"management apart": {
			append(managed, railRows(2, 4, "ibp%ds0", "swp%d")...),
			[]plan.NetworkDesign{named, {Name: "network-2", Hosts: 8, Leaves: 1, Links: 8, Tiers: 1}},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, plantest.Sketch(test.rows...).Design().Networks()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestDesignKeepsRailsDespiteGaps(t *testing.T) {
	p := plantest.Sketch(railRows(2, 4, "ibp%ds0", "swp%d")[1:]...)
	d := p.Design()
	for i, link := range p.Links {
		if link.A.Device == "a0" && link.A.Port == "ibp10s0" {
			if rail, ok := d.Rail(i); rail != 2 || !ok || d.Unit(i) != "1" {
				t.Errorf("rail %d, %v, unit %q; want rail 2 of unit 1", rail, ok, d.Unit(i))
			}
			return
		}
	}
	t.Fatal("the link is missing")
}

func TestDesignCapacity(t *testing.T) {
	p := plantest.Sketch(railRows(2, 4, "ibp%ds0", "swp%d")...)
	for i := range p.Links {
		p.Links[i].SpeedMbps = 200_000
	}
	d := p.Design()
	if got, want := d.Capacity("b0"), (plan.Capacity{4, 2, 800_000, 400_000}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := d.Networks()[0].BisectionMbps; got != 1_600_000 {
		t.Errorf("bisection %d, want half of 16 uplinks", got)
	}
}

func BenchmarkDesign(b *testing.B) {
	stated, err := generate.Plan(generate.Spec{Hosts: 12_800, Radix: 128, Preset: "dgx-h100"})
	if err != nil {
		b.Fatal(err)
	}
	for name, p := range map[string]*plan.Plan{"stated": stated, "inferred": plantest.FourColumns(stated)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p.Design()
			}
		})
	}
}
