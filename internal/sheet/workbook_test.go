package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"testing"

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

func TestABrokenOrOversizedWorkbookIsRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"row 7 has more than the limit of 100,000 XML": bookOfRows(`<row r="7">` + strings.Repeat("<c/>", 100_001) + "</row>" + sheetEnd),
		"deeper than the limit of 64 levels":           bookOfRows("<row>" + strings.Repeat("<a>", 64)),
		"longer than the limit of 4 MiB":               bookOfRows("<row>" + fmt.Sprintf(textCell, strings.Repeat("x", 4<<20)) + "</row>" + sheetEnd),
		"1,048,576 rows":                               bookOfRows(strings.Repeat("<row/>", 1<<20+1) + sheetEnd),
		"cannot be read past row 1":                    bookOfRows(`<row r="1">` + fmt.Sprintf(textCell, "R&D") + `</row><row r="2"></row>` + sheetEnd),
		"cannot be read past row 2":                    bookOfRows(`<row r="1"></row><row r="2"><c`),
		"2,000,000 XML tags":                           bookWith("xl/styles.xml", strings.Repeat("<xf/>", 2_000_001)),
	} {
		if _, err := readWorkbook(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkSkim sets skim beside the standard tokeniser, and beside all the work of reading the sheet.
func BenchmarkSkim(b *testing.B) {
	rows := strings.Repeat("<row>"+strings.Repeat(fmt.Sprintf(textCell, "leaf0001"), 8)+"</row>", 10_000) + sheetEnd
	b.Run("skim", func(b *testing.B) {
		for b.Loop() {
			if err := skim(strings.NewReader(sheetStart+rows), "sheet", func(tag) error { return nil }); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("RawToken", func(b *testing.B) {
		for b.Loop() {
			tokens := xml.NewDecoder(strings.NewReader(sheetStart + rows))
			for {
				if _, err := tokens.RawToken(); err != nil {
					break
				}
			}
		}
	})
	b.Run("Workbook", func(b *testing.B) {
		data := bookOfRows(rows)
		for b.Loop() {
			if _, err := readWorkbook(data); err != nil {
				b.Fatal(err)
			}
		}
	})
}
