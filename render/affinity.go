package render

import (
	"io"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Affinity writes how far each GPU is from each NIC: as "text", a matrix for each host; as "csv" or "json", a row per pair.
func Affinity(w io.Writer, devices []report.Device, format string, opts Options) error {
	if format == "" || format == "text" {
		return affinityMatrices(w, devices, opts)
	}
	return table.Table{
		Name:    "affinity",
		Header:  []string{"device", "gpu", "gpu_address", "nic", "nic_address", "distance", "port", "gpu_numa", "nic_numa"},
		Numeric: map[string]bool{"gpu": true, "gpu_numa": true, "nic_numa": true},
		Rows: func(yield func([]string) bool) {
			for i := range devices {
				a := devices[i].Affinity()
				for g, gpu := range a.GPUs {
					for n, nic := range a.NICs {
						if !yield([]string{
							devices[i].Name, table.Optional(gpu.Index), gpu.Address, nic.Name, nic.Address, a.Distances[g][n].String(),
							nic.Port, table.Optional(gpu.NUMA), table.Optional(nic.NUMA),
						}) {
							return
						}
					}
				}
			}
		},
	}.Write(w, format)
}

func affinityMatrices(w io.Writer, devices []report.Device, opts Options) error {
	var err error
	line := func(text string) {
		if err == nil {
			_, err = io.WriteString(w, text+"\n")
		}
	}
	shown, measured := false, false
	for i := range devices {
		a := devices[i].Affinity()
		if len(a.GPUs)+len(a.NICs) == 0 {
			continue
		}
		shown, measured = true, measured || len(a.GPUs) > 0 && len(a.NICs) > 0
		line(opts.Say(message.New("affinity.host", "host", textfile.Printable(devices[i].Name), "gpus", len(a.GPUs), "nics", len(a.NICs))))
		if note := words.LayoutNote(devices[i].Host, &a); !note.IsZero() {
			line(opts.Say(note))
		}
		if err == nil {
			err = affinityMatrix(&a, opts).Text(w)
		}
		line("")
	}
	if !shown {
		line(opts.Say(message.New("affinity.none")))
	} else if measured {
		line(opts.Say(message.New("affinity.legend-near")))
		line(opts.Say(message.New("affinity.legend-far")))
	}
	return err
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
			rows[n][2] = ""
		}
	}
	for g, gpu := range a.GPUs {
		if gpu.Index == nil {
			heads = append(heads, gpu.Address)
		} else {
			heads = append(heads, "GPU"+table.Optional(gpu.Index))
		}
		least := snapshot.SYS
		for _, far := range a.Distances[g] {
			if far != 0 {
				least = min(least, far)
			}
		}
		for n, far := range a.Distances[g] {
			cell := far.String()
			if far == 0 {
				cell = "?"
			} else if far == least && far < snapshot.SYS {
				cell += "*"
			}
			rows[n] = append(rows[n], cell)
		}
	}
	return table.Table{Header: heads, Rows: slices.Values(rows)}
}
