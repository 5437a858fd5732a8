package switchos

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var comwareNames = spelling{
	"GE": "GigabitEthernet", "XGE": "Ten-GigabitEthernet", "WGE": "Twenty-FiveGigE", "FGE": "FortyGigE", "HGE": "HundredGigE",
	"200GE": "TwoHundredGigE", "400GE": "FourHundredGigE", "800GE": "EightHundredGigE", "MGE": "M-GigabitEthernet",
	"BAGG": "Bridge-Aggregation", "RAGG": "Route-Aggregation", "Vlan": "Vlan-interface", "InLoop": "InLoopBack", "Loop": "LoopBack",
	"REG": "Register-Tunnel",
}

// Comware is the system of H3C's switches, and of some of HPE's.
var Comware = build(fact.Platform{
	Name: "comware", Driver: "hp_comware", Probe: "display version",
	Detect: func(text string) bool { return strings.Contains(text, "Comware") },
},
	layout{
		name: "lldp", marks: []string{"LLDP neighbor-information of port", "eighbor index"}, read: comwareNeighbors,
		gives: fact.Neighbors, lists: "display lldp neighbor-information verbose",
		asks: must("display lldp neighbor-information verbose", fact.Neighbors),
	},
	layout{
		name: "lldp-list", marks: []string{"System Name", "Local Interface", "Chassis ID", "Port ID"}, read: comwareNeighborList,
		gives: fact.Neighbors, lists: "display lldp neighbor-information list",
	},
	layout{name: "version", marks: []string{"Comware ", " uptime is "}, read: displayVersion, asks: must("display version", 0)},
	layout{
		name: "lldp-local", marks: []string{"Global LLDP local-information"}, read: displayLocal,
		asks: may(0, "display lldp local-information global"),
	},
	layout{
		name: "manuinfo", marks: []string{"DEVICE_SERIAL_NUMBER"}, asks: may(0, "display device manuinfo"),
		read: func(r *reader) { r.System.Serial = item(r.text, "DEVICE_SERIAL_NUMBER") },
	},
	layout{
		name: "interface", marks: []string{"Current state: | current state: ", "acket frame type|acket Frame Type|Line protocol state"}, read: comwarePorts,
		gives: fact.Ports | fact.Counters, lists: "display interface", asks: must("display interface", fact.Ports|fact.Counters),
	},
	layout{
		name: "interface-brief", marks: []string{"rief information o", "Link: ADM"}, read: comwareBrief,
		gives: fact.Ports, lists: "display interface brief",
	},
	layout{
		name: "transceiver", marks: []string{" transceiver information:| transceiver manufacture information:| transceiver diagnostic information:"},
		read: comwareOptics, gives: fact.Optics, lists: "display transceiver diagnosis interface",
		asks: may(fact.Optics, "display transceiver interface", "display transceiver manuinfo interface", "display transceiver diagnosis interface"),
	},
	layout{
		name: "pfc", marks: []string{"AdminMode| Conf ", "Dot1pList"}, read: comwarePFC,
		gives: fact.Counters, asks: may(fact.Ports|fact.Counters, "display priority-flow-control interface"),
	},
	layout{
		name: "flaps", marks: []string{"Change-times", "Last-change-time"}, read: comwareFlaps,
		gives: fact.Counters, asks: may(fact.Counters, "display link-state-change statistics interface"),
	},
	layout{
		name: "link-aggregation", marks: []string{"Aggregate Interface:|Aggregation Interface:", "Oper-Key"}, read: comwareAggregates,
		asks: may(fact.Ports, "display link-aggregation verbose"),
	},
	layout{
		name: "mac-table", marks: []string{"MAC Address|MAC ADDR", "Port/Nickname|Port/NickName|PORT INDEX"}, read: macTable(comwareNames),
		asks: may(fact.Neighbors, "display mac-address dynamic"),
	},
)

var comwareLLDPPort = pattern(`LLDP neighbor-information of port \d* ?\[(.+?)\]`)

func comwareNeighbors(r *reader) {
	// A long value goes on under its own start, even in the middle of a word.
	const valueColumn = len(" Port description    : ")
	for _, port := range blocks(r.text, "LLDP neighbor-information", comwareLLDPPort) {
		entries := blocks(strings.ReplaceAll(port.body, "\n"+strings.Repeat(" ", valueColumn), ""), "eighbor index", neighborIndex)
		r.cut = r.cut || len(entries) == 0 && port.last && !r.prompted
		for _, entry := range entries {
			displayNeighbor(r, port.head[1], entry.body, port.last && entry.last)
		}
	}
}

// comwareNeighborList reads either order of columns. A cell that fills its column goes on in the next line.
func comwareNeighborList(r *reader) {
	t, ok := r.table("System Name", "Local Interface", "Chassis ID", "Port ID")
	if !ok {
		return
	}
	local := slices.Index(t.titles, "Local Interface")
	filled := false
	r.neighborRows(t, func(c row) bool { return isPort(c["Local Interface"]) && c["Chassis ID"] != "" && c["Port ID"] != "" },
		func(c row, _ string) snapshot.Neighbor {
			filled = false
			for i, title := range t.titles {
				const lineWidth = 80
				end := append(t.starts[1:len(t.starts):len(t.starts)], lineWidth+1)[i]
				filled = filled || i != local && len(c[title]) == end-t.starts[i]-1
			}
			// A star or a hash before the chassis id names the kind of bridge that heard it.
			return snapshot.Neighbor{
				LocalPort: c["Local Interface"], SystemName: c["System Name"], ChassisID: strings.TrimLeft(c["Chassis ID"], "*# "), PortID: c["Port ID"],
			}
		},
		func(line string) bool {
			cells, _ := t.byPlace(line)
			if cells[local] != "" || len(r.Neighbors) == 0 {
				return false
			}
			n := &r.Neighbors[len(r.Neighbors)-1]
			if !filled { // a lone word may still be the rest of a cell that wraps at another width
				n.CutOff = n.CutOff || len(strings.Fields(line)) == 1
				return false
			}
			for i, title := range t.titles {
				if cell := map[string]*string{"System Name": &n.SystemName, "Chassis ID": &n.ChassisID, "Port ID": &n.PortID}[title]; cell != nil {
					*cell += cells[i]
				}
			}
			n.FactoryName = fact.FactoryName(n.SystemName)
			filled = !strings.HasSuffix(line, "\n") || slices.ContainsFunc(cells, func(cell string) bool { return len(cell) >= len("0200-5e00-0001") })
			return true
		})
	if filled && !r.prompted && len(r.Neighbors) > 0 {
		r.Neighbors[len(r.Neighbors)-1].CutOff = true
	}
}

var (
	comwareStateLine   = pattern(`(?m)^ ?(\S+) *\n ?Current state:`)
	comwarePortHeading = pattern(`^(\S+\d) current state *: *(.*)`)
)

func comwarePorts(r *reader) {
	// Comware 7 puts the name on a line of its own, and Comware 5 before the state.
	for _, b := range blocks(comwareStateLine().ReplaceAllString(r.text, "$1 current state:"), " current state", comwarePortHeading) {
		name := b.head[1]
		displayState(r, name, b.head[2])
		port := r.Port(name)
		var body string
		port.Description, body = takeDescription(b.body)
		body = strings.ToLower(body)
		port.MAC, port.FEC = fact.MAC(item(body, "hardware address")), fact.FEC(strings.TrimPrefix(item(body, "fec mode"), "is "))
		if before, _, ok := strings.Cut(body, "-speed mode"); ok {
			port.SpeedMbps = fact.Speed(before[strings.LastIndexAny(before, " \n")+1:])
		}
		displayMTU(port, item(body, "maximum transmission unit", "maximum transmit unit is", "maximum transmit unit"),
			item(body, "maximum frame length is", "maximum frame length"))
		r.moduleType(name, strings.ToUpper(item(body, "port hardware type is")))
		if strings.Contains(body, "hardware type is no connector") {
			r.Optic(name).Present = new(false)
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(item(body, "last link flapping"))
		if item(body, "port link-type") == "access" {
			detail.AccessVLAN = fact.Int(item(body, "pvid"))
		}
		r.address(name, word(item(body, "internet address is", "internet address"), 0))
		*r.Counters(name) = snapshot.Counters{
			RxBytes: countOf(after(body, "input (total)"), "bytes"), TxBytes: countOf(after(body, "output (total)"), "bytes"),
			RxErrors: countOf(body, "input errors"), TxErrors: countOf(body, "output errors"), CRCErrors: countOf(body, "crc"),
			Epoch: epoch(after(body, "last clearing of counters:")),
		}
	}
}

// comwareBrief reads a table of routed ports and one of switched ports.
func comwareBrief(r *reader) {
	switched := false
	for words := range r.rows() {
		if words[0] == "Interface" {
			switched = slices.Contains(words, "PVID")
		}
		if len(words) < 2 || !isPort(words[0]) {
			continue
		}
		name := comwareNames.long(words[0])
		displayState(r, name, strings.NewReplacer("ADM", "Administratively DOWN", "Stby", "DOWN (standby)").Replace(words[1]))
		if switched && len(words) > 5 {
			r.Port(name).SpeedMbps = fact.Speed(words[2])
			if words[4] == "A" {
				r.Detail(name).AccessVLAN = fact.Int(words[5])
			}
		}
	}
}

// comwarePFC reads a row for each port, and under it a shorter row for each further priority that has paused.
// The columns are the mode as set and as negotiated, the priorities that are on, and then one priority's counts.
func comwarePFC(r *reader) {
	name := ""
	for line := range strings.Lines(r.text) {
		words := strings.Fields(line)
		if len(words) >= 3 && isPort(words[0]) {
			name = comwareNames.long(words[0])
			pfc := &snapshot.Feature{On: words[2] == "Enabled" || words[2] == "On"}
			// The counts are three or five words, so the list is there only if a word is left over.
			if words = words[3:]; len(words) == 1 || len(words) > 0 && len(words)%2 == 0 {
				if pfc.On {
					pfc.Priorities = priorityList(words[0])
				}
				words = words[1:]
			}
			r.Detail(name).PFC = pfc
		}
		if name != "" && len(words) >= 3 && isNumber(words[0]) && fact.Int(words[0]) < priorities {
			fact.AddPauses(r.Counters(name), fact.Int(words[0]), words[1], words[2])
		}
	}
	r.empty = true
}

func comwareFlaps(r *reader) {
	for words := range r.rows() {
		if len(words) > 1 && isPort(words[0]) {
			r.Counters(comwareNames.long(words[0])).Transitions = fact.Count(words[1])
		}
	}
}

func comwareAggregates(r *reader) {
	lag := ""
	for words := range r.rows() {
		if len(words) > 2 && words[1] == "Interface:" {
			lag = words[2]
		} else if name := upTo(words[0], "("); len(words) > 1 && isPort(name) && slices.Contains([]string{"S", "U", "I"}, words[1]) {
			r.member(comwareNames.long(name), lag, words[1] == "S")
		}
	}
	r.empty = true
}
