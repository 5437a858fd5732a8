package saved

import (
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/internal/parse/logs"
	"github.com/railcheck/railcheck/collectors/internal/parse/mib"
	"github.com/railcheck/railcheck/collectors/internal/parse/traffic"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/internal/platform"
)

// layout is a format, with the platform that it belongs to if there is one.
type layout struct {
	fact.Format
	platform *fact.Platform
	// parsePiece is set in place of Parse for InfiniBand's tools.
	parsePiece func(text string) (*infiniband.Piece, error)
}

// unowned lists the formats that belong to no platform. A new kind of evidence is a line here.
func unowned() [][]fact.Format {
	return [][]fact.Format{
		traffic.Formats(),
		{traffic.CSV, suppliedCSV, infiniband.ForwardingTables},
		gpu.Formats(),
		{yang.Format(platform.All())},
		mib.Formats(platform.All()),
	}
}

// layouts lists every format in the order in which to try them. Linux's are first, because most files are its.
func layouts() []layout {
	var all []layout
	add := func(p *fact.Platform, formats []fact.Format) {
		for _, f := range formats {
			all = append(all, layout{Format: f, platform: p})
		}
	}
	linux := platform.Named("linux")
	add(linux, linux.Formats)
	for _, formats := range unowned() {
		add(nil, formats)
	}
	for _, f := range infiniband.Formats {
		recognise := func(in fact.Input) bool { return f.Recognise(in.Text) }
		all = append(all, layout{Format: fact.Format{Name: f.Name, Subject: f.Subject, Recognise: recognise}, parsePiece: f.Parse})
	}
	for _, p := range platform.All() {
		if p != linux {
			add(p, p.Formats)
		}
	}
	add(nil, logs.Formats())
	return all
}
