package switchos

import (
	"net/netip"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/format"
	"github.com/railcheck/railcheck/collectors/internal/vocab"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var eosNames = spelling{"Et": "Ethernet", "Ma": "Management", "Po": "Port-Channel"}

// EOS is Arista's system.
var EOS = build(format.Platform{
	Name: "eos", Driver: "arista_eos", Probe: "show version", MTUHeaderBytes: new(0),
	Detect: func(text string) bool { return vocab.HasAny(text, "Arista Networks EOS", "Software image version:") },
},
	layout{
		name: "version-json", tree: true, marks: []string{`"modelName"`, `"systemMacAddress"`}, read: eosVersionTree,
		asks: must("show version | json", 0),
	},
	layout{
		name: "hostname-json", tree: true, marks: []string{`"fqdn"`, `"hostname"`}, asks: may(0, "show hostname | json"),
		read: func(r *reader) { vocab.SetName(&r.Builder, r.root.any("hostname")) },
	},
	layout{
		name: "lldp-json", tree: true, marks: []string{`"lldpNeighbors"`}, read: eosNeighborsTree,
		gives: format.Neighbors, lists: "show lldp neighbors detail", asks: must("show lldp neighbors detail | json", format.Neighbors),
	},
	layout{
		name: "lldp-detail", marks: []string{"Interface ", " detected ", " LLDP neighbors"}, read: eosNeighborsDetail,
		gives: format.Neighbors, lists: "show lldp neighbors detail",
	},
	layout{
		name: "lldp", marks: []string{"Neighbor Device ID", "Neighbor Port ID"}, read: eosNeighborsBrief,
		gives: format.Neighbors, lists: "show lldp neighbors",
	},
	layout{name: "version", marks: []string{"Software image version:"}, read: eosVersion},
	layout{
		name: "hostname", marks: []string{"Hostname: ", "\nFQDN: "},
		read: func(r *reader) { vocab.SetName(&r.Builder, after(r.text, "Hostname:")) },
	},
	layout{
		name: "interfaces-json", tree: true, marks: []string{`"interfaces"`, `"lineProtocolStatus"`, `"forwardingModel"|"bandwidth"`}, read: eosPortsTree,
		gives: format.Ports | format.Counters, lists: "show interfaces", asks: must("show interfaces | json", format.Ports|format.Counters),
	},
	layout{
		name: "interfaces", marks: []string{", line protocol is ", "link status changes|Loopback Mode :"}, read: eosPorts,
		gives: format.Ports | format.Counters, lists: "show interfaces",
	},
	layout{
		name: "status-json", tree: true, marks: []string{`"interfaceStatuses"`}, read: eosStatusTree,
		gives: format.Ports, lists: "show interfaces status", asks: may(format.Ports, "show interfaces status | json"),
	},
	layout{
		name: "status", marks: []string{"Port ", " Status ", " Vlan ", " Duplex ", "\nEt"}, read: statusTable(eosNames),
		also:  func(head string) bool { return !strings.Contains(head, "\nEth") },
		gives: format.Ports, lists: "show interfaces status",
	},
	layout{
		name: "errdisabled", marks: []string{"Port ", " Status ", " Reason", " errdisabled "}, read: eosErrDisabled,
		asks: may(format.Ports, "show interfaces status errdisabled"),
	},
	layout{name: "errors-json", tree: true, marks: []string{`"interfaceErrorCounters"`}, read: eosErrorsTree, gives: format.Counters},
	layout{name: "errors", marks: []string{"Port ", " FCS ", " Align ", " Symbol "}, read: errorTables(eosNames), gives: format.Counters},
	layout{
		name: "fec-json", tree: true, marks: []string{`"interfaceErrCorrStatuses"`}, read: eosFECTree,
		asks: may(format.Ports, "show interfaces error-correction | json"),
	},
	layout{
		name: "phy-json", tree: true, marks: []string{`"interfacePhyStatuses"`}, read: eosPhyTree,
		gives: format.Counters, asks: may(format.Counters, "show interfaces phy detail | json"),
	},
	layout{
		name: "histogram-json", tree: true, marks: []string{`"interfaces"`, `"phys"`, `"correctedCodewords"`}, read: eosHistogramTree,
		gives: format.Counters, asks: may(format.Counters, "show interfaces phy diag error-correction histogram | json"),
	},
	layout{name: "phy", marks: []string{"Current State", "Last Change", "PHY state"}, read: eosPhy, gives: format.Counters},
	layout{
		name: "inventory-json", tree: true, marks: []string{`"xcvrSlots"|"systemInformation"|"powerSupplySlots"|"fanTraySlots"`}, read: eosInventoryTree,
		gives: format.Optics, asks: may(format.Optics, "show inventory | json"),
	},
	layout{name: "inventory", marks: []string{"System information", "System has "}, read: eosInventory, gives: format.Optics},
	layout{
		name: "transceiver-json", tree: true, marks: []string{`"interfaces"`, `"vendorSn"|"rxPower"|"displayName"`}, read: eosOpticsTree,
		gives: format.Optics, lists: "show interfaces transceiver detail dom thresholds",
		asks: may(format.Optics, "show interfaces transceiver dom thresholds | json"),
	},
	layout{name: "transceiver-detail", marks: []string{"High Alarm  High Warn", "\nPort ", "\nEt"}, read: eosOpticLimits, gives: format.Optics},
	layout{name: "transceiver", marks: []string{"Tx Power", "Rx Power", "Last Update", "\nEt"}, read: eosOptics, gives: format.Optics},
	layout{
		name: "pfc-counters-json", tree: true, marks: []string{`"interfaceCounters"`, `"rxFrames"`}, read: eosPausesTree,
		gives: format.Counters, asks: may(format.Counters, "show priority-flow-control counters | json"),
	},
	layout{
		name: "pfc-counters", marks: []string{"Port ", " RxPfc ", " TxPfc|Priority"}, read: eosPauses,
		gives: format.Counters, asks: may(format.Counters, "show priority-flow-control counters detail"),
	},
	layout{
		name: "pfc", marks: []string{"The hardware supports PFC", "Priorities"}, read: eosPFC,
		asks: may(format.Ports, "show priority-flow-control status"),
	},
	layout{name: "qos", marks: []string{"Trust Mode:", "ECN/WRED"}, read: eosECN, asks: may(format.Ports, "show qos interfaces")},
	layout{
		name: "port-channels", marks: []string{"Number of channels in use"}, read: portChannels(eosNames, ""),
		asks: may(format.Ports, "show port-channel dense"),
	},
	layout{
		name: "mac-table-json", tree: true, marks: []string{`"unicastTable"`}, read: eosMACsTree,
		asks: may(format.Neighbors, "show mac address-table | json"),
	},
	layout{name: "mac-table", marks: []string{"Mac Address Table", "Last Move"}, read: macTable(eosNames)},
)

func eosVersionTree(r *reader) {
	r.System = snapshot.System{
		Model: r.root.any("modelName"), Serial: r.root.any("serialNumber"), OSVersion: r.root.any("version"),
		UptimeSeconds: int64(vocab.Int(r.root.any("uptime"))),
	}
	vocab.AddChassisMAC(&r.Builder, r.root.any("systemMacAddress"))
}

func eosVersion(r *reader) {
	f := fieldsOf(r.text)
	r.System = snapshot.System{
		Model: after(r.text, "Arista "), Serial: f.get("serial number"), OSVersion: word(f.get("software image version"), 0),
		UptimeSeconds: vocab.Or0(vocab.Seconds(f.get("uptime"))),
	}
	vocab.AddChassisMAC(&r.Builder, f.get("system mac address"))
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
					ChassisID: unquote(entry.text("chassisId")), ChassisKind: vocab.Kind(entry.text("chassisIdType")),
					PortID: unquote(far.text("interfaceId_v2", "interfaceId")), PortKind: vocab.Kind(far.text("interfaceIdType")),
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
				ChassisID: unquote(f.get("chassis id")), ChassisKind: vocab.Kind(f.get("chassis id type")),
				PortID: unquote(f.get("port id")), PortKind: vocab.Kind(f.get("port id type")),
				PortDescription: unquote(f.get("port description")),
				TTLSeconds:      ttl(f.get("time to live")), AgeSeconds: vocab.Seconds(after(entry.body, "Last changed")),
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
	var table vocab.MACTable
	for _, entry := range r.root.find("unicastTable").each("tableEntries") {
		if entry.text("entryType") == "dynamic" && !r.cut {
			table.Learn(entry.text("interface"), entry.text("macAddress"))
		}
	}
	table.AddTo(&r.Builder)
	r.empty = true
}
