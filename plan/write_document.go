package plan

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// numberKeys are written as numbers. Any other value is text, even where it is all digits.
var numberKeys = []string{"mtu", "rail", "vlan", "length", "gpu", "u", "height", "port_count"}

// documentWriter writes a device or a link on one line, which suits diff and grep. YAML and JSON differ only in quoting.
type documentWriter struct {
	*bufio.Writer
	quote        func(string) string
	linkFields   []field[Link]
	endFields    []field[End]
	deviceFields []field[Device]
}

func newDocumentWriter(out *bufio.Writer, quote func(string) string) documentWriter {
	return documentWriter{out, quote, linkFields(), endFields(), deviceFields()}
}

func (w documentWriter) put(texts ...string) {
	for _, text := range texts {
		_, _ = w.WriteString(text) // the writer keeps its first error for Flush
	}
}

func putFields[T any](w documentWriter, fields []field[T], of *T) {
	for _, f := range fields {
		if text := f.get(of); text != "" {
			if !slices.Contains(numberKeys, f.name) {
				text = w.quote(text)
			}
			w.put(", ", w.quote(f.name), ": ", text)
		}
	}
}

func (w documentWriter) extra(extra map[string]string) {
	if len(extra) == 0 {
		return
	}
	before := ", " + w.quote("extra") + ": {"
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		w.put(before, w.quote(key), ": ", w.quote(extra[key]))
		before = ", "
	}
	w.put("}")
}

func (w documentWriter) device(d *Device) {
	w.put("{", w.quote("name"), ": ", w.quote(d.Name))
	putFields(w, w.deviceFields, d)
	w.extra(d.Extra)
	w.put("}")
}

func (w documentWriter) link(l *Link) {
	for side, before := range [2]string{"{", ", "} {
		end := l.end(side)
		w.put(before, w.quote(sides[side]), ": {")
		w.put(w.quote("device"), ": ", w.quote(end.Device), ", ", w.quote("port"), ": ", w.quote(end.Port))
		putFields(w, w.endFields, end)
		w.put("}")
	}
	putFields(w, w.linkFields, l)
	w.extra(l.Extra)
	w.put("}")
}

func (p *Plan) writeYAML(out *bufio.Writer) {
	w := newDocumentWriter(out, quoteYAML)
	w.put("format: ", planFormat, "\ndevices:\n")
	for i := range p.Devices {
		w.put("  - ")
		w.device(&p.Devices[i])
		w.put("\n")
	}
	w.put("links:\n")
	for i := range p.Links {
		w.put("  - ")
		w.link(&p.Links[i])
		w.put("\n")
	}
}

func (p *Plan) writeJSON(out *bufio.Writer) {
	w := newDocumentWriter(out, quoteJSON)
	item := func(i int) { w.put(","[:min(i, 1)], "\n    ") }
	w.put("{\n  \"format\": \"", planFormat, "\",\n  \"devices\": [")
	for i := range p.Devices {
		item(i)
		w.device(&p.Devices[i])
	}
	w.put("\n  ],\n  \"links\": [")
	for i := range p.Links {
		item(i)
		w.link(&p.Links[i])
	}
	w.put("\n  ]\n}\n")
}

// quoteJSON also escapes what JSON allows and YAML does not, so that the result is a string of both.
func quoteJSON(s string) string {
	var out strings.Builder
	out.Grow(len(s) + 2)
	out.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r <= 0xffff && !unicode.IsPrint(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

var yamlWords = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}

// quoteYAML leaves bare the words that every version of YAML reads as text.
func quoteYAML(s string) string {
	plain := s != "" && !slices.ContainsFunc(yamlWords, func(word string) bool { return strings.EqualFold(word, s) })
	isSpeed := len(s) > 1 && s[len(s)-1] == 'G' && strings.Trim(s[:len(s)-1], "0123456789") == ""
	for i, r := range s {
		mayFollow := unicode.IsDigit(r) || strings.ContainsRune("-_./", r)
		if !unicode.IsLetter(r) && (i == 0 || !mayFollow) {
			plain = false
		}
	}
	if plain || isSpeed {
		return s
	}
	return quoteJSON(s)
}
