package document

import (
	"bytes"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	// pieceBytes is the size at which a list is cut, because the parser's tree takes dozens of times its input in memory.
	pieceBytes = 64 << 10
	// maxPieceBytes bounds what cannot be cut.
	maxPieceBytes = 8 << 20
	// headLines is the number of lines in a piece's head.
	headLines = 2
)

var newline = []byte("\n")

// piece is a part of a YAML text that can be parsed alone.
type piece struct {
	// head is "---" and the top-level key whose list the piece continues. The first piece has none.
	head        []byte
	text        []byte
	linesBefore int
}

// cutLists cuts a text between the items of any long list that stands under a top-level key.
func cutLists(data []byte) ([]piece, error) {
	var pieces []piece
	var current piece
	var keyLine, dash []byte // the key of the list that is being read, and how its items start
	start, offset, number := 0, 0, 0
	for line := range bytes.Lines(data) {
		content := bytes.TrimSpace(line)
		switch {
		case len(content) == 0 || content[0] == '#':
		case line[0] != ' ' && line[0] != '-':
			keyLine, dash = nil, nil
			if bytes.HasSuffix(content, []byte(":")) {
				keyLine = line
			}
		case keyLine == nil:
		case dash == nil:
			dash = slices.Concat(line[:bytes.Index(line, content)], []byte("- "))
			if !bytes.HasPrefix(line, dash) {
				keyLine, dash = nil, nil
			}
		case offset-start > pieceBytes && bytes.HasPrefix(line, dash):
			current.text = data[start:offset]
			pieces = append(pieces, current)
			current = piece{head: slices.Concat([]byte("---\n"), keyLine), linesBefore: number}
			start = offset
		}
		offset += len(line)
		number++
		if offset-start > maxPieceBytes {
			return nil, &Error{number, message.New("document.yaml-too-large", "limit", maxPieceBytes>>20)}
		}
	}
	current.text = data[start:]
	return append(pieces, current), nil
}
