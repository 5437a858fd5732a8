package plan

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustGenerate(t testing.TB, spec Spec) *Plan {
	t.Helper()
	p, err := Generate(spec)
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

func BenchmarkGenerate(b *testing.B) {
	for b.Loop() {
		mustGenerate(b, Spec{Hosts: 12_800, Radix: 128})
	}
}

func BenchmarkDesign(b *testing.B) {
	stated := mustGenerate(b, Spec{Hosts: 12_800, Radix: 128, Preset: "dgx-h100"})
	for name, p := range map[string]*Plan{"stated": stated, "inferred": fourColumns(stated)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p.Design()
			}
		})
	}
}

// fourColumns is the plan with nothing but its devices' and ports' names.
func fourColumns(p *Plan) *Plan {
	bare := &Plan{}
	for _, d := range p.Devices {
		bare.Devices = append(bare.Devices, Device{Name: d.Name})
	}
	for _, l := range p.Links {
		bare.Links = append(bare.Links, Link{A: End{Device: l.A.Device, Port: l.A.Port}, Z: End{Device: l.Z.Device, Port: l.Z.Port}})
	}
	return bare
}
