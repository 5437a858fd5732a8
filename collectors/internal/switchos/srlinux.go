package switchos

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// SRLinux is Nokia's system. Its command line prints the same state that it serves over gNMI.
var SRLinux = build(fact.Platform{
	Name: "srlinux", Driver: "nokia_srl", Probe: "show version", MTUHeaderBytes: new(yang.SRLinuxMTUHeaderBytes),
	Detect: func(text string) bool {
		return strings.Contains(text, "SRLinux") || strings.Contains(text, "Chassis Type") && strings.Contains(text, "Software Version")
	},
},
	layout{name: "version", marks: []string{"Chassis Type", "Software Version", "Hostname"}, read: srLinuxVersion, asks: must("show version", 0)},
	layout{
		name: "system-json", tree: true, marks: []string{`"current-datetime"`, `"last-booted"`}, read: srLinuxState,
		asks: may(0, "info from state system information | as json"),
	},
	layout{
		name: "lldp-json", tree: true, marks: []string{`"hello-timer"|"first-message"`}, read: srLinuxState,
		gives: fact.Neighbors, lists: "info from state / system lldp interface * neighbor",
		asks: must("info from state system lldp | as json", fact.Neighbors),
	},
	layout{
		name: "interface-json", tree: true, marks: []string{`interface"`, `"oper-state"`, `"ifindex"`}, read: srLinuxState,
		gives: fact.Ports | fact.Counters | fact.Optics, lists: "info from state / interface *",
		asks: must("info from state interface * | as json", fact.Ports|fact.Counters|fact.Optics),
	},
	layout{
		name: "qos-json", tree: true, marks: []string{`"interface-id"`, `"pfc"`}, read: srLinuxState,
		gives: fact.Counters, asks: may(fact.Ports|fact.Counters, "info from state qos interfaces interface * pfc | as json"),
	},
	layout{
		name: "lldp", marks: []string{"+===", " Neighbor ", " Name ", "Chassis"}, read: srLinuxNeighbors,
		gives: fact.Neighbors, lists: "show / system lldp neighbor",
	},
	layout{
		name: "interface-brief", marks: []string{"+===", " Port ", "Admin State", "Oper State"}, read: srLinuxBrief,
		gives: fact.Ports, lists: "show / interface brief",
	},
	layout{
		name: "interface-detail", marks: []string{"Interface: ", "Oper state "}, read: srLinuxDetail, gives: fact.Ports | fact.Counters | fact.Optics,
	},
	// This form leaves out the ports that are shut, so it never lists them all.
	layout{name: "interface", marks: []string{"\nethernet-", " is up, speed | is down, reason "}, read: srLinuxSummary, gives: fact.Ports},
	layout{
		name: "mac-table", marks: []string{"Mac-table of network instance"}, read: macTable(nil),
		asks: may(fact.Neighbors, "show network-instance * bridge-table mac-table all"),
	},
)

func srLinuxVersion(r *reader) {
	f := fieldsOf(r.text)
	fact.SetName(&r.Builder, f.get("hostname"))
	r.System = snapshot.System{Model: f.get("chassis type"), Serial: f.get("serial number"), OSVersion: f.get("software version")}
	fact.AddChassisMAC(&r.Builder, f.get("system hw mac address", "system mac address"))
}

// srLinuxState reads the state tree as the command line or JSON-RPC gives it.
func srLinuxState(r *reader) {
	documents, _ := fact.JSONDocuments(r.text[max(treeStart(r.text), 0):])
	var state yang.State
	for _, document := range documents {
		value := gjson.Parse(document)
		if result := value.Get("result"); result.Exists() {
			value = result
		}
		for _, tree := range value.Array() {
			// Newer releases leave out the containers above what was asked for.
			if tree.Get("current-datetime").Exists() {
				tree = gjson.Parse(`{"system":{"information":` + tree.Raw + `}}`)
			}
			state.AddTree(tree)
		}
	}
	reading := state.Reading()
	r.Add(reading)
	r.empty = reading.Tables.Neighbors.State != snapshot.NotAsked
}

// boxedRows reads a table drawn with bars. In a narrow terminal any cell wraps, the headings too, so headings lose their blanks.
func boxedRows(r *reader, isStart func(first string) bool) []row {
	var (
		titles []string
		rows   []row
	)
	inBody := false
	for line := range strings.Lines(r.text + r.tail) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "+="):
			inBody = true
		case strings.HasPrefix(line, "+-"):
			r.ended = inBody
		case len(line) > 1 && line[0] == '|':
			cells := strings.Split(strings.Trim(line, "|"), "|")
			if r.ended = false; titles == nil {
				titles = make([]string, len(cells))
			}
			if inBody && isStart(strings.TrimSpace(cells[0])) {
				rows = append(rows, row{})
			}
			for i, cell := range cells[:min(len(cells), len(titles))] {
				if !inBody {
					titles[i] += strings.ReplaceAll(cell, " ", "")
				} else if len(rows) > 0 {
					rows[len(rows)-1][titles[i]] += strings.TrimSpace(cell)
				}
			}
		}
	}
	if r.cut = !r.ended; r.cut && len(rows) > 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func isSRLinuxPort(s string) bool {
	return fact.StartsWithAny(s, "eth", "mgmt", "lag", "lo", "irb", "system", "lif", "vhn", "enp", "sync")
}

func srLinuxNeighbors(r *reader) {
	for _, c := range boxedRows(r, isSRLinuxPort) {
		r.record(snapshot.Neighbor{
			LocalPort: c["Name"], SystemName: c["NeighborSystemName"], ChassisID: c["NeighborChassisID"], PortID: c["NeighborPort"],
		}, false, true)
	}
}

func srLinuxBrief(r *reader) {
	for _, c := range boxedRows(r, isSRLinuxPort) {
		if name := c["Port"]; name != "" {
			port := r.Port(name)
			port.Admin, port.Oper, port.SpeedMbps = fact.Status(c["AdminState"]), fact.Status(c["OperState"]), fact.Speed(c["Speed"])
			port.Description = fact.Text(c["Description"])
			r.moduleType(name, c["Type"])
		}
	}
}

var srLinuxSummaryLine = pattern(`(?m)^((?:ethernet-|mgmt|lag)[\d/]+) is (up|down), (?:speed (\w+)|reason (\S+))`)

func srLinuxSummary(r *reader) {
	for _, line := range srLinuxSummaryLine().FindAllStringSubmatch(r.text, -1) {
		r.Port(line[1]).SpeedMbps = fact.Speed(line[3])
		srLinuxOper(r, line[1], line[2], line[4])
	}
}

func srLinuxOper(r *reader, name, oper, why string) {
	port := r.Port(name)
	if port.Oper = fact.Status(oper); why == "port-admin-disabled" {
		port.Admin = snapshot.Down
		return
	}
	r.whyDown(name, why)
}

var (
	srLinuxPortHeading = pattern(`^Interface: (\S+)$`)
	srLinuxChannelRow  = pattern(`(?m)^\s*(\d+) +(-?[\d.]+) +(-?[\d.]+) +[\d.]+ *$`)
)

func srLinuxDetail(r *reader) {
	for _, b := range blocks(r.text, "Interface: ", srLinuxPortHeading) {
		name, body := b.head[1], upTo(b.body, "Subinterface:")
		f, module := fieldsOf(upTo(body, "Transceiver detail")), fieldsOf(from(body, "Transceiver detail"))
		srLinuxOper(r, name, f.get("oper state"), f.get("down reason"))
		port := r.Port(name)
		port.Description, port.MAC = fact.Text(f.get("description")), fact.MAC(f.get("mac address"))
		port.SpeedMbps, port.MTU = fact.Speed(f.get("speed")), fact.Int(f.get("mtu"))
		r.Detail(name).LastChangeSeconds = fact.Seconds(upTo(f.get("last change"), ","))
		count := func(label string, column int) snapshot.Counter {
			return fact.Count(word(after(from(body, "Traffic statistics"), "  "+label+"  "), column))
		}
		*r.Counters(name) = snapshot.Counters{
			RxBytes: count("Octets", 0), TxBytes: count("Octets", 1), RxErrors: count("Errored packets", 0), TxErrors: count("Errored packets", 1),
			CRCErrors: count("CRC errors", 0), Transitions: countOf(f.get("last change"), "flaps"),
		}
		optic := r.Optic(name)
		*optic = snapshot.Optic{
			Vendor: module.get("vendor"), Part: module.get("vendor part"), Serial: module.get("serial number"), Type: module.get("pmd type"),
			TemperatureC: fact.Float(module.get("temperature")),
		}
		if module.get("oper down reason") == "not-present" {
			optic.Present = new(false)
		}
		for _, channel := range srLinuxChannelRow().FindAllStringSubmatch(from(body, "Transceiver channel detail"), -1) {
			*fact.Lane(optic, fact.Int(channel[1])-1) = snapshot.Lane{RxMW: fact.DBm(channel[2]), TxMW: fact.DBm(channel[3])}
		}
	}
}
