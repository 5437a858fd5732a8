// Package eos knows Arista's EOS.
package eos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var names = cli.Spelling{"Et": "Ethernet", "Ma": "Management", "Po": "Port-Channel"}

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "eos", Driver: "arista_eos", Probe: "show version", MTUHeaderBytes: new(0),
	Detect: func(text string) bool { return fact.HasAny(text, "Arista Networks EOS", "Software image version:") },
	SNMP:   fact.SNMPQuirks{Enterprise: "30065", LLDPPorts: fact.BridgePort, UnusedLanesNotPresent: true},
	GNMI:   fact.GNMIQuirks{Ports: []int{6030}, ModelMarks: "^arista"},
},
	cli.Layout{
		Name: "version-json", Tree: true, Marks: []string{`"modelName"`, `"systemMacAddress"`}, Read: readVersionTree,
		Asks: cli.Must("show version | json", 0),
	},
	cli.Layout{
		Name: "hostname-json", Tree: true, Marks: []string{`"fqdn"`, `"hostname"`}, Asks: cli.May(0, "show hostname | json"),
		Read: func(r *cli.Reader) { fact.SetName(&r.Builder, r.Root.FirstValue("hostname")) },
	},
	cli.Layout{
		Name: "lldp-json", Tree: true, Marks: []string{`"lldpNeighbors"`}, Read: readNeighborsTree,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail",
		Asks: cli.Must("show lldp neighbors detail | json", fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-detail", Marks: []string{"Interface ", " detected ", " LLDP neighbors"}, Read: readNeighborsDetail,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail",
	},
	cli.Layout{
		Name: "lldp", Marks: []string{"Neighbor Device ID", "Neighbor Port ID"}, Read: readNeighborsBrief,
		Gives: fact.Neighbors, Lists: "show lldp neighbors",
	},
	cli.Layout{Name: "version", Marks: []string{"Software image version:"}, Read: readVersion},
	cli.Layout{
		Name: "hostname", Marks: []string{"Hostname: ", "\nFQDN: "},
		Read: func(r *cli.Reader) { fact.SetName(&r.Builder, screen.After(r.Text, "Hostname:")) },
	},
	cli.Layout{
		Name: "interfaces-json", Tree: true,
		Marks: []string{`"interfaces"`, `"lineProtocolStatus"`, `"forwardingModel"|"bandwidth"`}, Read: readPortsTree,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces",
		Asks: cli.Must("show interfaces | json", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interfaces", Marks: []string{", line protocol is ", "link status changes|Loopback Mode :"}, Read: readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces",
	},
	cli.Layout{
		Name: "status-json", Tree: true, Marks: []string{`"interfaceStatuses"`}, Read: readStatusTree,
		Gives: fact.Ports, Lists: "show interfaces status", Asks: cli.May(fact.Ports, "show interfaces status | json"),
	},
	cli.Layout{
		Name: "status", Marks: []string{"Port ", " Status ", " Vlan ", " Duplex ", "\nEt"}, Read: cli.StatusTable(names),
		Also:  func(head string) bool { return !strings.Contains(head, "\nEth") },
		Gives: fact.Ports, Lists: "show interfaces status",
	},
	cli.Layout{
		Name: "errdisabled", Marks: []string{"Port ", " Status ", " Reason", " errdisabled "}, Read: readErrDisabled,
		Asks: cli.May(fact.Ports, "show interfaces status errdisabled"),
	},
	cli.Layout{
		Name: "errors-json", Tree: true, Marks: []string{`"interfaceErrorCounters"`},
		Read: readErrorsTree, Gives: fact.Counters,
	},
	cli.Layout{
		Name: "errors", Marks: []string{"Port ", " FCS ", " Align ", " Symbol "},
		Read: cli.ErrorTables(names), Gives: fact.Counters,
	},
	cli.Layout{
		Name: "fec-json", Tree: true, Marks: []string{`"interfaceErrCorrStatuses"`}, Read: readFECTree,
		Asks: cli.May(fact.Ports, "show interfaces error-correction | json"),
	},
	cli.Layout{
		Name: "phy-json", Tree: true, Marks: []string{`"interfacePhyStatuses"`}, Read: readPhyTree,
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "show interfaces phy detail | json"),
	},
	cli.Layout{
		Name: "histogram-json", Tree: true,
		Marks: []string{`"interfaces"`, `"phys"`, `"correctedCodewords"`}, Read: readHistogramTree,
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "show interfaces phy diag error-correction histogram | json"),
	},
	cli.Layout{Name: "phy", Marks: []string{"Current State", "Last Change", "PHY state"}, Read: readPhy, Gives: fact.Counters},
	cli.Layout{
		Name: "inventory-json", Tree: true,
		Marks: []string{`"xcvrSlots"|"systemInformation"|"powerSupplySlots"|"fanTraySlots"`}, Read: readInventoryTree,
		Gives: fact.Optics, Asks: cli.May(fact.Optics, "show inventory | json"),
	},
	cli.Layout{Name: "inventory", Marks: []string{"System information", "System has "}, Read: readInventory, Gives: fact.Optics},
	cli.Layout{
		Name: "transceiver-json", Tree: true,
		Marks: []string{`"interfaces"`, `"vendorSn"|"rxPower"|"displayName"`}, Read: readOpticsTree,
		Gives: fact.Optics, Lists: "show interfaces transceiver detail dom thresholds",
		Asks: cli.May(fact.Optics, "show interfaces transceiver dom thresholds | json"),
	},
	cli.Layout{
		Name: "transceiver-detail", Marks: []string{"High Alarm  High Warn", "\nPort ", "\nEt"},
		Read: readOpticLimits, Gives: fact.Optics,
	},
	cli.Layout{
		Name: "transceiver", Marks: []string{"Tx Power", "Rx Power", "Last Update", "\nEt"},
		Read: readOptics, Gives: fact.Optics,
	},
	cli.Layout{
		Name: "pfc-counters-json", Tree: true, Marks: []string{`"interfaceCounters"`, `"rxFrames"`}, Read: readPausesTree,
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "show priority-flow-control counters | json"),
	},
	cli.Layout{
		Name: "pfc-counters", Marks: []string{"Port ", " RxPfc ", " TxPfc|Priority"}, Read: readPauses,
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "show priority-flow-control counters detail"),
	},
	cli.Layout{
		Name: "pfc", Marks: []string{"The hardware supports PFC", "Priorities"}, Read: readPFC,
		Asks: cli.May(fact.Ports, "show priority-flow-control status"),
	},
	cli.Layout{
		Name: "qos", Marks: []string{"Trust Mode:", "ECN/WRED"},
		Read: readECN, Asks: cli.May(fact.Ports, "show qos interfaces"),
	},
	cli.Layout{Name: "qos-maps", Marks: []string{"Dscp-tc map:"}, Read: readQoSMaps, Asks: cli.May(fact.Ports, "show qos maps")},
	cli.Layout{Name: "qos-trust", Marks: []string{"Trust Mode", "Operational", "Configured"}, Read: readTrust},
	cli.Layout{
		Name: "port-channels", Marks: []string{"Number of channels in use"}, Read: cli.PortChannels(names, ""),
		Asks: cli.May(fact.Ports, "show port-channel dense"),
	},
	cli.Layout{
		Name: "mac-table-json", Tree: true, Marks: []string{`"unicastTable"`}, Read: readMACsTree,
		Asks: cli.May(fact.Neighbors, "show mac address-table | json"),
	},
	cli.Layout{Name: "mac-table", Marks: []string{"Mac Address Table", "Last Move"}, Read: cli.MACTable(names)},
)

func readVersionTree(r *cli.Reader) {
	r.System = snapshot.System{
		Model: r.Root.FirstValue("modelName"), Serial: r.Root.FirstValue("serialNumber"), OSVersion: r.Root.FirstValue("version"),
		UptimeSeconds: int64(fact.Int(r.Root.FirstValue("uptime"))),
	}
	fact.AddChassisMAC(&r.Builder, r.Root.FirstValue("systemMacAddress"))
}

func readVersion(r *cli.Reader) {
	f := screen.FieldsOf(r.Text)
	r.System = snapshot.System{
		Model: screen.After(r.Text, "Arista "), Serial: f.Get("serial number"),
		OSVersion:     screen.Word(f.Get("software image version"), 0),
		UptimeSeconds: fact.Or0(fact.Seconds(f.Get("uptime"))),
	}
	fact.AddChassisMAC(&r.Builder, f.Get("system mac address"))
}
