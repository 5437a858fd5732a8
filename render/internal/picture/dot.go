package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/railcheck/railcheck/render/internal/graphviz"
)

// dot writes a node for each box and an edge for each curve, all with their places.
func (c *canvas) dot() []byte {
	var out bytes.Buffer
	out.WriteString("graph railcheck {\n")
	fmt.Fprintf(&out, "  graph [layout=%s, bgcolor=white, outputorder=nodesfirst, pad=%g];\n", graphviz.Placed, margin/pointsPerInch)
	fmt.Fprintf(&out, "  node [shape=box, fixedsize=true, margin=0, fontname=%q];\n", graphviz.Font)
	for i, b := range c.boxes {
		fmt.Fprintf(&out, "  %s [%s];\n", boxName(i), b.attributes())
	}
	for _, line := range c.curves {
		var pos strings.Builder
		for _, p := range line.points {
			fmt.Fprintf(&pos, " %.1f,%.1f", p.x, -p.y)
		}
		fmt.Fprintf(&out, "  %s -- %s [pos=%q, color=%q, penwidth=%g, style=%s",
			line.from, line.to, pos.String()[1:], line.color, line.pen, cmp.Or(line.style, "solid"))
		if line.tooltip != "" {
			fmt.Fprintf(&out, ", tooltip=%s", graphviz.Quote(line.tooltip))
		}
		out.WriteString("];\n")
	}
	out.WriteString("}\n")
	return out.Bytes()
}

func (b box) attributes() string {
	label := `" "` // the library replaces an empty label with the node's name
	if b.flushLeft {
		label = graphviz.QuoteLeft(b.lines...)
	} else if len(b.lines) > 0 {
		label = graphviz.Quote(b.lines...)
	}
	at := b.middle()
	all := fmt.Sprintf(`label=%s, pos="%.1f,%.1f", width=%.3f, height=%.3f, fontsize=%g, fontcolor=%q`,
		label, at.x, -at.y, b.width/pointsPerInch, b.height/pointsPerInch, b.size, b.ink)
	if b.bold {
		all += fmt.Sprintf(", fontname=%q", graphviz.BoldFont)
	}
	if b.fill == "" {
		return all + ", shape=plaintext"
	}
	style := "filled"
	if b.dashed {
		style = "filled,dashed"
	}
	return all + fmt.Sprintf(", style=%q, fillcolor=%q, color=%q, penwidth=%g", style, b.fill, b.border, b.pen)
}
