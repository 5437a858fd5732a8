package switchos

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Huawei is VRP, on the campus switches and on CloudEngine.
var Huawei = build(fact.Platform{
	Name: "huawei", Driver: "huawei_vrp", Probe: "display version",
	Detect: func(text string) bool { return fact.HasAny(text, "Versatile Routing Platform", "YunShan OS") },
},
	layout{
		name: "lldp", marks: []string{" has ", " neighbor"}, also: func(head string) bool { return len(blocks(head, " has ", huaweiLLDPPort)) > 0 },
		read: huaweiNeighbors, gives: fact.Neighbors, lists: "display lldp neighbor", asks: must("display lldp neighbor", fact.Neighbors),
	},
	layout{
		name: "lldp-brief", marks: []string{"Local Int", "Neighbor Dev", "Neighbor Int"}, read: huaweiNeighborsBrief,
		gives: fact.Neighbors, lists: "display lldp neighbor brief",
	},
	layout{
		name: "version", marks: []string{"VRP (R) software|YunShan OS", " uptime is "}, read: displayVersion, asks: must("display version", 0),
	},
	layout{
		name: "lldp-local", marks: []string{"System information", "Chassis type", "System name"}, read: displayLocal,
		asks: may(0, "display lldp local"),
	},
	layout{
		name: "esn", marks: []string{"ESN of "}, asks: may(0, "display esn", "display device esn"),
		read: func(r *reader) { r.System.Serial = after(from(r.text, "ESN of "), ":") },
	},
	layout{
		name: "interface", marks: []string{" current state : ", "Line protocol current state"}, read: huaweiPorts,
		gives: fact.Ports | fact.Counters, lists: "display interface", asks: must("display interface", fact.Ports|fact.Counters),
	},
	layout{
		name: "interface-brief", marks: []string{" PHY ", " Protocol ", " InUti "}, read: huaweiBrief,
		gives: fact.Ports, lists: "display interface brief",
	},
	// CloudEngine has the first command, and the campus switches the second.
	layout{
		name: "transceiver", marks: []string{" information:", "Common information:|Electronic label information:|Current RX Power"}, read: huaweiOptics,
		gives: fact.Optics, lists: "display interface transceiver verbose",
		asks: may(fact.Optics, "display interface transceiver verbose", "display transceiver verbose"),
	},
	layout{name: "diagnosis", marks: []string{" diagnostic information:", "Parameter ", "Low Alarm"}, read: huaweiDiagnosis, gives: fact.Optics},
	layout{
		name: "pfc", marks: []string{"Queue", "Received(Frames)"}, read: huaweiPFC,
		gives: fact.Counters, asks: may(fact.Ports|fact.Counters, "display dcb pfc"),
	},
	layout{
		name: "ecn", marks: []string{"Queue", "Probability", "ECN"}, read: huaweiECN, asks: may(fact.Ports, "display qos ecn threshold"),
	},
	layout{
		name: "eth-trunk", marks: []string{"Eth-Trunk", "'s state information is"}, read: huaweiTrunks,
		asks: may(fact.Ports, "display eth-trunk"),
	},
	layout{name: "port-vlan", marks: []string{"Link Type", "PVID", "Trunk VLAN List"}, read: huaweiVLANs, asks: may(fact.Ports, "display port vlan")},
	layout{
		name: "mac-table", marks: []string{"MAC Address", "Learned-From"}, read: macTable(spelling{"XGE": "XGigabitEthernet"}),
		asks: may(fact.Neighbors, "display mac-address dynamic"),
	},
)

var uptimeLine = pattern(`(?m)^\s*\S+ (.*?)(?: Rout\w+(?: Switch)?| Switch)? uptime is (.*)`)

// displayVersion reads "display version", which Huawei and Comware lay out alike.
func displayVersion(r *reader) {
	if line := uptimeLine().FindStringSubmatch(r.text); line != nil {
		r.System.Model, r.System.UptimeSeconds = fact.Text(line[1]), fact.Or0(fact.Seconds(line[2]))
	}
	r.System.OSVersion = after(r.text, "Version ")
	// The product's release, in brackets, says more than VRP's own number.
	if release := strings.Fields(upTo(after(r.System.OSVersion, "("), ")")); len(release) > 0 {
		r.System.OSVersion = release[len(release)-1]
	}
}

// displayLocal reads what the switch says of itself over LLDP.
func displayLocal(r *reader) {
	f := fieldsOf(r.text)
	fact.SetName(&r.Builder, f.get("system name"))
	fact.AddChassisMAC(&r.Builder, f.get("chassis id"))
}

var (
	huaweiLLDPPort = pattern(`^(\S+\d) has (\d+) neighbor`)
	neighborIndex  = pattern(`^(?:LLDP n|N)eighbor index *:`)
)

func huaweiNeighbors(r *reader) {
	for _, port := range blocks(r.text, " has ", huaweiLLDPPort) {
		entries := blocks(port.body, "eighbor index", neighborIndex)
		r.promised(port, len(entries))
		for _, entry := range entries {
			displayNeighbor(r, port.head[1], entry.body, port.last && entry.last)
		}
	}
}

// displayNeighbor reads one neighbour's lines, which Huawei and Comware word alike.
func displayNeighbor(r *reader, port, body string, last bool) {
	f := fieldsOf(body)
	n := snapshot.Neighbor{
		LocalPort: port, SystemName: f.get("system name"), ChassisID: f.get("chassis id"), ChassisKind: fact.Kind(f.get("chassis type")),
		PortID: f.get("port id"), PortKind: fact.Kind(f.get("port id type", "port id subtype")), PortDescription: f.get("port description"),
		Address: f.get("management address", "management address value"), TTLSeconds: ttl(f.get("time to live")),
	}
	// Comware's short form has "GigabitEthernet1/0/1/Interface name", and no system name.
	withSubtype := func(s string) (string, snapshot.IDKind) {
		i := max(strings.LastIndexByte(s, '/'), 0)
		return s[:i], fact.Kind(s[i:])
	}
	if f.has("portid/subtype") {
		n.ChassisID, n.ChassisKind = withSubtype(f.get("chassisid/subtype"))
		n.PortID, n.PortKind = withSubtype(f.get("portid/subtype"))
	}
	r.record(n, last, f.has("system description", "system capabilities supported", "expired time", "portid/subtype") ||
		f.has("system name") && !strings.HasSuffix(strings.TrimSpace(body), n.SystemName) || strings.HasSuffix(body, "\n\n"))
}

func huaweiNeighborsBrief(r *reader) {
	t, ok := r.table("Local Int", "Neighbor Dev", "Neighbor Int", "Exptime")
	if !ok {
		return
	}
	r.neighborRows(t, func(c row) bool { return isPort(c["Local Int"]) && isNumber(c["Exptime"]) && c["Neighbor Int"] != "" },
		func(c row, _ string) snapshot.Neighbor {
			return snapshot.Neighbor{LocalPort: c["Local Int"], SystemName: c["Neighbor Dev"], PortID: c["Neighbor Int"]}
		}, nil)
}

// displayState reads "UP", "Administratively DOWN", "DOWN(Transceiver type mismatch)" or "ERROR DOWN(link-flap)".
func displayState(r *reader, name, state string) {
	state = strings.TrimSpace(upTo(state, "(ifindex"))
	port, upper := r.Port(name), strings.ToUpper(state)
	switch {
	case strings.HasPrefix(upper, "UP"):
		port.Admin, port.Oper = snapshot.Up, snapshot.Up
	case strings.Contains(upper, "ADMINISTRATIVELY"):
		port.Admin, port.Oper = snapshot.Down, snapshot.Down
	case strings.Contains(upper, "DOWN"):
		port.Admin, port.Oper = snapshot.Up, snapshot.Down
		if upper != "DOWN" {
			r.whyDown(name, state)
		}
	}
}

// displayMTU prefers a routed port's MTU to the longest frame, which is all that a switched port has.
func displayMTU(port *snapshot.Port, mtu, frame string) {
	if port.MTU = fact.Int(mtu); port.MTU != 0 {
		port.MTUHeaderBytes = new(0)
	} else if port.MTU = fact.Int(frame); port.MTU != 0 {
		port.MTUHeaderBytes = new(frameHeaderBytes)
	}
}

var huaweiPortHeading = pattern(`^(\S+\d) current state *: *(.*)`)

func huaweiPorts(r *reader) {
	for _, b := range blocks(r.text, " current state", huaweiPortHeading) {
		name := b.head[1]
		displayState(r, name, b.head[2])
		port := r.Port(name)
		var body string
		port.Description, body = takeDescription(b.body)
		port.Index, port.MAC = fact.Int(after(b.head[2], "ifindex:")), fact.MAC(word(after(body, "Hardware address is"), 0))
		port.SpeedMbps, port.FEC = fact.Speed(item(body, "\nSpeed", "Port BW", "Current BW")), fact.FEC(item(body, "Fec:", "Fec :", "FEC:", "FEC :"))
		displayMTU(port, after(body, "Maximum Transmit Unit is"), after(body, "Maximum Frame Length is"))
		r.moduleType(name, item(body, "Transceiver:"))
		detail := r.Detail(name)
		detail.LastChangeSeconds = sinceLatest(item(body, "Current system time"), item(body, "Last physical up time"), item(body, "Last physical down time"))
		if strings.HasPrefix(item(body, "Link-type"), "access") {
			detail.AccessVLAN = fact.Int(item(body, " PVID", "\nPVID"))
		}
		r.address(name, word(after(body, "Internet Address is"), 0))
		huaweiCounters(r.Counters(name), body)
		if strings.HasPrefix(name, "Eth-Trunk") {
			for line := range strings.Lines(from(body, "PortName")) {
				if member := word(line, 0); isPort(member) {
					r.Detail(member).LAG = strings.Clone(name)
				}
			}
		}
	}
}

// huaweiCounters allows for CloudEngine, which gives both totals first and then a section for each direction.
func huaweiCounters(c *snapshot.Counters, body string) {
	in, out := from(body, "Input:"), ""
	if i := strings.Index(in, "Output:"); i >= 0 {
		in, out = in[:i], in[i:]
	}
	count := func(text, label string) snapshot.Counter { return fact.Count(item(text, label)) }
	*c = snapshot.Counters{
		RxBytes: countOf(" "+after(body, "Input :", "Input:"), "bytes"), TxBytes: countOf(" "+after(body, "Output:"), "bytes"),
		RxErrors: count(in, "Total Error:"), TxErrors: count(out, "Total Error:"), RxDiscards: count(in, "Discard:"), TxDiscards: count(out, "Discard:"),
		CRCErrors: count(in, "CRC:"), SymbolErrors: count(in, "Symbols:"), Epoch: epoch(after(body, "Statistics last cleared:")),
	}
}

// huaweiBrief reads a table in which a trunk's members are indented under it.
func huaweiBrief(r *reader) {
	trunk, margin := "", -1
	for line := range strings.Lines(from(r.withTail(), " InUti ")) {
		words := strings.Fields(line)
		if len(words) < 3 || !isPort(upTo(words[0], "(")) {
			continue
		}
		name, indent := upTo(words[0], "("), strings.Index(line, words[0])
		if margin < 0 || indent <= margin {
			trunk, margin = name, indent
		} else if strings.HasPrefix(trunk, "Eth-Trunk") {
			r.Detail(name).LAG = strings.Clone(trunk)
		}
		displayState(r, name, strings.Replace(words[1], "*down", "Administratively down", 1))
		if len(words) == 7 {
			c := r.Counters(name)
			c.RxErrors, c.TxErrors = fact.Count(words[5]), fact.Count(words[6])
		}
	}
}

// huaweiECN takes a queue to mark if it has a probability, or the star that says that the switch tunes it.
func huaweiECN(r *reader) {
	for _, port := range blocks(r.text, "", huaweiQueues) {
		if port.last && !r.prompted && !strings.HasSuffix(port.body, "\n\n") {
			continue
		}
		ecn := &snapshot.Feature{}
		for line := range strings.Lines(port.head[2] + "\n" + port.body) {
			queue := strings.Fields(strings.ReplaceAll(line, "*", ""))
			if len(queue) == 5 && isNumber(queue[0]) && (strings.Contains(line, "*") || fact.Int(queue[3]) > 0) {
				ecn.On, ecn.Priorities = true, append(ecn.Priorities, fact.Int(queue[0]))
			}
		}
		r.Detail(port.head[1]).ECN = ecn
	}
	r.empty = true
}

var huaweiQueues = pattern(`^(\d*[A-Z]\S*\d) +(\*? *\d.*)`)

// huaweiPFC reads two lines for each queue that has PFC on: frames received, and under them frames sent.
func huaweiPFC(r *reader) {
	name, received := "", []string(nil)
	for line := range strings.Lines(r.text) {
		words := strings.Fields(line)
		if len(words) > 0 && isPort(words[0]) {
			name, words = words[0], words[1:]
		}
		switch {
		case name == "" || len(words) == 0 || !isNumber(words[0]):
		case len(words) == 4 && fact.Int(words[0]) < priorities:
			received = words
		case len(words) == 3 && received != nil:
			detail := r.Detail(name)
			detail.PFC = &snapshot.Feature{On: true, Priorities: append(fact.Or0(detail.PFC).Priorities, fact.Int(received[0]))}
			fact.AddPauses(r.Counters(name), fact.Int(received[0]), received[1], words[0])
			received = nil
		}
	}
	r.empty = true
}

func huaweiTrunks(r *reader) {
	trunk := ""
	for words := range r.rows() {
		if name, ok := strings.CutSuffix(words[0], "'s"); ok {
			trunk = name
		} else if len(words) > 1 && isPort(upTo(words[0], "(")) && slices.Contains([]string{"Selected", "Unselect", "Indep", "Up", "Down"}, words[1]) {
			r.member(upTo(words[0], "("), trunk, words[1] == "Selected" || words[1] == "Up")
		}
	}
	r.empty = true
}

func huaweiVLANs(r *reader) {
	for words := range r.rows() {
		if len(words) > 2 && isPort(words[0]) && words[1] == "access" {
			r.Detail(words[0]).AccessVLAN = fact.Int(words[2])
		}
	}
	r.empty = true
}
