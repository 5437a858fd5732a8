package infiniband

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestNodeDescriptions(t *testing.T) {
	for description, want := range map[string]identity{
		"gpu01 mlx5_5":    {name: "gpu01", adapter: "mlx5_5"},
		"gpu01 HCA-6":     {name: "gpu01", adapter: "HCA-6"},
		"GPU01 ibp11s0f0": {name: "GPU01", adapter: "ibp11s0f0"},
		"gpu01":           {name: "gpu01"},
		"localhost HCA-1": {name: "localhost", factory: true, adapter: "HCA-1"},
		"mlx5_0":          {factory: true, adapter: "mlx5_0"},
		"MT4129 ConnectX7   Mellanox Technologies": {name: "MT4129 ConnectX7   Mellanox Technologies", factory: true},
		"Mellanox Technologies Aggregation Node":   {aggregator: true},
	} {
		if got := describeAdapter(description); got != want {
			t.Errorf("adapter %q is %+v, want %+v", description, got, want)
		}
	}
	for description, want := range map[string]identity{
		"MF0;leaf01:MQM9701/U1":         {name: "leaf01", model: "MQM9701"},
		"MF0;core:MCS8500/L16/U2":       {name: "core", model: "MCS8500", chip: "L16/U2"},
		"MF0;switch-de779e:MQM8700/U1":  {name: "switch-de779e", factory: true, model: "MQM8700"},
		"Quantum Mellanox Technologies": {name: "Quantum Mellanox Technologies", factory: true},
		"row3-leaf7":                    {name: "row3-leaf7"},
	} {
		if got := describeSwitch(description); got != want {
			t.Errorf("switch %q is %+v, want %+v", description, got, want)
		}
	}
}

func TestPanelLabels(t *testing.T) {
	for _, c := range []struct {
		panel
		label, alias string
	}{
		{panel{count: 41, number: 17, lanes: 4}, "", "1/17"},
		{panel{count: 65, number: 31, lanes: 4}, "1/16/1", "sw16p1"},
		{panel{count: 65, number: 64, lanes: 4}, "1/32/2", "IB1/32/2"},
		{panel{count: 81, number: 9, lanes: 4}, "1/5", "IB1/5"},
		{panel{count: 81, number: 10, lanes: 2}, "1/5/2", "IB1/5/2"},
		{panel{count: 129, number: 7, lanes: 4}, "1/2/2", "2/2"},
		{panel{count: 129, number: 8, lanes: 2}, "1/2/2/2", "IB1/2/2/2"},
		{panel{chip: "L16/U2", count: 41, number: 3, lanes: 4}, "", "Blade 16_Port 2/3"},
	} {
		if got := c.detail(); got.PanelLabel != c.label || !slices.Contains(got.Aliases, c.alias) {
			t.Errorf("%+v is %q or %q, want %q or %q", c.panel, got.PanelLabel, got.Aliases, c.label, c.alias)
		}
	}
}

func TestOnlyANarrowCounterSaturates(t *testing.T) {
	var narrow, extended snapshot.Counters
	setCounter(&narrow, "LinkDownedCounter", "255", false)
	setCounter(&extended, "LinkDownedCounter", "255", true)
	if !narrow.LinkDowns.Saturated || narrow.LinkDowns.Bits != 8 || extended.LinkDowns.Saturated || extended.LinkDowns.Bits != 64 {
		t.Errorf("narrow %+v, extended %+v", narrow.LinkDowns, extended.LinkDowns)
	}
}

func TestAFailedToolIsExplained(t *testing.T) {
	for output, want := range map[string]snapshot.Cause{
		"sh: ibnetdiscover: not found\n":                              snapshot.CauseUnavailable,
		"sudo: ibnetdiscover: command not found\n":                    snapshot.CauseUnavailable,
		"sudo: a password is required\n":                              snapshot.CausePermission,
		"ibwarn: [7] mad_rpc_open_port: can't open UMAD port (x:1)\n": snapshot.CausePermission,
		"out of memory\n":                                             snapshot.CauseNotUnderstood,
	} {
		if _, err := ReadSweep(output); err == nil || fact.Explain(err).Cause != want {
			t.Errorf("%q gives %v, want the cause %s", output, err, want)
		}
	}
}

// FuzzFormats takes two pieces, since counters and maps are read against a sweep.
func FuzzFormats(f *testing.F) {
	load := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		return string(data)
	}
	sweeps, _ := filepath.Glob("testdata/fabric/*")
	for i, sweep := range sweeps {
		f.Add(load(sweep), load("testdata/"+[]string{"ibqueryerrors.txt", "perfquery.txt", "node-name-map"}[i%3]))
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		var pieces []*Piece
		for _, text := range []string{first, second} {
			for _, format := range Formats {
				if !format.Recognise(text) {
					continue
				}
				if piece, err := format.Parse(text); err == nil {
					pieces = append(pieces, piece)
				}
			}
		}
		fabric := Join(pieces)
		var readings []*snapshot.Reading
		for _, piece := range pieces {
			found, _ := fabric.Readings(piece)
			readings = append(readings, found...)
		}
		for _, r := range readings {
			for _, n := range r.Neighbors {
				if !slices.ContainsFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == n.LocalPort }) {
					t.Errorf("%s has a neighbour on %q, which is none of its ports", r.Name, n.LocalPort)
				}
			}
		}
	})
}
