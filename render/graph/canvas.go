package graph

import "cmp"

const (
	pointsPerInch = 72
	// margin surrounds the picture.
	margin = 0.3 * pointsPerInch
)

// canvas collects boxes and curves. Its unit is the point, and y grows downward.
// Curves are drawn last, because none passes through a box that it does not end on.
type canvas struct {
	boxes         []*box
	curves        []curve
	width, height float64
}

type point struct{ x, y float64 }

// box is a rectangle with centred lines of text. Its place is its top left corner.
type box struct {
	// name is what the box stands for, such as a device. It names the box in DOT.
	name                string
	x, y, width, height float64
	lines               []string
	size                float64
	bold                bool
	fill, border, ink   string
	pen                 float64
	dashed, flushLeft   bool
	// link is the address that a click opens.
	link string
}

func (b *box) middle() point { return point{b.x + b.width/2, b.y + b.height/2} }

// stroke is how a line looks.
type stroke struct {
	color string
	pen   float64
	style string
}

// curve is a line between two boxes.
type curve struct {
	from, to *box
	stroke
	tooltip, link string
	// points are a Bézier spline: the start, and then three points for each piece.
	points []point
}

// add draws a box, and gives it the usual size and colours where it has none.
func (c *canvas) add(b *box) *box {
	b.size = cmp.Or(b.size, 11)
	b.ink = cmp.Or(b.ink, ink)
	b.border = cmp.Or(b.border, b.fill)
	b.pen = cmp.Or(b.pen, 1)
	c.width = max(c.width, b.x+b.width)
	c.height = max(c.height, b.y+b.height)
	c.boxes = append(c.boxes, b)
	return b
}

// text writes lines flush left, wrapped to the box's width, and returns the y below them.
func (c *canvas) text(b box, words string) float64 {
	if words == "" {
		return b.y
	}
	b.size = cmp.Or(b.size, 11)
	room := b.width
	if b.bold {
		room /= boldWidth
	}
	b.lines, b.flushLeft = wrap(words, room, b.size), true
	b.height = float64(len(b.lines)) * b.size * 1.25
	c.add(&b)
	return b.y + b.height
}

// paste moves all that is on another canvas onto this one, with its corner at x and y. It returns the y below it.
func (c *canvas) paste(other *canvas, x, y float64) float64 {
	for _, b := range other.boxes {
		b.x += x
		b.y += y
		c.add(b)
	}
	for _, line := range other.curves {
		moved := make([]point, len(line.points))
		for i, p := range line.points {
			moved[i] = point{p.x + x, p.y + y}
		}
		line.points = moved
		c.curves = append(c.curves, line)
	}
	return y + other.height
}
