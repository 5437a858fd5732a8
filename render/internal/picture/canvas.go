// Package picture lays out the graphs of a report, as DOT in which everything has its place.
// Left to itself, Graphviz makes a hairball of a fat tree and takes minutes over it.
package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/railcheck/railcheck/render/internal/graphviz"
)

const pointsPerInch = 72

// canvas collects DOT. Its unit is the point, and y grows downward.
type canvas struct {
	nodes, edges  bytes.Buffer
	count         int
	width, height float64
}

type point struct{ x, y float64 }

// box is a rectangle with centred lines of text. Its place is its top left corner.
type box struct {
	x, y, width, height float64
	lines               []string
	size                float64
	bold                bool
	fill, border, ink   string
	pen                 float64
	dashed              bool
}

func (b box) middle() point { return point{b.x + b.width/2, b.y + b.height/2} }

// box draws a rectangle, and returns its name for edges.
func (c *canvas) box(b box) string {
	label := `" "` // the library replaces an empty label with the node's name
	if len(b.lines) > 0 {
		label = graphviz.Quote(b.lines...)
	}
	return c.node(b, label)
}

func (c *canvas) node(b box, label string) string {
	c.count++
	c.width, c.height = max(c.width, b.x+b.width), max(c.height, b.y+b.height)
	name, at := fmt.Sprint("n", c.count), b.middle()
	fmt.Fprintf(&c.nodes, "  %s [label=%s, pos=\"%.1f,%.1f\", width=%.3f, height=%.3f, fontsize=%g, fontcolor=%q",
		name, label, at.x, -at.y, b.width/pointsPerInch, b.height/pointsPerInch, cmp.Or(b.size, 11), cmp.Or(b.ink, ink))
	if b.bold {
		fmt.Fprintf(&c.nodes, ", fontname=%q", graphviz.BoldFont)
	}
	if b.fill == "" {
		c.nodes.WriteString(", shape=plaintext];\n")
		return name
	}
	style := "filled"
	if b.dashed {
		style = "filled,dashed"
	}
	fmt.Fprintf(&c.nodes, ", style=%q, fillcolor=%q, color=%q, penwidth=%g];\n", style, b.fill, cmp.Or(b.border, b.fill), cmp.Or(b.pen, 1))
	return name
}

// text writes lines flush left, wrapped to the box's width, and returns the y below them.
func (c *canvas) text(b box, words string) float64 {
	if words == "" {
		return b.y
	}
	b.size = cmp.Or(b.size, 11)
	lines := wrap(words, b.width, b.size)
	b.height = float64(len(lines)) * b.size * 1.25
	c.node(b, graphviz.QuoteLeft(lines...))
	return b.y + b.height
}

// stroke is how a line looks.
type stroke struct {
	color string
	pen   float64
	style string
}

// curve draws a cubic curve as an edge between two nodes.
func (c *canvas) curve(from, to string, s stroke, tooltip string, points [4]point) {
	var pos strings.Builder
	for _, p := range points {
		fmt.Fprintf(&pos, " %.1f,%.1f", p.x, -p.y)
	}
	fmt.Fprintf(&c.edges, "  %s -- %s [pos=%q, color=%q, penwidth=%g, style=%s", from, to, pos.String()[1:], s.color, s.pen, cmp.Or(s.style, "solid"))
	if tooltip != "" {
		fmt.Fprintf(&c.edges, ", tooltip=%s", graphviz.Quote(tooltip))
	}
	c.edges.WriteString("];\n")
}

func across(from, to point) [4]point {
	middle := (from.x + to.x) / 2
	return [4]point{from, {middle, from.y}, {middle, to.y}, to}
}

func upright(from, to point) [4]point {
	third := (to.y - from.y) / 3
	return [4]point{from, {from.x, from.y + third}, {to.x, to.y - third}, to}
}

// dot closes the picture. Edges are drawn last, because no edge passes through a box that it does not end on.
func (c *canvas) dot(forPNG bool) []byte {
	var out bytes.Buffer
	out.WriteString("graph railcheck {\n")
	fmt.Fprintf(&out, "  graph [layout=%s, bgcolor=white, outputorder=nodesfirst, pad=0.3", graphviz.Placed)
	if forPNG {
		// Twice the size is sharp on today's screens, but a very tall picture would take too much memory.
		fmt.Fprintf(&out, ", dpi=%.0f", min(2, max(1, 6000/max(c.width, c.height)))*pointsPerInch)
	}
	fmt.Fprintf(&out, "];\n  node [shape=box, fixedsize=true, margin=0, fontname=%q];\n", graphviz.Font)
	out.Write(c.nodes.Bytes())
	out.Write(c.edges.Bytes())
	out.WriteString("}\n")
	return out.Bytes()
}
