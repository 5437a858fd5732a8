package graph

import (
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

var graphViews = []string{"topology", "overview", "jobs", "rails"}

type drawnSVG struct {
	width, height float64
	texts         []string
	elements      map[string]int
}

func drawSVG(t *testing.T, r *report.Report, opts render.Options) drawnSVG {
	t.Helper()
	svg, inText := drawnSVG{elements: map[string]int{}}, false
	for decoder := xml.NewDecoder(strings.NewReader(scene.Written(t, Write, r, opts))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return svg
		} else if err != nil {
			t.Fatal(opts.GraphView, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			svg.elements[token.Name.Local]++
			inText = token.Name.Local == "text"
			for _, attribute := range token.Attr {
				if attribute.Name.Local == "viewBox" {
					_, _ = fmt.Sscan(attribute.Value, new(float64), new(float64), &svg.width, &svg.height)
				}
			}
		case xml.CharData:
			if inText {
				svg.texts, inText = append(svg.texts, string(token)), false
			}
		}
	}
}

func (svg drawnSVG) says(words string) bool {
	return strings.Contains(strings.Join(svg.texts, " "), words)
}

func TestAnAuditDrawsWhatWasFoundAndNoPlan(t *testing.T) {
	end := func(device, port string) report.CableEnd {
		return report.CableEnd{Endpoint: report.Endpoint{Device: device, Port: port}}
	}
	rail0, rail1 := end("gpu1", "rail0"), end("gpu1", "rail1")
	r := &report.Report{
		Verdict: report.Fail,
		Devices: []report.Device{{Name: "gpu1", Role: plan.Host}, {Name: "leaf0", Role: plan.Leaf}, {Name: "leaf1", Role: plan.Leaf}},
		Cables:  []report.Cable{{A: rail0, Z: end("leaf1", "swp1"), Status: report.Miswired}, {A: rail1, Z: end("leaf0", "swp1"), Status: report.Miswired}},
		Fixes: []report.Fix{{Device: "gpu1", Cables: []int{0, 1}, Moves: []report.Move{
			{From: &rail0.Endpoint, To: &rail1.Endpoint}, {From: &rail1.Endpoint, To: &rail0.Endpoint},
		}}},
	}
	if svg := drawSVG(t, r, render.Options{}); svg.says("lanned") || !svg.says("Expected") {
		t.Errorf("the graph says %q", svg.texts)
	}
	s := hall.NewSketch(r, r.Fixes[0].Cables, &r.Fixes[0])
	if len(s.Found) != 2 || s.Near[s.Found[0].Near] != rail0.Endpoint || s.Near[s.Planned[0].Near] != rail1.Endpoint || s.Found[0].Far != s.Planned[0].Far {
		t.Errorf("leaf1 should be found on rail0 and expected on rail1: %+v", s)
	}
}

func TestGraphsNameTheFaultyHost(t *testing.T) {
	s := scene.Small(t, nil)
	for _, view := range graphViews {
		for lang, verdict := range map[string]string{"en": "FAIL", "zh": "通过"} {
			svg := drawSVG(t, judged(t, s), render.Options{GraphView: view, Lang: lang})
			if !svg.says(verdict) || !svg.says(s.Plan.Links[0].A.Device) || svg.says("graph.") {
				t.Errorf("%s in %s says %q", view, lang, svg.texts)
			}
		}
	}
}

func TestGraphsStayReadableAt16384GPUs(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 2048, Rails: 8, Radix: 64}, nil)
	for host := 0; host < 2048; host += 41 {
		s.Cross(8*host+host%7, 8*host+7)
	}
	r := judged(t, s)
	for _, view := range []string{"topology", "overview", "rails"} {
		svg := drawSVG(t, r, render.Options{GraphView: view})
		if svg.width == 0 || max(svg.width, svg.height) > 4000 || svg.width > 4*svg.height || svg.elements["path"] > 800 {
			t.Errorf("%s is %.0f by %.0f, with %d lines", view, svg.width, svg.height, svg.elements["path"])
		}
		if view == "overview" && !svg.says("2,048 hosts") {
			t.Errorf("the overview does not count the hosts: %q", svg.texts)
		}
	}
}

func TestGraphOfAScopeLeavesOutTheOthers(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 16, Rails: 2, Radix: 16}, nil)
	hosts := slices.DeleteFunc(slices.Clone(s.Plan.Devices), func(d plan.Device) bool { return d.Role != plan.Host })
	in, out := hosts[len(hosts)/2], hosts[0]
	svg := drawSVG(t, judged(t, s, "device="+in.Name), render.Options{})
	if !svg.says(in.Name) || svg.says(out.Name) {
		t.Errorf("want %s and not %s: %q", in.Name, out.Name, svg.texts)
	}
}

func TestGraphsKeepNamesAsText(t *testing.T) {
	r := judged(t, scene.Small(t, scene.HostileName))
	for _, view := range graphViews {
		svg := drawSVG(t, r, render.Options{GraphView: view, Cover: render.Cover{Project: scene.HostileName("")}})
		if !svg.says(scene.ShownHostile) || svg.elements["b"] > 0 {
			t.Errorf("%s has the elements %v, and says %q", view, svg.elements, svg.texts)
		}
	}
}

func TestGraphFormats(t *testing.T) {
	r := judged(t, scene.Small(t, nil))
	picture, err := png.Decode(strings.NewReader(scene.Written(t, Write, r, render.Options{GraphFormat: "png", GraphView: "overview"})))
	if err != nil {
		t.Fatal(err)
	}
	// Curves that were filled, not stroked, would darken far more.
	dark, size := 0, picture.Bounds().Size()
	for i := range size.X * size.Y {
		if color.GrayModel.Convert(picture.At(i%size.X, i/size.X)).(color.Gray).Y < 200 {
			dark++
		}
	}
	if share := float64(dark) / float64(size.X*size.Y); size.X < 1000 || share < 0.01 || share > 0.05 {
		t.Errorf("the PNG is %v, and %.3f of it is ink", size, share)
	}
	if dot := scene.Written(t, Write, r, render.Options{GraphFormat: "dot"}); !strings.HasPrefix(dot, "graph ") || dot != scene.Written(t, Write, r, render.Options{GraphFormat: "dot"}) {
		t.Errorf("want the same DOT each time:\n%s", dot)
	}
	for _, opts := range []render.Options{{GraphFormat: "gif"}, {GraphView: "gif"}} {
		if err := Write(io.Discard, r, opts); err == nil || !strings.Contains(err.Error(), "gif") {
			t.Errorf("%+v: %v", opts, err)
		}
	}
}

func TestGraphsOfAnEmptyReport(t *testing.T) {
	for _, view := range graphViews {
		if svg := drawSVG(t, &report.Report{Verdict: report.Incomplete}, render.Options{GraphView: view}); !svg.says("INCOMPLETE") {
			t.Errorf("%s says %q", view, svg.texts)
		}
	}
}

func TestAnAuditHasCloseUpsAndARailMatrix(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 8, Rails: 2, Radix: 16}, nil)
	s.Cross(0, 1)
	r := audited(t, s)
	if svg := drawSVG(t, r, render.Options{}); !svg.says("Expected") || svg.says("Planned") || svg.says("planned, not found") {
		t.Errorf("the topology says %q", svg.texts)
	}
	sketch := hall.NewSketch(r, r.Fixes[0].Cables, &r.Fixes[0])
	if len(sketch.Found) != 2 || len(sketch.Planned) != 2 {
		t.Fatalf("the close-up is %+v", sketch)
	}
	for _, line := range sketch.Found {
		if s.Peers[sketch.Near[line.Near]] != sketch.Far[line.Far] || slices.Contains(sketch.Planned, line) {
			t.Errorf("%v to %v is drawn as found", sketch.Near[line.Near], sketch.Far[line.Far])
		}
	}
	h := hall.New(r)
	host, _ := h.Find(s.Plan.Links[0].A.Device)
	cable, onRail := h.Cell(host, 0)
	if reached, _ := h.WrongRail(cable); !onRail || reached != 1 || len(h.Blocks()) != 1 {
		t.Errorf("rail 0 of the crossed host reaches rail %d, in blocks %v", reached, h.Blocks())
	}
}

func TestUnplannedDevicesShareOneBox(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 64, Rails: 4, Radix: 32}, nil)
	spare := func(name string) bool { return name >= "gpu41" && name <= "gpu64" }
	fewer := &plan.Plan{
		Devices: slices.DeleteFunc(slices.Clone(s.Plan.Devices), func(d plan.Device) bool { return spare(d.Name) }),
		Links:   slices.DeleteFunc(slices.Clone(s.Plan.Links), func(l plan.Link) bool { return spare(l.A.Device) }),
	}
	r, err := verify.Run(fewer, s.Snapshot(), verify.Options{Now: scene.Time})
	if err != nil {
		t.Fatal(err)
	}
	if svg := drawSVG(t, r, render.Options{GraphView: "overview"}); !svg.says("24 devices gpu41 – gpu64 unplanned") {
		t.Errorf("the overview says %q", svg.texts)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	_, closed := io.Pipe()
	_ = closed.Close()
	if Write(closed, judged(t, scene.Small(t, nil)), render.Options{}) == nil {
		t.Error("the error is hidden")
	}
}

func judged(t testing.TB, s *scene.Scene, only ...string) *report.Report {
	t.Helper()
	r, err := verify.Run(s.Plan, s.Snapshot(), verify.Options{Now: scene.Time, Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func audited(t testing.TB, s *scene.Scene) *report.Report {
	t.Helper()
	r, err := verify.Run(nil, s.Snapshot(), verify.Options{Now: scene.Time})
	if err != nil {
		t.Fatal(err)
	}
	return r
}
