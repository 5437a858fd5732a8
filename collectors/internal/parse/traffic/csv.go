// Package traffic reads the results of traffic tests.
package traffic

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
)

// CSV is the table of results that any tool's output can be turned into.
var CSV = fact.Format{Name: "traffic-csv", Subject: fact.Fabric, Recognise: isCSV, Parse: parseCSV}

// testsPerReading keeps a reading far below the size that a snapshot allows for one.
const testsPerReading = 50_000

// columnKey makes one name of "A Device", "a_device" and "A-DEVICE".
func columnKey(title string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.NewReplacer("µ", "u", "μ", "u").Replace(title))
	if key == "gbits" {
		return "gbps"
	}
	return key
}

func columnOf(header sheet.Row, name string) int {
	key := columnKey(name)
	return slices.IndexFunc(header.Cells, func(title string) bool { return columnKey(title) == key })
}

func isHeader(row sheet.Row) bool {
	has := func(name string) bool { return columnOf(row, name) >= 0 }
	return has("a_device") && has("z_device") && (has("gbps") || has("latency_us"))
}

func isCSV(in fact.Input) bool {
	head := in.Text[:min(len(in.Text), 4096)]
	if !fact.HasAny(head, "gbps", "Gbps", "GBPS", "Gbit", "gbit", "latency", "Latency", "LATENCY") {
		return false
	}
	_, _, found := sheet.UnderHeader([]byte(head), isHeader)
	return found
}

func parseCSV(in fact.Input) ([]*snapshot.Reading, error) {
	header, rows, found := sheet.UnderHeader([]byte(in.Text), isHeader)
	if !found {
		return nil, message.Error("saved.csv-no-rows")
	}
	table := newTable(header)
	tests := make([]snapshot.Test, 0, strings.Count(in.Text, "\n"))
	sum := sha256.New()
	var line []byte
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		if row.IsNote() {
			continue
		}
		test, err := table.test(row)
		if err != nil {
			return nil, message.Error("saved.csv-row", "row", row.Number, "cause", err)
		}
		tests = append(tests, test)
		line = line[:0]
		for _, cell := range row.Cells {
			line = append(append(line, cell...), 0)
		}
		sum.Write(line)
	}
	if len(tests) == 0 {
		return nil, message.Error("saved.csv-no-rows")
	}
	// A run is named after its rows, so that a copy of a file does not count as more tests.
	run := hex.EncodeToString(sum.Sum(nil)[:6])
	for i := range tests {
		tests[i].Run = run
	}
	var readings []*snapshot.Reading
	for part := range slices.Chunk(tests, testsPerReading) {
		readings = append(readings, &snapshot.Reading{Fabric: &snapshot.Fabric{Tests: part}})
	}
	return readings, nil
}

// table knows where each column is. One that the file lacks is at -1, and its cells are empty.
type table struct {
	round, aDevice, aPort, zDevice, zPort, gbps, latency, failed, path, tool int
	// names holds one copy of each name, so that the tests do not pin the file's text in memory.
	names map[string]string
}

func newTable(header sheet.Row) *table {
	at := func(name string) int { return columnOf(header, name) }
	return &table{
		round: at("round"), aDevice: at("a_device"), aPort: at("a_port"), zDevice: at("z_device"), zPort: at("z_port"),
		gbps: at("gbps"), latency: at("latency_us"), failed: at("failed"), path: at("path"), tool: at("tool"),
		names: map[string]string{},
	}
}

func (t *table) name(cell string) string {
	name, known := t.names[cell]
	if !known {
		name = strings.Clone(cell)
		t.names[name] = name
	}
	return name
}

func (t *table) test(row sheet.Row) (test snapshot.Test, err error) {
	text := func(column int) string { return t.name(row.Cell(column)) }
	test = snapshot.Test{
		Round: text(t.round), Row: row.Number, Tool: strings.ToLower(text(t.tool)),
		A: snapshot.TestEnd{Device: text(t.aDevice), Port: text(t.aPort)},
		Z: snapshot.TestEnd{Device: text(t.zDevice), Port: text(t.zPort)},
	}
	// With no line end after it, "3" may be the start of "388.1". A figure that has its decimal point is near enough.
	last := len(row.Cells) - 1
	endsInFigure := last == t.gbps || last == t.latency
	if row.CutShort || row.Unfinished && endsInFigure && row.Cell(last) != "" && !strings.ContainsAny(row.Cell(last), ".,") {
		test.CutShort = true
		return test, nil
	}
	switch {
	case row.BadQuote:
		return test, message.Error("saved.csv-quote")
	case test.A.Device == "":
		return test, message.Error("saved.csv-empty-cell", "column", "a_device")
	case test.Z.Device == "":
		return test, message.Error("saved.csv-empty-cell", "column", "z_device")
	}
	for _, hop := range strings.FieldsFunc(strings.ReplaceAll(row.Cell(t.path), "->", " "), separatesHops) {
		test.Path = append(test.Path, t.name(hop))
	}
	test.Failed, err = parseFailed(row.Cell(t.failed))
	if err != nil {
		return test, err
	}
	test.Gbps, err = parseFigure("gbps", row.Cell(t.gbps))
	if err != nil {
		return test, err
	}
	test.LatencyUS, err = parseFigure("latency_us", row.Cell(t.latency))
	return test, err
}

func separatesHops(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;>|→，、", r)
}

func badCell(column, cell string) error {
	return message.Error("saved.csv-bad-cell", "column", column, "value", fact.Quote(cell))
}

func parseFailed(cell string) (bool, error) {
	switch strings.ToLower(cell) {
	case "", "-", "false", "no", "n", "0", "ok", "否":
		return false, nil
	case "true", "yes", "y", "1", "x", "fail", "failed", "是":
		return true, nil
	}
	return false, badCell("failed", cell)
}

// parseFigure takes a decimal comma too. No rate in Gbit/s reaches the thousands that a comma could group.
func parseFigure(column, cell string) (*float64, error) {
	if cell == "" || cell == "-" || strings.EqualFold(cell, "n/a") {
		return nil, nil
	}
	whole, fraction, hasComma := strings.Cut(cell, ",")
	number := cell
	if hasComma {
		number = whole + "." + fraction
	}
	// "1,200" microseconds could be either.
	isAmbiguous := hasComma && column == "latency_us" && len(fraction) == 3 && whole != "0"
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || isAmbiguous || value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return nil, badCell(column, cell)
	}
	return &value, nil
}
