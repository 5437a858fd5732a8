package labels

import (
	"cmp"
	"image"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/boombuler/barcode/qr"
	"golang.org/x/sync/errgroup"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/pdf"
	"github.com/railcheck/railcheck/render/internal/typeface"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Printing says how labels are printed.
type Printing struct {
	// Sheet is the Avery number of the label sheet. Empty means "L7160".
	Sheet string
	// Skip is how many labels of the first sheet are used already.
	Skip int
	// Font is a TrueType or OpenType file for the letters that the built-in font lacks.
	Font []byte
}

const pointsPerMM = 72 / 25.4

// labelSheet is in millimetres.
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

// PDF writes sheets with a label for each plug of each planned cable, one end after the other.
// It fails before writing anything if a letter is in no font.
func PDF(w io.Writer, r *report.Report, how Printing, opts render.Options) error {
	name := strings.ToUpper(cmp.Or(how.Sheet, "L7160"))
	sheet, known := labelSheets[name]
	perPage, fallback := sheet.columns*sheet.rows, typeface.Parse(how.Font)
	switch {
	case !known:
		return message.Error("labels.unknown-sheet", "sheet", how.Sheet, "known", slices.Sorted(maps.Keys(labelSheets)))
	case how.Skip < 0 || how.Skip >= perPage:
		return message.Error("labels.bad-skip", "count", perPage)
	case how.Font != nil && fallback == nil:
		return message.Error("labels.bad-font")
	}
	p := &labelPrinter{pdf.New(w, sheet.pageWidth*pointsPerMM, sheet.pageHeight*pointsPerMM, fallback), sheet, opts}
	labels := plugLabels(r)
	pages := max(1, (how.Skip+len(labels)+perPage-1)/perPage)
	heading := func(page int) string {
		return dotted(textfile.Printable(opts.Cover.Project), opts.Say(message.New("labels.heading", "page", page+1, "pages", pages, "sheet", name)))
	}
	if err := p.checkLetters(labels, heading(0)); err != nil {
		return err
	}
	for page := range pages {
		p.Text((sheet.left+2)*pointsPerMM, (sheet.top-2.5)*pointsPerMM, 6, false, heading(page))
		first := max(0, page*perPage-how.Skip)
		onPage := labels[first:min(len(labels), (page+1)*perPage-how.Skip)]
		codes, err := qrCodes(onPage)
		if err != nil {
			return err
		}
		for i := range onPage {
			p.draw(&onPage[i], codes[i], (how.Skip+first+i)%perPage)
		}
		if err := p.EndPage(); err != nil {
			return err
		}
	}
	return p.Close(opts.Say(message.New("labels.title")))
}

// qrCodes are made side by side, since they take most of the time.
func qrCodes(labels []plugLabel) ([]image.Image, error) {
	codes := make([]image.Image, len(labels))
	var group errgroup.Group
	for i := range labels {
		if code := labels[i].code(); i == 0 || code != labels[i-1].code() {
			group.Go(func() (err error) {
				if codes[i], err = qr.Encode(code, qr.M, qr.Auto); err != nil {
					return message.Error("labels.too-long", "place", labels[i].link.Source.Text())
				}
				return nil
			})
		}
	}
	err := group.Wait()
	for i := 1; i < len(codes); i++ {
		if codes[i] == nil {
			codes[i] = codes[i-1]
		}
	}
	return codes, err
}

type labelPrinter struct {
	*pdf.Document
	sheet labelSheet
	opts  render.Options
}

// labelLine has its size as a share of the label's largest. One with no text is a rule.
type labelLine struct {
	text string
	size float64
	bold bool
}

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (p *labelPrinter) lines(l *plugLabel) []labelLine {
	where := func(at plugPlace) string {
		rack, u := at.Rack, ""
		if rack != "" {
			rack = message.New("labels.rack", "rack", rack).In(p.opts.Lang)
		}
		if at.U != 0 {
			u = "U" + strconv.Itoa(at.U)
		}
		return dotted(at.Room, rack, u, at.panel)
	}
	far, length := message.New("labels.to", "device", l.far.Name, "port", l.far.port), l.metres()
	if l.legs > 1 {
		far = message.New("labels.legs", "first", far, "count", l.legs-1)
	}
	if length != "" {
		length += " m"
	}
	var lines []labelLine
	add := func(text string, size float64, bold bool) {
		if text != "" {
			lines = append(lines, labelLine{textfile.Printable(text), size, bold})
		}
	}
	add(l.near.Name+"  "+l.near.port, 1, true)
	add(where(l.near), 0.72, false)
	lines = append(lines, labelLine{size: 0.3})
	add(far.In(p.opts.Lang), 0.85, false)
	add(where(l.far), 0.72, false)
	lines = append(lines, labelLine{size: 0.3})
	add(l.name(), 0.85, true)
	add(dotted(words.Speed(l.link.SpeedMbps), l.link.Media, length), 0.72, false)
	if lines[len(lines)-1].text == "" {
		return lines[:len(lines)-1]
	}
	return lines
}

func (p *labelPrinter) checkLetters(labels []plugLabel, heading string) error {
	check := func(text string) error {
		if letter := p.Lacks(text); letter != "" {
			return message.Error("labels.no-font", "letter", letter, "text", text)
		}
		return nil
	}
	for i := range labels {
		for _, line := range p.lines(&labels[i]) {
			if err := check(line.text); err != nil {
				return err
			}
		}
	}
	return check(heading)
}

const lineSpacing = 1.22

func (p *labelPrinter) draw(l *plugLabel, code image.Image, slot int) {
	s := &p.sheet
	width, height := s.width*pointsPerMM, s.height*pointsPerMM
	x := (s.left + float64(slot%s.columns)*s.pitch) * pointsPerMM
	y := s.top*pointsPerMM + float64(slot/s.columns)*height
	// A scanner needs four blank squares on each side of the code.
	const quiet = 4
	box, count := min(height, 0.34*width), code.Bounds().Dx()
	cell := box / float64(count+2*quiet)
	p.Squares(x+quiet*cell, y+(height-box)/2+quiet*cell, cell*float64(count), count, func(column, row int) bool {
		red, _, _, _ := code.At(column, row).RGBA()
		return red == 0
	})
	margin := min(2.5*pointsPerMM, 0.08*height)
	x, width = x+box, width-box-margin
	lines, used := p.fit(p.lines(l), width, height-2*margin)
	y += (height - used) / 2
	for _, line := range lines {
		if line.text == "" {
			p.Rule(x, y+0.7*line.size, width)
		} else {
			p.Text(x, y+0.95*line.size, line.size, line.bold, line.text)
		}
		y += line.size * lineSpacing
	}
}

// fit gives lines their sizes in points. A long line shrinks a little and then wraps: a name is never cut.
func (p *labelPrinter) fit(lines []labelLine, width, height float64) (fitted []labelLine, used float64) {
	const leastShare = 0.72
	for largest := min(height/7, width/9); ; largest *= 0.93 {
		fitted, used = fitted[:0], 0
		for _, line := range lines {
			size := line.size * largest
			line.size = max(leastShare*size, min(size, 0.999*width/p.Width(line.text, line.bold)))
			for rest, more := line.text, true; more; more = rest != "" {
				line.text, rest = p.wrap(rest, line.bold, width/line.size)
				fitted, used = append(fitted, line), used+line.size*lineSpacing
			}
		}
		if used <= height {
			return fitted, used
		}
	}
}

// wrap breaks a text at its last space that fits, or else inside a word.
func (p *labelPrinter) wrap(text string, bold bool, width float64) (line, rest string) {
	for i, letter := range text {
		if width -= p.Width(string(letter), bold); width >= 0 || i == 0 {
			continue
		}
		if space := strings.LastIndexByte(text[:i+1], ' '); space > i/3 {
			i = space
		}
		return text[:i], strings.TrimLeft(text[i:], " ")
	}
	return text, ""
}
