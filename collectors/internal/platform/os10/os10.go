// Package os10 knows Dell's OS10.
package os10

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// headerBytes is what OS10 counts in a port's MTU: its default of 1532 carries 1500.
const headerBytes = 32

var names = cli.Spelling{
	"Eth": "ethernet", "Ethernet": "ethernet", "Management": "mgmt", "Port-channel": "port-channel", "Vlan": "vlan",
}

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "os10", Setup: []string{"terminal length 0"}, Probe: "show version", MTUHeaderBytes: new(headerBytes),
	FactoryName: `os10`,
	Detect: func(text string) bool {
		return fact.HasAny(text, "OS10 Enterprise", "OS10-Enterprise", "Networking OS10", "SmartFabric OS10")
	},
	SNMP: fact.SNMPQuirks{LLDPPorts: fact.OwnNumbers},
},
	cli.Layout{
		Name: "version-xml", Tree: true, Marks: []string{"<system-sw-state>"},
		Read: readSystemTree, Asks: cli.Must("show version | display-xml", 0),
	},
	cli.Layout{
		Name: "inventory-xml", Tree: true, Marks: []string{"<node-mac>"},
		Read: readSystemTree, Asks: cli.May(0, "show inventory | display-xml"),
	},
	cli.Layout{
		Name: "lldp-xml", Tree: true, Marks: []string{"<lldp-rem-neighbor-info"}, Read: readNeighborsTree,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail",
		Asks: cli.Must("show lldp neighbors | display-xml", fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-detail", Marks: []string{"Remote Chassis ID Subtype:", "Local Port ID:"}, Read: readNeighborsDetail,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail",
	},
	cli.Layout{
		Name: "lldp", Marks: []string{"Loc PortID", "Rem Host Name", "Rem Port Id"}, Read: readNeighborsBrief,
		Gives: fact.Neighbors, Lists: "show lldp neighbors",
	},
	cli.Layout{Name: "version", Marks: []string{"OS10", "OS Version:", "System Type:"}, Read: readVersion},
	cli.Layout{
		Name: "interface-xml", Tree: true, Marks: []string{"<rpc-reply", "<cms-interface-backptr|ianaift:ethernetCsmacd"},
		// A reply may be a document for each port, so the end of one is not the end of the list.
		Read:  func(r *cli.Reader) { readPortsTree(r); r.Ended = false },
		Gives: fact.Ports | fact.Counters, Lists: "show interface status",
	},
	// The XML of this command repeats every module for every port, and is fifty times the size of the text.
	cli.Layout{
		Name:  "interface",
		Marks: []string{", line protocol is ", "Hardware is Eth,|Hardware is Dell EMC Eth,", "Interface index is"},
		Read:  readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "show interface", Asks: cli.Must("show interface", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "status", Marks: []string{" Duplex ", " Mode ", "Tagged-Vlans"}, Read: readStatus,
		Gives: fact.Ports, Lists: "show interface status", Asks: cli.May(fact.Ports, "show interface status"),
	},
	cli.Layout{
		Name: "media", Marks: []string{"Category", "Serial-Number", "Qualified"}, Read: readMedia,
		Gives: fact.Optics, Asks: cli.May(fact.Optics, "show inventory media"),
	},
	cli.Layout{
		Name: "phy", Marks: []string{"Serial Base ID fields"}, Read: readOptics,
		Gives: fact.Optics, Asks: cli.May(fact.Optics, "show interface phy-eth"),
	},
	cli.Layout{Name: "pfc", Marks: []string{"Operstatus", "PFC Priorities"}, Read: readPFC, Gives: fact.Counters},
	cli.Layout{Name: "inventory", Marks: []string{"Piece Part ID", "Svc Tag"}, Read: readInventory},
	cli.Layout{
		Name: "port-channels", Marks: []string{"Group Port-Channel", "Member Ports"}, Read: cli.PortChannels(names, "ethernet"),
		Asks: cli.May(fact.Ports, "show port-channel summary"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"VlanId", "Mac Address", "Interface"}, Read: cli.MACTable(names),
		Asks: cli.May(fact.Neighbors, "show mac address-table"),
	},
)

func readSystemTree(r *cli.Reader) {
	get := r.Root.FirstValue
	fact.SetName(&r.Builder, get("hostname"))
	fact.AddChassisMAC(&r.Builder, get("node-mac"))
	r.System = snapshot.System{
		Model: cmp.Or(get("sw-platform"), get("product-name")), Serial: get("service-tag"),
		OSVersion:     cmp.Or(r.Root.Find("system-sw-state").Text("sw-version/sw-version"), get("software-version")),
		UptimeSeconds: int64(fact.Int(get("uptime"))),
	}
}

func readVersion(r *cli.Reader) {
	f := screen.FieldsOf(r.Text)
	r.System = snapshot.System{
		Model: f.Get("system type"), OSVersion: f.Get("os version"), UptimeSeconds: fact.Or0(fact.Seconds(f.Get("up time"))),
	}
}

var unitRow = screen.Pattern(`(?m)^\* +\d+ +\S+ +\S+ +\S+ +\S+ +(\w{7}) `)

func readInventory(r *cli.Reader) {
	f := screen.FieldsOf(r.Text)
	r.System = snapshot.System{Model: f.Get("product"), OSVersion: f.Get("software version")}
	if unit := unitRow().FindStringSubmatch(r.Text); unit != nil {
		r.System.Serial = strings.Clone(unit[1])
	}
}
