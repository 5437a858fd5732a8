package sheet

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// sharedParts is what the sheets of a workbook have in common.
type sharedParts struct {
	strings []cellText
	// struck holds the numbers of the cell formats whose font is struck through.
	struck map[int]bool
}

// stringReader follows the tags of the shared strings.
func (s *sharedParts) stringReader(partName string) func(*tag) error {
	var text richTextReader
	return func(t *tag) error {
		if !text.add(t) {
			return damaged(message.Error("spreadsheet.broken-part", "part", partName))
		}
		if string(t.name) == "si" && !t.opens {
			s.strings = append(s.strings, text.result(""))
			text.reset()
		}
		return nil
	}
}

// errEnough ends the reading of a sheet whose further rows are not wanted.
var errEnough = errors.New("no more rows are wanted")

// cellReader makes rows of cells from the tags of a sheet.
//
// excelize's own Rows takes four times as long (BenchmarkWorkbook), which for a large plan is longer than all the rest of a run.
// It also tells neither what is struck through nor where a sheet breaks off.
type cellReader struct {
	*sharedParts
	formats *numberFormats
	merged  *mergedCells
	yield   func(Row, error) bool

	row Row
	// above holds the last text of each column. Most cells repeat it.
	above [maxColumns]string

	// The rest is about the present cell. column counts from 0.
	inCell        bool
	column, style int
	kind          []byte
	text          richTextReader
}

func (r *cellReader) add(t *tag) error {
	switch string(t.name) {
	case "row":
		if !t.closes {
			if err := r.startRow(wholeNumber(t.attribute("r"))); err != nil {
				return err
			}
		}
		if !t.opens {
			return r.endRow()
		}
	case "c":
		if t.closes {
			return r.endCell()
		}
		return r.startCell(t)
	case "is":
		if t.opens {
			r.text.reset() // a value beside an inline text does not count
		}
	default:
		if r.inCell && !r.text.add(t) {
			return brokenAt(r.row.Number)
		}
	}
	return nil
}

// wholeNumber is 0 for a text that is no number.
func wholeNumber(text []byte) int {
	n, _ := strconv.Atoi(string(text))
	return n
}

// startRow first gives the empty rows that the sheet leaves out. A row that has no number follows the last.
func (r *cellReader) startRow(number int) error {
	r.column = -1
	for r.row.Number++; r.row.Number < number; r.row.Number++ {
		if err := r.endRow(); err != nil {
			return err
		}
	}
	return nil
}

func (r *cellReader) endRow() error {
	r.merged.repeatInto(&r.row)
	if !r.yield(r.row, nil) {
		return errEnough
	}
	r.row.Cells = r.row.Cells[:0]
	return nil
}

func (r *cellReader) startCell(t *tag) error {
	r.column++ // a sheet may leave out the names of its cells
	if name := t.attribute("r"); len(name) > 0 {
		r.column = columnOf(name)
	}
	if r.column < 0 {
		return brokenAt(r.row.Number)
	}
	r.inCell = t.opens
	if r.inCell {
		r.style, r.kind = wholeNumber(t.attribute("s")), append(r.kind[:0], t.attribute("t")...)
		r.text.reset()
	}
	return nil
}

// columnOf gives 0 for A1 and 27 for AB7, and -1 for a name without letters. It counts no further than maxColumns.
func columnOf(cellName []byte) int {
	column := 0
	for _, c := range cellName {
		if letter := c | 0x20; letter >= 'a' && letter <= 'z' { // in lower case
			column = min(26*column+int(letter-'a')+1, maxColumns+1)
		}
	}
	return column - 1
}

func (r *cellReader) endCell() error {
	isWanted := r.inCell && len(r.text.text) > 0 && r.column < maxColumns
	r.inCell = false
	if !isWanted {
		return nil
	}
	value, err := r.value()
	if err != nil || value.text == "" {
		return err
	}
	for len(r.row.Cells) <= r.column {
		r.row.Cells = append(r.row.Cells, "")
	}
	r.row.Cells[r.column] = markStrike(Trim(value.text), value.runs, r.struck[r.style])
	return nil
}

// value is the present cell as Excel shows it.
func (r *cellReader) value() (value cellText, err error) {
	if string(r.kind) == "s" {
		index, err := strconv.Atoi(string(bytes.TrimSpace(r.text.text)))
		if err != nil || index < 0 || index >= len(r.strings) {
			return value, brokenAt(r.row.Number)
		}
		value = r.strings[index]
	} else {
		value = r.text.result(r.above[r.column])
		r.above[r.column] = value.text
	}
	switch string(r.kind) {
	case "s", "inlineStr":
		value.text, err = r.formats.text(r.style, value.text)
	case "str", "e": // a formula's text, or its error
	case "b":
		if isTrue, notBool := strconv.ParseBool(value.text); notBool == nil { // Excel writes 0 and 1, and others write the words
			value.text = strings.ToUpper(strconv.FormatBool(isTrue))
		}
	case "d":
		if date, notDate := time.Parse(time.RFC3339, value.text); notDate == nil {
			value.text, err = r.formats.show(r.style, date)
		}
	default:
		value.text, err = r.formats.show(r.style, storedNumber(value.text))
	}
	return value, err
}
