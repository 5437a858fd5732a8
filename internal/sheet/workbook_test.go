package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
)

const (
	textCell   = `<c t="inlineStr"><is><t>%s</t></is></c>`
	sheetStart = "<worksheet><sheetData>"
	sheetEnd   = "</sheetData></worksheet>"
)

// bookWith is an empty workbook with one part replaced. Nothing here can fail: it all happens in memory.
func bookWith(name, content string) []byte {
	empty, _ := excelize.NewFile().WriteToBuffer()
	from, _ := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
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
	return data.Bytes()
}

func bookOfRows(rows string) []byte { return bookWith("xl/worksheets/sheet1.xml", sheetStart+rows) }

func readWorkbook(data []byte) (rows []string, err error) {
	err = Workbook(data, func(s Sheet) error {
		for row, err := range s.Rows {
			if err != nil {
				return err
			}
			rows = append(rows, strings.Join(row.Cells, ","))
		}
		return nil
	})
	return rows, err
}

func TestMergedCellsRepeatTheirValue(t *testing.T) {
	rows, err := readWorkbook(bookOfRows("<row>" + fmt.Sprintf(textCell, " h1 ") + "</row><row/><row><c/>" + fmt.Sprintf(textCell, "x") +
		`</row></sheetData><mergeCells><mergeCell ref="A1:B2"/></mergeCells></worksheet>`))
	if got := strings.Join(rows, ";"); got != "h1,h1;h1,h1;,x" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestASheetIsReadInTheEncodingThatItDeclares(t *testing.T) {
	for encoding, text := range map[string][2]string{"GBK": {"\xb6\xcb\xbf\xda", "端口"}, "ISO-8859-1": {"B\xfcro", "Büro"}, "UTF-8": {"端口", "端口"}} {
		part := `<?xml version="1.0" encoding="` + encoding + `"?>` + sheetStart + "<row>" + fmt.Sprintf(textCell, text[0]) + "</row>" + sheetEnd
		if rows, err := readWorkbook(bookWith("xl/worksheets/sheet1.xml", part)); err != nil || strings.Join(rows, ";") != text[1] {
			t.Errorf("%s gives %q, %v", encoding, rows, err)
		}
	}
}

func TestABrokenOrOversizedWorkbookIsRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"row 7 has more than the limit of 100,000 XML": bookOfRows(`<row r="7">` + strings.Repeat("<c/>", 100_001) + "</row>" + sheetEnd),
		"deeper than the limit of 64 levels":           bookOfRows("<row>" + strings.Repeat("<a>", 64)),
		"longer than the limit of 4 MiB":               bookOfRows("<row>" + fmt.Sprintf(textCell, strings.Repeat("x", 4<<20)) + "</row>" + sheetEnd),
		"1,048,576 rows":                               bookOfRows(strings.Repeat("<row/>", 1<<20+1) + sheetEnd),
		"cannot be read past row 1":                    bookOfRows(`<row r="1">` + fmt.Sprintf(textCell, "R&D") + `</row><row r="2"></row>` + sheetEnd),
		"cannot be read past row 2":                    bookOfRows(`<row r="1"></row><row r="2"><c`),
		"cannot be read past row 3":                    bookOfRows(`<row r="3"><c t="s"><v>9</v></c></row>` + sheetEnd),
		"2,000,000 XML tags":                           bookWith("xl/styles.xml", strings.Repeat("<xf/>", 2_000_001)),
	} {
		if _, err := readWorkbook(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCellsAreReadAsExcelizeReadsThem(t *testing.T) {
	book := excelize.NewFile()
	values := []any{
		"leaf01", " R&D <b> ", "端口\r\n1", "_x0041_", 7, 1.1 + 2.2, 1234567.5, 1e21, -3, true, false, "010",
		time.Date(2025, 3, 4, 0, 0, 0, 0, time.UTC),
	}
	styles := []excelize.Style{{}, {NumFmt: 3}, {NumFmt: 14}, {NumFmt: 16}, {NumFmt: 49}}
	for _, format := range []string{`"swp"0`, `"port "@`, "000", `[>1]0.0;0`} {
		styles = append(styles, excelize.Style{CustomNumFmt: &format})
	}
	for i, style := range styles {
		row := 2*i + 1 // with an empty row between two
		id, err := book.NewStyle(&style)
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("B", row), &values),
			book.SetCellRichText("Sheet1", fmt.Sprint("AB", row), []excelize.RichTextRun{{Text: "sw"}, {Text: "p1", Font: &excelize.Font{Bold: true}}}),
			book.SetCellStyle("Sheet1", fmt.Sprint("B", row), fmt.Sprint("N", row), id))
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	got, err := readWorkbook(data.Bytes())
	if diff := cmp.Diff(readByExcelize(t, data.Bytes()), got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func readByExcelize(t testing.TB, data []byte) (rows []string) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	all, err := book.GetRows("Sheet1")
	if err != nil {
		t.Fatal(err)
	}
	for _, cells := range all {
		for i := range cells {
			cells[i] = Trim(cells[i])
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	return rows
}

func TestEveryWayToWriteACellIsRead(t *testing.T) {
	for cells, want := range map[string]string{
		`<x:c r = 'B1'` + "\n" + `t='inlineStr'><x:is><x:t>a/>b</x:t></x:is></x:c>`:            ",a/>b",
		fmt.Sprintf(textCell, "a<![CDATA[<c>&]]>b<!-- <c> -->c&#x41;&amp;"):                    "a<c>&bcA&",
		`<c t="inlineStr"> <is> <t>東京</t> <rPh sb="0" eb="2"><t>トウキョウ</t></rPh> </is> </c>`:    "東京",
		`<c t="str"><f>IF(A2>1,"a","b")</f><v>a</v></c><c><f t="shared" ref=">"/><v>2</v></c>`: "a,2",
		`<c r="C1"><v>3</v></c><c r="A1"><v>1</v></c><c t="e"><v>#N/A</v></c>`:                 "1,#N/A,3",
		`<c t="b"><v>false</v></c><c t="b"><v>0</v></c><c t="b"><v>true</v></c>`:               "FALSE,FALSE,TRUE",
		`<c s="99"><v>5</v></c><c r="XFD1"><v>1</v></c>`:                                       "5",
	} {
		rows, err := readWorkbook(bookOfRows("<row>" + cells + "</row>" + sheetEnd))
		if got := strings.Join(rows, ";"); got != want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", cells, got, err, want)
		}
	}
}

// BenchmarkWorkbook sets the reading of a sheet beside excelize's, and skim beside the standard tokeniser.
func BenchmarkWorkbook(b *testing.B) {
	rows := strings.Repeat("<row>"+strings.Repeat(fmt.Sprintf(textCell, "leaf0001"), 8)+"</row>", 10_000) + sheetEnd
	data := bookOfRows(rows)
	var spent [4]time.Duration
	for b.Loop() {
		for i, read := range []func() error{
			func() error { _, err := readWorkbook(data); return err },
			func() error { readByExcelize(b, data); return nil },
			func() error {
				return skim(strings.NewReader(sheetStart+rows), "sheet", func(*tag) error { return nil })
			},
			func() error {
				for tokens := xml.NewDecoder(strings.NewReader(sheetStart + rows)); ; {
					if token, _ := tokens.RawToken(); token == nil {
						return nil
					}
				}
			},
		} {
			start := time.Now()
			if err := read(); err != nil {
				b.Fatal(err)
			}
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "excelize/Workbook")
	b.ReportMetric(float64(spent[3])/float64(spent[2]), "RawToken/skim")
}
