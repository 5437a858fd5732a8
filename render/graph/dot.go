package graph

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/railcheck/railcheck/internal/textfile"
)

// dot writes a node for each box and an edge for each curve, all with their places.
// It is text, because the matrix has thousands of boxes, and cgraph takes a call into WebAssembly for each attribute.
func (c *canvas) dot() []byte {
	var out bytes.Buffer
	out.WriteString("graph railcheck {\n")
	fmt.Fprintf(&out, "  graph [layout=nop2, bgcolor=white, outputorder=nodesfirst, pad=%g];\n", margin/pointsPerInch)
	out.WriteString("  node [shape=box, fixedsize=true, margin=0, fontname=Helvetica];\n")
	names := c.nodeNames()
	for _, b := range c.boxes {
		fmt.Fprintf(&out, "  %s [%s];\n", names[b], b.attributes())
	}
	for _, line := range c.curves {
		fmt.Fprintf(&out, "  %s -- %s [%s];\n", names[line.from], names[line.to], line.attributes())
	}
	out.WriteString("}\n")
	return out.Bytes()
}

// nodeNames gives each box a quoted name of its own. The second box that is named "leaf01 swp1" becomes "leaf01 swp1 (2)".
func (c *canvas) nodeNames() map[*box]string {
	names, uses := make(map[*box]string, len(c.boxes)), map[string]int{}
	for _, b := range c.boxes {
		// Graphviz copies a name into SVG comments and titles, and is slow over a very long one.
		wanted := shorten(cmp.Or(b.name, "text"), 200, 1)
		name := wanted
		for uses[name] > 0 {
			uses[wanted]++
			name = fmt.Sprintf("%s (%d)", wanted, uses[wanted])
		}
		uses[name] = 1
		names[b] = `"` + escape(name) + `"`
	}
	return names
}

func (b *box) attributes() string {
	at := b.middle()
	all := fmt.Sprintf(`label="%s", pos="%.1f,%.1f", width=%.3f, height=%.3f, fontsize=%g, fontcolor=%q`,
		b.label(), at.x, -at.y, b.width/pointsPerInch, b.height/pointsPerInch, b.size, b.ink)
	if b.bold {
		all += `, fontname="Helvetica-Bold"`
	}
	all += linkAttribute(b.link)
	if b.fill == "" {
		return all + ", shape=plaintext"
	}
	style := "filled"
	if b.dashed {
		style = "filled,dashed"
	}
	return all + fmt.Sprintf(", style=%q, fillcolor=%q, color=%q, penwidth=%g", style, b.fill, b.border, b.pen)
}

func (b *box) label() string {
	if strings.Join(b.lines, "") == "" {
		return " " // the library replaces an empty label with the node's name
	}
	lines := make([]string, len(b.lines))
	for i, line := range b.lines {
		lines[i] = escape(line)
	}
	if b.flushLeft {
		return strings.Join(lines, `\l`) + `\l`
	}
	return strings.Join(lines, `\n`)
}

func (c curve) attributes() string {
	places := make([]string, len(c.points))
	for i, p := range c.points {
		places[i] = fmt.Sprintf("%.1f,%.1f", p.x, -p.y)
	}
	all := fmt.Sprintf("pos=%q, color=%q, penwidth=%g, style=%s", strings.Join(places, " "), c.color, c.pen, c.style)
	if c.tooltip != "" {
		all += `, tooltip="` + escape(c.tooltip) + `"`
	}
	return all + linkAttribute(c.link)
}

func linkAttribute(address string) string {
	if address == "" {
		return ""
	}
	return `, href="` + escape(address) + `"`
}

// Graphviz expands backslash codes and HTML entities even in a quoted string.
var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

func escape(text string) string { return escapes.Replace(textfile.Printable(text)) }
