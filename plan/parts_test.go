package plan_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/plan/internal/plantest"
)

func TestPartsOfAPlanWithBreakouts(t *testing.T) {
	p := plantest.Sketch("gpu1 ib0 leaf1 Ethernet1/1", "gpu2 ib0 leaf1 Ethernet1/2", "gpu3 ib0 leaf1 Ethernet2/1", "leaf1 Ethernet3/1 spine1 Ethernet1/1")
	for i := range p.Links {
		p.Links[i].Label, p.Links[i].SpeedMbps, p.Links[i].Media, p.Links[i].LengthM = "A", 200_000, "OM4", float64(i+1)
	}
	p.Links[3].Label, p.Links[3].Media = "B", "AOC"
	var got []string
	for _, part := range p.Parts() {
		got = append(got, fmt.Sprint(part.Count, " ", part.Item))
	}
	want := []string{
		"3 Host", "1 Leaf switch", "1 Spine switch",
		"1 Cable, 200G AOC, 4 m", "1 Cable, 200G OM4, 3 m", "1 Breakout cable of 2 legs, 2 x 200G OM4, 2 m",
		"4 Transceiver, 200G OM4", "1 Transceiver, 2 x 200G OM4",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
