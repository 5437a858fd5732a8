package ruijie

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	lldpPort = screen.Pattern(`^LLDP neighbor-information of port \[(.+)\]`)
	portName = screen.Pattern(`^` + portShape + `$`)
)

func readNeighbors(r *cli.Reader) {
	for _, port := range screen.Blocks(r.Text, "LLDP neighbor-information", lldpPort) {
		entries := screen.Blocks(port.Body, "Neighbor index", cli.NeighborIndex)
		switch {
		case len(entries) > 0:
		case r.MayStopIn(port):
			r.Cut = true
		case strings.Contains(port.Body, ":"):
			r.BadRow = port.Head[0]
		}
		for _, entry := range entries {
			f := screen.FieldsOf(entry.Body)
			r.AddTextEntry(snapshot.Neighbor{
				LocalPort: names.Long(port.Head[1]), SystemName: f.Get("system name"),
				ChassisID: f.Get("chassis id"), ChassisKind: fact.Kind(f.Get("chassis id type")),
				PortID: f.Get("port id"), PortKind: fact.Kind(f.Get("port id type")),
				PortDescription: f.Get("port description"), Address: f.Get("management address"),
			}, port.Last && entry.Last, f.Has("port description", "port vlan id", "maximum frame size"))
		}
	}
}

const (
	nameTitle  = "System Name"
	localTitle = "Local Intf"
	portTitle  = "Port ID"
	totalLabel = "Total entries displayed:"
)

// briefTable is the table of "show lldp neighbors". A cell that fills its column goes on in the next line, or on some
// releases is cut there. So its neighbour counts as cut off until the rest has been seen.
type briefTable struct {
	*cli.Reader
	table screen.Table
}

func readNeighborsBrief(r *cli.Reader) {
	table, ok := screen.FindTable(r.Text, nameTitle, localTitle, portTitle, "Capability", "Aging-time")
	if !ok {
		return
	}
	t := briefTable{r, table}
	r.AddRows(table, cli.RowReader{
		Valid: func(row screen.Row) bool {
			hasTimer := fact.Seconds(row.Get("Aging-time")) != nil || screen.IsNumber(row.Get("Aging-time"))
			return hasTimer && portName().MatchString(row.Get(localTitle)) && row.Get(portTitle) != ""
		},
		Read: func(row screen.Row, _ string) snapshot.Neighbor {
			return snapshot.Neighbor{
				LocalPort: names.Long(row.Get(localTitle)), SystemName: row.Get(nameTitle), PortID: row.Get(portTitle),
				CutOff: t.fills(nameTitle, row.Get(nameTitle)) || t.fills(portTitle, row.Get(portTitle)),
			}
		},
		Other: func(line string) bool { return t.checkTotal(line) || t.continueRow(line) },
	})
}

// fills reports whether a cell is exactly as wide as its column allows.
func (t briefTable) fills(title, cell string) bool {
	column, starts := slices.Index(t.table.Titles, title), t.table.Starts
	return column+1 < len(starts) && len(cell) == starts[column+1]-starts[column]-1
}

// checkTotal takes the closing line, which shows that no row is missing.
func (t briefTable) checkTotal(line string) bool {
	total, ok := strings.CutPrefix(strings.TrimSpace(line), totalLabel)
	switch count := fact.Count(total); {
	case !ok:
	case count.Known() && count.Value == uint64(len(t.Neighbors)):
		t.Ended = true
	case !strings.HasSuffix(line, "\n"):
		t.Cut = true
	default:
		t.BadRow = cmp.Or(t.BadRow, line)
	}
	return ok
}

// continueRow takes a line that holds only the rest of the name or the port above it.
func (t briefTable) continueRow(line string) bool {
	if len(t.Neighbors) == 0 || !strings.HasSuffix(line, "\n") {
		return false
	}
	n := &t.Neighbors[len(t.Neighbors)-1]
	cells, _ := t.table.CutAtColumns(line)
	name, port := cells[slices.Index(t.table.Titles, nameTitle)], cells[slices.Index(t.table.Titles, portTitle)]
	if !n.CutOff || len(strings.Join(cells, "")) != len(name)+len(port) {
		return false
	}
	n.SystemName += name
	n.PortID += port
	n.CutOff = t.fills(nameTitle, name) || t.fills(portTitle, port)
	return true
}
