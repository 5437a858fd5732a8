package render

import (
	"io"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Affinity writes how far each GPU is from each NIC: as "text", a matrix for each host; as "csv" or "json", a row per pair.
func Affinity(w io.Writer, devices []report.Device, format string, opts Options) error {
	if format == "" || format == "text" {
		return affinityMatrices(w, devices, opts)
	}
	return table{
		name:    "affinity",
		header:  []string{"device", "gpu", "gpu_address", "nic", "nic_address", "distance", "port", "gpu_numa", "nic_numa"},
		numeric: map[string]bool{"gpu": true, "gpu_numa": true, "nic_numa": true},
		rows: func(yield func([]string) bool) {
			for i := range devices {
				a := devices[i].Affinity()
				for g, gpu := range a.GPUs {
					for n, nic := range a.NICs {
						if !yield([]string{
							devices[i].Name, knownNumber(gpu.Index), gpu.Address, nic.Name, nic.Address, a.Distances[g][n].String(),
							nic.Port, knownNumber(gpu.NUMA), knownNumber(nic.NUMA),
						}) {
							return
						}
					}
				}
			}
		},
	}.write(w, format)
}

func knownNumber(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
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
		line(opts.say(message.New("affinity.host", "host", textfile.Printable(devices[i].Name), "gpus", len(a.GPUs), "nics", len(a.NICs))))
		if note := layoutNote(devices[i].Host, &a); !note.IsZero() {
			line(opts.say(note))
		}
		if err == nil {
			err = affinityMatrix(&a, opts).text(w)
		}
		line("")
	}
	if !shown {
		line(opts.say(message.New("affinity.none")))
	} else if measured {
		line(opts.say(message.New("affinity.legend-near")))
		line(opts.say(message.New("affinity.legend-far")))
	}
	return err
}

func layoutNote(h *snapshot.Host, a *report.Affinity) plan.Text {
	switch {
	case slices.ContainsFunc(a.GPUs, func(c report.Card) bool { return c.Port != "" }):
		return message.New("affinity.own-ports")
	case h.Layout == snapshot.FlatTree:
		return message.New("affinity.flat")
	case h.Layout == snapshot.CPUAttached:
		return message.New("affinity.cpu-attached")
	}
	return plan.Text{}
}

// affinityMatrix has a row for each NIC, since a host may have 32 of them and their names are long.
func affinityMatrix(a *report.Affinity, opts Options) table {
	heads := []string{"NIC", opts.say(message.New("affinity.port")), opts.say(message.New("affinity.address")), "NUMA"}
	cardRow := func(c *report.Card) []string { return []string{c.String(), c.Port, c.Address, knownNumber(c.NUMA)} }
	var rows [][]string
	if len(a.NICs) == 0 {
		heads[0] = "GPU"
		for g := range a.GPUs {
			rows = append(rows, cardRow(&a.GPUs[g]))
		}
		return table{header: heads, rows: slices.Values(rows)}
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
			heads = append(heads, "GPU"+knownNumber(gpu.Index))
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
	return table{header: heads, rows: slices.Values(rows)}
}
