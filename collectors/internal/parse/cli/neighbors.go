package cli

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// RowReader says how to read a table of neighbours.
type RowReader struct {
	// Valid tells a row that was split at the right places.
	Valid func(screen.Row) bool
	Read  func(row screen.Row, line string) snapshot.Neighbor
	// Other, if set, is offered each line first, and reports whether it took the line.
	Other func(line string) bool
}

// AddRows adds a neighbour for each row of a table.
// A last row with no line end is kept, and marked as cut off unless its last cell is a timer.
func (r *Reader) AddRows(t screen.Table, rows RowReader) {
	lastTitle := t.Titles[len(t.Titles)-1]
	endsInTimer := lastTitle == "TTL" || lastTitle == "Exptime"
	for line := range strings.Lines(t.Body + r.Tail) {
		if holdsNoRow(line) || rows.Other != nil && rows.Other(line) {
			continue
		}
		unended := !strings.HasSuffix(line, "\n")
		row, ok := t.Split(line, rows.Valid)
		switch {
		case !ok && unended:
			r.Cut = true
		case !ok:
			r.BadRow = cmp.Or(r.BadRow, line)
		default:
			n := rows.Read(row, line)
			if unended && endsInTimer {
				n.TTLSeconds = 0
			} else if unended {
				n.CutOff = true
			}
			r.AddNeighbor(n)
		}
	}
	r.Empty = !r.MayBeCut()
}

// holdsNoRow knows a blank line, a rule, and the line that Junos prints above its prompt.
func holdsNoRow(line string) bool {
	return strings.Trim(line, " \t\n-=") == "" || fact.StartsWithAny(strings.TrimSpace(line), "{master", "{backup", "{primary")
}

// AddNeighbor adds a neighbour, and marks it if the switch has shortened its name or port.
func (r *Reader) AddNeighbor(n snapshot.Neighbor) {
	n.CutOff = n.CutOff || shortened(n.SystemName) || shortened(n.PortID)
	if strings.EqualFold(n.Address, "not advertised") || fact.MAC(n.Address) != "" {
		n.Address = ""
	}
	fact.AddNeighbor(&r.Builder, n)
}

// shortened knows a cell that was too wide. Switches end it with dots, or cut it at any byte, even inside a letter.
func shortened(cell string) bool {
	return strings.HasSuffix(cell, "...") || strings.HasSuffix(cell, "…") || strings.HasSuffix(cell, string(utf8.RuneError))
}

// AddEntry adds a neighbour whose entry is known to be whole. An entry that lacks either port was not understood.
func (r *Reader) AddEntry(n snapshot.Neighbor) {
	if n.LocalPort == "" || n.PortID == "" && n.PortDescription == "" {
		r.BadRow = n.LocalPort + " " + n.ChassisID
		return
	}
	r.AddNeighbor(n)
}

// AddTextEntry adds a neighbour that was given line by line. The output's last one may lack its name only because
// the output stops there, so it counts only if a line that comes after the name was seen.
func (r *Reader) AddTextEntry(n snapshot.Neighbor, last, pastName bool) {
	if last && r.MayBeCut() && !pastName {
		r.Cut = true
		return
	}
	r.AddEntry(n)
}

// CheckCount compares the neighbours under a port's heading with the number that its second group gives.
func (r *Reader) CheckCount(port screen.Block, found int) {
	switch want := fact.Int(port.Head[2]); {
	case found >= want:
		r.Empty = true
	case r.MayStopIn(port):
		r.Cut = true
	default:
		r.BadRow = port.Head[0]
	}
}

// DeviceID reads a brief table's one column for the far device: its name, or its chassis id if it sends no name.
func DeviceID(id string) (name, chassis string) {
	if _, ok := fact.ParseMAC(id); ok && len(id) >= len("0200.5e00.0001") {
		return "", id
	}
	return id, ""
}

// TTL reads how many seconds a neighbour is kept.
func TTL(s string) int32 { return int32(fact.Int(s)) }
