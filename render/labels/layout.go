package labels

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/pdf"
	"github.com/railcheck/railcheck/render/internal/words"
)

// labelPrinter lays out single labels on a sheet.
type labelPrinter struct {
	*pdf.Document
	sheet labelSheet
	flag  bool
	opts  render.Options
	// places holds where each device is, in words.
	places map[*plan.Device]string
}

// labelLine is a line of a label. One with no text is drawn as a thin rule.
type labelLine struct {
	text string
	// size is a share of the label's largest size, until fit turns it into points.
	size float64
	bold bool
}

func (p *labelPrinter) where(at plugPlace) string {
	place, known := p.places[at.Device]
	if !known {
		rack, u := at.Rack, ""
		if rack != "" {
			rack = message.New("labels.rack", "rack", rack).In(p.opts.Lang)
		}
		if at.U != 0 {
			u = "U" + strconv.Itoa(at.U)
		}
		place = words.Joined(at.Room, rack, u)
		p.places[at.Device] = place
	}
	if at.printed() == at.port {
		return place
	}
	return words.Joined(place, at.port)
}

func (p *labelPrinter) lines(l *plugLabel) []labelLine {
	far, length := message.New("labels.to", "device", l.far.Name, "port", l.far.printed()), l.metres()
	if l.legs > 1 {
		far = message.New("labels.legs", "first", far, "count", l.legs-1)
	}
	if length != "" {
		length += " m"
	}
	lines := make([]labelLine, 0, 8)
	add := func(text string, size float64, bold bool) {
		if text != "" {
			lines = append(lines, labelLine{textfile.Printable(text), size, bold})
		}
	}
	add(l.near.Name+"  "+l.near.printed(), 1, true)
	add(p.where(l.near), 0.72, false)
	lines = append(lines, labelLine{size: 0.3})
	add(far.In(p.opts.Lang), 0.85, false)
	add(p.where(l.far), 0.72, false)
	lines = append(lines, labelLine{size: 0.3})
	add(l.name(), 0.85, true)
	add(words.Joined(words.Speed(l.link.SpeedMbps), l.link.Media, length), 0.72, false)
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

// area is a part of a page, in points.
type area struct{ x, y, width, height float64 }

// The middle of a flag label goes round a cord of up to 3 mm, and each of its faces needs some width to be read.
const (
	flagWrapMM      = 10
	leastFlagFaceMM = 20
)

func (p *labelPrinter) draw(l *plugLabel, code *pdf.Grid, slot int) {
	s := &p.sheet
	whole := area{
		x: (s.left + float64(slot%s.columns)*s.pitch) * pointsPerMM, y: (s.top + float64(slot/s.columns)*s.height) * pointsPerMM,
		width: s.width * pointsPerMM, height: s.height * pointsPerMM,
	}
	margin := min(2.5*pointsPerMM, 0.08*whole.height)
	if !p.flag {
		box := p.drawCode(code, whole, 0.34)
		p.drawLines(p.lines(l), area{whole.x + box, whole.y + margin, whole.width - box - margin, whole.height - 2*margin})
		return
	}
	// Folded round the cord, one face has all the words, and the other the code with the cable's name.
	face := (whole.width - flagWrapMM*pointsPerMM) / 2
	p.drawLines(p.lines(l), area{whole.x + margin, whole.y + margin, face - margin, whole.height - 2*margin})
	for y := margin; y < whole.height-margin; y += 2.5 {
		p.Rule(whole.x+whole.width/2-0.4, whole.y+y, 0.8)
	}
	back := area{whole.x + whole.width - face, whole.y, face, whole.height}
	box := p.drawCode(code, back, 0.55)
	name := []labelLine{{textfile.Printable(l.code()), 2, true}}
	p.drawLines(name, area{back.x + box, back.y + margin, face - box - margin, back.height - 2*margin})
}

// drawCode puts a QR code at the left of an area, in no more than a share of its width, and gives the width that it took.
func (p *labelPrinter) drawCode(code *pdf.Grid, in area, share float64) float64 {
	// A scanner needs four blank squares on each side of the code.
	const quiet = 4
	box, count := min(in.height, share*in.width), code.Cells
	cell := box / float64(count+2*quiet)
	p.Squares(in.x+quiet*cell, in.y+(in.height-box)/2+quiet*cell, cell, code)
	return box
}

func (p *labelPrinter) drawLines(lines []labelLine, in area) {
	lines, used := p.fit(lines, in.width, in.height)
	y := in.y + (in.height-used)/2
	for _, line := range lines {
		if line.text == "" {
			p.Rule(in.x, y+0.7*line.size, in.width)
		} else {
			p.Text(in.x, y+0.95*line.size, line.size, line.bold, line.text)
		}
		y += line.size * lineSpacing
	}
}

// fit gives lines their sizes in points. A long line shrinks a little and then wraps: a name is never cut.
func (p *labelPrinter) fit(lines []labelLine, width, height float64) (fitted []labelLine, used float64) {
	const leastShare = 0.72
	fitted = make([]labelLine, 0, len(lines))
	for largest := min(height/7, width/9); ; largest *= 0.93 {
		fitted, used = fitted[:0], 0
		for _, line := range lines {
			size := line.size * largest
			fitting := 0.999 * width / p.Width(line.text, line.bold)
			line.size = max(leastShare*size, min(size, fitting))
			for rest := ""; ; line.text = rest {
				if line.size > fitting {
					line.text, rest = p.wrap(line.text, line.bold, width/line.size)
				}
				fitted = append(fitted, line)
				used += line.size * lineSpacing
				if rest == "" {
					break
				}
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
		width -= p.Width(string(letter), bold)
		if width >= 0 || i == 0 {
			continue
		}
		if space := strings.LastIndexByte(text[:i+1], ' '); space > i/3 {
			i = space
		}
		return text[:i], strings.TrimLeft(text[i:], " ")
	}
	return text, ""
}
