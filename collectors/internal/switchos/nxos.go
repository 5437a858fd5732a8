package switchos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var nxosNames = spelling{"Eth": "Ethernet", "Po": "port-channel", "Lo": "loopback"}

// NXOS is the system of Cisco's Nexus switches. Its JSON and XML have the same names.
var NXOS = build(fact.Platform{
	Name: "nxos", Driver: "cisco_nxos", Probe: "show version", MTUHeaderBytes: new(0),
	Detect: func(text string) bool { return strings.Contains(text, "NX-OS") },
},
	layout{name: "version-tree", tree: true, marks: []string{"kern_uptm_days"}, read: nxosVersionTree, asks: must("show version | json", 0)},
	layout{
		name: "lldp-tree", tree: true, marks: []string{"TABLE_nbor|neigh_hdr|neigh_count"}, read: nxosNeighborsTree,
		gives: fact.Neighbors, lists: "show lldp neighbors detail",
	},
	// Some releases have no JSON for this command, and others put the name in place of the chassis id there.
	layout{
		name: "lldp", marks: []string{"Local Port id:|Hold-time", "Chassis id:|Local Intf"}, read: nxosNeighbors,
		gives: fact.Neighbors, lists: "show lldp neighbors detail", asks: must("show lldp neighbors detail", fact.Neighbors),
	},
	layout{name: "version", marks: []string{"NX-OS", "Kernel uptime is"}, read: nxosVersion},
	layout{name: "hostname-tree", tree: true, marks: []string{`"hostname"`}, also: isLoneMember, read: nxosHostname},
	layout{
		name: "interface-tree", tree: true, marks: []string{"ROW_interface", "eth_hw_desc|eth_mtu"}, read: nxosPortsTree,
		gives: fact.Ports | fact.Counters, lists: "show interface", asks: must("show interface | json", fact.Ports|fact.Counters),
	},
	layout{
		name: "interface", marks: []string{"  Hardware: |admin state is ", "DLY "}, read: nxosPorts,
		gives: fact.Ports | fact.Counters, lists: "show interface",
	},
	layout{
		name: "transceiver-tree", tree: true, marks: []string{"ROW_interface", `"sfp"|<sfp>`}, read: nxosOpticsTree,
		gives: fact.Optics, lists: "show interface transceiver details",
	},
	layout{
		name: "transceiver", marks: []string{"transceiver is present|transceiver is not present|sfp is present"}, read: nxosOptics,
		gives: fact.Optics, lists: "show interface transceiver details", asks: may(fact.Optics, "show interface transceiver details"),
	},
	layout{
		name: "errors-tree", tree: true, marks: []string{"ROW_interface", "eth_fcs_err"}, read: nxosErrorsTree, gives: fact.Counters,
	},
	layout{
		name: "status-tree", tree: true, marks: []string{"ROW_interface", `"state"|<state>`, `"speed"|<speed>`}, read: nxosStatusTree,
		gives: fact.Ports, lists: "show interface status brief", asks: may(fact.Ports, "show interface status | json"),
	},
	layout{name: "fec", marks: []string{"Admin-fec", "Oper-fec"}, read: nxosFEC, asks: may(fact.Ports, "show interface fec")},
	layout{
		name: "status", marks: []string{"Port ", " Status ", " Vlan ", " Duplex ", "\nEth"}, read: statusTable(nxosNames),
		also:  func(head string) bool { return !strings.Contains(head, "Tagged-Vlans") }, // which is OS10's
		gives: fact.Ports, lists: "show interface status",
	},
	layout{
		name: "brief", marks: []string{"Type Mode ", " Reason ", "Ch #"}, read: nxosBrief, gives: fact.Ports, lists: "show interface brief",
	},
	layout{
		name: "errors", marks: []string{"Align-Err", "FCS-Err", "\nEth"}, read: errorTables(nxosNames),
		gives: fact.Counters, asks: may(fact.Counters, "show interface counters errors"),
	},
	layout{
		name: "pfc-tree", tree: true, marks: []string{"ROW_pfc_interface"}, read: nxosPFCTree,
		gives: fact.Counters, asks: may(fact.Ports|fact.Counters, "show interface priority-flow-control detail | json"),
	},
	layout{name: "pfc", marks: []string{"Oper(VL bmap)"}, read: nxosPFC, gives: fact.Counters},
	layout{
		name: "queuing", marks: []string{"Service-policy (queuing)"}, read: nxosECN,
		asks: may(fact.Ports, "show policy-map interface type queuing"),
	},
	layout{
		name: "port-channels", marks: []string{"Group Port-", "Member Ports", "H - Hot-standby"}, read: portChannels(nxosNames, ""),
		asks: may(fact.Ports, "show port-channel summary"),
	},
	layout{
		name: "mac-table", marks: []string{"MAC Address", " NTFY "}, read: macTable(nxosNames),
		asks: may(fact.Neighbors, "show mac address-table dynamic"),
	},
)

func nxosVersionTree(r *reader) {
	get := r.root.any
	fact.SetName(&r.Builder, get("host_name"))
	r.System = snapshot.System{Model: upTo(upTo(get("chassis_id"), " Chassis"), " chassis"), Serial: get("proc_board_id")}
	for _, name := range []string{"kickstart_ver_str", "sys_ver_str", "nxos_ver_str"} {
		if version := word(get(name), 0); version != "" && !r.cut {
			r.System.OSVersion = version
		}
	}
	if !r.cut {
		r.System.UptimeSeconds = fact.Or0(fact.Seconds(
			get("kern_uptm_days") + "d" + get("kern_uptm_hrs") + "h" + get("kern_uptm_mins") + "m" + get("kern_uptm_secs") + "s"))
	}
}

func nxosVersion(r *reader) {
	fact.SetName(&r.Builder, after(r.text, "Device name:"))
	r.System = snapshot.System{
		Model: upTo(upTo(after(from(r.text, "\nHardware"), "cisco "), " Chassis"), " chassis"), Serial: after(r.text, "Processor Board ID"),
		OSVersion:     word(after(r.text, "NXOS: version", "system:    version"), 0),
		UptimeSeconds: fact.Or0(fact.Seconds(after(r.text, "Kernel uptime is"))),
	}
}

// isLoneMember tells the reply to "show hostname" from any other JSON that names a host.
func isLoneMember(head string) bool { return strings.Count(head, `"`) == 4 }

func nxosHostname(r *reader) { fact.SetName(&r.Builder, r.root.any("hostname")) }

func nxosNeighborsTree(r *reader) {
	for _, entry := range r.root.each("ROW_nbor_detail") {
		r.record(snapshot.Neighbor{
			LocalPort: entry.text("l_port_id"), SystemName: entry.text("sys_name"),
			ChassisID: entry.text("chassis_id"), ChassisKind: fact.Kind(entry.text("chassis_type")),
			PortID: entry.text("port_id"), PortKind: fact.Kind(entry.text("port_type")),
			PortDescription: entry.text("port_desc"), Address: entry.text("mgmt_addr"),
		}, false, true)
	}
	for _, entry := range r.root.each("ROW_nbor") {
		n := snapshot.Neighbor{
			LocalPort: entry.text("l_port_id"), PortID: entry.text("port_id"), PortKind: fact.Kind(entry.text("port_type")),
			Address: entry.text("mgmt_addr"), TTLSeconds: ttl(entry.text("hold_time")),
		}
		n.SystemName, n.ChassisID = deviceID(entry.text("chassis_id"))
		r.record(n, false, true)
	}
	r.empty = r.root.any("neigh_count") == "0"
	r.ended = r.ended && fact.Int(r.root.any("neigh_count")) <= len(r.Neighbors)
}

var nxosChassisLine = pattern(`^Chassis id:(.*)`)

// nxosNeighbors reads the detailed form and the brief one, which start with the same header.
func nxosNeighbors(r *reader) {
	total := after(r.text+r.tail, "Total entries displayed:")
	r.ended = total != ""
	entries := blocks(r.text, "Chassis id:", nxosChassisLine)
	for _, entry := range entries {
		f := fieldsOf(entry.body)
		r.record(snapshot.Neighbor{
			LocalPort: f.get("local port id"), SystemName: f.get("system name"), ChassisID: entry.head[1],
			PortID: f.get("port id"), PortDescription: f.get("port description"), Address: f.get("management address"),
		}, entry.last, f.has("system name"))
	}
	if len(entries) == 0 {
		nxosNeighborsBrief(r)
	}
	r.empty = total == "0"
	if !r.ended && !r.prompted {
		r.cut = true
	}
	if fact.Int(total) > len(r.Neighbors) {
		r.ended, r.prompted = false, false
	}
}

var nxosBriefRow = pattern(`^(.*?)(\s*)((?:Ethernet|Eth|mgmt|Gi|Te|Fa|Twe|Fo|Hu)\d[\d/]*)\s+(\d+)\s+(?:[BRTCWPSO]+(?:, ?[BRTCWPSO])*\s+)?(\S.*)$`)

// nxosNeighborsBrief allows for a long name, which gets a line of its own or runs into the port. Old releases cut it to fit.
func nxosNeighborsBrief(r *reader) {
	const nameWidth = 20
	t, ok := r.table("Device ID", "Local Intf", "Hold-time")
	if !ok {
		return
	}
	above := ""
	for line := range strings.Lines(upTo(t.body, "Total entries displayed") + r.tail) {
		text := strings.TrimSpace(line)
		cells := nxosBriefRow().FindStringSubmatch(text)
		if cells == nil {
			if above != "" && text != "" {
				r.strange = above
			}
			if text != "" && !strings.HasPrefix("Total entries displayed", upTo(text, ":")) {
				above = text
			}
			continue
		}
		id := cells[1]
		if id == "" {
			id = above
		} else if above != "" {
			r.strange = above
		}
		n := snapshot.Neighbor{
			LocalPort: cells[3], PortID: cells[5], TTLSeconds: ttl(cells[4]),
			CutOff: len(cells[1]) == nameWidth && cells[2] == "" || !strings.HasSuffix(line, "\n"),
		}
		n.SystemName, n.ChassisID = deviceID(id)
		r.neighbor(n)
		above = ""
	}
	if above != "" && r.tail == "" && (r.ended || r.prompted) {
		r.strange = above
	}
}
