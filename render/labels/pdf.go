package labels

import (
	"cmp"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/pdf"
	"github.com/railcheck/railcheck/render/internal/typeface"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Printing says how labels are printed.
type Printing struct {
	// Sheet is the Avery number of the label sheet, or the size in millimetres of a label on a roll, as "62x29".
	// Empty means "L7160".
	Sheet string
	// Flag lays a label out to be folded round a thin fibre, so that its two halves stick to each other.
	Flag bool
	// Skip is how many labels of the first sheet are used already.
	Skip int
	// Font is a TrueType or OpenType file for the letters that the built-in font lacks.
	Font []byte
	// Progress, if set, is told of each page that is done.
	Progress func(done, total int)
}

const pointsPerMM = 72 / 25.4

// labelSheet is a sheet of labels, measured in millimetres. The pitch is the distance from one column to the next.
type labelSheet struct {
	pageWidth, pageHeight, left, top, width, height, pitch float64
	columns, rows                                          int
}

// labelSheets have the measures of LibreOffice's list of labels.
var labelSheets = map[string]labelSheet{
	"L7159": {210, 297, 6.46, 13.06, 64, 33.86, 66.54, 3, 8},
	"L7160": {210, 297, 7.2, 15.15, 63.5, 38.1, 66.04, 3, 7},
	"L7163": {210, 297, 4.67, 15.15, 99.06, 38.1, 101.6, 2, 7},
	"L7651": {210, 297, 4.67, 10.9, 38.1, 21.17, 40.64, 5, 13},
	"5160":  {215.9, 279.4, 4.78, 12.7, 66.68, 25.4, 69.85, 3, 10},
	"5161":  {215.9, 279.4, 3.96, 12.7, 101.6, 25.4, 106.36, 2, 10},
	"5163":  {215.9, 279.4, 3.96, 12.7, 101.6, 50.8, 106.36, 2, 5},
}

// rollSize matches the width and height of a label on a roll.
var rollSize = regexp.MustCompile(`^(\d+(?:\.\d+)?) *(?:MM)? *[X×*] *(\d+(?:\.\d+)?) *(?:MM)?$`)

// The sizes of label on a roll that can be laid out, in millimetres.
const (
	leastRollWidth  = 25
	leastRollHeight = 12
	mostRollSide    = 300
)

// sheetNamed finds an Avery sheet, or makes a page of one label for a roll printer.
func sheetNamed(name string) (labelSheet, error) {
	if sheet, known := labelSheets[name]; known {
		return sheet, nil
	}
	size := rollSize.FindStringSubmatch(name)
	if size == nil {
		return labelSheet{}, message.Error("labels.unknown-sheet", "sheet", name, "known", slices.Sorted(maps.Keys(labelSheets)))
	}
	width, _ := strconv.ParseFloat(size[1], 64) // the pattern has let only numbers through
	height, _ := strconv.ParseFloat(size[2], 64)
	if width < leastRollWidth || height < leastRollHeight || max(width, height) > mostRollSide {
		return labelSheet{}, message.Error("labels.bad-roll", "width", leastRollWidth, "height", leastRollHeight, "most", mostRollSide)
	}
	return labelSheet{pageWidth: width, pageHeight: height, width: width, height: height, columns: 1, rows: 1}, nil
}

// PDF writes sheets with a label for each plug of each planned cable, one end after the other.
// It fails before writing anything if a letter is in no font.
func PDF(w io.Writer, r *report.Report, how Printing, opts render.Options) error {
	name := strings.ToUpper(cmp.Or(how.Sheet, "L7160"))
	sheet, err := sheetNamed(name)
	perPage, fallback := sheet.columns*sheet.rows, typeface.Parse(how.Font)
	switch {
	case err != nil:
		return err
	case how.Flag && sheet.width < flagWrapMM+2*leastFlagFaceMM:
		return message.Error("labels.narrow-flag", "width", sheet.width, "least", flagWrapMM+2*leastFlagFaceMM)
	case how.Skip < 0 || how.Skip >= perPage:
		return message.Error("labels.bad-skip", "count", perPage)
	case how.Font != nil && fallback == nil:
		return message.Error("labels.bad-font")
	}
	document := pdf.New(w, sheet.pageWidth*pointsPerMM, sheet.pageHeight*pointsPerMM, fallback)
	p := &labelPrinter{document, sheet, how.Flag, opts, map[*plan.Device]string{}}
	labels := plugLabels(r)
	pages := max(1, (how.Skip+len(labels)+perPage-1)/perPage)
	heading := func(page int) string {
		text := message.New("labels.heading", "page", page+1, "pages", pages, "sheet", name)
		return words.Joined(textfile.Printable(opts.Cover.Project), opts.Say(text))
	}
	if err := p.checkLetters(labels, heading(0)); err != nil {
		return err
	}
	codes := newCodeQueue(labels)
	for page := range pages {
		if sheet.top > 0 { // a roll has no margin for a heading
			p.Text((sheet.left+2)*pointsPerMM, (sheet.top-2.5)*pointsPerMM, 6, false, heading(page))
		}
		for i := max(0, page*perPage-how.Skip); i < min(len(labels), (page+1)*perPage-how.Skip); i++ {
			code, err := codes.code(i)
			if err != nil {
				return err
			}
			p.draw(&labels[i], code, (how.Skip+i)%perPage)
		}
		if err := p.EndPage(); err != nil {
			return err
		}
		if how.Progress != nil {
			how.Progress(page+1, pages)
		}
	}
	return p.Close(opts.Say(message.New("labels.title")))
}
