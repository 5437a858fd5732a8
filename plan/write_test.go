package plan

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/railcheck/railcheck/internal/sheet"
)

var losslessFormats = []string{"csv", "xlsx", "yaml", "json"}

// everyField is the plan that testdata/format1.* hold.
func everyField() *Plan {
	return &Plan{
		Devices: []Device{
			{Name: "计算-01", Role: Host, Room: "2", Rack: "007", U: 18, Height: 8, PortCount: 8, Address: "fd00::1", Platform: "linux",
				Model: "H100", Serial: "1e5", Extra: map[string]string{"owner": "no", "rack": "old", "a_label": "x"}},
			{Name: "=leaf \"1\"", Role: "border"},
			{Name: "spare", Rack: "B13"},
		},
		Links: []Link{{
			A: End{Device: "计算-01", Port: "rail0", MAC: "02:00:00:00:00:01", IP: "10.0.0.1/31", GPU: new(0), SpeedMbps: 2500}, Z: End{Device: "=leaf \"1\"", Port: "1/1"},
			SpeedMbps: 400_000, FEC: FECRS544, MTU: 9000, Network: "compute", Rail: new(0), Plane: "a", Unit: "1", VLAN: 10, Label: "N/A", Cable: "c\\1",
			Media: "DAC", LengthM: 2.5, Extra: map[string]string{"note": "two\nlines, #1: {x}", "speed": "fast", "Status": "planned"},
		}},
	}
}

func written(t interface{ Fatal(...any) }, p *Plan, format string) string {
	var out strings.Builder
	if err := p.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func contentDiff(want, got *Plan) string {
	return cmp.Diff(want, got, cmpopts.IgnoreFields(Plan{}, "Files", "IgnoredColumns"),
		cmpopts.IgnoreFields(Link{}, "Source"), cmpopts.EquateEmpty(),
		cmpopts.SortSlices(func(a, b Device) bool { return a.Name < b.Name }))
}

// The stored files are never rewritten: every later release must read them.
func TestStoredFormats(t *testing.T) {
	for _, format := range losslessFormats {
		got, err := Load("testdata/format1."+format, LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if diff := contentDiff(everyField(), got); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

// isNoDitto leaves out the marks that every table reads as "as above".
func isNoDitto(text string) bool {
	return new(sheet.Dittos).Resolve(sheet.Row{Cells: []string{text}}) == nil
}

func TestWriteLosesNothing(t *testing.T) {
	text := rapid.StringMatching(`[a-z'=+@"#*&!\[{端😀-][ -~端\n\t]{0,8}[a-z0-9'":,\\]|true|~|0x1F|1_0`).Filter(isNoDitto)
	rapid.Check(t, func(t *rapid.T) {
		want := everyField()
		want.Links[0].Label, want.Devices[0].Serial = text.Draw(t, "label"), "s"+text.Draw(t, "serial")
		want.Links[0].Extra["k"+text.Draw(t, "key")] = text.Draw(t, "value")
		want.Devices[2].Extra = map[string]string{rapid.SampledFrom([]string{"Port", "name", "Rear", "extra.x", "Type", "To"}).Draw(t, "title"): "x"}
		format := rapid.SampledFrom(losslessFormats).Draw(t, "format")
		got, err := loadText(written(t, want, format), "")
		if err != nil {
			t.Fatal(err)
		}
		if diff := contentDiff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestWriteKeepsControlCharacters(t *testing.T) {
	want := everyField()
	want.Links[0].Extra["note"] = "a\x1bb\u202ec _x0041_ <&>"
	for _, format := range losslessFormats {
		got, err := loadText(written(t, want, format), "")
		if err != nil {
			t.Fatal(err)
		}
		if diff := contentDiff(want, got); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestWriteDOTKeepsWhatItKnows(t *testing.T) {
	want := everyField()
	got, err := loadText(written(t, want, "dot"), "")
	if err != nil {
		t.Fatal(err)
	}
	want.Devices, want.Devices[0].Extra, want.Links[0].Extra = want.Devices[:2], nil, nil
	if diff := contentDiff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A long YAML list is parsed in pieces, which must not shift its rows.
func TestLongYAMLKeepsItsRows(t *testing.T) {
	want := &Plan{Devices: []Device{{Name: "gpu01"}, {Name: "leaf01"}}}
	for i := range 4000 {
		port := fmt.Sprint("p", i)
		want.Links = append(want.Links, Link{A: End{Device: "gpu01", Port: port}, Z: End{Device: "leaf01", Port: port}})
	}
	got, err := loadText(written(t, want, "yaml"), "")
	if err != nil {
		t.Fatal(err)
	}
	if last, lines := got.Links[len(got.Links)-1], 3+len(want.Devices)+len(want.Links); len(got.Links) != len(want.Links) || last.Source.Row != lines {
		t.Errorf("%d links to row %d, want %d to row %d", len(got.Links), last.Source.Row, len(want.Links), lines)
	}
}

func TestSamplePlansAgree(t *testing.T) {
	want, err := Load("../samples/plans/plan.csv", LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"xlsx", "yaml"} {
		got, err := Load("../samples/plans/plan."+format, LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if diff := contentDiff(want, got); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestSchemaHasTheReadersKeys(t *testing.T) {
	var schema struct {
		Defs map[string]struct{ Properties map[string]any } `json:"$defs"`
	}
	data, err := os.ReadFile("../docs/plan.schema.json")
	if err != nil || json.Unmarshal(data, &schema) != nil {
		t.Fatal("the schema cannot be read:", err)
	}
	end := append(keysOf(endFields(), "device", "port")(), keysOf(deviceFields())()...)
	link := keysOf(linkFields(), "a", "z", "extra")()
	for _, key := range end {
		link = append(link, "a_"+key, "z_"+key)
	}
	for name, keys := range map[string][]string{"device": keysOf(deviceFields(), "name", "extra")(), "end": end, "link": link} {
		if diff := cmp.Diff(slices.Sorted(slices.Values(keys)), slices.Sorted(maps.Keys(schema.Defs[name].Properties))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, format := range losslessFormats {
		for _, rows := range []int{30_720, 307_200} {
			b.Run(fmt.Sprint(format, "/", rows), func(b *testing.B) {
				p := &Plan{}
				for i := range rows {
					a, z := End{Device: fmt.Sprintf("gpu%05d", i/8), Port: fmt.Sprint("rail", i%8)}, End{Device: fmt.Sprintf("leaf%04d", i/32), Port: fmt.Sprint("swp", i%32)}
					p.Links = append(p.Links, Link{A: a, Z: z, SpeedMbps: 400_000, Rail: new(i % 8), Label: fmt.Sprint("C-", i), LengthM: 5})
					if i%8 == 0 {
						p.Devices = append(p.Devices, Device{Name: a.Device, Role: Host, Rack: fmt.Sprint("R", i/32), U: 1 + i%32})
					}
				}
				path := filepath.Join(b.TempDir(), "plan")
				if err := os.WriteFile(path, []byte(written(b, p, format)), 0o600); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					if got, err := Load(path, LoadOptions{}); err != nil || len(got.Links) != rows {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
