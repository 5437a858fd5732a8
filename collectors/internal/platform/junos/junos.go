// Package junos knows Juniper's Junos. Its JSON and XML have the same names.
package junos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	asXML = " | display xml | no-more"
	// ethernetHeaderBytes is what Junos counts in a port's MTU.
	ethernetHeaderBytes = 14
)

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "junos", Driver: "juniper_junos", Probe: "show version", MTUHeaderBytes: new(ethernetHeaderBytes),
	FactoryName: `amnesiac`,
	Detect:      func(text string) bool { return fact.HasAny(text, "JUNOS", "Junos:") },
	SNMP:        fact.SNMPQuirks{Enterprise: "2636", LLDPPorts: fact.IfIndex, VLANPortsAsText: true},
	GNMI:        fact.GNMIQuirks{Ports: []int{32767, 57400}, ModelMarks: "^(junos|jnx)"},
},
	cli.Layout{
		Name: "system-tree", Tree: true,
		Marks: []string{`<system-information|"system-information"|software-information`, "host-name"},
		Read:  readSystemTree, Asks: cli.Must("show system information"+asXML, 0),
	},
	cli.Layout{
		Name: "uptime-tree", Tree: true, Marks: []string{"system-uptime-information"},
		Asks: cli.May(0, "show system uptime"+asXML),
		Read: func(r *cli.Reader) {
			r.System.UptimeSeconds = fact.Or0(fact.Seconds(r.Root.Find("system-booted-time").Text("time-length")))
		},
	},
	cli.Layout{
		Name: "lldp-local-tree", Tree: true, Marks: []string{"lldp-local-info"}, Read: readLocalTree,
		Asks: cli.May(0, "show lldp local-information"+asXML),
	},
	cli.Layout{
		Name: "lldp-tree", Tree: true, Marks: []string{"lldp-neighbors-information"}, Read: readNeighborsTree,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail", Asks: cli.Must("show lldp neighbors"+asXML, fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-detail", Marks: []string{"Local Interface ", "Neighbour Information:|Neighbor Information:", "Chassis type"},
		Read: readNeighborsDetail, Gives: fact.Neighbors, Lists: "show lldp neighbors detail",
	},
	cli.Layout{
		Name: "lldp", Marks: []string{"Local Interface|LocalInterface", "Chassis Id|ChassisId", "Port info|PortInfo"},
		Read:  readNeighborsBrief,
		Gives: fact.Neighbors, Lists: "show lldp neighbors",
	},
	cli.Layout{Name: "version", Marks: []string{"Hostname: ", "Model: ", "JUNOS |Junos: "}, Read: readVersion},
	cli.Layout{
		Name: "optics-tree", Tree: true, Marks: []string{"interface-information", "optics-diagnostics"}, Read: readOpticsTree,
		Gives: fact.Optics, Lists: "show interfaces diagnostics optics",
		Asks: cli.May(fact.Optics, "show interfaces diagnostics optics"+asXML),
	},
	cli.Layout{
		Name: "interfaces-tree", Tree: true,
		Marks: []string{"interface-information", "physical-interface", "oper-status"}, Read: readPortsTree,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces extensive detail media terse",
		Asks: cli.Must("show interfaces extensive"+asXML, fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interfaces", Marks: []string{"Physical interface: ", "Physical link is "}, Read: readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces extensive detail media brief",
	},
	cli.Layout{
		Name: "terse", Marks: []string{"Interface ", " Admin Link Proto"},
		Read: readTerse, Gives: fact.Ports, Lists: "show interfaces terse",
	},
	cli.Layout{
		Name: "optics", Marks: []string{"Physical interface: ", "Module temperature|Laser bias current"}, Read: readOptics,
		Gives: fact.Optics, Lists: "show interfaces diagnostics optics",
	},
	cli.Layout{
		Name: "hardware-tree", Tree: true, Marks: []string{"chassis-inventory"}, Read: readHardwareTree,
		Gives: fact.Optics, Asks: cli.May(fact.Optics, "show chassis hardware"+asXML),
	},
	cli.Layout{Name: "hardware", Marks: []string{"Hardware inventory:", "Serial number"}, Read: readHardware, Gives: fact.Optics},
	cli.Layout{
		Name: "lacp-tree", Tree: true, Marks: []string{"lacp-interface-information"}, Read: readLACPTree,
		Asks: cli.May(fact.Ports, "show lacp interfaces"+asXML),
	},
	cli.Layout{
		Name: "switching", Marks: []string{"Logical interface flags", "Tagging"}, Read: readVLANs,
		Asks: cli.May(fact.Ports, "show ethernet-switching interface | no-more"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"Ethernet switching table|Ethernet-switching table"}, Read: cli.MACTable(nil),
		Asks: cli.May(fact.Neighbors, "show ethernet-switching table | no-more"),
	},
)

func readSystemTree(r *cli.Reader) {
	get := r.Root.FirstValue
	fact.SetName(&r.Builder, get("host-name"))
	r.System = snapshot.System{
		Model: cmp.Or(get("hardware-model"), get("product-model")), Serial: get("serial-number"),
		OSVersion: cmp.Or(get("os-version"), get("junos-version")),
	}
}

func readVersion(r *cli.Reader) {
	fact.SetName(&r.Builder, screen.After(r.Text, "Hostname:"))
	r.System = snapshot.System{
		Model:     screen.After(r.Text, "Model:"),
		OSVersion: cmp.Or(screen.After(r.Text, "Junos:"), screen.UpTo(screen.After(screen.From(r.Text, "JUNOS "), "["), "]")),
	}
}

// readLocalTree reads the ids that the switch sends. Its port id is the ifIndex unless it is told otherwise.
func readLocalTree(r *cli.Reader) {
	fact.SetName(&r.Builder, r.Root.FirstValue("lldp-local-system-name"))
	fact.AddChassisMAC(&r.Builder, r.Root.FirstValue("lldp-local-chassis-id"))
	for _, entry := range r.Root.Each("lldp-local-interface-info") {
		if name := strings.TrimSuffix(entry.Text("lldp-local-interface-name"), ".0"); name != "" {
			port := r.Port(name)
			port.Description = fact.Text(entry.Text("lldp-local-interface-description"))
			port.Oper = fact.Status(entry.Text("lldp-local-interface-status"))
			port.Index = fact.Int(entry.Text("lldp-local-interface-id"))
		}
	}
}
