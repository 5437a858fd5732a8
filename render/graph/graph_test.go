package graph

import (
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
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
	if testing.Short() {
		t.Skip("it verifies a large hall")
	}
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
	if !svg.says(in.Name) || svg.says(out.Name) || !svg.says("partly out of scope") {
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
	asDOT := render.Options{GraphFormat: "dot"}
	dot := scene.Written(t, Write, r, asDOT)
	if !strings.HasPrefix(dot, "graph ") || dot != scene.Written(t, Write, r, asDOT) {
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

func TestAnAuditDrawsWhatWasFoundAndNoPlan(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 8, Rails: 2, Radix: 16}, nil)
	s.Cross(0, 1)
	r := audited(t, s)
	if svg := drawSVG(t, r, render.Options{}); !svg.says("Expected") || svg.says("Planned") || svg.says("planned, not found") {
		t.Errorf("the topology says %q", svg.texts)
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

func TestDOTNamesTheDevices(t *testing.T) {
	s := scene.Small(t, nil)
	dot := scene.Written(t, Write, judged(t, s), render.Options{GraphFormat: "dot"})
	link := s.Plan.Links[len(s.Plan.Links)-1]
	if edge := fmt.Sprintf("%q -- %q", link.Z.Device, link.A.Device); !strings.Contains(dot, edge) {
		t.Errorf("the DOT lacks %s:\n%s", edge, dot)
	}
}

func TestBoxesOfOneNameStayApartInDOT(t *testing.T) {
	c := &canvas{}
	for _, name := range []string{"a", "a (2)", "a", "a", "a (3)", "", "text"} {
		c.add(&box{name: name})
	}
	if names := slices.Sorted(maps.Values(c.nodeNames())); len(slices.Compact(names)) != len(c.boxes) {
		t.Errorf("the nodes are named %v", names)
	}
}

func TestGraphsKeepThePartOfALongNameThatDiffers(t *testing.T) {
	r := judged(t, scene.Small(t, func(name string) string { return "sjc1-datahall2-" + name + "-h100-production-a" }))
	for _, view := range graphViews {
		svg := drawSVG(t, r, render.Options{GraphView: view})
		if !slices.Contains(svg.texts, "…gpu01…") && !slices.Contains(svg.texts, "! …gpu01…") {
			t.Errorf("%s says %q", view, svg.texts)
		}
	}
}

func TestTheMatrixMarksAHostWithAFaultInside(t *testing.T) {
	r := judged(t, scene.New(t, generate.Spec{Hosts: 4, Rails: 2, Radix: 8}, nil))
	r.Findings = []report.Finding{
		{Kind: report.KindDistance, Severity: report.Error, Device: "gpu02"},
		{Kind: report.KindDistance, Severity: report.Error, Device: "gpu03", Waived: true},
		{Kind: report.KindDistance, Severity: report.Error, Device: "gpu04", Trend: report.Fixed},
	}
	if svg := drawSVG(t, r, render.Options{GraphView: "rails"}); !svg.says("gpu01 ! gpu02 gpu03 gpu04") {
		t.Errorf("the matrix says %q", svg.texts)
	}
}

func TestAHostWithHundredsOfNICsIsDrawn(t *testing.T) {
	host := &snapshot.Host{}
	for i := range 500 {
		host.NICs = append(host.NICs, snapshot.NIC{Name: fmt.Sprint("mlx5_", i)})
	}
	r := &report.Report{
		Verdict:  report.Fail,
		Devices:  []report.Device{{Name: "gpu01", Host: host}},
		Findings: []report.Finding{{Kind: report.KindDistance, Severity: report.Error, Device: "gpu01"}},
	}
	if svg := drawSVG(t, r, render.Options{GraphView: "hosts"}); !svg.says("mlx5_0") || !svg.says("436 more cards") {
		t.Errorf("the tree says %q", svg.texts)
	}
}

// BenchmarkViews draws each view of 512 hosts, 40 of which have a swap, as SVG.
func BenchmarkViews(b *testing.B) {
	s := scene.New(b, generate.Spec{Hosts: 512, Rails: 8, Radix: 64}, nil)
	for swap := range 40 {
		first := 8 * 12 * swap
		s.Cross(first+swap%7, first+7)
	}
	r := judged(b, s)
	for _, view := range graphViews {
		b.Run(view, func(b *testing.B) {
			for b.Loop() {
				scene.Written(b, Write, r, render.Options{GraphView: view})
			}
		})
	}
}

func TestTheOverviewNamesUnitsAndLinksFaultsToTheirJobs(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 256, Rails: 8, Radix: 64}, nil)
	s.Unplug(len(s.Plan.Links) - 1)
	r := judged(t, s)
	overview := render.Options{GraphView: "overview"}
	if svg := drawSVG(t, r, overview); !svg.says("unit 2") || !svg.says("4 spines") {
		t.Errorf("the overview says %q", svg.texts)
	}
	// The line of the cable is a link, and so is the box at each of its ends.
	link := `href="report.html#job=` + url.QueryEscape(r.Fixes[0].ID) + `"`
	if svg := scene.Written(t, Write, r, overview); strings.Count(svg, link) != 3 || strings.Count(svg, "href=") != 3 {
		t.Errorf("want %s three times, and no other link:\n%s", link, svg)
	}
}

func TestACloseUpHasEveryCableOfALongJob(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 32, Rails: 1, Radix: 64}, nil)
	for i := range 16 {
		s.Cross(i, 31-i)
	}
	svg := drawSVG(t, judged(t, s), render.Options{GraphView: "jobs"})
	for _, link := range s.Plan.Links[:32] {
		if port := link.Z.Device + " " + link.Z.Port; !slices.Contains(svg.texts, port) {
			t.Errorf("the close-up lacks %s", port)
		}
	}
}
