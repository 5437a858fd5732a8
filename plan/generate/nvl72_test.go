package generate

import (
	"testing"

	"github.com/railcheck/railcheck/plan"
)

func TestNVL72HallsHaveTheReferenceCounts(t *testing.T) {
	for trays, want := range map[int][4]int{ // domains, leaves, spines, cores
		36: {2, 32, 9, 0}, 144: {8, 32, 9, 0}, 288: {16, 64, 48, 18}, 300: {17, 96, 72, 36}, 2304: {128, 512, 384, 144},
	} {
		p, err := Plan(Spec{Hosts: trays, Preset: "gb200-nvl72"})
		if err != nil {
			t.Fatal(err)
		}
		roles, domains := map[plan.Role]int{}, map[string]bool{}
		for _, d := range p.Devices {
			roles[d.Role]++
			if d.Domain != "" {
				domains[d.Domain] = true
			}
		}
		if got := [4]int{len(domains), roles[plan.Leaf], roles[plan.Spine], roles[plan.Core]}; got != want {
			t.Errorf("%d trays give %v, want %v", trays, got, want)
		}
	}
}

func TestASpineOfSeveralUnitsServesOneRail(t *testing.T) {
	p, err := Plan(Spec{Hosts: 288, Preset: "gb300-nvl72"})
	if err != nil {
		t.Fatal(err)
	}
	rails := map[string]int{}
	for _, l := range p.Links {
		rail, ofLeaf := rails[l.A.Device]
		switch {
		case l.Rail != nil:
			rail = *l.Rail
		case !ofLeaf || l.Unit == "":
			continue
		}
		if other, known := rails[l.Z.Device]; known && other != rail {
			t.Fatalf("%s serves rails %d and %d", l.Z.Device, other, rail)
		}
		rails[l.Z.Device] = rail
	}
	if len(rails) != 64+48 {
		t.Errorf("%d switches serve a rail, want every leaf and spine", len(rails))
	}
}
