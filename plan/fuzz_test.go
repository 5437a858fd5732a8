package plan

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/sheet"
)

// wantWholeLinks is what every reader promises of a plan that it accepts.
func wantWholeLinks(t *testing.T, p *Plan) {
	t.Helper()
	known := map[string]bool{}
	for _, d := range p.Devices {
		known[d.Name] = d.Name != ""
	}
	for _, l := range p.Links {
		if !known[l.A.Device] || !known[l.Z.Device] || l.A.Port == "" || l.Z.Port == "" {
			t.Fatalf("%+v lacks a device or a port", l)
		}
	}
}

// FuzzLoad covers the choice of a reader, the encodings and --columns.
func FuzzLoad(f *testing.F) {
	for _, test := range readable {
		f.Add(test.text, test.columns)
	}
	for _, test := range unreadable {
		f.Add(test.text, test.columns)
	}
	f.Fuzz(func(t *testing.T, text, columns string) {
		if p, err := loadText(text, columns); err == nil {
			wantWholeLinks(t, p)
		}
	})
}

// fuzzReader keeps every input with one reader, whatever it comes to look like.
func fuzzReader(f *testing.F, read func(*loader, string) error, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, _ := newLoader(LoadOptions{})
		if read(l, text) != nil {
			return
		}
		if p, err := l.finish("plan"); err == nil {
			wantWholeLinks(t, p)
		}
	})
}

func FuzzCSV(f *testing.F) {
	fuzzReader(f, func(l *loader, text string) error {
		return l.readSheets("plan", func(each func(sheet.Sheet) error) error { return each(sheet.Text([]byte(text), l.headerTest())) })
	}, written(f, everyField(), "csv"), readable["panels on a trunk"].text, readable["side by side"].text, readable["dates"].text)
}

func FuzzYAML(f *testing.F) {
	fuzzReader(f, func(l *loader, text string) error { return l.readDocument("plan", []byte(text), document.VisitYAML) },
		written(f, everyField(), "yaml"), readable["YAML"].text, readable["containerlab"].text)
}

func FuzzJSON(f *testing.F) {
	fuzzReader(f, func(l *loader, text string) error { return l.readDocument("plan", []byte(text), document.VisitJSON) },
		written(f, everyField(), "json"), readable["JSON rows"].text)
}

func FuzzDOT(f *testing.F) {
	fuzzReader(f, func(l *loader, text string) error { return l.readDOT("plan", text) }, written(f, everyField(), "dot"), readable["DOT"].text)
}

func FuzzIBDM(f *testing.F) {
	fuzzReader(f, func(l *loader, text string) error { l.readIBDM("plan", text); return nil }, readable["ibdm"].text)
}

const firstSheet = "xl/worksheets/sheet1.xml"

// FuzzWorkbook changes a sheet's XML, since the archive's checksums would stop nearly any other change.
func FuzzWorkbook(f *testing.F) {
	book := written(f, everyField(), "xlsx")
	fuzzReader(f, func(l *loader, sheet string) error {
		return l.readBytes("plan", []byte(withPart(book, firstSheet, sheet)))
	},
		`<worksheet><sheetData><row r="1"><c r="A1" t="str"><v>From</v></c><c t="str"><v>Port</v></c><c t="str"><v>To</v></c><c t="str"><v>Port</v></c></row>`+
			`<row r="2"><c t="inlineStr"><is><t>h1</t></is></c><c><v>1</v></c><c t="str"><v>s1</v></c><c s="1"><v>46023</v></c></row></sheetData>`+
			`<mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>`)
}

// withPart replaces or adds one file of a workbook. Nothing here can fail: it all happens in memory.
func withPart(book, name, content string) string {
	from, _ := zip.NewReader(strings.NewReader(book), int64(len(book)))
	var data bytes.Buffer
	to := zip.NewWriter(&data)
	for _, file := range from.File {
		if file.Name != name {
			_ = to.Copy(file)
		}
	}
	part, _ := to.CreateHeader(&zip.FileHeader{Name: name})
	_, _ = io.WriteString(part, content)
	_ = to.Close()
	return data.String()
}
