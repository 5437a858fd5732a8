package infiniband

import (
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Format is the layout of one tool's output.
type Format struct {
	Name      string
	Subject   fact.Subject
	Recognise func(text string) bool
	read      func(text string) Piece
}

// Formats lists the layouts in the order in which to try them.
var Formats = []Format{
	{"ibnetdiscover", fact.Fabric, isTopology, func(text string) Piece {
		sweep, at := readTopology(text)
		return Piece{Origin: snapshot.Reading{Time: at.UTC()}, sweep: sweep}
	}},
	{"ibnetdiscover-ports", fact.Fabric, isPortList, sweepPiece(readPortList)},
	// ibqueryerrors -r quotes iblinkinfo's lines, so it is tried first.
	{"ibqueryerrors", fact.Fabric, isErrorReport, func(text string) Piece { return Piece{errors: readErrorReport(text)} }},
	{"iblinkinfo", fact.Fabric, isLinkInfo, sweepPiece(readLinkInfo)},
	{"subnet-lst", fact.Fabric, isLst, sweepPiece(readLst)},
	{"ibdiagnet-net-dump", fact.Fabric, isNetDump, sweepPiece(readNetDump)},
	{"ibdiagnet-db-csv", fact.Fabric, isDatabase, sweepPiece(readDatabase)},
	{"ufm-ports", fact.Fabric, isUFMPorts, sweepPiece(readUFMPorts)},
	{"ufm-links", fact.Fabric, isUFMLinks, sweepPiece(readUFMLinks)},
	{"perfquery", fact.FabricNode, isQuery, func(text string) Piece { return Piece{queries: readQueries(text)} }},
	{"node-name-map", fact.Fabric, isNameMap, func(text string) Piece { return Piece{names: readNameMap(text)} }},
}

func sweepPiece(read func(text string) *subnet) func(text string) Piece {
	return func(text string) Piece { return Piece{sweep: read(text)} }
}

// Piece is what one tool printed about the fabric: a sweep, counters or a map of names.
// It gives readings only once it has been joined with the other pieces of a run.
type Piece struct {
	// Origin holds no facts. The caller sets its source, its time and the name that the file was filed under,
	// and the piece's readings copy them.
	Origin snapshot.Reading

	// One of these is set.
	sweep   *subnet
	errors  *errorReport
	queries []query
	names   []mapEntry
}

// Parse reads a text that the format has recognised.
func (f Format) Parse(text string) (*Piece, error) {
	piece := f.read(text)
	if piece.isEmpty() {
		return nil, message.Error("infiniband.nothing", "format", f.Name)
	}
	piece.Origin.Source.Format = f.Name
	return &piece, nil
}

func (p *Piece) isEmpty() bool {
	if p.sweep != nil {
		return len(p.sweep.nodes) == 0
	}
	return p.errors == nil && len(p.queries) == 0 && len(p.names) == 0
}

// IsCut reports whether the output is seen to stop midway.
func (p *Piece) IsCut() bool { return p.sweep != nil && p.sweep.cut || p.errors != nil && p.errors.cut }

// Warning says why the piece may show less than the whole subnet. It is nil if nothing suggests that.
func (p *Piece) Warning() error {
	switch {
	case p.IsCut():
		return fact.CutShort().Failure.Message.Err()
	case p.sweep != nil && len(p.sweep.nodes) == 1 && p.sweep.nodes[0].kind == adapterNode:
		return message.Error("infiniband.alone")
	}
	return nil
}
