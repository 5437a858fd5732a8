package labels

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/typeface"
	"github.com/railcheck/railcheck/verify/report"
)

func cablesToLabel(links ...plan.Link) *report.Report {
	r := &report.Report{Plan: &plan.Plan{Links: links, Devices: []plan.Device{{Name: "gpu1", Rack: "B12", U: 18}}}}
	for i := range links {
		r.Cables = append(r.Cables, report.Cable{Link: &links[i]})
	}
	return r
}

func labelled(label, a, z string) plan.Link {
	link := plan.Link{Label: label}
	link.A.Device, link.A.Port, _ = strings.Cut(a, " ")
	link.Z.Device, link.Z.Port, _ = strings.Cut(z, " ")
	return link
}

// labelTool runs a program of poppler-utils or zbar-tools. Poppler mends a broken PDF, but complains.
func labelTool(t *testing.T, name string, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("rendering and scanning a page takes seconds")
	}
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") != "true" {
		t.Skip(name, "is not installed")
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatal(name, err, complaints.String())
	}
	return string(out)
}

func labelsFile(t *testing.T, r *report.Report, how Printing, opts render.Options) string {
	t.Helper()
	var data bytes.Buffer
	if err := PDF(&data, r, how, opts); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "labels.pdf")
	if err := os.WriteFile(path, data.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const labelDPI = 200

// scanLabels gives the sorted codes and the picture of a page.
func scanLabels(t *testing.T, path, page string) ([]string, image.Image) {
	t.Helper()
	labelTool(t, "pdftoppm", "-r", fmt.Sprint(labelDPI), "-f", page, "-gray", "-png", "-singlefile", path, path)
	data, err := os.ReadFile(path + ".png")
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	codes := labelTool(t, "zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", path+".png")
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(codes), "\n"))), picture
}

func TestLabelsScanAndStayOnTheirStickers(t *testing.T) {
	long := strings.Repeat("hall2-row7-", 9)
	r := cablesToLabel(labelled("C-001", "gpu1 rail0", "leaf1 swp1"), labelled("", "gpu1 rail1", long+" Ethernet1/1/1"))
	for name, s := range labelSheets {
		t.Run(name, func(t *testing.T) {
			// One label ends the first sheet, and three begin the second.
			path := labelsFile(t, r, Printing{Sheet: name, Skip: s.columns*s.rows - 1}, render.Options{})
			last, _ := scanLabels(t, path, "1")
			codes, page := scanLabels(t, path, "2")
			if diff := cmp.Diff([]string{"C-001", "C-001", "gpu1 rail1", "gpu1 rail1"}, append(last, codes...)); diff != "" {
				t.Error(diff)
			}
			dots := func(mm float64) int { return int(mm * labelDPI / 25.4) }
			var stickers []image.Rectangle
			for slot := range 3 {
				x, y := s.left+float64(slot%s.columns)*s.pitch, s.top+float64(slot/s.columns)*s.height
				stickers = append(stickers, image.Rect(dots(x+1), dots(y+1), dots(x+s.width-1), dots(y+s.height-1)))
			}
			for y := dots(s.top); y < dots(s.top+3*s.height); y++ {
				for x := range page.Bounds().Dx() {
					if shade, _, _, _ := page.At(x, y).RGBA(); shade < 0x8000 && !slices.ContainsFunc(stickers, image.Pt(x, y).In) {
						t.Fatalf("ink at %d, %d is off the stickers %v", x, y, stickers)
					}
				}
			}
			text := strings.Join(strings.Fields(labelTool(t, "pdftotext", "-raw", path, "-")), "")
			for _, want := range []string{"gpu1rail0RackB12·U18Toleaf1swp1C-001", long + "Ethernet1/1/1Togpu1rail1", "Sheet2of2"} {
				if !strings.Contains(text, want) {
					t.Errorf("no %q in %s", want, text)
				}
			}
		})
	}
}

func TestLabelsInChinese(t *testing.T) {
	if typeface.Chinese() == nil && os.Getenv("CI") != "true" {
		t.Skip("no Chinese font is installed")
	}
	// More letters than one embedded font holds.
	var many []rune
	for letter := range rune(300) {
		many = append(many, '一'+letter)
	}
	r := cablesToLabel(labelled("线缆-1", "gpu1 rail0", `交换机(1\ 1/1`), labelled("2", "a 1", string(many)+" 1"))
	path := labelsFile(t, r, Printing{}, render.Options{Lang: "zh"})
	if codes, _ := scanLabels(t, path, "1"); !slices.Equal(codes, []string{"2", "2", "线缆-1", "线缆-1"}) {
		t.Errorf("scanned %q", codes)
	}
	text := strings.Join(strings.Fields(labelTool(t, "pdftotext", "-raw", path, "-")), "")
	for _, want := range []string{`机柜B12·U18对端交换机(1\1/1`, string(many)} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestLabelsRefuseBeforeWriting(t *testing.T) {
	r := cablesToLabel(labelled("", "gpu1 rail0", "leaf\U00013000 swp1"))
	for want, how := range map[string]Printing{
		"name one that does with --font": {}, "known ones are 5160": {Sheet: "A4"},
		"at least 25 mm wide": {Sheet: "3x1"}, "too narrow for --flag": {Sheet: "L7651", Flag: true},
		"the 21 labels": {Skip: 21}, "TrueType": {Font: []byte("text")},
	} {
		var out bytes.Buffer
		if err := PDF(&out, r, how, render.Options{}); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v after %d bytes, want %q", err, out.Len(), want)
		}
	}
}

func TestLabelsCSVHasARowPerPlug(t *testing.T) {
	r := cablesToLabel(labelled("K1", "gpu1 p1", "leaf1 swp1s0"),
		labelled("K1", "gpu2 p1", "leaf1 swp1s1"), labelled("", "=A1 1/1", "叶 1/2"))
	r.Plan.Links[0].Extra, r.Plan.Links[0].LengthM = map[string]string{"a_panel_label": "OSFP1"}, 3.048
	var out strings.Builder
	if err := CSV(&out, r); err != nil {
		t.Fatal(err)
	}
	want := "\ufeff" + `label,end,device,port,panel_label,room,rack,u,to_device,to_port,to_panel_label,to_room,to_rack,to_u,legs,speed,media,length_m,qr
K1,a,gpu1,p1,OSFP1,,B12,18,leaf1,swp1s0,,,,,1,,,3,K1
K1,z,leaf1,swp1,,,,,gpu1,p1,OSFP1,,B12,18,2,,,3,K1
K1,a,gpu2,p1,,,,,leaf1,swp1s1,,,,,1,,,,K1
,a,'=A1,1/1,,,,,叶,1/2,,,,,1,,,,'=A1 1/1
,z,叶,1/2,,,,,'=A1,1/1,,,,,1,,,,'=A1 1/1
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkLabelsPDF(b *testing.B) {
	for _, cables := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(cables), func(b *testing.B) {
			links := make([]plan.Link, cables)
			for i := range links {
				links[i] = labelled(fmt.Sprint("C", i), fmt.Sprint("gpu", i/8, " rail", i%8), fmt.Sprint("leaf", i/32, " swp", i%32))
			}
			for r := cablesToLabel(links...); b.Loop(); {
				if err := PDF(io.Discard, r, Printing{}, render.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAFlagOnARollIsAPageThatScans(t *testing.T) {
	r := cablesToLabel(labelled("K1", "gpu1 rail0", "leaf1 swp1"), labelled("K2", "gpu1 rail1", "leaf2 swp1"))
	path := labelsFile(t, r, Printing{Sheet: "90 x 29 mm", Flag: true}, render.Options{})
	info := strings.Join(strings.Fields(labelTool(t, "pdfinfo", path)), " ")
	if !strings.Contains(info, "Pages: 4") || !strings.Contains(info, "255.12 x 82.2") {
		t.Error(info)
	}
	codes, picture := scanLabels(t, path, "3")
	if !slices.Equal(codes, []string{"K2"}) {
		t.Errorf("scanned %q", codes)
	}
	// Beside the dotted line, the part that goes round the cord is blank.
	const pixelsPerMM = labelDPI / 25.4
	for _, mm := range []float64{40.5, 42, 44, 46, 48, 49.5} {
		for y := range picture.Bounds().Dy() - 1 {
			if grey, _, _, _ := picture.At(int(mm*pixelsPerMM), y).RGBA(); grey < 0xf000 {
				t.Fatalf("ink at %v mm", mm)
			}
		}
	}
}

func TestEachPlugGetsOneLabel(t *testing.T) {
	port := func(panel, port string) plan.PanelPort { return plan.PanelPort{Panel: panel, Port: port} }
	path := func(n string) plan.Link {
		link := labelled("J"+n, "leaf1 swp"+n, "spine1 swp"+n)
		link.Cords = []plan.Cord{
			{Z: port("ppA", "1/"+n), Label: "J" + n},
			{A: port("ppA", "rear"), Z: port("ppB", "rear"), Label: "T"},
			{A: port("ppB", "1/"+n), Label: "K" + n},
		}
		return link
	}
	for want, links := range map[string][]plan.Link{
		"J1 leaf1 swp1, J1 ppA 1/1, T ppA rear, T ppB rear, K1 ppB 1/1, K1 spine1 swp1, " +
			"J2 leaf1 swp2, J2 ppA 1/2, K2 ppB 1/2, K2 spine1 swp2": {path("1"), path("2")},
		"B gpu1 rail0, B leaf1 swp1, B leaf2 swp1": {
			labelled("B", "gpu1 rail0p1", "leaf1 swp1"), labelled("B", "gpu1 rail0p2", "leaf2 swp1"),
		},
		"B gpu1 p1p1, B leaf1 swp1, B gpu1 p1p2": {
			labelled("B", "gpu1 p1p1", "leaf1 swp1s0"), labelled("B", "gpu1 p1p2", "leaf1 swp1s1"),
		},
	} {
		var got []string
		for _, l := range plugLabels(cablesToLabel(links...)) {
			got = append(got, l.name()+" "+l.near.Name+" "+l.near.port)
		}
		if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" {
			t.Error(diff)
		}
	}
}
