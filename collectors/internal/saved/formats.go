package saved

import (
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport/gnmi"
	"github.com/railcheck/railcheck/collectors/internal/transport/snmp"
)

// layout is a format, with the platform that it belongs to if there is one.
type layout struct {
	fact.Format
	platform *fact.Platform
}

// unowned lists the formats that belong to no platform. A new kind of evidence is a line here.
func unowned(fabric *infiniband.Set) [][]fact.Format {
	return [][]fact.Format{
		{suppliedCSV},
		gpu.Formats(),
		fabric.Formats(),
		{gnmi.Format},
		snmp.Formats,
	}
}

// layouts lists every format in the order in which to try them. Linux's are first, because most files are its.
func layouts(fabric *infiniband.Set) []layout {
	var all []layout
	add := func(p *fact.Platform, formats []fact.Format) {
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
