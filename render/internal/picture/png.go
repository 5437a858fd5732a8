package picture

import (
	"io"
	"strings"

	"github.com/fogleman/gg"

	"github.com/railcheck/railcheck/internal/textfile"
)

// png paints the canvas itself. The Graphviz library's painter fills every curve that follows a filled box,
// leaves out borders, and keeps a font at the first scale that it was used at.
func (c *canvas) png(w io.Writer) error {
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
		at := line.points
		p.MoveTo(at[0].x*scale, at[0].y*scale)
		p.CubicTo(at[1].x*scale, at[1].y*scale, at[2].x*scale, at[2].y*scale, at[3].x*scale, at[3].y*scale)
		p.stroke(line.stroke)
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
	p.SetDash(map[string][]float64{"dashed": {5 * p.scale, 2 * p.scale}, "dotted": {p.scale, 4 * p.scale}}[s.style]...)
	p.Stroke()
}

func (p painter) box(b box) {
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
