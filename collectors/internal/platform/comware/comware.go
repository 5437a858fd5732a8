// Package comware knows Comware, the system of H3C's switches and of some of HPE's.
package comware

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

var names = cli.Spelling{
	"GE": "GigabitEthernet", "XGE": "Ten-GigabitEthernet", "WGE": "Twenty-FiveGigE", "FGE": "FortyGigE", "HGE": "HundredGigE",
	"200GE": "TwoHundredGigE", "400GE": "FourHundredGigE", "800GE": "EightHundredGigE", "MGE": "M-GigabitEthernet",
	"BAGG": "Bridge-Aggregation", "RAGG": "Route-Aggregation",
	"Vlan": "Vlan-interface", "InLoop": "InLoopBack", "Loop": "LoopBack",
	"REG": "Register-Tunnel",
}

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "comware", Driver: "hp_comware", Probe: "display version", SSHServer: "comware", FactoryName: `h3c`,
	Detect: func(text string) bool { return strings.Contains(text, "Comware") },
	SNMP:   fact.SNMPQuirks{Enterprise: "25506"},
},
	cli.Layout{
		Name: "lldp", Marks: []string{"LLDP neighbor-information of port", "eighbor index"}, Read: readNeighbors,
		Gives: fact.Neighbors, Lists: "display lldp neighbor-information verbose",
		Asks: cli.Must("display lldp neighbor-information verbose", fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-list", Marks: []string{"System Name", "Local Interface", "Chassis ID", "Port ID"}, Read: readNeighborList,
		Gives: fact.Neighbors, Lists: "display lldp neighbor-information list",
	},
	cli.Layout{
		Name: "version", Marks: []string{"Comware ", " uptime is "},
		Read: cli.DisplayVersion, Asks: cli.Must("display version", 0),
	},
	cli.Layout{
		Name: "lldp-local", Marks: []string{"Global LLDP local-information"}, Read: cli.DisplayLocal,
		Asks: cli.May(0, "display lldp local-information global"),
	},
	cli.Layout{
		Name: "manuinfo", Marks: []string{"DEVICE_SERIAL_NUMBER"}, Asks: cli.May(0, "display device manuinfo"),
		Read: func(r *cli.Reader) { r.System.Serial = screen.Item(r.Text, "DEVICE_SERIAL_NUMBER") },
	},
	cli.Layout{
		Name:  "interface",
		Marks: []string{"Current state: | current state: ", "acket frame type|acket Frame Type|Line protocol state"},
		Read:  readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "display interface",
		Asks: cli.Must("display interface", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interface-brief", Marks: []string{"rief information o", "Link: ADM"}, Read: readBrief,
		Gives: fact.Ports, Lists: "display interface brief",
	},
	cli.Layout{
		Name:  "transceiver",
		Marks: []string{" transceiver information:| transceiver manufacture information:| transceiver diagnostic information:"},
		Read:  readOptics, Gives: fact.Optics, Lists: "display transceiver diagnosis interface",
		Asks: cli.May(
			fact.Optics, "display transceiver interface",
			"display transceiver manuinfo interface", "display transceiver diagnosis interface",
		),
	},
	cli.Layout{
		Name: "pfc", Marks: []string{"AdminMode| Conf ", "Dot1pList"}, Read: readPFC,
		Gives: fact.Counters, Asks: cli.May(fact.Ports|fact.Counters, "display priority-flow-control interface"),
	},
	cli.Layout{
		Name: "flaps", Marks: []string{"Change-times", "Last-change-time"}, Read: readFlaps,
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "display link-state-change statistics interface"),
	},
	cli.Layout{
		Name:  "link-aggregation",
		Marks: []string{"Aggregate Interface:|Aggregation Interface:", "Oper-Key"}, Read: readAggregates,
		Asks: cli.May(fact.Ports, "display link-aggregation verbose"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"MAC Address|MAC ADDR", "Port/Nickname|Port/NickName|PORT INDEX"},
		Read: cli.MACTable(names),
		Asks: cli.May(fact.Neighbors, "display mac-address dynamic"),
	},
)
