package switchos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	asXML = " | display xml | no-more"
	// ethernetHeaderBytes is what Junos counts in a port's MTU.
	ethernetHeaderBytes = 14
)

// Junos is Juniper's system. Its JSON and XML have the same names.
var Junos = build(fact.Platform{
	Name: "junos", Driver: "juniper_junos", Probe: "show version", MTUHeaderBytes: new(ethernetHeaderBytes),
	Detect: func(text string) bool { return fact.HasAny(text, "JUNOS", "Junos:") },
},
	layout{
		name: "system-tree", tree: true, marks: []string{`<system-information|"system-information"|software-information`, "host-name"},
		read: junosSystemTree, asks: must("show system information"+asXML, 0),
	},
	layout{
		name: "uptime-tree", tree: true, marks: []string{"system-uptime-information"}, asks: may(0, "show system uptime"+asXML),
		read: func(r *reader) {
			r.System.UptimeSeconds = fact.Or0(fact.Seconds(r.root.find("system-booted-time").text("time-length")))
		},
	},
	layout{
		name: "lldp-local-tree", tree: true, marks: []string{"lldp-local-info"}, read: junosLocalTree,
		asks: may(0, "show lldp local-information"+asXML),
	},
	layout{
		name: "lldp-tree", tree: true, marks: []string{"lldp-neighbors-information"}, read: junosNeighborsTree,
		gives: fact.Neighbors, lists: "show lldp neighbors detail", asks: must("show lldp neighbors"+asXML, fact.Neighbors),
	},
	layout{
		name: "lldp-detail", marks: []string{"Local Interface ", "Neighbour Information:|Neighbor Information:", "Chassis type"},
		read: junosNeighborsDetail, gives: fact.Neighbors, lists: "show lldp neighbors detail",
	},
	layout{
		name: "lldp", marks: []string{"Local Interface|LocalInterface", "Chassis Id|ChassisId", "Port info|PortInfo"}, read: junosNeighborsBrief,
		gives: fact.Neighbors, lists: "show lldp neighbors",
	},
	layout{name: "version", marks: []string{"Hostname: ", "Model: ", "JUNOS |Junos: "}, read: junosVersion},
	layout{
		name: "optics-tree", tree: true, marks: []string{"interface-information", "optics-diagnostics"}, read: junosOpticsTree,
		gives: fact.Optics, lists: "show interfaces diagnostics optics", asks: may(fact.Optics, "show interfaces diagnostics optics"+asXML),
	},
	layout{
		name: "interfaces-tree", tree: true, marks: []string{"interface-information", "physical-interface", "oper-status"}, read: junosPortsTree,
		gives: fact.Ports | fact.Counters, lists: "show interfaces extensive detail media terse",
		asks: must("show interfaces extensive"+asXML, fact.Ports|fact.Counters),
	},
	layout{
		name: "interfaces", marks: []string{"Physical interface: ", "Physical link is "}, read: junosPorts,
		gives: fact.Ports | fact.Counters, lists: "show interfaces extensive detail media brief",
	},
	layout{name: "terse", marks: []string{"Interface ", " Admin Link Proto"}, read: junosTerse, gives: fact.Ports, lists: "show interfaces terse"},
	layout{
		name: "optics", marks: []string{"Physical interface: ", "Module temperature|Laser bias current"}, read: junosOptics,
		gives: fact.Optics, lists: "show interfaces diagnostics optics",
	},
	layout{
		name: "hardware-tree", tree: true, marks: []string{"chassis-inventory"}, read: junosHardwareTree,
		gives: fact.Optics, asks: may(fact.Optics, "show chassis hardware"+asXML),
	},
	layout{name: "hardware", marks: []string{"Hardware inventory:", "Serial number"}, read: junosHardware, gives: fact.Optics},
	layout{
		name: "lacp-tree", tree: true, marks: []string{"lacp-interface-information"}, read: junosLACPTree,
		asks: may(fact.Ports, "show lacp interfaces"+asXML),
	},
	layout{
		name: "switching", marks: []string{"Logical interface flags", "Tagging"}, read: junosVLANs,
		asks: may(fact.Ports, "show ethernet-switching interface | no-more"),
	},
	layout{
		name: "mac-table", marks: []string{"Ethernet switching table|Ethernet-switching table"}, read: macTable(nil),
		asks: may(fact.Neighbors, "show ethernet-switching table | no-more"),
	},
)

func junosSystemTree(r *reader) {
	get := r.root.any
	fact.SetName(&r.Builder, get("host-name"))
	r.System = snapshot.System{
		Model: cmp.Or(get("hardware-model"), get("product-model")), Serial: get("serial-number"),
		OSVersion: cmp.Or(get("os-version"), get("junos-version")),
	}
}

func junosVersion(r *reader) {
	fact.SetName(&r.Builder, after(r.text, "Hostname:"))
	r.System = snapshot.System{Model: after(r.text, "Model:"), OSVersion: cmp.Or(after(r.text, "Junos:"), upTo(after(from(r.text, "JUNOS "), "["), "]"))}
}

// junosLocalTree reads the ids that the switch sends. Its port id is the ifIndex unless it is told otherwise.
func junosLocalTree(r *reader) {
	fact.SetName(&r.Builder, r.root.any("lldp-local-system-name"))
	fact.AddChassisMAC(&r.Builder, r.root.any("lldp-local-chassis-id"))
	for _, entry := range r.root.each("lldp-local-interface-info") {
		if name := strings.TrimSuffix(entry.text("lldp-local-interface-name"), ".0"); name != "" {
			port := r.Port(name)
			port.Description, port.Oper = fact.Text(entry.text("lldp-local-interface-description")), fact.Status(entry.text("lldp-local-interface-status"))
			port.Index = fact.Int(entry.text("lldp-local-interface-id"))
		}
	}
}

func junosNeighborsTree(r *reader) {
	entries := r.root.each("lldp-neighbor-information")
	for _, entry := range entries {
		// In the detailed form the local port id is an ifIndex.
		n := snapshot.Neighbor{
			LocalPort: entry.text("lldp-local-interface", "lldp-local-port-id"), SystemName: entry.text("lldp-remote-system-name"),
			ChassisID: entry.text("lldp-remote-chassis-id"), ChassisKind: fact.Kind(entry.text("lldp-remote-chassis-id-subtype")),
			PortID: entry.text("lldp-remote-port-id"), PortKind: fact.Kind(entry.text("lldp-remote-port-id-subtype")),
			PortDescription: entry.text("lldp-remote-port-description"), Address: entry.text("lldp-remote-management-address"),
			TTLSeconds: ttl(entry.text("lldp-ttl")),
		}
		if n.LocalPort == "" {
			r.strange = entry.name
			continue
		}
		r.neighbor(n)
	}
	// With LLDP off, the same empty element comes with a warning.
	list := r.root.find("lldp-neighbors-information")
	r.empty = list != nil && len(list.children) == len(list.each("attributes"))
	if len(entries) == 0 {
		r.strange = cmp.Or(r.root.any("message"), r.root.any("output"))
	}
}

var junosLocalLine = pattern(`^Local Interface +: *(\S+)`)

func junosNeighborsDetail(r *reader) {
	for _, b := range blocks(r.text, "Local Interface", junosLocalLine) {
		f := fieldsOf(from(b.body, "Neighbour Information:", "Neighbor Information:"))
		r.record(snapshot.Neighbor{
			LocalPort: b.head[1], SystemName: f.get("system name"), ChassisID: f.get("chassis id"), ChassisKind: fact.Kind(f.get("chassis type")),
			PortID: f.get("port id"), PortKind: fact.Kind(f.get("port type")), PortDescription: f.get("port description"), Address: f.get("address"),
		}, b.last, f.has("system name", "system description", "supported"))
	}
}

// junosPortID is what "Port info" holds when it is surely no description.
var junosPortID = pattern(`(?i)^(?:(?:et|xe|ge|mge)-\d[\d/:.]*|(?:eth|ethernet-?|gi|te|hu|\w*ge|\w*gige|[\w-]*gigabitethernet) ?\d+/[\d/:]+|(?:ethernet|swp)\d+(?:s\d+)?|\d+|(?:[0-9a-f]{2}:){5}[0-9a-f]{2})$`)

// junosNeighborsBrief reads a table whose "Port info" is the far port's description if it sends one, and else its id.
func junosNeighborsBrief(r *reader) {
	for _, titles := range [][]string{
		{"Local Interface", "Chassis Id", "Port info", "System Name", "Parent Interface"},
		{"Local Interface", "Chassis Id", "Port info", "System Name"},
		{"LocalInterface", "ChassisId", "PortInfo", "SysName"},
	} {
		t, ok := r.table(titles...)
		if !ok {
			continue
		}
		sound := func(c row) bool {
			parent, has := c["Parent Interface"]
			return isPort(c[titles[0]]) && c[titles[1]] != "" && (!has || parent == "-" || isPort(parent))
		}
		r.neighborRows(t, sound, func(c row, line string) snapshot.Neighbor {
			info, name := c[titles[2]], c[titles[3]]
			// A long description runs on into the column of the name.
			if i := strings.LastIndexByte(name, ' '); i >= 0 && strings.Contains(line, info+" "+name) {
				info, name = strings.TrimSpace(info+" "+name[:i]), name[i+1:]
			}
			// "TenGigabitEthernet 0/47" from a neighbour with no name parts just at that column.
			if strings.Contains(name, "/") && strings.Trim(name, "0123456789/:") == "" {
				info, name = info+" "+name, ""
			}
			n := snapshot.Neighbor{LocalPort: c[titles[0]], ChassisID: c[titles[1]], SystemName: name, PortDescription: info}
			if junosPortID().MatchString(info) {
				n.PortID, n.PortDescription = info, ""
			}
			return n
		}, nil)
		return
	}
}
