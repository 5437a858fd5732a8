package certificate

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render/internal/pdf"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// An A4 page, in points.
const (
	pageWidth, pageHeight = 595.28, 841.89
	left, right           = 44.0, pageWidth - 44
	width                 = right - left
	top, bottom           = 66.0, pageHeight - 52
	// leading is the height of a line, as a multiple of its letters' size.
	leading = 1.35
)

const (
	ink   pdf.Colour = 0x1b2430
	faint pdf.Colour = 0x5b6775
	rule  pdf.Colour = 0xc5ccd4
	wash  pdf.Colour = 0xf3f5f7
	paper pdf.Colour = 0xffffff
	blue  pdf.Colour = 0x3b7bb5
	red   pdf.Colour = 0xb3261e
)

var (
	verdictColours = map[report.Verdict]pdf.Colour{report.Pass: 0x007a5a, report.Fail: red, report.Incomplete: 0x9a5b00, "": faint}
	markColours    = map[report.Verdict]pdf.Colour{report.Fail: 0xf6dcda, report.Incomplete: 0xf6e6c8}
)

// style is how a text is set.
type style struct {
	size   float64
	bold   bool
	colour pdf.Colour
}

var (
	body   = style{9, false, ink}
	strong = style{9, true, ink}
	small  = style{7.5, false, faint}
)

// startPage heads a page. Any verdict but a pass gets a band and a mark across the page, which a black-and-white copy keeps.
func (c *certificate) startPage() {
	c.page++
	c.y = top
	verdict := c.report.Verdict
	heading, status := style{8.5, false, faint}, style{10, true, verdictColours[verdict]}
	if verdict != report.Pass {
		mark := style{1, true, markColours[verdict]}
		mark.size = min(120, 640/c.Width(c.word("not-accepted"), true))
		c.Turned(pageWidth/2, pageHeight/2, 52, func() { c.centred(pageWidth/2, pageHeight/2+mark.size/3, mark, c.word("not-accepted")) })
		c.Use(verdictColours[verdict])
		c.Fill(left-8, 26, width+16, 24)
		heading.colour, status.colour = paper, paper
	} else {
		c.Use(rule)
		c.Line(left, 50, right, 50, 0.5)
	}
	c.rightAligned(right, 41.5, status, c.word("status-"+string(verdict)))
	title := c.name()
	if project := c.opts.Cover.Project; project != "" {
		title += words.Separator + project
	}
	c.put(left, 41.5, heading, c.wrap(title, heading, width*0.58, 1)[0])
}

func (c *certificate) endPage() {
	const baseline = pageHeight - 30
	c.Use(rule)
	c.Line(left, baseline-11, right, baseline-11, 0.5)
	// The start of the checksum ties each page to the one that is signed.
	c.put(left, baseline, small, c.opts.Cover.Time(c.report.Time)+words.Separator+"evidence.zip "+c.evidence[:min(len(c.evidence), 16)])
	c.rightAligned(right, baseline, small, c.opts.Say(message.New("certificate.page", "page", c.page, "pages", c.pages)))
	c.err = cmp.Or(c.err, c.EndPage())
}

// need starts another page unless this one has so much room left.
func (c *certificate) need(height float64) {
	if c.y+height > bottom {
		c.endPage()
		c.startPage()
	}
}

// put draws a line from a point on its baseline.
func (c *certificate) put(x, y float64, s style, text string) {
	c.Use(s.colour)
	c.Text(x, y, s.size, s.bold, c.drawable(text))
}

func (c *certificate) widthOf(s style, text string) float64 {
	return s.size * c.Width(c.drawable(text), s.bold)
}

func (c *certificate) centred(x, y float64, s style, text string) {
	c.put(x-c.widthOf(s, text)/2, y, s, text)
}

func (c *certificate) rightAligned(x, y float64, s style, text string) {
	c.put(x-c.widthOf(s, text), y, s, text)
}

// drawable shows a letter that no font has as a box, where the writer would leave it out.
func (c *certificate) drawable(text string) string {
	return strings.Map(func(letter rune) rune {
		if c.Lacks(string(letter)) != "" {
			return '□'
		}
		return letter
	}, text)
}

// wrap breaks a text into at least one line and at most so many. What does not fit ends in an ellipsis.
func (c *certificate) wrap(text string, s style, room float64, most int) []string {
	var lines []string
	rest := []rune(textfile.Printable(text))
	for {
		fits := 0
		for used := 0.0; fits < len(rest); fits++ {
			used += c.widthOf(s, string(rest[fits]))
			if used > room && fits > 0 {
				break
			}
		}
		if fits == len(rest) {
			return append(lines, string(rest))
		}
		if len(lines) == most-1 {
			return append(lines, string(rest[:max(fits-2, 0)])+"…")
		}
		end := lastBreak(rest, fits)
		lines = append(lines, strings.TrimSpace(string(rest[:end])))
		rest = []rune(strings.TrimSpace(string(rest[end:])))
	}
}

// lastBreak is where to end a line of which so many letters fit: at a space or before a Chinese character, else at the edge.
func lastBreak(text []rune, fits int) int {
	for at := fits; at > 0; at-- {
		if text[at] == ' ' || unicode.Is(unicode.Han, text[at]) && text[at-1] != '（' {
			return at
		}
	}
	return fits
}

// lines draws lines downwards from a top edge, and gives their height.
func (c *certificate) lines(x, y float64, s style, lines []string) float64 {
	for i, line := range lines {
		c.put(x, y+s.size*(1+leading*float64(i)), s, line)
	}
	return heightOf(s, lines)
}

func heightOf(s style, lines []string) float64 { return s.size * leading * float64(len(lines)) }

func (c *certificate) paragraph(s style, text string, most int) {
	lines := c.wrap(text, s, width, most)
	c.need(heightOf(s, lines))
	c.y += c.lines(left, c.y, s, lines) + 3
}

func (c *certificate) title(name string) {
	c.paragraph(style{15, true, ink}, c.word(name), 1)
	c.y += 2
}

func (c *certificate) heading(text string) {
	c.need(60)
	c.y += 10
	c.paragraph(style{11, true, ink}, text, 1)
}

// networkHeading has a network's name, and its verdict at the right.
func (c *certificate) networkHeading(name string, verdict report.Verdict) {
	s := style{11, true, ink}
	c.y += 8
	c.lines(left, c.y, s, c.wrap(name, s, width-100, 1))
	if verdict != "" {
		c.rightAligned(right, c.y+s.size, style{11, true, verdictColours[verdict]}, c.verdictWord(verdict))
	}
	c.y += 18
}

// cell is a text in a table.
type cell struct {
	style
	text string
}

// row draws a row of a table, whose columns have these shares of the page's width.
func (c *certificate) row(shares []float64, cells ...cell) {
	const padding, mostLines = 2.5, 3
	texts, height := make([][]string, len(cells)), 0.0
	for i, item := range cells {
		texts[i] = c.wrap(item.text, item.style, shares[i]*width-8, mostLines)
		height = max(height, heightOf(item.style, texts[i])+2*padding)
	}
	c.need(height)
	x := left
	for i, item := range cells {
		c.lines(x, c.y+padding, item.style, texts[i])
		x += shares[i] * width
	}
	c.y += height
	c.Use(rule)
	c.Line(left, c.y, right, c.y, 0.4)
}

// header is a table's first row. Its titles are entries of the catalogue.
func (c *certificate) header(shares []float64, names ...string) {
	cells := make([]cell, len(names))
	for i, name := range names {
		cells[i] = cell{small, c.word(name)}
	}
	c.row(shares, cells...)
}
