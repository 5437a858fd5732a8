package workbook

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

func wantCells(t *testing.T, got [][]string, want ...[]string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("cells (-want +got):\n%s", diff)
	}
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %s", word, text)
		}
	}
}

func TestWorkbookSheets(t *testing.T) {
	r := faultyHandOver(t).report(t)
	r.Inputs = []report.Input{{Role: "plan", File: "plan.csv", SHA256: strings.Repeat("ab", 32)}}
	r.Waivers = []report.Waiver{{ID: "down:x", Reason: "spare on order", State: "unused"}}
	b := openBook(t, workbookBytes(t, r,
		render.Options{Cover: render.Cover{Project: "Hall 2", Customer: "Acme", Contractor: "Wires Ltd"}}))
	wantCells(t, [][]string{b.GetSheetList()}, []string{
		"Summary", "Fix list", "Mismatches", "Findings", "Cables", "Devices", "Switch ports", "Server slots", "Affinity",
		"Port baseline", "Racks", "Parts", "Not checked",
	})
	wantWords(t, b.text("Summary"), "Hall 2", "Acme", "Wires Ltd", "FAIL", "Signature",
		"Coverage", "Limits used", "spare on order", r.Inputs[0].SHA256)
	wantWords(t, b.text("Fix list"), unticked, "gpu02", "A01")
	wantCells(t, b.pick("Cables", "gpu02", "A device", "A port", "Check result", "As built")[:1],
		[]string{"gpu02", "rail0", "Miswired", "gpu02 rail0 → leaf02 swp2; leaf01 swp2 → gpu02 rail1"})
	wantCells(t, b.pick("Devices", "leaf01", "Device", "Role", "Model seen", "Serial seen"),
		[]string{"leaf01", "Leaf", "M100", "SN-leaf01"})
	// A spreadsheet would round a counter of 19 digits.
	wantCells(t, b.pick("Port baseline", "gpu01", "Device", "Speed", "CRC errors", "Rx bytes")[:1],
		[]string{"gpu01", "400G", "0", "9223372036854775809"})
	wantWords(t, b.text("Not checked"), "gpu06", "Pre-FEC BER: no evidence for")
	wantWords(t, b.text("Racks"), "gpu02", "2 cable faults")
}

func TestWorkbookSlotsAndAffinity(t *testing.T) {
	b := openBook(t, workbookBytes(t, faultyHandOver(t).report(t), render.Options{}))
	wantCells(t, b.pick("Server slots", "gpu03",
		"Host", "GPU", "GPU slot", "GPU PCIe link", "Nearest CPUs", "GPU to NIC", "NIC",
		"NIC model", "NIC PCIe address", "NIC NUMA", "Port", "Leaf", "Rail"),
		[]string{"gpu03", "0", "SXM1", "Gen5 x16", "0-55", "PIX · OK", "mlx5_0", "CX-7", "0000:12:00.0", "0", "rail0", "leaf01", "0"},
		[]string{"gpu03", "1", "SXM2", "Gen5 x16", "56-111", "SYS · too far",
			"mlx5_1", "CX-7", "0000:22:00.0", "0", "rail1", "leaf02", "1"})
	wantCells(t, b.pick("Server slots", "gpu06", "Host", "GPU to NIC", "Port", "Cards from"),
		[]string{"gpu06", "", "rail0", "Not read"}, []string{"gpu06", "", "rail1", "Not read"})
	wantWords(t, b.text("Affinity"), "4 hosts with 2 GPUs", "gpu01, gpu02, gpu04, gpu05",
		"[mlx5_1 rail1 1 SYS PIX *]", "[gpu03]", "[mlx5_1 rail1 0 PIX SYS !]")
}

func TestMappingOfAPlanAlone(t *testing.T) {
	h := generatedHandOver(t, generate.Spec{Hosts: 2, Preset: "dgx-h100"})
	b := openBook(t, workbookBytes(t, planAlone(t, h.plan), render.Options{}))
	if titles := b.rows("Cables")[0]; slices.Contains(titles, "Check result") || slices.Contains(titles, "As built") {
		t.Errorf("nothing was checked, but the columns are %q", titles)
	}
	wantWords(t, b.text("Cables"), "A panel label")
	wantWords(t, b.text("Summary"), "AS PLANNED", "rail-optimized")
	wantCells(t, b.pick("Server slots", "gpu01", "Host", "GPU", "NIC", "Panel label", "Leaf")[1:2],
		[]string{"gpu01", "1", "mlx5_3", "OSFP3P2", "leaf02"})
	wantCells(t, b.pick("Switch ports", "leaf01", "Switch", "Port", "Status")[1:3],
		[]string{"leaf01", "swp2", "In use"}, []string{"leaf01", "swp3", "Free"})
}

func TestWorkbookCallsNoPortFreeThatIsOutOfScope(t *testing.T) {
	b := openBook(t, workbookBytes(t, faultyHandOver(t).report(t, "device=gpu01"), render.Options{}))
	wantCells(t, b.pick("Switch ports", "leaf01", "Switch", "Port", "Status"), []string{"leaf01", "swp1", "OK"})
}

func TestWorkbookOfAuditAndDrift(t *testing.T) {
	now, before := faultyHandOver(t), generatedHandOver(t, generate.Spec{Hosts: 6, Rails: 2, Radix: 16})
	for _, r := range before.readings {
		r.Time = r.Time.AddDate(0, 0, -7)
	}
	audit, err := verify.Run(nil, now.snapshot(), verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b := openBook(t, workbookBytes(t, audit, render.Options{}))
	wantWords(t, b.text("Summary"), "Fabric audit")
	if seen := len(b.rows("Cables")) - 1; seen != len(now.plan.Links) || strings.Contains(b.text("Cables"), " OK ") {
		t.Errorf("an audit should list %d cables as seen: %s", len(now.plan.Links), b.text("Cables"))
	}
	for _, p := range []*plan.Plan{nil, now.plan} {
		drift, err := verify.Drift(p, slices.Values([]*snapshot.Snapshot{before.snapshot(), now.snapshot()}), verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		b = openBook(t, workbookBytes(t, drift, render.Options{}))
		wantWords(t, b.text("Summary"), "Drift report", "CHANGED", "2026-02-25 10:00:00 UTC to 2026-03-04 10:00:00 UTC")
		wantWords(t, b.text(b.GetSheetName(1)), "[Change ", "gpu02")
	}
}

func TestWorkbookTablesAreReadyToPrint(t *testing.T) {
	b := openBook(t, workbookBytes(t, faultyHandOver(t).report(t), render.Options{Lang: "zh"}))
	names := map[string]bool{}
	for _, name := range b.GetDefinedName() {
		names[name.Scope+name.Name] = true
	}
	for _, sheet := range b.GetSheetList() {
		if page, err := b.GetPageLayout(sheet); err != nil || page.FitToWidth == nil || *page.FitToWidth != 1 {
			t.Errorf("%s is not fitted to the page: %v", sheet, err)
		}
		if props, err := b.GetSheetProps(sheet); err != nil || props.FitToPage == nil || !*props.FitToPage {
			t.Errorf("%s would print at full size: %v", sheet, err)
		}
		if text := b.text(sheet); strings.Contains(text, "workbook.") {
			t.Errorf("%s shows a catalogue key: %s", sheet, text)
		}
		if slices.Contains([]string{"概要", "亲和性", "机柜立面图"}, sheet) {
			continue
		}
		panes, err := b.GetPanes(sheet)
		if err != nil || !panes.Freeze || !names[sheet+"_xlnm._FilterDatabase"] || !names[sheet+"_xlnm.Print_Titles"] {
			t.Errorf("%s lacks a frozen, filtered or repeated header: %v", sheet, err)
		}
	}
}

func TestCableTableLoadsBackAsThePlan(t *testing.T) {
	h := generatedHandOver(t, generate.Spec{
		Hosts: 4, Preset: "dgx-h100", Storage: &generate.NetworkSpec{}, Racks: generate.RackSpec{Room: "Hall 2"},
		Compute: generate.NetworkSpec{Planes: 2, Breakout: 2, MTU: 9000, FEC: "rs",
			Names: generate.NameSpec{SwitchPort: "1/{port}", SplitPort: "1/{port}/{leg}"}},
	})
	h.plan.Links[0].Extra["Tray"], h.plan.Links[0].A.IP, h.plan.Links[0].VLAN = "a column of the customer's", "10.0.0.1/31", 7
	h.swap("gpu02", h.plan.Links[0].A.Port, h.plan.Links[1].A.Port)
	h.readings["leaf01"].Neighbors = append(h.readings["leaf01"].Neighbors,
		snapshot.Neighbor{LocalPort: "1/60", SystemName: "stranger", PortID: "eth0"})
	for _, lang := range []string{"en", "zh"} {
		path := filepath.Join(t.TempDir(), "report.xlsx")
		if err := os.WriteFile(path, workbookBytes(t, h.report(t), render.Options{Lang: lang}), 0o600); err != nil {
			t.Fatal(err)
		}
		back, err := plan.Load(path, plan.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(h.plan, back, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(plan.Link{}, "Source"),
			cmpopts.IgnoreFields(plan.Plan{}, "Files", "IgnoredColumns"),
			cmpopts.SortSlices(func(a, b plan.Link) bool { return a.Label < b.Label }),
			cmpopts.SortSlices(func(a, b plan.Device) bool { return a.Name < b.Name })); diff != "" {
			t.Errorf("%s (-written +read):\n%s", lang, diff)
		}
	}
}

var trickyTexts = []string{"=1+1", "+SUM(A1)", "@cmd", "1/1", "007", "1E5", "TRUE", "<b>&amp;", "_x0041_", "计算-02"}

func trickyWorkbook(t *testing.T) []byte {
	t.Helper()
	p := &plan.Plan{Devices: []plan.Device{{Name: "leaf01"}}}
	for _, text := range trickyTexts {
		p.Devices = append(p.Devices, plan.Device{Name: text, Rack: text, U: 1})
		p.Links = append(p.Links, plan.Link{A: plan.End{Device: text, Port: text}, Z: plan.End{Device: "leaf01", Port: text}})
	}
	return workbookBytes(t, newHandOver(p).report(t), render.Options{Cover: render.Cover{Project: "=A1 &P", Notes: "bell\a\x00"}})
}

func TestWorkbookKeepsTextAsText(t *testing.T) {
	b := openBook(t, trickyWorkbook(t))
	for _, text := range trickyTexts {
		wantCells(t, b.pick("Cables", text, "A device", "Z port"), []string{text, text})
	}
	for _, sheet := range b.GetSheetList() {
		for y, row := range b.rows(sheet) {
			for x, value := range row {
				at, _ := excelize.CoordinatesToCellName(x+1, y+1)
				formula, _ := b.GetCellFormula(sheet, at)
				kind, _ := b.GetCellType(sheet, at)
				if formula != "" || slices.Contains(trickyTexts, value) && kind != excelize.CellTypeInlineString {
					t.Errorf("%s!%s holds %q as type %v with formula %q", sheet, at, value, kind, formula)
				}
			}
		}
	}
}

// libreOfficeCSV has LibreOffice open a workbook, and gives each sheet as it shows it.
func libreOfficeCSV(t *testing.T, books map[string][]byte) map[string]string {
	t.Helper()
	if _, err := exec.LookPath("soffice"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("LibreOffice is not installed")
	}
	folder := t.TempDir()
	args := []string{
		"-env:UserInstallation=file://" + filepath.ToSlash(folder) + "/profile", "--headless",
		"--convert-to", "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,false,false,false,-1", // tabs, UTF-8, every sheet
		"--outdir", folder,
	}
	for name, data := range books {
		args = append(args, filepath.Join(folder, name+".xlsx"))
		if err := os.WriteFile(args[len(args)-1], data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	office := exec.CommandContext(ctx, "soffice", args...)
	office.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	if out, err := office.CombinedOutput(); err != nil {
		t.Fatalf("soffice: %v\n%s", err, out)
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.csv"))
	sheets := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		sheets[strings.TrimSuffix(filepath.Base(file), ".csv")] = string(data)
	}
	return sheets
}

func TestWorkbookOpensInLibreOffice(t *testing.T) {
	if testing.Short() {
		t.Skip("LibreOffice takes seconds to start")
	}
	r := faultyHandOver(t).report(t)
	_, annotated := annotatedCutSheet(t)
	books := map[string][]byte{
		"en": workbookBytes(t, r, render.Options{}), "zh": workbookBytes(t, r, render.Options{Lang: "zh"}),
		"tricky": trickyWorkbook(t), "annotated": annotated,
	}
	shown := libreOfficeCSV(t, books)
	for name, data := range books {
		for _, sheet := range openBook(t, data).GetSheetList() {
			if shown[name+"-"+sheet] == "" {
				t.Errorf("LibreOffice shows nothing of sheet %s of %s", sheet, name)
			}
		}
	}
	wantWords(t, shown["en-Cables"], "gpu02\trail0", "Miswired")
	wantWords(t, shown["zh-线缆表"], "A 端端口", "错接")
	wantWords(t, shown["annotated-Compute"], "As planned\tOK")
	for _, text := range trickyTexts {
		wantWords(t, shown["tricky-Cables"], "\n"+text+"\t"+text+"\t")
	}
}

func TestWorkbookIsTheSameEveryTime(t *testing.T) {
	r := faultyHandOver(t).report(t)
	if !bytes.Equal(workbookBytes(t, r, render.Options{}), workbookBytes(t, r, render.Options{})) {
		t.Error("one report gave two different files")
	}
}

type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

// BenchmarkWorkbook has three cables for each of 8 GPUs a host: 12,800 hosts make 307,200.
func BenchmarkWorkbook(b *testing.B) {
	for _, hosts := range []int{1024, 12_800} {
		b.Run(fmt.Sprint(hosts*24, "-cables"), func(b *testing.B) {
			r := generatedHandOver(b,
				generate.Spec{Hosts: hosts, Radix: 128, Compute: generate.NetworkSpec{Tiers: 3, UnitsPerPod: 8}}).report(b)
			b.ReportAllocs()
			var size byteCounter
			for b.Loop() {
				size = 0
				if err := Write(&size, r, render.Options{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(r.Cables)), "cables")
			b.ReportMetric(float64(size)/1e6, "file-MB")
		})
	}
}

func TestADegradedCablesRowSaysWhy(t *testing.T) {
	h := generatedHandOver(t, generate.Spec{Hosts: 4, Rails: 2, Radix: 8})
	link := h.plan.Links[0]
	h.readings[link.A.Device].Ports[0].SpeedMbps, h.readings[link.Z.Device].Ports[0].SpeedMbps = 100_000, 100_000
	b := openBook(t, workbookBytes(t, h.report(t), render.Options{}))
	wantWords(t, b.text("Cables"), "runs at 100G")
}

func TestAManagementPortIsNoneOfASwitchsPorts(t *testing.T) {
	for _, management := range []string{"mgmt0", "eth0", "fxp0", "em0", "Ma1", "MEth0/0/0"} {
		p := &plan.Plan{Devices: []plan.Device{{Name: "leaf01", Role: plan.Leaf, PortCount: 4},
			{Name: "gpu01", Role: plan.Host}, {Name: "oob01"}}}
		for _, ends := range [][3]string{{"swp1", "gpu01", "rail0"}, {"swp2", "gpu01", "rail1"}, {management, "oob01", "swp1"}} {
			p.Links = append(p.Links,
				plan.Link{A: plan.End{Device: "leaf01", Port: ends[0]}, Z: plan.End{Device: ends[1], Port: ends[2]}})
		}
		b := openBook(t, workbookBytes(t, planAlone(t, p), render.Options{}))
		wantCells(t, b.pick("Switch ports", "Free", "Status", "Switch", "Port"),
			[]string{"Free", "leaf01", "swp3"}, []string{"Free", "leaf01", "swp4"})
	}
}
