package huawei

import (
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var lldpPort = screen.Pattern(`^(\S+\d) has (\d+) neighbor`)

func readNeighbors(r *cli.Reader) {
	for _, port := range screen.Blocks(r.Text, " has ", lldpPort) {
		entries := screen.Blocks(port.Body, "eighbor index", cli.NeighborIndex)
		r.CheckCount(port, len(entries))
		for _, entry := range entries {
			cli.DisplayNeighbor(r, port.Head[1], entry.Body, port.Last && entry.Last)
		}
	}
}

func readNeighborsBrief(r *cli.Reader) {
	t, ok := screen.FindTable(r.Text, "Local Int", "Neighbor Dev", "Neighbor Int", "Exptime")
	if !ok {
		return
	}
	r.AddRows(t, cli.RowReader{
		Valid: func(row screen.Row) bool {
			return cli.IsPort(row.Get("Local Int")) && screen.IsNumber(row.Get("Exptime")) && row.Get("Neighbor Int") != ""
		},
		Read: func(row screen.Row, _ string) snapshot.Neighbor {
			return snapshot.Neighbor{
				LocalPort: row.Get("Local Int"), SystemName: row.Get("Neighbor Dev"), PortID: row.Get("Neighbor Int"),
			}
		},
	})
}
