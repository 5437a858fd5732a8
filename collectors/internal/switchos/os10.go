package switchos

import (
	"cmp"
	"encoding/base64"
	"net"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// os10HeaderBytes is what OS10 counts in a port's MTU: its default of 1532 carries 1500.
const os10HeaderBytes = 32

var os10Names = spelling{"Eth": "ethernet", "Ethernet": "ethernet", "Management": "mgmt", "Port-channel": "port-channel", "Vlan": "vlan"}

// OS10 is Dell's system.
var OS10 = build(fact.Platform{
	Name: "os10", Setup: []string{"terminal length 0"}, Probe: "show version", MTUHeaderBytes: new(os10HeaderBytes),
	Detect: func(text string) bool {
		return fact.HasAny(text, "OS10 Enterprise", "OS10-Enterprise", "Networking OS10", "SmartFabric OS10")
	},
},
	layout{name: "version-xml", tree: true, marks: []string{"<system-sw-state>"}, read: os10SystemTree, asks: must("show version | display-xml", 0)},
	layout{name: "inventory-xml", tree: true, marks: []string{"<node-mac>"}, read: os10SystemTree, asks: may(0, "show inventory | display-xml")},
	layout{
		name: "lldp-xml", tree: true, marks: []string{"<lldp-rem-neighbor-info"}, read: os10NeighborsTree,
		gives: fact.Neighbors, lists: "show lldp neighbors detail", asks: must("show lldp neighbors | display-xml", fact.Neighbors),
	},
	layout{
		name: "lldp-detail", marks: []string{"Remote Chassis ID Subtype:", "Local Port ID:"}, read: os10NeighborsDetail,
		gives: fact.Neighbors, lists: "show lldp neighbors detail",
	},
	layout{
		name: "lldp", marks: []string{"Loc PortID", "Rem Host Name", "Rem Port Id"}, read: os10NeighborsBrief,
		gives: fact.Neighbors, lists: "show lldp neighbors",
	},
	layout{name: "version", marks: []string{"OS10", "OS Version:", "System Type:"}, read: os10Version},
	layout{
		name: "interface-xml", tree: true, marks: []string{"<rpc-reply", "<cms-interface-backptr|ianaift:ethernetCsmacd"},
		// A reply may be a document for each port, so the end of one is not the end of the list.
		read:  func(r *reader) { os10PortsTree(r); r.ended = false },
		gives: fact.Ports | fact.Counters, lists: "show interface status",
	},
	// The XML of this command repeats every module for every port, and is fifty times the size of the text.
	layout{
		name: "interface", marks: []string{", line protocol is ", "Hardware is Eth,|Hardware is Dell EMC Eth,", "Interface index is"}, read: os10Ports,
		gives: fact.Ports | fact.Counters, lists: "show interface", asks: must("show interface", fact.Ports|fact.Counters),
	},
	layout{
		name: "status", marks: []string{" Duplex ", " Mode ", "Tagged-Vlans"}, read: os10Status,
		gives: fact.Ports, lists: "show interface status", asks: may(fact.Ports, "show interface status"),
	},
	layout{
		name: "media", marks: []string{"Category", "Serial-Number", "Qualified"}, read: os10Media,
		gives: fact.Optics, asks: may(fact.Optics, "show inventory media"),
	},
	layout{
		name: "phy", marks: []string{"Serial Base ID fields"}, read: os10Optics, gives: fact.Optics, asks: may(fact.Optics, "show interface phy-eth"),
	},
	layout{name: "pfc", marks: []string{"Operstatus", "PFC Priorities"}, read: os10PFC, gives: fact.Counters},
	layout{name: "inventory", marks: []string{"Piece Part ID", "Svc Tag"}, read: os10Inventory},
	layout{
		name: "port-channels", marks: []string{"Group Port-Channel", "Member Ports"}, read: portChannels(os10Names, "ethernet"),
		asks: may(fact.Ports, "show port-channel summary"),
	},
	layout{
		name: "mac-table", marks: []string{"VlanId", "Mac Address", "Interface"}, read: macTable(os10Names),
		asks: may(fact.Neighbors, "show mac address-table"),
	},
)

func os10SystemTree(r *reader) {
	get := r.root.any
	fact.SetName(&r.Builder, get("hostname"))
	fact.AddChassisMAC(&r.Builder, get("node-mac"))
	r.System = snapshot.System{
		Model: cmp.Or(get("sw-platform"), get("product-name")), Serial: get("service-tag"),
		OSVersion:     cmp.Or(r.root.find("system-sw-state").text("sw-version/sw-version"), get("software-version")),
		UptimeSeconds: int64(fact.Int(get("uptime"))),
	}
}

func os10Version(r *reader) {
	f := fieldsOf(r.text)
	r.System = snapshot.System{Model: f.get("system type"), OSVersion: f.get("os version"), UptimeSeconds: fact.Or0(fact.Seconds(f.get("up time")))}
}

var os10Unit = pattern(`(?m)^\* +\d+ +\S+ +\S+ +\S+ +\S+ +(\w{7}) `)

func os10Inventory(r *reader) {
	f := fieldsOf(r.text)
	r.System = snapshot.System{Model: f.get("product"), OSVersion: f.get("software version")}
	if unit := os10Unit().FindStringSubmatch(r.text); unit != nil {
		r.System.Serial = strings.Clone(unit[1])
	}
}

// os10ID decodes an id, which comes as the base64 of the bytes that were on the wire.
func os10ID(encoded, subtype string) (string, snapshot.IDKind) {
	const ipv4, ipv6 = 1 + net.IPv4len, 1 + net.IPv6len // after a byte for the family
	kind := fact.Kind(subtype)
	raw, err := base64.StdEncoding.DecodeString(encoded)
	switch {
	case err != nil:
		return encoded, kind
	case kind == snapshot.MAC && len(raw) == 6:
		return net.HardwareAddr(raw).String(), kind
	case kind == snapshot.Address && (len(raw) == ipv4 || len(raw) == ipv6):
		return net.IP(raw[1:]).String(), kind
	}
	return strings.ToValidUTF8(string(raw), "\uFFFD"), kind
}

func os10NeighborsTree(r *reader) {
	for _, port := range r.root.each("interface") {
		for _, entry := range port.at("lldp-rem-neighbor-info").members() {
			n := snapshot.Neighbor{
				LocalPort: port.text("name"), SystemName: entry.text("rem-system-name"),
				PortDescription: entry.text("rem-port-desc"), TTLSeconds: ttl(entry.text("rem-ttl")),
			}
			n.ChassisID, n.ChassisKind = os10ID(entry.text("rem-lldp-chassis-id"), entry.text("rem-lldp-chassis-id-subtype"))
			n.PortID, n.PortKind = os10ID(entry.text("rem-lldp-port-id"), entry.text("rem-lldp-port-subtype"))
			r.record(n, false, true)
		}
	}
	// The same reply has each port's state.
	os10PortsTree(r)
	if len(r.Ports) > 0 {
		r.Mark(fact.Ports, snapshot.Partial)
	}
}

var os10NeighborHeading = pattern(`^Remote Chassis ID Subtype:(.*)`)

func os10NeighborsDetail(r *reader) {
	for _, b := range blocks(r.text, "Remote Chassis ID Subtype", os10NeighborHeading) {
		f := fieldsOf(b.body)
		r.record(snapshot.Neighbor{
			LocalPort: f.get("local port id"), SystemName: f.get("remote system name"),
			ChassisID: f.get("remote chassis id"), ChassisKind: fact.Kind(b.head[1]),
			PortID: f.get("remote port id"), PortKind: fact.Kind(f.get("remote port subtype")), PortDescription: f.get("remote port description"),
			Address: f.get("remote management address (ipv4)"), TTLSeconds: ttl(f.get("remote ttl")),
			AgeSeconds: fact.Seconds(f.get("time since last information change of this neighbor")),
		}, b.last, f.has("remote system name") || strings.Contains(b.body, "-----"))
	}
}

func os10NeighborsBrief(r *reader) {
	t, ok := r.table("Loc PortID", "Rem Host Name", "Rem Port Id", "Rem Chassis Id")
	if !ok {
		return
	}
	sound := func(c row) bool {
		return isPort(strings.Replace(c["Loc PortID"], " ", "", 1)) && c["Rem Port Id"] != "" && c["Rem Chassis Id"] != ""
	}
	r.neighborRows(t, sound, func(c row, _ string) snapshot.Neighbor {
		return snapshot.Neighbor{LocalPort: c["Loc PortID"], SystemName: c["Rem Host Name"], PortID: c["Rem Port Id"], ChassisID: c["Rem Chassis Id"]}
	}, nil)
}

// os10PortsTree reads one or many documents, each of which may have a port's settings and, apart from them, its state.
func os10PortsTree(r *reader) {
	for _, entry := range r.root.each("interface") {
		name := entry.text("name")
		if name == "" {
			continue
		}
		port := r.Port(name)
		*port = port.Overlay(snapshot.Port{
			Admin: fact.Status(entry.text("admin-status", "enabled")), Oper: fact.Status(entry.text("oper-status")),
			Description: entry.text("description"), MAC: fact.MAC(entry.text("phys-address")), Index: fact.Int(entry.text("if-index")),
			SpeedMbps: fact.Speed(entry.text("speed") + "bit"),
		})
		// The management port's settings leave the header out of its MTU.
		if entry.at("oper-status") != nil || !strings.HasPrefix(name, "mgmt") {
			port.MTU = cmp.Or(fact.Int(entry.text("mtu")), port.MTU)
		}
		if port.Oper == snapshot.Up {
			port.FEC = cmp.Or(fact.FEC(entry.text("fec")), port.FEC)
		}
		if entry.text("mode") == "MODE_L2" && entry.at("untagged-vlan") != nil {
			r.Detail(name).AccessVLAN = fact.Int(after(entry.text("untagged-vlan"), "vlan"))
		}
		r.address(name, entry.text("ipv4-info/addr"))
		if all := entry.at("statistics"); all != nil {
			*r.Counters(name) = snapshot.Counters{
				RxBytes: all.count("in-octets"), TxBytes: all.count("out-octets"), RxErrors: all.count("in-errors"), TxErrors: all.count("out-errors"),
				RxDiscards: all.count("in-discards"), TxDiscards: all.count("out-discards"), CRCErrors: all.count("ether-crc-align-errors"),
			}
		}
	}
	modules := map[string]*node{}
	for _, cage := range r.root.each("port") {
		modules[strings.Replace(cage.text("name"), "phy-eth", "ethernet", 1)] = cage
	}
	for i := range r.Ports {
		if cage := modules[upTo(r.Ports[i].Name, ":")]; cage.at("present") != nil {
			r.Ports[i].Optic = &snapshot.Optic{Present: new(cage.text("present") == "true")}
			if cage.text("present") == "true" {
				r.Ports[i].Optic.Type = strings.TrimPrefix(cage.text("media-type"), "AR_")
			}
		}
	}
}

var os10PortHeading = pattern(`^([A-Za-z-]+ ?\d[\d/:.]*) is (up|down)[^,]*, line protocol is (up|down)(.*)`)

func os10Ports(r *reader) {
	for _, b := range blocks(r.text, "line protocol", os10PortHeading) {
		name := os10Names.long(b.head[1])
		port := r.Port(name)
		var body string
		port.Description, body = takeDescription(b.body)
		port.Admin, port.Oper = fact.Status(b.head[2]), fact.Status(b.head[3])
		port.MAC, port.Index = fact.MAC(after(body, ", address is ")), fact.Int(after(body, "Interface index is "))
		port.MTU, port.SpeedMbps = fact.Int(after(body, "MTU ")), fact.Speed(item(body, "LineSpeed "))
		if port.Oper == snapshot.Up {
			port.FEC = fact.FEC(item(body, "Negotiated FEC is ", "Current FEC is "))
		}
		r.whyDown(name, strings.Trim(b.head[4], " ()"))
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(after(body, "Time since last interface status change:"))
		if lag := after(body, "Port is part of Port-channel"); lag != "" {
			detail.LAG = "port-channel" + word(lag, 0)
		}
		r.address(name, after(body, "Internet address is "))
		if media := strings.ToLower(after(body, "luggable media ")); media != "" {
			*r.Optic(name) = snapshot.Optic{Present: new(strings.HasPrefix(media, "present")), Type: after(after(body, "luggable media "), "type is ")}
		}
		in, out := upTo(from(body, "Input statistics:"), "Output statistics:"), from(body, "Output statistics:")
		*r.Counters(name) = snapshot.Counters{
			RxBytes: countOf(in, "octets"), TxBytes: countOf(out, "octets"),
			RxDiscards: countOf(in, "discarded"), TxDiscards: countOf(out, "discarded"), CRCErrors: countOf(in, "CRC"),
		}
	}
}

var os10StatusRow = pattern(`^(Eth [\d/:]+) +.*?(up|down|admin-down) +(\S+) +(?:(?:full|half|auto|--) +)?([AT-])(?: +(\S+).*)?$`)

func os10Status(r *reader) {
	for line := range strings.Lines(r.text) {
		cells := os10StatusRow().FindStringSubmatch(strings.TrimSpace(line))
		if cells == nil {
			if strings.HasPrefix(line, "Eth ") {
				r.strange = line
			}
			continue
		}
		name := os10Names.long(cells[1])
		port := r.Port(name)
		port.Oper, port.SpeedMbps = fact.Status(cells[2]), fact.Speed(cells[3])
		if cells[4] == "A" {
			r.Detail(name).AccessVLAN = fact.Int(cells[5])
		}
	}
}

var (
	os10PortLine = pattern(`^(ethernet) ?([\d/:]+)$`)
	os10PauseRow = pattern(`(?m)^\s*([0-7]) +(\d+) +(\d+) *$`)
)

func os10PFC(r *reader) {
	for _, b := range blocks(r.text, "ethernet", os10PortLine) {
		name, f := b.head[1]+b.head[2], fieldsOf(b.body)
		if f.has("pfc priorities") {
			r.Detail(name).PFC = &snapshot.Feature{On: f.get("operstatus") == "true", Priorities: priorityList(f.get("pfc priorities"))}
		}
		for _, p := range os10PauseRow().FindAllStringSubmatch(b.body, priorities) {
			fact.AddPauses(r.Counters(name), fact.Int(p[1]), p[2], p[3])
		}
	}
}
