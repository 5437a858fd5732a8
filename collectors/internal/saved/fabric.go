package saved

import (
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// addPiece keeps InfiniBand output until every file has been read, since one file may name the devices of another.
func (n *node) addPiece(piece *infiniband.Piece, f file, logged time.Time) {
	stamp(&piece.Origin, f, logged)
	n.pieces = append(n.pieces, piece)
	if err := piece.Warning(); err != nil {
		n.warn(f.location, err)
	}
	if piece.IsCut() {
		n.lose(f.location, piece.Warning())
	}
}

// joinPieces turns the pieces of all files into readings, each in the node that it came from.
func joinPieces(roots []*node) {
	holders := withPieces(roots)
	var pieces []*infiniband.Piece
	for _, n := range holders {
		pieces = append(pieces, n.pieces...)
	}
	fabric := infiniband.Join(pieces)
	for _, n := range holders {
		var readings []*snapshot.Reading
		for _, piece := range n.pieces {
			found, err := fabric.Readings(piece)
			if err != nil {
				n.warn(piece.Origin.Source.Location, err)
				n.lose(piece.Origin.Source.Location, err)
			}
			readings = append(readings, found...)
		}
		for _, reading := range readings {
			fact.Finish(reading, nil)
		}
		n.readings, n.pieces = append(readings, n.readings...), nil
	}
}

// withPieces finds the nodes that hold pieces, among these and below them.
func withPieces(nodes []*node) []*node {
	var found []*node
	for _, n := range nodes {
		if len(n.pieces) > 0 {
			found = append(found, n)
		}
		found = append(found, withPieces(n.children)...)
	}
	return found
}
