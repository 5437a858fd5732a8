package plan

import (
	"encoding/csv"
	"io"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// Write writes the plan as "csv".
func (p *Plan) Write(w io.Writer, format string) error {
	if format != "csv" {
		return message.Error("plan.unknown-format", "format", format)
	}
	known := map[string]*Device{}
	for i := range p.Devices {
		known[p.Devices[i].Name] = &p.Devices[i]
	}
	var header []string
	var gets []func(*Link) string
	add := func(name string, get func(*Link) string) {
		for i := range p.Links {
			if get(&p.Links[i]) != "" {
				header, gets = append(header, name), append(gets, get)
				return
			}
		}
	}
	for side, s := range sides {
		add(s+"_device", func(l *Link) string { return l.end(side).Device })
		add(s+"_port", func(l *Link) string { return l.end(side).Port })
	}
	for _, f := range linkFields() {
		add(f.name, f.get)
	}
	for side, s := range sides {
		for _, f := range deviceFields() {
			add(s+"_"+f.name, func(l *Link) string {
				if d := known[l.end(side).Device]; d != nil {
					return f.get(d)
				}
				return ""
			})
		}
		for _, f := range endFields() {
			add(s+"_"+f.name, func(l *Link) string { return f.get(l.end(side)) })
		}
	}
	out := csv.NewWriter(w)
	_ = out.Write(header)
	for i := range p.Links {
		for c, get := range gets {
			header[c] = textfile.GuardCell(get(&p.Links[i]))
		}
		_ = out.Write(header)
	}
	out.Flush()
	return out.Error()
}
