package lint

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/plan/internal/plantest"
)

func mustGenerate(t testing.TB, spec generate.Spec) *plan.Plan {
	t.Helper()
	p, err := generate.Plan(spec)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func linkAt(t *testing.T, p *plan.Plan, device, port string) *plan.Link {
	t.Helper()
	i := slices.IndexFunc(p.Links, func(l plan.Link) bool { return l.A.Device == device && l.A.Port == port })
	if i < 0 {
		t.Fatalf("no link from %s %s", device, port)
	}
	return &p.Links[i]
}

func TestLint(t *testing.T) {
	drop := func(p *plan.Plan, link *plan.Link) {
		gone := link.A
		p.Links = slices.DeleteFunc(p.Links, func(l plan.Link) bool { return l.A == gone })
	}
	rename := func(p *plan.Plan, end *plan.End, name string) {
		end.Device, p.Devices = name, append(p.Devices, plan.Device{Name: name})
	}
	type at = func(device, port string) *plan.Link
	tests := map[string]struct {
		edit func(*plan.Plan, at)
		want []string
		// stated marks the mistakes that need more than four columns.
		stated bool
	}{
		"clean":        {edit: func(*plan.Plan, at) {}},
		"a port twice": {edit: func(_ *plan.Plan, at at) { at("gpu02", "ibp24s0").Z.Port = "SWP1" }, want: []string{"port-used-twice leaf01"}},
		"a cage and its leg": {
			edit: func(_ *plan.Plan, at at) { at("gpu02", "ibp24s0").Z.Port = "swp1s0" }, want: []string{"cage-used-twice leaf01"},
		},
		"a missing rail": {edit: func(p *plan.Plan, at at) { drop(p, at("gpu03", "ibp24s0")) }, want: []string{"missing-rail gpu03"}},
		"crossed rails": {
			edit: func(_ *plan.Plan, at at) { a, b := at("gpu03", "ibp24s0"), at("gpu03", "ibp64s0"); a.Z, b.Z = b.Z, a.Z },
			want: []string{"wrong-leaf gpu03", "wrong-leaf gpu03"},
		},
		"crossed units": {
			edit: func(_ *plan.Plan, at at) { a, b := at("gpu01", "ibp24s0"), at("gpu09", "ibp24s0"); a.Z, b.Z = b.Z, a.Z },
			want: []string{"wrong-leaf gpu01", "wrong-leaf gpu09"},
		},
		"one uplink short": {edit: func(p *plan.Plan, at at) { drop(p, at("leaf02", "swp9")) }, want: []string{"uneven-uplinks leaf02"}},
		"leading zeros": {
			edit: func(p *plan.Plan, at at) { rename(p, &at("gpu03", "ibp24s0").Z, "Leaf-1") }, want: []string{"likely-typo Leaf-1"},
		},
		"swapped letters": {
			edit: func(p *plan.Plan, at at) { rename(p, &at("gpu03", "ibp24s0").Z, "laef01") }, want: []string{"likely-typo laef01"},
		},
		"speeds of the ends": {
			edit: func(_ *plan.Plan, at at) { at("gpu03", "ibp24s0").Z.SpeedMbps = 200_000 }, want: []string{"speed-mismatch gpu03"}, stated: true,
		},
		"one slow rail":      {edit: func(_ *plan.Plan, at at) { at("gpu03", "ibp24s0").SpeedMbps = 200_000 }, want: []string{"odd-speed gpu03"}, stated: true},
		"inside a tall host": {edit: func(p *plan.Plan, _ at) { p.Devices[1].U-- }, want: []string{"rack-overlap gpu02"}, stated: true},
		"a label twice":      {edit: func(p *plan.Plan, _ at) { p.Links[1].Label = p.Links[0].Label }, want: []string{"label-used-twice gpu01"}, stated: true},
		"too few ports":      {edit: func(p *plan.Plan, _ at) { p.Devices[16].PortCount = 12 }, want: []string{"too-many-ports leaf01"}, stated: true},
		"an address twice": {
			edit: func(p *plan.Plan, _ at) { p.Links[0].A.IP, p.Links[8].A.IP = "10.0.0.1/24", "10.0.0.1" },
			want: []string{"address-used-twice gpu02"}, stated: true,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			plans := []*plan.Plan{mustGenerate(t, generate.Spec{Hosts: 16, Radix: 16, Preset: "dgx-h100", Compute: generate.NetworkSpec{SpineRadix: 32}})}
			if !test.stated {
				plans = append(plans, plantest.FourColumns(plans[0]))
			}
			for n, p := range plans {
				test.edit(p, func(device, port string) *plan.Link { return linkAt(t, p, device, port) })
				var got []string
				for _, m := range Check(p) {
					got = append(got, m.Kind+" "+m.Device)
				}
				if diff := cmp.Diff(test.want, got); diff != "" {
					t.Errorf("four columns: %v\n%s", n > 0, diff)
				}
			}
		})
	}
}

func TestLintLeavesDistinctNamesAlone(t *testing.T) {
	p := plantest.Sketch("gpu1 eth0 leaf1-11 swp1", "gpu2 eth0 leaf11-1 swp2", "gpu3 eth0 leaf2a swp1", "gpu4 eth0 leaf3a swp1", "gpu5 eth0 leaf2b swp1",
		"gpu10 eth0 leaf2a swp2", "cpu10 eth0 leaf2a swp3")
	for _, m := range Check(p) {
		t.Errorf("false alarm: %s", m.Message)
	}
}

func TestLintExpectsNoUplinksOfAnAccessSwitch(t *testing.T) {
	for peers, warnings := range []int{1, 1, 0} {
		p := mustGenerate(t, generate.Spec{Hosts: 16, Rails: 1, Radix: 8, Compute: generate.NetworkSpec{Design: "top-of-rack", HostsPerUnit: 2}})
		p.Devices = append(p.Devices, plan.Device{Name: "access", Role: plan.Leaf}, plan.Device{Name: "login", Role: plan.Host})
		for _, peer := range []string{"login", "leaf01", "leaf02"}[:1+peers] {
			p.Links = append(p.Links, plan.Link{A: plan.End{Device: peer, Port: "swp8"}, Z: plan.End{Device: "access", Port: "to-" + peer}, Network: "compute"})
		}
		if got := slices.DeleteFunc(Check(p), func(m Mistake) bool { return m.Kind != "no-uplinks" }); len(got) != warnings {
			t.Errorf("joined to %d leaves: got %v, want %d warnings", peers, got, warnings)
		}
	}
}

func TestTheSamplePlanIsClean(t *testing.T) {
	p, err := plan.Load("../../samples/plans/plan.csv", plan.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range Check(p) {
		t.Error(m.Message)
	}
}
