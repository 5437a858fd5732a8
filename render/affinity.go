package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Affinity writes how far each GPU is from each NIC: as "text", a matrix for each host; as "csv" or "json", a row per pair.
func Affinity(w io.Writer, devices []report.Device, format string, opts Options) error {
	if format == "" || format == "text" {
		return affinityMatrices(w, devices, opts)
	}
	type pair struct {
		device   string
		gpu, nic *report.Card
		distance snapshot.Distance
	}
	columns := []table.Column[pair]{
		table.Text("device", func(p pair) string { return p.device }),
		table.Number("gpu", func(p pair) string { return table.Optional(p.gpu.Index) }),
		table.Text("gpu_address", func(p pair) string { return p.gpu.Address }),
		table.Text("nic", func(p pair) string { return p.nic.Name }),
		table.Text("nic_address", func(p pair) string { return p.nic.Address }),
		table.Text("distance", func(p pair) string { return p.distance.String() }),
		table.Text("port", func(p pair) string { return p.nic.Port }),
		table.Number("gpu_numa", func(p pair) string { return table.Optional(p.gpu.NUMA) }),
		table.Number("nic_numa", func(p pair) string { return table.Optional(p.nic.NUMA) }),
	}
	pairs := func(yield func(pair) bool) {
		for i := range devices {
			a := devices[i].Affinity()
			for g := range a.GPUs {
				for n := range a.NICs {
					if !yield(pair{devices[i].Name, &a.GPUs[g], &a.NICs[n], a.Distances[g][n]}) {
						return
					}
				}
			}
		}
	}
	return table.Of("affinity", pairs, columns).Write(w, format)
}

func affinityMatrices(w io.Writer, devices []report.Device, opts Options) error {
	out := bufio.NewWriter(w)
	line := func(text plan.Text) { fmt.Fprintln(out, opts.Say(text)) }
	anyCards, anyPairs := false, false
	for i := range devices {
		a := devices[i].Affinity()
		if len(a.GPUs)+len(a.NICs) == 0 {
			continue
		}
		anyCards = true
		if len(a.GPUs) > 0 && len(a.NICs) > 0 {
			anyPairs = true
		}
		line(message.New("affinity.host", "host", textfile.Printable(devices[i].Name), "gpus", len(a.GPUs), "nics", len(a.NICs)))
		if note := words.LayoutNote(devices[i].Host, &a); !note.IsZero() {
			line(note)
		}
		if err := affinityMatrix(&a, opts).Text(out); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	if !anyCards {
		line(message.New("affinity.none"))
	}
	if anyPairs {
		line(message.New("affinity.legend-near"))
		line(message.New("affinity.legend-far"))
	}
	return out.Flush()
}

// affinityMatrix has a row for each NIC, since a host may have 32 of them and their names are long.
func affinityMatrix(a *report.Affinity, opts Options) table.Table {
	heads := []string{"NIC", opts.Say(message.New("affinity.port")), opts.Say(message.New("affinity.address")), "NUMA"}
	cardRow := func(c *report.Card) []string { return []string{c.String(), c.Port, c.Address, table.Optional(c.NUMA)} }
	var rows [][]string
	if len(a.NICs) == 0 {
		heads[0] = "GPU"
		for g := range a.GPUs {
			rows = append(rows, cardRow(&a.GPUs[g]))
		}
		return table.Table{Header: heads, Rows: slices.Values(rows)}
	}
	for n := range a.NICs {
		rows = append(rows, cardRow(&a.NICs[n]))
		if a.NICs[n].Name == "" {
			rows[n][2] = "" // the address already stands in for the name
		}
	}
	for g, gpu := range a.GPUs {
		if gpu.Index == nil {
			heads = append(heads, gpu.Address)
		} else {
			heads = append(heads, "GPU"+table.Optional(gpu.Index))
		}
		for n, cell := range distanceCells(a.Distances[g]) {
			rows[n] = append(rows[n], cell)
		}
	}
	return table.Table{Header: heads, Rows: slices.Values(rows)}
}

// distanceCells words one GPU's distances. A star marks its nearest NICs, unless even those are on another socket.
func distanceCells(distances []snapshot.Distance) []string {
	nearest := snapshot.SYS
	for _, distance := range distances {
		if distance != 0 {
			nearest = min(nearest, distance)
		}
	}
	cells := make([]string, len(distances))
	for i, distance := range distances {
		cells[i] = cmp.Or(distance.String(), "?")
		if distance == nearest && distance < snapshot.SYS {
			cells[i] += "*"
		}
	}
	return cells
}
