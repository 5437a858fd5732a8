package plan

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func linkAt(t *testing.T, p *Plan, device, port string) *Link {
	t.Helper()
	i := slices.IndexFunc(p.Links, func(l Link) bool { return l.A.Device == device && l.A.Port == port })
	if i < 0 {
		t.Fatalf("no link from %s %s", device, port)
	}
	return &p.Links[i]
}

func TestLint(t *testing.T) {
	drop := func(p *Plan, link *Link) {
		gone := link.A
		p.Links = slices.DeleteFunc(p.Links, func(l Link) bool { return l.A == gone })
	}
	rename := func(p *Plan, end *End, name string) {
		end.Device, p.Devices = name, append(p.Devices, Device{Name: name})
	}
	type at = func(device, port string) *Link
	tests := map[string]struct {
		edit func(*Plan, at)
		want []string
		// stated marks the mistakes that need more than four columns.
		stated bool
	}{
		"clean":        {edit: func(*Plan, at) {}},
		"a port twice": {edit: func(_ *Plan, at at) { at("gpu02", "ibp24s0").Z.Port = "SWP1" }, want: []string{"port-used-twice leaf01"}},
		"a cage and its leg": {
			edit: func(_ *Plan, at at) { at("gpu02", "ibp24s0").Z.Port = "swp1s0" }, want: []string{"cage-used-twice leaf01"},
		},
		"a missing rail": {edit: func(p *Plan, at at) { drop(p, at("gpu03", "ibp24s0")) }, want: []string{"missing-rail gpu03"}},
		"crossed rails": {
			edit: func(_ *Plan, at at) { a, b := at("gpu03", "ibp24s0"), at("gpu03", "ibp64s0"); a.Z, b.Z = b.Z, a.Z },
			want: []string{"wrong-leaf gpu03", "wrong-leaf gpu03"},
		},
		"crossed units": {
			edit: func(_ *Plan, at at) { a, b := at("gpu01", "ibp24s0"), at("gpu09", "ibp24s0"); a.Z, b.Z = b.Z, a.Z },
			want: []string{"wrong-leaf gpu01", "wrong-leaf gpu09"},
		},
		"one uplink short": {edit: func(p *Plan, at at) { drop(p, at("leaf02", "swp9")) }, want: []string{"uneven-uplinks leaf02"}},
		"leading zeros": {
			edit: func(p *Plan, at at) { rename(p, &at("gpu03", "ibp24s0").Z, "Leaf-1") }, want: []string{"likely-typo Leaf-1"},
		},
		"swapped letters": {
			edit: func(p *Plan, at at) { rename(p, &at("gpu03", "ibp24s0").Z, "laef01") }, want: []string{"likely-typo laef01"},
		},
		"speeds of the ends": {
			edit: func(_ *Plan, at at) { at("gpu03", "ibp24s0").Z.SpeedMbps = 200_000 }, want: []string{"speed-mismatch gpu03"}, stated: true,
		},
		"one slow rail":      {edit: func(_ *Plan, at at) { at("gpu03", "ibp24s0").SpeedMbps = 200_000 }, want: []string{"odd-speed gpu03"}, stated: true},
		"inside a tall host": {edit: func(p *Plan, _ at) { p.Devices[1].U-- }, want: []string{"rack-overlap gpu02"}, stated: true},
		"a label twice":      {edit: func(p *Plan, _ at) { p.Links[1].Label = p.Links[0].Label }, want: []string{"label-used-twice gpu01"}, stated: true},
		"too few ports":      {edit: func(p *Plan, _ at) { p.Devices[16].PortCount = 12 }, want: []string{"too-many-ports leaf01"}, stated: true},
		"an address twice": {
			edit: func(p *Plan, _ at) { p.Links[0].A.IP, p.Links[8].A.IP = "10.0.0.1/24", "10.0.0.1" },
			want: []string{"address-used-twice gpu02"}, stated: true,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			plans := []*Plan{mustGenerate(t, Spec{Hosts: 16, Radix: 16, Preset: "dgx-h100", Compute: NetworkSpec{SpineRadix: 32}})}
			if !test.stated {
				plans = append(plans, fourColumns(plans[0]))
			}
			for n, p := range plans {
				test.edit(p, func(device, port string) *Link { return linkAt(t, p, device, port) })
				var got []string
				for _, m := range p.Lint() {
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
	p := sketch("gpu1 eth0 leaf1-11 swp1", "gpu2 eth0 leaf11-1 swp2", "gpu3 eth0 leaf2a swp1", "gpu4 eth0 leaf3a swp1", "gpu5 eth0 leaf2b swp1",
		"gpu10 eth0 leaf2a swp2", "cpu10 eth0 leaf2a swp3")
	for _, m := range p.Lint() {
		t.Errorf("false alarm: %s", m.Message)
	}
}

func TestLintExpectsNoUplinksOfAnAccessSwitch(t *testing.T) {
	for peers, warnings := range []int{1, 1, 0} {
		p := mustGenerate(t, Spec{Hosts: 16, Rails: 1, Radix: 8, Compute: NetworkSpec{Design: "top-of-rack", HostsPerUnit: 2}})
		p.Devices = append(p.Devices, Device{Name: "access", Role: Leaf}, Device{Name: "login", Role: Host})
		for _, peer := range []string{"login", "leaf01", "leaf02"}[:1+peers] {
			p.Links = append(p.Links, Link{A: End{Device: peer, Port: "swp8"}, Z: End{Device: "access", Port: "to-" + peer}, Network: "compute"})
		}
		if got := slices.DeleteFunc(p.Lint(), func(m Mistake) bool { return m.Kind != "no-uplinks" }); len(got) != warnings {
			t.Errorf("joined to %d leaves: got %v, want %d warnings", peers, got, warnings)
		}
	}
}
