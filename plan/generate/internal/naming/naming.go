// Package naming fills in the templates by which a spec names devices, ports, racks and cables.
//
// A field is {name}. A number may count from 0 or from 1 ({port0}, {rail1}), be multiplied ({port0*8})
// and be padded with zeros ({n:3}), in that order.
package naming

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

const longestTemplate = 200

// Field is something that a template may name.
type Field struct {
	Name string
	// From is where the number starts unless the template says otherwise.
	From int
	// Width is how far it is padded unless the template says otherwise.
	Width int
}

// Value is a field's value: Text if that is set, else Index, which counts from 0.
type Value struct {
	Index int
	Text  string
}

// Template is a parsed template.
type Template struct{ parts []part }

type part struct {
	literal                   string
	field, from, times, width int // field is -1 for none
}

// Parse reads a template that may use the given fields.
func Parse(text string, fields ...Field) (Template, error) {
	var t Template
	if len(text) > longestTemplate {
		return t, message.Error("generate.template-long", "most", longestTemplate)
	}
	for text != "" {
		literal, rest, opened := strings.Cut(text, "{")
		inside, after, closed := strings.Cut(rest, "}")
		p, ok := part{field: -1}, !opened
		if closed {
			p, ok = parseField(inside, fields)
		}
		if !ok {
			names := make([]string, len(fields))
			for i, f := range fields {
				names[i] = "{" + f.Name + "}"
			}
			return t, message.Error("generate.template-field", "field", "{"+inside+"}", "known", names)
		}
		p.literal = literal
		t.parts = append(t.parts, p)
		text = after
	}
	return t, nil
}

func parseField(text string, fields []Field) (part, bool) {
	text, width, padded := strings.Cut(text, ":")
	text, times, scaled := strings.Cut(text, "*")
	name := strings.TrimRight(text, "01")
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	if i < 0 || len(text) > len(name)+1 {
		return part{}, false
	}
	p, ok := part{field: i, from: fields[i].From, times: 1, width: fields[i].Width}, true
	if text != name {
		p.from = int(text[len(name)] - '0')
	}
	number := func(s string, most int) int {
		n, err := strconv.Atoi(s)
		ok = ok && err == nil && n >= 1 && n <= most
		return n
	}
	if padded {
		p.width = number(width, 12)
	}
	if scaled {
		p.times = number(times, 1000)
	}
	return p, ok
}

// Fill makes a name from one value for each field, in the order in which Parse was given them.
func (t Template) Fill(values ...Value) string {
	name := make([]byte, 0, 64)
	for _, p := range t.parts {
		name = append(name, p.literal...)
		if p.field < 0 {
			continue
		}
		if text := values[p.field].Text; text != "" {
			name = append(name, text...)
			continue
		}
		number := strconv.Itoa((values[p.field].Index + p.from) * p.times)
		for range p.width - len(number) {
			name = append(name, '0')
		}
		name = append(name, number...)
	}
	return string(name)
}

// WidthFor is the padding, of two digits at least, at which count names sort in order.
func WidthFor(count int) int { return max(2, len(strconv.Itoa(count))) }
