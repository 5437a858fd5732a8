// Package onyx knows NVIDIA's Onyx, which older releases call MLNX-OS, on Ethernet switches.
package onyx

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const noNeighbor = "No lldp remote information"

// A host may be named Onyx, so the word counts only where "show version" or SNMP's description has it.
var banner = screen.Pattern(`MLNX-OS|Product name: +Onyx|(?:^|,)Onyx,`)

// Platform holds the commands, the layouts of their output, and the names that Onyx brings.
var Platform = cli.Build(fact.Platform{
	// Without "session", the pager's setting would be saved.
	Name: "onyx", Setup: []string{"no cli session paging enable"}, Probe: "show version", MTUHeaderBytes: new(0),
	Detect: func(text string) bool { return banner().MatchString(text) },
	// "leaf01 > ", or "leaf01 [standalone: master] (config) # ".
	Prompt:      `([\w.-]+)(?: \[[^\]\n]*\])?(?: \(config[^)\n]*\))? [>#]`,
	FactoryName: `switch-[0-9a-f]{6}`, NoCable: []string{"Mpo"},
},
	cli.Layout{
		Name: "version", Marks: []string{"Product name:", "Product release:"},
		Read: func(r *cli.Reader) { setVersion(r, screen.FieldsOf(r.Text)) }, Asks: cli.Must("show version", 0),
	},
	cli.Layout{
		Name: "version-json", Tree: true, Marks: []string{`"Product name"`, `"Product release"`},
		Read: func(r *cli.Reader) { setVersion(r, valuesOf(r.Root, "Product release", "Uptime", "System serial num")) },
	},
	cli.Layout{
		Name: "inventory", Marks: []string{"Part Number", "Asic Rev.", "CHASSIS"},
		Read: readInventory, Asks: cli.May(0, "show inventory"),
	},
	cli.Layout{
		Name: "lldp-local", Marks: []string{"Local global configuration", "Chassis sub type"},
		Read: func(r *cli.Reader) { setIdentity(r, screen.FieldsOf(r.Text)) },
	},
	cli.Layout{
		Name: "lldp-local-json", Tree: true, Marks: []string{`"Chassis sub type"`},
		Read: func(r *cli.Reader) {
			setIdentity(r, valuesOf(r.Root, "System Name", "Chassis id", "System Description"))
		},
		Asks: cli.May(0, "show lldp local | json-print"),
	},
	cli.Layout{
		Name: "lldp-json", Tree: true, Marks: []string{`"Remote chassis id"|"Remote port-id"|` + noNeighbor}, Read: readNeighborsTree,
		Gives: fact.Neighbors, Lists: "show lldp interfaces ethernet remote json-print",
		Asks: cli.Must("show lldp interfaces ethernet remote | json-print", fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-brief-json", Tree: true, Marks: []string{`"Device ID"`, `"Port ID"`, `"System Name"`}, Read: readNeighborsTree,
		Gives: fact.Neighbors, Lists: "show lldp remote json-print",
	},
	cli.Layout{
		Name: "lldp", Marks: []string{"Remote chassis id|" + noNeighbor}, Read: readNeighbors,
		Gives: fact.Neighbors, Lists: "show lldp interfaces ethernet remote",
	},
	cli.Layout{
		Name: "lldp-brief", Marks: []string{"Local Interface", "Device ID", "Port ID", "System Name"}, Read: readNeighborsBrief,
		Gives: fact.Neighbors, Lists: "show lldp remote",
	},
	cli.Layout{
		Name: "interfaces", Marks: []string{"Admin state", "Last change in operational status"}, Read: readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces ethernet",
		Asks: cli.Must("show interfaces ethernet", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interfaces-json", Tree: true, Marks: []string{`"Admin state"`, `"Operational state"`}, Read: readPortsTree,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces ethernet json-print",
	},
	cli.Layout{
		Name: "interfaces-status-json", Tree: true, Marks: []string{`"Operational state"`, `"Speed"`}, Read: readPortsTree,
		Gives: fact.Ports, Lists: "show interfaces ethernet status json-print",
	},
	cli.Layout{
		Name: "interfaces-status", Marks: []string{"Operational state", "Speed"}, Read: readStatus,
		Also:  func(head string) bool { return statusHeader().MatchString(head) },
		Gives: fact.Ports, Lists: "show interfaces ethernet status",
	},
	cli.Layout{
		Name: "link-diagnostics", Marks: []string{"Interface", "Code", "Status"}, Read: readDiagnoses,
		Also: func(head string) bool { return diagnosisHeader().MatchString(head) },
		Asks: cli.May(fact.Ports, "show interfaces ethernet link-diagnostics"),
	},
	cli.Layout{
		Name: "pfc-counters", Marks: []string{"PFC ", "pause packets", "pause duration"}, Read: readPauses,
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "show interfaces ethernet counters pfc prio all"),
	},
	cli.Layout{
		Name: "transceiver-diagnostics", Marks: []string{" transceiver diagnostic data:"}, Read: readMeasurements,
		Gives: fact.Optics, Asks: cli.May(fact.Optics, "show interfaces ethernet transceiver diagnostics"),
	},
	cli.Layout{
		Name: "transceiver", Marks: []string{"Port 1/", " state"}, Read: readModules,
		Also:  func(head string) bool { return moduleHeading().MatchString(head) },
		Gives: fact.Optics, Lists: "show interfaces ethernet transceiver",
		Asks: cli.May(fact.Optics, "show interfaces ethernet transceiver"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"Mac Address", `Port\Next Hop`}, Read: cli.MACTable(nil),
		Asks: cli.May(fact.Neighbors, "show mac-address-table"),
	},
)

func setVersion(r *cli.Reader, f screen.Fields) {
	r.System = snapshot.System{
		OSVersion: f.Get("product release"), Serial: known(f.Get("system serial num")),
		UptimeSeconds: fact.Or0(fact.Seconds(f.Get("uptime"))),
	}
}

var model = screen.Pattern(`\b[A-Z]{2,3}\d{4}\w*`)

// setIdentity takes the model out of "Mellanox MSN2700,MLNX-OS,SWv3.6.5000". "show version" names only the processor's board.
func setIdentity(r *cli.Reader, f screen.Fields) {
	fact.SetName(&r.Builder, f.Get("system name"))
	fact.AddChassisMAC(&r.Builder, f.Get("chassis id"))
	r.System.Model = model().FindString(f.Get("system description"))
}

func readInventory(r *cli.Reader) {
	chassis := screen.After(r.Text, "CHASSIS")
	r.System = snapshot.System{Model: known(screen.Word(chassis, 0)), Serial: known(screen.Word(chassis, 1))}
}

// known drops the words for no value, of which Onyx has one of its own.
func known(value string) string {
	if value == `N\A` {
		return ""
	}
	return fact.Text(value)
}

func valuesOf(root *cli.Node, keys ...string) screen.Fields {
	f := screen.Fields{}
	for _, key := range keys {
		f[strings.ToLower(key)] = root.FirstValue(key)
	}
	return f
}
