package switchos

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// table is a table of neighbours whose columns are made with blanks.
type table struct {
	// titles are the columns' headings in the order of the output, and starts their places in the line.
	titles []string
	starts []int
	// body is the lines under the header.
	body string
}

// row maps a column's heading to its cell.
type row map[string]string

// table finds the header that has all of the titles, in any order.
func (r *reader) table(titles ...string) (t table, ok bool) {
	at := 0
	for line := range strings.Lines(r.text) {
		at += len(line)
		if slices.ContainsFunc(titles, func(title string) bool { return !strings.Contains(line, title) }) {
			continue
		}
		t = table{titles: slices.Clone(titles), body: r.text[at:]}
		slices.SortFunc(t.titles, func(a, b string) int { return strings.Index(line, a) - strings.Index(line, b) })
		for _, title := range t.titles {
			t.starts = append(t.starts, strings.Index(line, title))
		}
		return t, true
	}
	return t, false
}

var gap = pattern(`\s{2,}|\t`)

// split parts a line into cells. A cell may be empty, hold blanks or overflow its column, and a table that went
// through a mail program may have lost its alignment, so each way is tried until one gives a sound row.
func (t table) split(line string, sound func(row) bool) (row, bool) {
	placed, overflows := t.byPlace(line)
	ways := [][]string{gap().Split(strings.TrimSpace(line), -1), placed, strings.Fields(line)}
	if overflows {
		ways[1], ways[2] = ways[2], ways[1]
	}
	for _, cells := range ways {
		if len(cells) != len(t.titles) {
			continue
		}
		found := row{}
		for i, title := range t.titles {
			found[title] = cells[i]
		}
		if sound(found) {
			return found, true
		}
	}
	return nil, false
}

// byPlace cuts a line at its columns. A word that runs over the edge of its column pushes the later ones along.
func (t table) byPlace(line string) (cells []string, overflows bool) {
	line = strings.TrimRight(line, " \n")
	start, shift := 0, 0
	for _, edge := range t.starts[1:] {
		end := min(max(edge+shift, start), len(line))
		for end > 0 && end < len(line) && line[end-1] != ' ' {
			end, shift, overflows = end+1, shift+1, true
		}
		cells, start = append(cells, strings.TrimSpace(line[start:end])), end
	}
	return append(cells, strings.TrimSpace(line[start:])), overflows
}

// neighborRows adds the neighbour that read makes of each sound row. Lines that are not rows go to other, which
// reports whether it knows them. A last row with no line end is kept, marked as cut off unless its last cell is a timer.
func (r *reader) neighborRows(t table, sound func(row) bool, read func(row, string) snapshot.Neighbor, other func(line string) bool) {
	lastTitle := t.titles[len(t.titles)-1]
	for line := range strings.Lines(t.body + r.tail) {
		if strings.Trim(line, " \t\n-=") == "" || fact.StartsWithAny(strings.TrimSpace(line), "{master", "{backup", "{primary") {
			continue
		}
		unended := !strings.HasSuffix(line, "\n")
		if other != nil && other(line) {
			continue
		}
		cells, ok := t.split(line, sound)
		if !ok {
			r.cut = r.cut || unended
			if r.strange == "" && !unended {
				r.strange = line
			}
			continue
		}
		n := read(cells, line)
		if unended && (lastTitle == "TTL" || lastTitle == "Exptime") {
			n.TTLSeconds = 0
		} else if unended {
			n.CutOff = true
		}
		r.neighbor(n)
	}
	r.empty = r.prompted || r.ended
}

// neighbor adds a neighbour. Switches shorten a cell that is too wide with dots, and cut it at any byte.
func (r *reader) neighbor(n snapshot.Neighbor) {
	for _, cell := range []string{n.SystemName, n.PortID} {
		n.CutOff = n.CutOff || strings.HasSuffix(cell, "...") || strings.HasSuffix(cell, "…") || strings.HasSuffix(cell, string(utf8.RuneError))
	}
	if strings.EqualFold(n.Address, "not advertised") || fact.MAC(n.Address) != "" {
		n.Address = ""
	}
	fact.AddNeighbor(&r.Builder, n)
}

// record adds a neighbour that was given line by line. The output's last one may lack its name only because
// the output stops there, so it counts only if a line that comes after the name was seen.
func (r *reader) record(n snapshot.Neighbor, last, pastName bool) {
	switch {
	case last && !r.prompted && !r.ended && !pastName:
		r.cut = true
	case n.LocalPort == "" || n.PortID == "" && n.PortDescription == "":
		r.strange = n.LocalPort + " " + n.ChassisID
	default:
		r.neighbor(n)
	}
}

// promised compares the neighbours under a port's heading with the number that its second group gives.
func (r *reader) promised(port block, found int) {
	switch want := fact.Int(port.head[2]); {
	case found >= want:
		r.empty = true
	case port.last && !r.prompted:
		r.cut = true
	default:
		r.strange = port.head[0]
	}
}

// deviceID reads a brief table's one column for the far device: its name, or its chassis id if it sends no name.
func deviceID(id string) (name, chassis string) {
	if _, ok := fact.ParseMAC(id); ok && len(id) >= len("0200.5e00.0001") {
		return "", id
	}
	return id, ""
}

func ttl(s string) int32 { return int32(fact.Int(s)) }
