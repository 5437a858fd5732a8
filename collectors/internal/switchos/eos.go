package switchos

import (
	"net/netip"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var eosNames = spelling{"Et": "Ethernet", "Ma": "Management", "Po": "Port-Channel"}

// EOS is Arista's system.
var EOS = build(fact.Platform{
	Name: "eos", Driver: "arista_eos", Probe: "show version", MTUHeaderBytes: new(0),
	Detect: func(text string) bool { return fact.HasAny(text, "Arista Networks EOS", "Software image version:") },
},
	layout{
		name: "version-json", tree: true, marks: []string{`"modelName"`, `"systemMacAddress"`}, read: eosVersionTree,
		asks: must("show version | json", 0),
	},
	layout{
		name: "hostname-json", tree: true, marks: []string{`"fqdn"`, `"hostname"`}, asks: may(0, "show hostname | json"),
		read: func(r *reader) { fact.SetName(&r.Builder, r.root.any("hostname")) },
	},
	layout{
		name: "lldp-json", tree: true, marks: []string{`"lldpNeighbors"`}, read: eosNeighborsTree,
		gives: fact.Neighbors, lists: "show lldp neighbors detail", asks: must("show lldp neighbors detail | json", fact.Neighbors),
	},
	layout{
		name: "lldp-detail", marks: []string{"Interface ", " detected ", " LLDP neighbors"}, read: eosNeighborsDetail,
		gives: fact.Neighbors, lists: "show lldp neighbors detail",
	},
	layout{
		name: "lldp", marks: []string{"Neighbor Device ID", "Neighbor Port ID"}, read: eosNeighborsBrief,
		gives: fact.Neighbors, lists: "show lldp neighbors",
	},
	layout{name: "version", marks: []string{"Software image version:"}, read: eosVersion},
	layout{
		name: "hostname", marks: []string{"Hostname: ", "\nFQDN: "},
		read: func(r *reader) { fact.SetName(&r.Builder, after(r.text, "Hostname:")) },
	},
	layout{
		name: "interfaces-json", tree: true, marks: []string{`"interfaces"`, `"lineProtocolStatus"`, `"forwardingModel"|"bandwidth"`}, read: eosPortsTree,
		gives: fact.Ports | fact.Counters, lists: "show interfaces", asks: must("show interfaces | json", fact.Ports|fact.Counters),
	},
	layout{
		name: "interfaces", marks: []string{", line protocol is ", "link status changes|Loopback Mode :"}, read: eosPorts,
		gives: fact.Ports | fact.Counters, lists: "show interfaces",
	},
	layout{
		name: "status-json", tree: true, marks: []string{`"interfaceStatuses"`}, read: eosStatusTree,
		gives: fact.Ports, lists: "show interfaces status", asks: may(fact.Ports, "show interfaces status | json"),
	},
	layout{
		name: "status", marks: []string{"Port ", " Status ", " Vlan ", " Duplex ", "\nEt"}, read: statusTable(eosNames),
		also:  func(head string) bool { return !strings.Contains(head, "\nEth") },
		gives: fact.Ports, lists: "show interfaces status",
	},
	layout{
		name: "errdisabled", marks: []string{"Port ", " Status ", " Reason", " errdisabled "}, read: eosErrDisabled,
		asks: may(fact.Ports, "show interfaces status errdisabled"),
	},
	layout{name: "errors-json", tree: true, marks: []string{`"interfaceErrorCounters"`}, read: eosErrorsTree, gives: fact.Counters},
	layout{name: "errors", marks: []string{"Port ", " FCS ", " Align ", " Symbol "}, read: errorTables(eosNames), gives: fact.Counters},
	layout{
		name: "fec-json", tree: true, marks: []string{`"interfaceErrCorrStatuses"`}, read: eosFECTree,
		asks: may(fact.Ports, "show interfaces error-correction | json"),
	},
	layout{
		name: "phy-json", tree: true, marks: []string{`"interfacePhyStatuses"`}, read: eosPhyTree,
		gives: fact.Counters, asks: may(fact.Counters, "show interfaces phy detail | json"),
	},
	layout{
		name: "histogram-json", tree: true, marks: []string{`"interfaces"`, `"phys"`, `"correctedCodewords"`}, read: eosHistogramTree,
		gives: fact.Counters, asks: may(fact.Counters, "show interfaces phy diag error-correction histogram | json"),
	},
	layout{name: "phy", marks: []string{"Current State", "Last Change", "PHY state"}, read: eosPhy, gives: fact.Counters},
	layout{
		name: "inventory-json", tree: true, marks: []string{`"xcvrSlots"|"systemInformation"|"powerSupplySlots"|"fanTraySlots"`}, read: eosInventoryTree,
		gives: fact.Optics, asks: may(fact.Optics, "show inventory | json"),
	},
	layout{name: "inventory", marks: []string{"System information", "System has "}, read: eosInventory, gives: fact.Optics},
	layout{
		name: "transceiver-json", tree: true, marks: []string{`"interfaces"`, `"vendorSn"|"rxPower"|"displayName"`}, read: eosOpticsTree,
		gives: fact.Optics, lists: "show interfaces transceiver detail dom thresholds",
		asks: may(fact.Optics, "show interfaces transceiver dom thresholds | json"),
	},
	layout{name: "transceiver-detail", marks: []string{"High Alarm  High Warn", "\nPort ", "\nEt"}, read: eosOpticLimits, gives: fact.Optics},
	layout{name: "transceiver", marks: []string{"Tx Power", "Rx Power", "Last Update", "\nEt"}, read: eosOptics, gives: fact.Optics},
	layout{
		name: "pfc-counters-json", tree: true, marks: []string{`"interfaceCounters"`, `"rxFrames"`}, read: eosPausesTree,
		gives: fact.Counters, asks: may(fact.Counters, "show priority-flow-control counters | json"),
	},
	layout{
		name: "pfc-counters", marks: []string{"Port ", " RxPfc ", " TxPfc|Priority"}, read: eosPauses,
		gives: fact.Counters, asks: may(fact.Counters, "show priority-flow-control counters detail"),
	},
	layout{
		name: "pfc", marks: []string{"The hardware supports PFC", "Priorities"}, read: eosPFC,
		asks: may(fact.Ports, "show priority-flow-control status"),
	},
	layout{name: "qos", marks: []string{"Trust Mode:", "ECN/WRED"}, read: eosECN, asks: may(fact.Ports, "show qos interfaces")},
	layout{
		name: "port-channels", marks: []string{"Number of channels in use"}, read: portChannels(eosNames, ""),
		asks: may(fact.Ports, "show port-channel dense"),
	},
	layout{
		name: "mac-table-json", tree: true, marks: []string{`"unicastTable"`}, read: eosMACsTree,
		asks: may(fact.Neighbors, "show mac address-table | json"),
	},
	layout{name: "mac-table", marks: []string{"Mac Address Table", "Last Move"}, read: macTable(eosNames)},
)

func eosVersionTree(r *reader) {
	r.System = snapshot.System{
		Model: r.root.any("modelName"), Serial: r.root.any("serialNumber"), OSVersion: r.root.any("version"),
		UptimeSeconds: int64(fact.Int(r.root.any("uptime"))),
	}
	fact.AddChassisMAC(&r.Builder, r.root.any("systemMacAddress"))
}

func eosVersion(r *reader) {
	f := fieldsOf(r.text)
	r.System = snapshot.System{
		Model: after(r.text, "Arista "), Serial: f.get("serial number"), OSVersion: word(f.get("software image version"), 0),
		UptimeSeconds: fact.Or0(fact.Seconds(f.get("uptime"))),
	}
	fact.AddChassisMAC(&r.Builder, f.get("system mac address"))
}

// eosNeighborsTree reads the brief form, a list of rows, and the detailed one, which is keyed by port.
func eosNeighborsTree(r *reader) {
	r.empty = true
	for _, list := range r.root.walk("lldpNeighbors", nil) {
		if list.at("neighborPort") != nil {
			if !list.open {
				n := snapshot.Neighbor{LocalPort: list.text("port"), PortID: unquote(list.text("neighborPort")), TTLSeconds: ttl(list.text("ttl"))}
				n.SystemName, n.ChassisID = deviceID(list.text("neighborDevice"))
				r.record(n, false, true)
			}
			continue
		}
		for _, port := range list.members() {
			if len(port.children) == 0 && port.value != "" || len(port.children) > 0 && port.at("lldpNeighborInfo") == nil {
				r.strange = port.name
			}
			for _, entry := range port.each("lldpNeighborInfo") {
				far := entry.at("neighborInterfaceInfo")
				r.record(snapshot.Neighbor{
					LocalPort: port.name, SystemName: entry.text("systemName"),
					ChassisID: unquote(entry.text("chassisId")), ChassisKind: fact.Kind(entry.text("chassisIdType")),
					PortID: unquote(far.text("interfaceId_v2", "interfaceId")), PortKind: fact.Kind(far.text("interfaceIdType")),
					PortDescription: far.text("interfaceDescription"), Address: entry.text("managementAddresses/address"),
					TTLSeconds: ttl(entry.text("ttl")), AgeSeconds: between(entry.text("lastChangeTime"), entry.text("lastContactTime")),
				}, false, true)
			}
		}
	}
}

var (
	eosLLDPPort     = pattern(`^Interface (\S+) detected (\d+) LLDP neighbors`)
	eosLLDPNeighbor = pattern(`^Neighbor .*, age \d+ second`)
)

func eosNeighborsDetail(r *reader) {
	for _, port := range blocks(r.text, " detected ", eosLLDPPort) {
		entries := blocks(port.body, "Neighbor ", eosLLDPNeighbor)
		r.promised(port, len(entries))
		for _, entry := range entries {
			f := fieldsOf(entry.body)
			n := snapshot.Neighbor{
				LocalPort: port.head[1], SystemName: unquote(f.get("system name")),
				ChassisID: unquote(f.get("chassis id")), ChassisKind: fact.Kind(f.get("chassis id type")),
				PortID: unquote(f.get("port id")), PortKind: fact.Kind(f.get("port id type")),
				PortDescription: unquote(f.get("port description")),
				TTLSeconds:      ttl(f.get("time to live")), AgeSeconds: fact.Seconds(after(entry.body, "Last changed")),
			}
			if _, err := netip.ParseAddr(f.get("management address")); err == nil {
				n.Address = f.get("management address")
			}
			pastName := f.has("system name", "system description", "system capabilities") || strings.Contains(entry.body, "IEEE802") ||
				strings.HasSuffix(entry.body, "\n\n")
			r.record(n, port.last && entry.last, pastName)
		}
		// The neighbour that was lost may be the one at the far end of the cable.
		for i := len(r.Neighbors) - 1; port.last && r.cut && i >= 0 && r.Neighbors[i].LocalPort == port.head[1]; i-- {
			r.Neighbors[i].CutOff = true
		}
	}
}

func eosNeighborsBrief(r *reader) {
	t, ok := r.table("Port ", "Neighbor Device ID", "Neighbor Port ID", "TTL")
	if !ok {
		return
	}
	r.neighborRows(t, func(c row) bool { return isPort(c["Port "]) && c["Neighbor Port ID"] != "" && isNumber(c["TTL"]) },
		func(c row, _ string) snapshot.Neighbor {
			n := snapshot.Neighbor{LocalPort: c["Port "], PortID: unquote(c["Neighbor Port ID"]), TTLSeconds: ttl(c["TTL"])}
			n.SystemName, n.ChassisID = deviceID(c["Neighbor Device ID"])
			return n
		}, nil)
}

func eosMACsTree(r *reader) {
	var table fact.MACTable
	for _, entry := range r.root.find("unicastTable").each("tableEntries") {
		if entry.text("entryType") == "dynamic" && !r.cut {
			table.Learn(entry.text("interface"), entry.text("macAddress"))
		}
	}
	table.AddTo(&r.Builder)
	r.empty = true
}
