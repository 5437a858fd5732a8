package comware

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var lldpPort = screen.Pattern(`LLDP neighbor-information of port \d* ?\[(.+?)\]`)

func readNeighbors(r *cli.Reader) {
	// A long value goes on under its own start, even in the middle of a word.
	const valueColumn = len(" Port description    : ")
	for _, port := range screen.Blocks(r.Text, "LLDP neighbor-information", lldpPort) {
		entries := screen.Blocks(
			strings.ReplaceAll(port.Body, "\n"+strings.Repeat(" ", valueColumn), ""), "eighbor index", cli.NeighborIndex,
		)
		if len(entries) == 0 && r.MayStopIn(port) {
			r.Cut = true
		}
		for _, entry := range entries {
			cli.DisplayNeighbor(r, port.Head[1], entry.Body, port.Last && entry.Last)
		}
	}
}

// neighborList is the table of "display lldp neighbor-information list", in either order of columns.
// A cell that fills its column goes on in the next line.
type neighborList struct {
	*cli.Reader
	table screen.Table
	// mayGoOn is set if the line above had such a cell.
	mayGoOn bool
}

const localTitle = "Local Interface"

func readNeighborList(r *cli.Reader) {
	table, ok := screen.FindTable(r.Text, "System Name", localTitle, "Chassis ID", "Port ID")
	if !ok {
		return
	}
	list := &neighborList{Reader: r, table: table}
	r.AddRows(table, cli.RowReader{Valid: isListRow, Read: list.read, Other: list.continueRow})
	if list.mayGoOn && !r.Prompted && len(r.Neighbors) > 0 {
		r.Neighbors[len(r.Neighbors)-1].CutOff = true
	}
}

func isListRow(row screen.Row) bool {
	return cli.IsPort(row.Get(localTitle)) && row.Get("Chassis ID") != "" && row.Get("Port ID") != ""
}

func (l *neighborList) read(row screen.Row, _ string) snapshot.Neighbor {
	l.mayGoOn = false
	for i, title := range l.table.Titles {
		if title != localTitle && len(row.Get(title)) == l.width(i) {
			l.mayGoOn = true
		}
	}
	// A star or a hash before the chassis id names the kind of bridge that heard it.
	return snapshot.Neighbor{
		LocalPort: row.Get(localTitle), SystemName: row.Get("System Name"),
		ChassisID: strings.TrimLeft(row.Get("Chassis ID"), "*# "), PortID: row.Get("Port ID"),
	}
}

// width is how many bytes fit into a column.
func (l *neighborList) width(column int) int {
	const lineWidth = 80
	starts := l.table.Starts
	if column == len(starts)-1 {
		return lineWidth - starts[column]
	}
	return starts[column+1] - starts[column] - 1
}

// continueRow takes a line that holds the rest of the cells above it.
func (l *neighborList) continueRow(line string) bool {
	cells, _ := l.table.CutAtColumns(line)
	cell := func(title string) string { return cells[slices.Index(l.table.Titles, title)] }
	if cell(localTitle) != "" || len(l.Neighbors) == 0 {
		return false
	}
	n := &l.Neighbors[len(l.Neighbors)-1]
	if !l.mayGoOn { // a lone word may still be the rest of a cell that wraps at another width
		n.CutOff = n.CutOff || len(strings.Fields(line)) == 1
		return false
	}
	n.SystemName += cell("System Name")
	n.ChassisID += cell("Chassis ID")
	n.PortID += cell("Port ID")
	n.FactoryName = fact.FactoryName(n.SystemName)
	mayFillColumn := func(cell string) bool { return len(cell) >= len("0200-5e00-0001") }
	l.mayGoOn = !strings.HasSuffix(line, "\n") || slices.ContainsFunc(cells, mayFillColumn)
	return true
}
