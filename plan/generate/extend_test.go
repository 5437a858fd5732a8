package generate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/railcheck/railcheck/plan"
)

// mustExtend also checks what holds for every growth: the plan is sound, and nothing that stays is changed.
func mustExtend(t rapid.TB, spec Spec, old *plan.Plan) (*plan.Plan, *plan.Diff) {
	t.Helper()
	grown, err := Extend(spec, old)
	if err != nil {
		t.Fatal(err)
	}
	d := plan.Compare(old, grown)
	if len(d.Relabelled)+len(d.Respecified)+len(d.Relocated) > 0 {
		t.Fatalf("%d relabelled, %d respecified, and %v relocated", len(d.Relabelled), len(d.Respecified), d.Relocated)
	}
	labels := map[string]bool{}
	for _, link := range grown.Links {
		if labels[link.Label] {
			t.Fatalf("%s is used twice", link.Label)
		}
		labels[link.Label] = true
	}
	return grown, d
}

func TestGrowthMovesOnlyWhatItMust(t *testing.T) {
	roomy := NetworkSpec{Spines: 32}
	for _, test := range []struct {
		spec        Spec
		from, moves int
	}{
		{Spec{Hosts: 256}, 224, 0},
		{Spec{Hosts: 256}, 256, 0},
		{Spec{Hosts: 128}, 95, 0}, // the names of hosts would get another digit
		{Spec{Hosts: 160}, 128, 512},
		{Spec{Hosts: 288}, 256, 1024},
		{Spec{Hosts: 256, Radix: 32, Rails: 4}, 192, 0},
		{Spec{Hosts: 144, Preset: "gb200-nvl72"}, 40, 0},
		{Spec{Hosts: 288, Preset: "gb200-nvl72"}, 180, 0},
		{Spec{Hosts: 256, Compute: roomy}, 32, 0},
		{Spec{Hosts: 256, Compute: NetworkSpec{Tiers: 3}}, 192, 768}, // half the links to the cores, since the pods keep their size
		{Spec{Hosts: 250, Compute: NetworkSpec{Planes: 2}}, 200, 0},
		{Spec{Hosts: 60, Compute: NetworkSpec{Breakout: 2}}, 31, 0},
		{Spec{Hosts: 64, HostName: "{rack}-u{u}", Compute: NetworkSpec{Names: NameSpec{Leaf: "{rack}-leaf{u}"}}}, 42, 0},
		{Spec{
			Hosts: 256, Preset: "dgx-h100", Storage: &NetworkSpec{NICs: 2, Servers: 8, Spines: 16},
			Management: &NetworkSpec{Switches: true, Spines: 16},
		}, 224, 0},
	} {
		t.Run(fmt.Sprint(test.from, "-to-", test.spec.Hosts), func(t *testing.T) {
			small := test.spec
			small.Hosts = test.from
			grown, d := mustExtend(t, test.spec, mustGenerate(t, small))
			checkSound(t, test.spec, grown)
			if len(d.Moved) != test.moves || len(d.Removed) > 0 {
				t.Errorf("%d moved and %d removed, want %d moved", len(d.Moved), len(d.Removed), test.moves)
			}
			for _, move := range d.Moved {
				if move.Old.Label != move.New.Label {
					t.Fatalf("%s became %s", move.Old.Label, move.New.Label)
				}
			}
		})
	}
}

func TestGrowthKeepsWhatPeopleChanged(t *testing.T) {
	old := mustGenerate(t, Spec{Hosts: 10, Rails: 2, Radix: 8})
	old.Links = slices.DeleteFunc(old.Links, func(l plan.Link) bool { return l.A.Device == "gpu02" })
	old.Devices = slices.DeleteFunc(old.Devices, func(d plan.Device) bool { return d.Name == "gpu02" })
	old.Devices[0].Rack, old.Links[0].Label = "Z99", "spare-7"
	old.Devices = append(old.Devices, plan.Device{Name: "pdu1", Rack: "B01", U: 1})
	old.Links = append(old.Links, plan.Link{A: plan.End{Device: "gpu01", Port: "bmc"}, Z: plan.End{Device: "pdu1", Port: "1"}, Label: "X"})
	slices.Reverse(old.Links)
	for hosts, links := range map[int]int{9: 43, 16: 65} {
		grown, d := mustExtend(t, Spec{Hosts: hosts}, old)
		if len(d.Moved)+len(d.Removed) > 0 || len(grown.Links) != links {
			t.Errorf("%d hosts: %d moved, %d removed, and %d links", hosts, len(d.Moved), len(d.Removed), len(grown.Links))
		}
	}
}

func TestGrowthIsRefusedWithItsCause(t *testing.T) {
	old := mustGenerate(t, Spec{Hosts: 8})
	for want, spec := range map[string]Spec{"only 4 were asked for": {Hosts: 4}, "port named ibp24s0": {Hosts: 9, Preset: "dgx-h100"}} {
		if _, err := Extend(spec, old); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnyHallGrowsTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(name string, values ...int) int { return rapid.SampledFrom(values).Draw(t, name) }
		spec := Spec{Rails: pick("rails", 1, 2, 4), Radix: pick("radix", 8, 16), Compute: NetworkSpec{
			Design: rapid.SampledFrom([]string{designRail, designTopOfRack, designDragonfly}).Draw(t, "design"),
			Planes: pick("planes", 1, 1, 2), Breakout: pick("breakout", 1, 1, 2), DualHomed: rapid.Bool().Draw(t, "dual"),
		}}
		if rapid.Bool().Draw(t, "more networks") {
			spec.Storage, spec.Management = &NetworkSpec{Servers: 2}, &NetworkSpec{Switches: true, Radix: 48}
		}
		hall := &plan.Plan{}
		for range 3 {
			spec.Hosts += rapid.IntRange(1, 20).Draw(t, "more hosts")
			if _, err := Plan(spec); err != nil {
				return
			}
			hall, _ = mustExtend(t, spec, hall)
			checkSound(t, spec, hall)
			if _, d := mustExtend(t, spec, hall); len(d.Added)+len(d.Moved)+len(d.Removed) > 0 {
				t.Fatalf("with no more hosts, %d are added, %d moved and %d removed", len(d.Added), len(d.Moved), len(d.Removed))
			}
		}
	})
}
