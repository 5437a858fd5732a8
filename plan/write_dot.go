package plan

import (
	"bufio"
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/plan/internal/dot"
)

func appendAttrs[T any](attrs []string, fields []field[T], of *T, attr func(field string) string) []string {
	for _, f := range fields {
		if text := f.get(of); text != "" {
			attrs = append(attrs, attr(f.name)+"="+dot.Quote(text))
		}
	}
	return attrs
}

// writeDOT writes the form that PTM and NVIDIA Air read.
func (p *Plan) writeDOT(out *bufio.Writer) {
	w := newDocumentWriter(out, dot.Quote)
	endLine := func(attrs []string) {
		if len(attrs) > 0 {
			w.put(" [", strings.Join(attrs, ", "), "]")
		}
		w.put("\n")
	}
	w.put("graph plan {\n")
	for i := range p.Devices {
		w.put("  ", w.quote(p.Devices[i].Name))
		endLine(appendAttrs(nil, w.deviceFields, &p.Devices[i], func(name string) string { return cmp.Or(dotDeviceAttrs[name], name) }))
	}
	for i := range p.Links {
		l := &p.Links[i]
		w.put("  ", w.quote(l.A.Device), ":", w.quote(l.A.Port), " -- ", w.quote(l.Z.Device), ":", w.quote(l.Z.Port))
		attrs := appendAttrs(nil, w.linkFields, l, func(name string) string { return name })
		for side, prefix := range dotSides {
			attrs = appendAttrs(attrs, w.endFields, l.end(side), func(name string) string { return prefix + name })
		}
		endLine(attrs)
	}
	w.put("}\n")
}
