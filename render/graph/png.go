package graph

import (
	"io"
	"strings"

	"github.com/fogleman/gg"

	"github.com/railcheck/railcheck/internal/textfile"
)

// writePNG paints the canvas itself. The Graphviz library's painter fills every curve that follows a filled box,
// leaves out borders, and keeps a font at the first scale that it was used at.
func (c *canvas) writePNG(w io.Writer) error {
	var text strings.Builder
	for _, b := range c.boxes {
		text.WriteString(textfile.Printable(strings.Join(b.lines, " ")))
	}
	if err := checkGlyphs(text.String()); err != nil {
		return err
	}
	// Twice the size is sharp on today's screens, but a very tall picture would take too much memory.
	scale := min(2, max(1, 6000/max(c.width, c.height)))
	p := painter{gg.NewContext(int((c.width+2*margin)*scale), int((c.height+2*margin)*scale)), scale, faces{}}
	p.SetHexColor(paper)
	p.Clear()
	p.Translate(margin*scale, margin*scale)
	p.SetLineCapButt()
	for _, b := range c.boxes {
		p.box(b)
	}
	for _, line := range c.curves {
		p.curve(line)
	}
	return p.EncodePNG(w)
}

// painter scales by hand, because the context would stretch letters after drawing them.
type painter struct {
	*gg.Context
	scale float64
	faces faces
}

func (p painter) stroke(s stroke) {
	p.SetHexColor(s.color)
	p.SetLineWidth(s.pen * p.scale)
	switch s.style {
	case "dashed":
		p.SetDash(5*p.scale, 2*p.scale)
	case "dotted":
		p.SetDash(p.scale, 4*p.scale)
	default:
		p.SetDash()
	}
	p.Stroke()
}

func (p painter) curve(c curve) {
	at := func(i int) point { return point{c.points[i].x * p.scale, c.points[i].y * p.scale} }
	p.MoveTo(at(0).x, at(0).y)
	for i := 1; i+2 < len(c.points); i += 3 {
		p.CubicTo(at(i).x, at(i).y, at(i+1).x, at(i+1).y, at(i+2).x, at(i+2).y)
	}
	p.stroke(c.stroke)
}

func (p painter) box(b *box) {
	if b.fill != "" {
		p.DrawRectangle(b.x*p.scale, b.y*p.scale, b.width*p.scale, b.height*p.scale)
		p.SetHexColor(b.fill)
		p.FillPreserve()
		border := stroke{color: b.border, pen: b.pen}
		if b.dashed {
			border.style = "dashed"
		}
		p.stroke(border)
	}
	p.SetFontFace(p.faces.get(faceKey{b.bold, b.size * p.scale}))
	p.SetHexColor(b.ink)
	x, anchor := b.middle().x, 0.5
	if b.flushLeft {
		x, anchor = b.x, 0
	}
	const lineHeight, baseline = 1.2, 0.95 // in ems
	for i, line := range b.lines {
		y := b.middle().y + b.size*(lineHeight*(float64(i)-float64(len(b.lines))/2)+baseline)
		p.DrawStringAnchored(textfile.Printable(line), x*p.scale, y*p.scale, anchor, 0)
	}
}
