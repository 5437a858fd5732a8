package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan/internal/dot"
)

// readDOT reads the topology.dot of PTM and NVIDIA Air. The nodes come first, wherever they stand in the file.
func (l *loader) readDOT(path, text string) error {
	nodes := map[string]*Device{}
	err := dot.Read(text, func(s dot.Statement) {
		if len(s.Ends) > 1 || len(nodes) > maxRows {
			return
		}
		d := cmp.Or(nodes[s.Ends[0].Node], &Device{})
		nodes[s.Ends[0].Node] = d
		setAttrs(l.deviceFields, d, s.Attrs, func(name string) string { return cmp.Or(dotDeviceAttrs[name], name) })
	})
	if err != nil {
		return err
	}
	return dot.Read(text, func(s dot.Statement) {
		for i := 1; i < len(s.Ends); i++ {
			l.addEdge(s.Ends[i-1], s.Ends[i], s.Attrs, nodes, Source{File: path, Row: s.Line})
		}
	})
}

// dotDeviceAttrs lists the attributes that differ from our columns. To Graphviz, a height is that of the shape.
var dotDeviceAttrs = map[string]string{"role": "function", "address": "mgmt_ip", "height": "height_u"}

// dotSides start the attributes of an edge's two ends.
var dotSides = [2]string{"left_", "right_"}

// setAttrs sets each field from its attribute, and returns the name of an attribute that could not be read, if any.
func setAttrs[T any](fields []field[T], target *T, attrs map[string]string, attr func(field string) string) (unread string) {
	for _, f := range fields {
		if text := attrs[attr(f.name)]; text != "" && !f.set(target, strings.Clone(text)) {
			unread = attr(f.name)
		}
	}
	return unread
}

// compassPoints may follow a port, to say on which side of its box an edge is drawn.
var compassPoints = []string{"n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_"}

func dotEnd(end dot.End, attr string) End {
	port := cmp.Or(end.Port, attr)
	if port == "" { // both were put in one pair of quotes
		device, port, _ := strings.Cut(end.Node, ":")
		return End{Device: device, Port: port}
	}
	if i := strings.LastIndexByte(port, ':'); i > 0 && slices.Contains(compassPoints, port[i+1:]) {
		port = port[:i]
	}
	return End{Device: end.Node, Port: port}
}

func (l *loader) addEdge(a, z dot.End, attrs map[string]string, nodes map[string]*Device, source Source) {
	link := Link{A: dotEnd(a, attrs["tailport"]), Z: dotEnd(z, attrs["headport"]), Source: source}
	unread := setAttrs(l.linkFields, &link, attrs, func(name string) string { return name })
	for side, prefix := range dotSides {
		// A simulator parks its spare ports on a node that does not exist.
		if d := nodes[link.end(side).Device]; d != nil && d.Role == "fake" {
			l.skip("outside", source)
			return
		}
		if len(attrs) > 0 {
			unread = cmp.Or(setAttrs(l.endFields, link.end(side), attrs, func(name string) string { return prefix + name }), unread)
		}
	}
	if unread != "" {
		l.note(Conflict, "bad-value", source, message.New("plan.bad-value", "column", unread, "value", attrs[unread]))
	}
	if link.A.Port == "" || link.Z.Port == "" {
		l.note(Refused, "incomplete", source, message.New("plan.edge-without-port"))
		return
	}
	for _, added := range l.add(&link) {
		for side := range sides {
			if name := added.end(side).Device; nodes[name] != nil {
				nodes[name].Name = name
				l.merge(nodes[name], source)
				delete(nodes, name)
			}
		}
	}
}
