package hall

import (
	"slices"
	"testing"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// crossedHall has the two rails of its first host swapped.
func crossedHall(t *testing.T) *scene.Scene {
	s := scene.New(t, generate.Spec{Hosts: 8, Rails: 2, Radix: 16}, nil)
	s.Cross(0, 1)
	return s
}

func judged(t *testing.T, s *scene.Scene, against *plan.Plan, only ...string) *report.Report {
	t.Helper()
	r, err := verify.Run(against, s.Snapshot(), verify.Options{Now: scene.Time, Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestACrossedCellShowsTheRailThatItReaches(t *testing.T) {
	s := crossedHall(t)
	for name, against := range map[string]*plan.Plan{"with a plan": s.Plan, "in an audit": nil} {
		h := New(judged(t, s, against))
		host, _ := h.Find(s.Plan.Links[0].A.Device)
		cable, onRail := h.Cell(host, 0)
		reached, wrong := h.WrongRail(cable)
		if !onRail || !wrong || reached != 1 || len(h.Blocks()) != 1 {
			t.Errorf("%s, rail 0 of the crossed host reaches rail %d, in blocks %v", name, reached, h.Blocks())
		}
	}
}

func TestAnAuditHasOnlyTheRailsThatTheReportFound(t *testing.T) {
	s := crossedHall(t)
	// With three of eight hosts crossed, more than half agree on each leaf's rail, but not the three in four that an audit asks.
	s.Cross(2, 3)
	s.Cross(4, 5)
	if blocks := New(judged(t, s, nil)).Blocks(); len(blocks) > 0 {
		t.Errorf("the matrix has the blocks %v", blocks)
	}
}

func TestAnAuditsSketchExpectsACableWhereTheJobMovesIt(t *testing.T) {
	s := crossedHall(t)
	r := judged(t, s, nil)
	sketch := New(r).Sketch(r.Fixes[0].Cables, &r.Fixes[0])
	if len(sketch.Found) != 2 || len(sketch.Planned) != 2 {
		t.Fatalf("the close-up is %+v", sketch)
	}
	for _, line := range sketch.Found {
		if near, far := sketch.Near[line.Near], sketch.Far[line.Far]; s.Peers[near] != far {
			t.Errorf("%v to %v is drawn as found", near, far)
		}
	}
	for _, line := range sketch.Planned {
		near, far := sketch.Near[line.Near], sketch.Far[line.Far]
		isThatLink := func(l plan.Link) bool { return scene.EndpointOf(l.A) == near && scene.EndpointOf(l.Z) == far }
		if !slices.ContainsFunc(s.Plan.Links, isThatLink) {
			t.Errorf("%v to %v is drawn as expected", near, far)
		}
	}
}

func TestAScopeLeavesPortsOfALeafOutAndNoneOfItsHost(t *testing.T) {
	s := crossedHall(t)
	link := s.Plan.Links[4]
	h := New(judged(t, s, s.Plan, "device="+link.A.Device))
	host, _ := h.Find(link.A.Device)
	leaf, _ := h.Find(link.Z.Device)
	if left := h.Devices[host].OutOfScopePorts; len(left) > 0 {
		t.Errorf("the host has the ports %v out of scope", left)
	}
	left := h.Devices[leaf].OutOfScopePorts
	if slices.Contains(left, link.Z.Port) || !slices.Contains(left, s.Plan.Links[0].Z.Port) {
		t.Errorf("the leaf has the ports %v out of scope", left)
	}
}

func TestASketchShowsOnlyWhatWasFound(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 2, Preset: "dgx-h100"}, nil)
	s.Unplug(0)
	h := New(judged(t, s, s.Plan))
	down, right := h.Sketch([]int{0}, nil), h.Sketch([]int{1}, nil)
	if len(down.Planned) != 1 || !down.Found[0].LeadsNowhere || down.Near[0].Port != s.Plan.Links[0].Extra["a_panel_label"] {
		t.Errorf("an unplugged cable is drawn as %+v", down)
	}
	if len(right.Planned) != 0 || right.Found[0].LeadsNowhere {
		t.Errorf("a cable that is in its place is drawn as %+v", right)
	}
}
