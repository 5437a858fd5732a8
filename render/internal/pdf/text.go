package pdf

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/railcheck/railcheck/render/internal/typeface"
)

const (
	// em is the size of a letter in the units of its outline.
	em      = 1000
	perFont = 256
)

type glyphKey struct {
	letter rune
	bold   bool
}

// glyph is a letter's outline. It is embedded in a Type 3 font, which takes any font's outlines alike.
type glyph struct {
	letter  rune
	number  int
	width   float64
	outline []byte
}

// glyph is nil for a letter that no font has.
func (d *Document) glyph(letter rune, bold bool) *glyph {
	if letter >= utf8.RuneSelf {
		return d.findGlyph(letter, bold)
	}
	known := &d.ascii[0][letter]
	if bold {
		known = &d.ascii[1][letter]
	}
	if *known == nil {
		*known = d.findGlyph(letter, bold)
	}
	return *known
}

func (d *Document) findGlyph(letter rune, bold bool) *glyph {
	key := glyphKey{letter, bold}
	if g, known := d.glyphs[key]; known {
		return g
	}
	from := typeface.Regular()
	if bold {
		from = typeface.Bold()
	}
	if !typeface.Has(from, letter) {
		from = d.fallback
	}
	if !typeface.Has(from, letter) {
		from = typeface.Chinese()
	}
	g := trace(from, letter)
	d.glyphs[key] = g
	if g != nil {
		g.number = len(d.order)
		d.order = append(d.order, g)
	}
	return g
}

// trace turns a letter's outline into PDF operators. It gives nil if the font lacks the letter.
func trace(from *sfnt.Font, letter rune) *glyph {
	if !typeface.Has(from, letter) {
		return nil
	}
	index, _ := from.GlyphIndex(nil, letter) // Has has tried it
	advance, advanceErr := from.GlyphAdvance(nil, index, fixed.I(em), font.HintingNone)
	segments, err := from.LoadGlyph(nil, index, fixed.I(em), nil)
	if err != nil || advanceErr != nil {
		return nil
	}
	g, box := &glyph{letter: letter, width: float64(advance.Round())}, segments.Bounds()
	g.outline = operation(nil, "d1", g.width, 0,
		float64(box.Min.X.Floor()), float64(-box.Max.Y.Ceil()), float64(box.Max.X.Ceil()), float64(-box.Min.Y.Floor()))
	var x, y float64
	for _, segment := range segments {
		var p [6]float64
		for i, point := range segment.Args {
			p[2*i], p[2*i+1] = float64(point.X.Round()), float64(-point.Y.Round())
		}
		operator, points := "c", p[:]
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			operator, points = "m", p[:2]
		case sfnt.SegmentOpLineTo:
			operator, points = "l", p[:2]
		case sfnt.SegmentOpQuadTo:
			// PDF has only cubic curves.
			toward := func(end, control float64) float64 { return math.Round((end + 2*control) / 3) }
			points = []float64{toward(x, p[0]), toward(y, p[1]), toward(p[2], p[0]), toward(p[3], p[1]), p[2], p[3]}
		case sfnt.SegmentOpCubeTo:
		}
		g.outline = operation(g.outline, operator, points...)
		x, y = points[len(points)-2], points[len(points)-1]
	}
	if len(segments) > 0 {
		g.outline = operation(g.outline, "f")
	}
	return g
}

// Lacks gives the first letter of a text that no font has, or "".
func (d *Document) Lacks(text string) string {
	for _, letter := range text {
		if d.glyph(letter, false) == nil {
			return string(letter)
		}
	}
	return ""
}

// Width is that of a text at a size of one point.
func (d *Document) Width(text string, bold bool) float64 {
	var width float64
	for _, letter := range text {
		if g := d.glyph(letter, bold); g != nil {
			width += g.width
		}
	}
	return width / em
}

// Text draws a line from a point on its baseline.
func (d *Document) Text(x, y, size float64, bold bool, text string) {
	const digits = "0123456789abcdef"
	d.page = append(d.page, "BT "...)
	d.operate("Tm", size, 0, 0, size, x, d.height-y)
	current, end := -1, ""
	for _, letter := range text {
		g := d.glyph(letter, bold)
		if g == nil {
			continue
		}
		if g.number/perFont != current {
			current = g.number / perFont
			d.page = fmt.Appendf(d.page, "%s/F%d 1 Tf<", end, current)
			end = ">Tj"
		}
		d.page = append(d.page, digits[g.number>>4&15], digits[g.number&15])
	}
	d.page = append(append(d.page, end...), " ET\n"...)
}

// writeFonts returns the entries of the dictionary of fonts. Each font maps its codes back to letters, for search.
func (d *Document) writeFonts() string {
	var entries strings.Builder
	for glyphs := range slices.Chunk(d.order, perFont) {
		var outlines, names, widths, letters []byte
		for code, g := range glyphs {
			outlines = fmt.Appendf(outlines, "/g%d %d 0 R\n", code, d.stream(g.outline))
			names = fmt.Appendf(names, "/g%d", code)
			widths = fmt.Appendf(widths, "%.0f ", g.width)
			letters = fmt.Appendf(letters, "1 beginbfchar <%02x> <%s> endbfchar\n", code, utf16Hex(string(g.letter)))
		}
		toUnicode := d.stream(fmt.Appendf(nil, "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"+
			"/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def /CMapName/Adobe-Identity-UCS def /CMapType 2 def\n"+
			"1 begincodespacerange <00> <ff> endcodespacerange\n%sendcmap CMapName currentdict/CMap defineresource pop end end", letters))
		id := d.object(0, fmt.Sprintf("<</Type/Font/Subtype/Type3/FontBBox[-500 -500 2000 1500]"+
			"/FontMatrix[0.001 0 0 0.001 0 0]/Resources<<>>"+
			"/FirstChar 0/LastChar %d/Widths[%s]/Encoding<</Differences[0%s]>>/CharProcs<<%s>>/ToUnicode %d 0 R>>",
			len(glyphs)-1, widths, names, outlines, toUnicode))
		fmt.Fprintf(&entries, "/F%d %d 0 R", glyphs[0].number/perFont, id)
	}
	return entries.String()
}
