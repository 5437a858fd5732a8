// Package srlinux knows Nokia's SR Linux. Its command line prints the same state that it serves over gNMI.
package srlinux

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "srlinux", Driver: "nokia_srl", Probe: "show version", MTUHeaderBytes: new(yang.SRLinuxMTUHeaderBytes),
	Detect: func(text string) bool {
		return strings.Contains(text, "SRLinux") || strings.Contains(text, "Chassis Type") && strings.Contains(
			text, "Software Version",
		)
	},
	GNMI: gnmi,
},
	cli.Layout{
		Name: "version", Marks: []string{"Chassis Type", "Software Version", "Hostname"},
		Read: readVersion, Asks: cli.Must("show version", 0),
	},
	cli.Layout{
		Name: "system-json", Tree: true, Marks: []string{`"current-datetime"`, `"last-booted"`}, Read: readState,
		Asks: cli.May(0, "info from state system information | as json"),
	},
	cli.Layout{
		Name: "lldp-json", Tree: true, Marks: []string{`"hello-timer"|"first-message"`}, Read: readState,
		Gives: fact.Neighbors, Lists: "info from state / system lldp interface * neighbor",
		Asks: cli.Must("info from state system lldp | as json", fact.Neighbors),
	},
	cli.Layout{
		Name: "interface-json", Tree: true, Marks: []string{`interface"`, `"oper-state"`, `"ifindex"`}, Read: readState,
		Gives: fact.Ports | fact.Counters | fact.Optics, Lists: "info from state / interface *",
		Asks: cli.Must("info from state interface * | as json", fact.Ports|fact.Counters|fact.Optics),
	},
	cli.Layout{
		Name: "qos-json", Tree: true, Marks: []string{`"interface-id"`, `"pfc"`}, Read: readState,
		Gives: fact.Counters, Asks: cli.May(fact.Ports|fact.Counters, "info from state qos interfaces interface * pfc | as json"),
	},
	cli.Layout{
		Name: "lldp", Marks: []string{"+===", " Neighbor ", " Name ", "Chassis"}, Read: readNeighbors,
		Gives: fact.Neighbors, Lists: "show / system lldp neighbor",
	},
	cli.Layout{
		Name: "interface-brief", Marks: []string{"+===", " Port ", "Admin State", "Oper State"}, Read: readBrief,
		Gives: fact.Ports, Lists: "show / interface brief",
	},
	cli.Layout{
		Name: "interface-detail", Marks: []string{"Interface: ", "Oper state "},
		Read: readDetail, Gives: fact.Ports | fact.Counters | fact.Optics,
	},
	// This form leaves out the ports that are shut, so it never lists them all.
	cli.Layout{
		Name: "interface", Marks: []string{"\nethernet-", " is up, speed | is down, reason "},
		Read: readSummary, Gives: fact.Ports,
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"Mac-table of network instance"}, Read: cli.MACTable(nil),
		Asks: cli.May(fact.Neighbors, "show network-instance * bridge-table mac-table all"),
	},
)

func readVersion(r *cli.Reader) {
	f := screen.FieldsOf(r.Text)
	fact.SetName(&r.Builder, f.Get("hostname"))
	r.System = snapshot.System{Model: f.Get("chassis type"), Serial: f.Get("serial number"), OSVersion: f.Get("software version")}
	fact.AddChassisMAC(&r.Builder, f.Get("system hw mac address", "system mac address"))
}

// readState reads the state tree as the command line or JSON-RPC gives it.
func readState(r *cli.Reader) {
	documents, _ := fact.JSONDocuments(r.Text[max(cli.TreeStart(r.Text), 0):])
	var state yang.State
	for _, document := range documents {
		value := gjson.Parse(document)
		if result := value.Get("result"); result.Exists() {
			value = result
		}
		for _, tree := range value.Array() {
			// Newer releases leave out the containers above what was asked for.
			if tree.Get("current-datetime").Exists() {
				tree = gjson.Parse(`{"system":{"information":` + tree.Raw + `}}`)
			}
			state.AddTree(tree)
		}
	}
	reading := state.Reading()
	r.Add(reading)
	r.Empty = reading.Tables.Neighbors.State != snapshot.NotAsked
}
