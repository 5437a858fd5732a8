package pdf

import "math"

// Colour is red, green and blue, as in 0xc94c00.
type Colour uint32

// Use sets the colour of the text and the shapes that follow on this page. A page starts in black.
func (d *Document) Use(c Colour) {
	red, green, blue := float64(c>>16&0xff)/0xff, float64(c>>8&0xff)/0xff, float64(c&0xff)/0xff
	d.operate("rg", red, green, blue)
	d.operate("RG", red, green, blue)
}

// Fill draws a solid rectangle from its top left corner.
func (d *Document) Fill(x, y, width, height float64) {
	d.operate("re f", x, d.height-y-height, width, height)
}

// Frame draws the outline of a rectangle.
func (d *Document) Frame(x, y, width, height, thickness float64) {
	d.operate("w", thickness)
	d.operate("re S", x, d.height-y-height, width, height)
}

// Line joins two points.
func (d *Document) Line(x1, y1, x2, y2, thickness float64) {
	d.operate("w", thickness)
	d.operate("m", x1, d.height-y1)
	d.operate("l S", x2, d.height-y2)
}

// Turned draws what draw does, turned anticlockwise about a point.
func (d *Document) Turned(x, y, degrees float64, draw func()) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	y = d.height - y
	d.page = append(d.page, "q "...)
	d.operate("cm", cos, sin, -sin, cos, x-x*cos+y*sin, y-x*sin-y*cos)
	draw()
	d.page = append(d.page, "Q\n"...)
}
