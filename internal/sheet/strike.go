package sheet

import (
	"archive/zip"
	"bytes"
	"html"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// strikeMark stands on both sides of a cell that is struck through, as in Markdown.
const strikeMark = "~~"

// overlays are the characters with which plain text is struck through, one after each letter.
const overlays = "\u0335\u0336"

// Unstrike takes the strike-through off a row's cells, and lists the columns that had it. Where only a part of a cell
// is struck through, as in "~~swp4~~ swp5", the rest is its value.
func (r Row) Unstrike() (struck []int) {
	for i, cell := range r.Cells {
		if strings.IndexByte(cell, '~') < 0 && strings.IndexByte(cell, overlays[0]) < 0 {
			continue
		}
		before, rest, _ := strings.Cut(cell, strikeMark)
		inside, after, isMarked := strings.Cut(rest, strikeMark)
		switch kept := Trim(before + after); {
		case isMarked && kept != "":
			r.Cells[i] = kept
		case isMarked:
			r.Cells[i] = inside
			struck = append(struck, i)
		case strings.ContainsAny(cell, overlays):
			r.Cells[i] = strings.NewReplacer("\u0335", "", "\u0336", "").Replace(cell)
			struck = append(struck, i)
		}
	}
	return struck
}

// textRun is a part of a cell's text. One without a font of its own has the cell's.
type textRun struct {
	text            string
	hasFont, struck bool
}

// richText gathers the runs of a text from its tags.
type richText struct {
	runs  []textRun
	inRun bool
}

func (r *richText) add(t tag) {
	if string(t.name) == "r" {
		r.inRun = t.opens()
		if r.inRun {
			r.runs = append(r.runs, textRun{})
		}
	}
	if !r.inRun || t.closes {
		return
	}
	switch run := &r.runs[len(r.runs)-1]; string(t.name) {
	case "rPr":
		run.hasFont = true
	case "strike":
		run.struck = t.isOn()
	case "t":
		run.text = html.UnescapeString(t.text())
	}
}

// take returns the runs so far, which are none for plain text, and starts the next text.
func (r *richText) take() []textRun {
	runs := r.runs
	*r = richText{}
	return runs
}

// isOn reads a tag such as <strike/> or <strike val="0"/>.
func (t tag) isOn() bool { return t.attribute("val=") != "0" && t.attribute("val=") != "false" }

// text is what stands between a tag and the next.
func (t tag) text() string {
	_, text, _ := bytes.Cut(t.rest, []byte(">"))
	return string(bytes.TrimSuffix(text, []byte("<")))
}

// strikeStyles is what a workbook's sheets share on strike-through. excelize tells it only of a sheet that it loads whole.
type strikeStyles struct {
	// formats holds the cell formats whose font is struck through, and texts the shared strings that are made of runs.
	// Both go by their numbers as a sheet writes them.
	formats map[string]bool
	texts   map[string][]textRun
}

func readStrikeStyles(archive *zip.Reader) (*strikeStyles, error) {
	s := &strikeStyles{formats: map[string]bool{}, texts: map[string][]textRun{}}
	for _, file := range archive.File {
		var err error
		switch path.Base(strings.ToLower(file.Name)) {
		case "styles.xml":
			err = skimFile(file, s.formatReader())
		case "sharedstrings.xml":
			err = skimFile(file, s.textReader())
		}
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *strikeStyles) formatReader() func(tag) error {
	struckFonts := map[string]bool{}
	section, count := "", 0
	return func(t tag) error {
		switch name := string(t.name); {
		case name == "fonts", name == "cellXfs":
			section, count = "", 0
			if t.opens() {
				section = name
			}
		case t.closes:
		case section == "fonts" && name == "font":
			count++
		case section == "fonts" && name == "strike":
			struckFonts[strconv.Itoa(count-1)] = t.isOn()
		case section == "cellXfs" && name == "xf":
			if struckFonts[t.attribute("fontId=")] {
				s.formats[strconv.Itoa(count)] = true
			}
			count++
		}
		return nil
	}
}

func (s *strikeStyles) textReader() func(tag) error {
	var text richText
	count := 0
	return func(t tag) error {
		text.add(t)
		if string(t.name) == "si" && !t.opens() {
			if runs := text.take(); runs != nil {
				s.texts[strconv.Itoa(count)] = runs
			}
			count++
		}
		return nil
	}
}

// struckCell is a cell that is struck through. kept is the part of its text that is not, if any.
type struckCell struct {
	column int
	kept   string
}

// strikeFinder follows the tags of a sheet's rows, and lists the cells that are struck through.
type strikeFinder struct {
	styles *strikeStyles
	byRow  map[int][]struckCell

	// The rest is about the present cell. column counts from 1.
	row, column      int
	attributes       []byte
	struck, isShared bool
	text             richText
}

func (f *strikeFinder) add(t tag, row int) {
	if row != f.row {
		f.row, f.column = row, 0
	}
	switch name := string(t.name); {
	case name == "c" && t.closes:
		f.endCell()
	case name == "c":
		f.column++ // a sheet may leave out the names of its cells
		f.attributes = append(f.attributes[:0], t.rest...)
		f.struck = len(f.styles.formats) > 0 && f.styles.formats[t.attribute("s=")]
		f.isShared = len(f.styles.texts) > 0 && t.attribute("t=") == "s"
	case name == "v" && f.isShared && t.opens():
		f.text.runs = f.styles.texts[t.text()]
	case !f.isShared:
		f.text.add(t)
	}
}

func (f *strikeFinder) endCell() {
	runs := f.text.take()
	var kept strings.Builder
	struck := f.struck && runs == nil
	for _, run := range runs {
		if run.struck || f.struck && !run.hasFont {
			struck = true
		} else {
			kept.WriteString(run.text)
		}
	}
	if !struck {
		return
	}
	if column, _, err := excelize.CellNameToCoordinates(tag{rest: f.attributes}.attribute("r=")); err == nil {
		f.column = column
	}
	f.byRow[f.row] = append(f.byRow[f.row], struckCell{f.column - 1, Trim(kept.String())})
}

// mark rewrites the cells of a row that are struck through, for Unstrike to find.
func (f *strikeFinder) mark(row Row) {
	for _, cell := range f.byRow[row.Number] {
		switch text := row.Cell(cell.column); {
		case text == "":
		case cell.kept != "":
			row.Cells[cell.column] = cell.kept
		default:
			row.Cells[cell.column] = strikeMark + text + strikeMark
		}
	}
}
