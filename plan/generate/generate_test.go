package generate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/internal/plantest"
	"github.com/railcheck/railcheck/plan/lint"
)

func mustGenerate(t testing.TB, spec Spec) *plan.Plan {
	t.Helper()
	p, err := Plan(spec)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestGeneratePublishedDesigns(t *testing.T) {
	type counts struct{ Leaves, Spines, Cores, Links, Cables int }
	tests := map[string]struct {
		spec Spec
		want counts
	}{
		"H100, one unit":    {Spec{Hosts: 31}, counts{8, 4, 0, 504, 504}},
		"H100, three units": {Spec{Hosts: 95}, counts{24, 16, 0, 1528, 1528}},
		"B200, 8 units":     {Spec{Hosts: 256}, counts{64, 32, 0, 4096, 4096}},
		"B200, 16 units":    {Spec{Hosts: 512}, counts{128, 128, 64, 12288, 12288}},
		"B300, one unit": {
			Spec{Hosts: 64, Compute: NetworkSpec{Planes: 2, DualHomed: true, NICBreakout: true, Breakout: 2}},
			counts{16, 8, 0, 1024 + 512, 512 + 512},
		},
		"DeepSeek": {Spec{Hosts: 2048, Compute: NetworkSpec{Planes: 8}}, counts{512, 256, 0, 32768, 32768}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			p := mustGenerate(t, test.spec)
			n := p.Design().Networks()[0]
			if diff := cmp.Diff(test.want, counts{n.Leaves, n.Spines, n.Cores, n.Links, len(p.Cables())}); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func sampleSpecs(t testing.TB) map[string][]byte {
	t.Helper()
	paths, _ := filepath.Glob("../../samples/specs/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no sample specs")
	}
	specs := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		specs[strings.TrimSuffix(filepath.Base(path), ".yaml")] = data
	}
	return specs
}

func TestSampleSpecs(t *testing.T) {
	type figures struct {
		Tiers, Rails, Planes int
		Leaf, Spine          float64
		BisectionGbps        int64
	}
	want := map[string]figures{
		"two-tier": {2, 8, 0, 1, 0, 204_800}, "three-tier": {3, 8, 0, 1, 1, 819_200}, "oversubscribed": {2, 8, 0, 3, 0, 51_200},
		"multi-plane": {2, 8, 8, 1, 0, 204_800}, "dual-homed": {2, 8, 2, 1, 0, 204_800}, "breakout": {2, 8, 2, 1, 0, 204_800},
		"top-of-rack": {3, 0, 0, 1, 7, 25_600}, "dragonfly-plus": {2, 4, 0, 1, 0, 76_800}, "teaching": {2, 4, 0, 2, 0, 3200},
	}
	for name, data := range sampleSpecs(t) {
		t.Run(name, func(t *testing.T) {
			var spec Spec
			if err := yaml.Unmarshal(data, &spec); err != nil {
				t.Fatal(err)
			}
			p := mustGenerate(t, spec)
			for _, m := range append(lint.Check(p), lint.Check(plantest.FourColumns(p))...) {
				t.Fatalf("lint: %s", m.Message)
			}
			n := p.Design().Networks()[0]
			if diff := cmp.Diff(want[name], figures{n.Tiers, n.Rails, n.Planes, n.LeafOversubscription, n.SpineOversubscription, n.BisectionMbps / 1000}); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestGenerateSaysWhatWouldFit(t *testing.T) {
	tests := map[string]Spec{
		"It would fit with 8,192 hosts, or with radix 128":                  {Hosts: 9000},
		"It would fit with 256 hosts, or with radix 128, or with tiers 3":   {Hosts: 300, Compute: NetworkSpec{Tiers: 2}},
		"needs 40 ports down and 40 up, and has 64, which is enough for 32": {Hosts: 80, Compute: NetworkSpec{HostsPerUnit: 40}},
		"among 3 spines; the choices are 1, 2, 4, 8, 16 and 32":             {Hosts: 32, Compute: NetworkSpec{Spines: 3}},
		"the choices are 1, 2, 4 and 8":                                     {Hosts: 32, Compute: NetworkSpec{Planes: 3}},
		"racks.hosts is 7; it must be from 0 to 6":                          {Hosts: 32, Racks: RackSpec{Hosts: 7}},
		"rails is 9; it must be from 1 to 8":                                {Hosts: 32, Rails: 9, Preset: "dgx-h100"},
		`compute.names.leaf gives the name "leaf0" twice`:                   {Hosts: 64, Compute: NetworkSpec{Names: NameSpec{Leaf: "leaf{rail}"}}},
		"host_name: {host} is not a field":                                  {Hosts: 8, HostName: "gpu{host}"},
	}
	for want, spec := range tests {
		if _, err := Plan(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPresetAndTemplates(t *testing.T) {
	p := mustGenerate(t, Spec{Hosts: 3, Preset: "dgx-h100", HostName: "{rack}-u{u:2}", Compute: NetworkSpec{
		Breakout: 2, Names: NameSpec{Leaf: "r{rail1}", SwitchPort: "Ethernet{port0*8}", SplitPort: "Ethernet{link0*4}"},
	}})
	want := plan.Link{
		A: plan.End{Device: "A01-u09", Port: "ibp64s0", GPU: new(1)}, Z: plan.End{Device: "r2", Port: "Ethernet4"},
		SpeedMbps: 400_000, Network: "compute", Rail: new(1), Unit: "1", Label: "C0002-2", Cable: "C0002", Media: "MMF", LengthM: 5,
		Extra: map[string]string{"a_panel_label": "OSFP3P2", "a_rdma_name": "mlx5_3", "a_pci_address": "0000:40:00.0"},
	}
	if diff := cmp.Diff(want, p.Links[9]); diff != "" {
		t.Error(diff)
	}
}

// checkSound requires of a generated plan what its spec promises.
func checkSound(t rapid.TB, spec Spec, p *plan.Plan) {
	for _, m := range lint.Check(p) {
		t.Fatalf("lint: %s", m.Message)
	}
	d := p.Design()
	for _, dev := range p.Devices {
		if dev.Rack == "" || dev.U < 1 || dev.U+dev.Height-1 > 48 {
			t.Fatalf("%s is at %q U%d", dev.Name, dev.Rack, dev.U)
		}
		limit := map[plan.Role]float64{plan.Leaf: spec.Compute.Oversubscription, plan.Spine: spec.Compute.SpineOversubscription}[dev.Role]
		if got := d.Capacity(dev.Name).Oversubscription(); !strings.Contains(dev.Name, "-") && got > 1.01*max(limit, 1) {
			t.Fatalf("%s is at %v:1", dev.Name, got)
		}
	}
	for _, n := range d.Networks() {
		if n.Name == "compute" && (n.Hosts != spec.Hosts || n.BisectionMbps == 0) {
			t.Fatalf("the hosts are not all joined: %+v", n)
		}
	}
}

func TestAnySpecIsSoundOrRefused(t *testing.T) {
	tried, built := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		tried++
		pick := func(name string, values ...int) int { return rapid.SampledFrom(values).Draw(t, name) }
		spec := Spec{Hosts: rapid.IntRange(1, 100).Draw(t, "hosts"), Rails: pick("rails", 4, 2, 1, 3), Radix: pick("radix", 16, 12, 18, 32)}
		spec.Compute = NetworkSpec{
			Design: []string{"rail", "top-of-rack", "dragonfly+"}[pick("design", 0, 1, 2)], Tiers: pick("tiers", 0, 0, 0, 1, 2, 3),
			Oversubscription: float64(pick("ratio", 0, 2, 3)), SpineOversubscription: float64(pick("spine ratio", 0, 2)),
			Planes: pick("planes", 1, 2), DualHomed: rapid.Bool().Draw(t, "dual"), Breakout: pick("breakout", 1, 2, 4),
		}
		if rapid.Bool().Draw(t, "more networks") {
			spec.Storage, spec.Management = &NetworkSpec{Servers: 2, DualHomed: true}, &NetworkSpec{Switches: true, Radix: 48}
		}
		if p, err := Plan(spec); err == nil {
			built++
			checkSound(t, spec, p)
		}
	})
	if built < tried/10 {
		t.Errorf("only %d of %d specs were built", built, tried)
	}
}

func FuzzSpec(f *testing.F) {
	for _, data := range sampleSpecs(f) {
		f.Add(data, uint8(9))
	}
	f.Fuzz(func(t *testing.T, data []byte, hosts uint8) {
		var spec Spec
		if len(data) > 2000 || yaml.Unmarshal(data, &spec) != nil {
			return
		}
		spec.Hosts = int(hosts)
		if p, err := Plan(spec); err == nil && len(p.Links) < 20_000 {
			for _, m := range lint.Check(p) {
				if m.Kind == "rack-overlap" || m.Kind == "uneven-uplinks" {
					t.Fatal(m.Message)
				}
			}
		}
	})
}

func BenchmarkGenerate(b *testing.B) {
	for b.Loop() {
		mustGenerate(b, Spec{Hosts: 12_800, Radix: 128})
	}
}
