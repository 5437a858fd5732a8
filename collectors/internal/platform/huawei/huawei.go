// Package huawei knows Huawei's VRP, on the campus switches and on CloudEngine.
package huawei

import (
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "huawei", Driver: "huawei_vrp", Probe: "display version", SSHServer: "huawei", FactoryName: `huawei`,
	Detect: func(text string) bool { return fact.HasAny(text, "Versatile Routing Platform", "YunShan OS") },
	SNMP:   fact.SNMPQuirks{Enterprise: "2011", LLDPPorts: fact.BridgePort},
	GNMI:   fact.GNMIQuirks{ModelMarks: "^huawei"},
},
	cli.Layout{
		Name: "lldp", Marks: []string{" has ", " neighbor"},
		Also: func(head string) bool { return len(screen.Blocks(head, " has ", lldpPort)) > 0 },
		Read: readNeighbors, Gives: fact.Neighbors, Lists: "display lldp neighbor",
		Asks: cli.Must("display lldp neighbor", fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-brief", Marks: []string{"Local Int", "Neighbor Dev", "Neighbor Int"}, Read: readNeighborsBrief,
		Gives: fact.Neighbors, Lists: "display lldp neighbor brief",
	},
	cli.Layout{
		Name: "version", Marks: []string{"VRP (R) software|YunShan OS", " uptime is "},
		Read: cli.DisplayVersion, Asks: cli.Must("display version", 0),
	},
	cli.Layout{
		Name: "lldp-local", Marks: []string{"System information", "Chassis type", "System name"}, Read: cli.DisplayLocal,
		Asks: cli.May(0, "display lldp local"),
	},
	cli.Layout{
		Name: "esn", Marks: []string{"ESN of "}, Asks: cli.May(0, "display esn", "display device esn"),
		Read: func(r *cli.Reader) { r.System.Serial = screen.After(screen.From(r.Text, "ESN of "), ":") },
	},
	cli.Layout{
		Name: "interface", Marks: []string{" current state : ", "Line protocol current state"}, Read: readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "display interface",
		Asks: cli.Must("display interface", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interface-brief", Marks: []string{" PHY ", " Protocol ", " InUti "}, Read: readBrief,
		Gives: fact.Ports, Lists: "display interface brief",
	},
	// CloudEngine has the first command, and the campus switches the second.
	cli.Layout{
		Name:  "transceiver",
		Marks: []string{" information:", "Common information:|Electronic label information:|Current RX Power"},
		Read:  readOptics,
		Gives: fact.Optics, Lists: "display interface transceiver verbose",
		Asks: cli.May(fact.Optics, "display interface transceiver verbose", "display transceiver verbose"),
	},
	cli.Layout{
		Name: "diagnosis", Marks: []string{" diagnostic information:", "Parameter ", "Low Alarm"},
		Read: readDiagnosis, Gives: fact.Optics,
	},
	cli.Layout{
		Name: "pfc", Marks: []string{"Queue", "Received(Frames)"}, Read: readPFC,
		Gives: fact.Counters, Asks: cli.May(fact.Ports|fact.Counters, "display dcb pfc"),
	},
	cli.Layout{
		Name: "ecn", Marks: []string{"Queue", "Probability", "ECN"},
		Read: readECN, Asks: cli.May(fact.Ports, "display qos ecn threshold"),
	},
	cli.Layout{
		Name: "eth-trunk", Marks: []string{"Eth-Trunk", "'s state information is"}, Read: readTrunks,
		Asks: cli.May(fact.Ports, "display eth-trunk"),
	},
	cli.Layout{
		Name: "port-vlan", Marks: []string{"Link Type", "PVID", "Trunk VLAN List"},
		Read: readVLANs, Asks: cli.May(fact.Ports, "display port vlan"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"MAC Address", "Learned-From"},
		Read: cli.MACTable(cli.Spelling{"XGE": "XGigabitEthernet"}),
		Asks: cli.May(fact.Neighbors, "display mac-address dynamic"),
	},
)
