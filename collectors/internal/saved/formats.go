package saved

import (
	"github.com/railcheck/railcheck/collectors/internal/format"
	"github.com/railcheck/railcheck/collectors/internal/gnmi"
	"github.com/railcheck/railcheck/collectors/internal/hostdump"
	"github.com/railcheck/railcheck/collectors/internal/infiniband"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/snmp"
)

// layout is a format, with the platform that it belongs to if there is one.
type layout struct {
	format.Format
	platform *format.Platform
}

// unowned lists the formats that belong to no platform. A new kind of evidence is a line here.
func unowned(fabric *infiniband.Set) [][]format.Format {
	return [][]format.Format{
		{suppliedCSV},
		hostdump.Formats(),
		fabric.Formats(),
		{gnmi.Format},
		snmp.Formats,
	}
}

// layouts lists every format in the order in which to try them. Linux's are first, because most files are its.
func layouts(fabric *infiniband.Set) []layout {
	var all []layout
	add := func(p *format.Platform, formats []format.Format) {
		for _, f := range formats {
			all = append(all, layout{f, p})
		}
	}
	linux := platform.Named("linux")
	add(linux, linux.Formats)
	for _, formats := range unowned(fabric) {
		add(nil, formats)
	}
	for _, p := range platform.All() {
		if p != linux {
			add(p, p.Formats)
		}
	}
	return all
}
