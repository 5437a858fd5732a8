package linux

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// link is one interface as iproute2 shows it.
type link struct {
	snapshot.Port
	flags, state    string
	linkType, kind  string
	master          string
	enslavedAs      string
	bondState, duty string
}

func (l *link) detail() *snapshot.PortDetail {
	if l.Detail == nil {
		l.Detail = new(snapshot.PortDetail)
	}
	return l.Detail
}

// hasFlag finds a flag in either spelling of the list: "UP","LOWER_UP" or <UP,LOWER_UP>.
func (l *link) hasFlag(flag string) bool {
	for rest := l.flags; ; {
		i := strings.Index(rest, flag)
		if i < 0 {
			return false
		}
		end := i + len(flag)
		if i > 0 && end < len(rest) && isFlagEdge(rest[i-1]) && isFlagEdge(rest[end]) {
			return true
		}
		rest = rest[end:]
	}
}

func isFlagEdge(c byte) bool { return c == '"' || c == ',' || c == '<' || c == '>' }

func (l *link) port() snapshot.Port {
	if l.flags != "" {
		l.Admin = status(l.hasFlag("UP"))
	}
	switch {
	case l.state == "UP":
		l.Oper = snapshot.Up
	case l.flags != "":
		// A port that is dormant, or whose driver keeps no state, still has its carrier.
		l.Oper = status(l.hasFlag("LOWER_UP"))
	case l.state == "DOWN", l.state == "LOWERLAYERDOWN":
		l.Oper = snapshot.Down
	}
	if l.linkType == "infiniband" {
		l.describeIPoIB()
	} else if l.MAC, _ = mac(l.MAC); l.MAC == "00:00:00:00:00:00" {
		l.MAC = ""
	}
	if l.MTU != 0 {
		l.MTUHeaderBytes = &headerBytes
	}
	l.NoCable = takesNoCable(l.Name, l.linkType, l.kind)
	if l.master != "" {
		l.describeMaster()
	}
	return l.Port
}

// describeIPoIB keeps only what holds for the InfiniBand link under an IP interface. That interface
// is often left down on a working rail, and its MTU is not the link's.
func (l *link) describeIPoIB() {
	if digits := strings.ReplaceAll(l.MAC, ":", ""); len(digits) == 40 {
		l.detail().GUID = "0x" + digits[24:]
	}
	if l.Admin != snapshot.Up {
		l.Admin, l.Oper = 0, 0
	}
	l.MAC, l.MTU, l.Counters = "", 0, nil
}

func (l *link) describeMaster() {
	switch {
	case l.master == "mgmt":
		l.detail().Management = true
	case l.enslavedAs == "bond", l.enslavedAs == "team", l.hasFlag("SLAVE"):
		l.detail().LAG = strings.Clone(l.master)
		// A standby member of an active-backup bond is healthy, so only LACP's word counts against a port.
		if l.duty != "" {
			l.Detail.LAGActive = new(strings.Contains(l.duty, "distributing"))
		} else if l.bondState == "ACTIVE" {
			l.Detail.LAGActive = new(true)
		}
	}
}

var virtualPrefixes = []string{
	"bond", "br-", "br_", "bridge", "virbr", "docker", "vlan", "vxlan", "vni", "tun", "dummy", "cni", "flannel", "cali",
	"kube-", "peerlink", "Loopback", "PortChannel", "Vlan", "Bridge",
}

// takesNoCable goes by the kind of link where "ip -d" gave it, else by the name. A veth pair is a cable in a lab.
func takesNoCable(name, linkType, kind string) bool {
	switch {
	case linkType != "" && linkType != "ether" && linkType != "infiniband":
		return true
	case kind != "" && kind != "ipoib":
		return kind != "veth" && kind != "dsa"
	case name == "lo", name == "mgmt", strings.IndexByte(name, '.') > 0:
		return true
	}
	return slices.ContainsFunc(virtualPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// linkTable sets the tables of a list of links. A list of one is taken for a question about that one.
func linkTable(in fact.Input, ports []snapshot.Port, state snapshot.Table) []*snapshot.Reading {
	if state.State == snapshot.Complete && (len(ports) < 2 || asksForSomeLinks(in.Command)) {
		state.State = snapshot.Partial
	}
	reading := &snapshot.Reading{Ports: ports}
	reading.Tables.Ports = state
	if slices.ContainsFunc(ports, func(p snapshot.Port) bool { return p.Counters != nil }) {
		reading.Tables.Counters = state
	}
	fact.Compact(reading)
	return []*snapshot.Reading{reading}
}

func asksForSomeLinks(command string) bool {
	return command != "" && slices.ContainsFunc(strings.Fields(command), func(word string) bool {
		return slices.Contains([]string{"dev", "up", "type", "master", "vrf", "group", "-4", "-6", "scope", "to"}, word)
	})
}

func isIPJSON(in fact.Input) bool {
	text := head(in.Text, 200)
	return strings.HasPrefix(text, "[") && strings.Contains(text, `"ifname"`) &&
		(strings.Contains(text, `"ifindex"`) || strings.Contains(text, `"operstate"`))
}

// ParseIPJSON reads "ip -j link" and "ip -j address", with any of -s, -d and -br.
func ParseIPJSON(in fact.Input) ([]*snapshot.Reading, error) {
	if !isIPJSON(in) {
		return nil, message.Error("linux.not-understood", "tool", "ip")
	}
	ports := make([]snapshot.Port, 0, strings.Count(in.Text, `"ifname"`))
	state := snapshot.Table{State: snapshot.Complete}
	s := scanner{text: in.Text}
	for lists := 0; s.peek() == '['; lists++ {
		if lists > 0 {
			state.State = snapshot.Partial
		}
		for s.open('['); s.more(']'); {
			var l link
			l.read(&s)
			if l.Name == "" && !s.failed {
				// A filter leaves an empty object in the place of each link that it hides.
				state.State = snapshot.Partial
			} else if !s.failed {
				ports = append(ports, l.port())
			}
		}
	}
	if s.failed {
		if len(ports) == 0 {
			return nil, message.Error("linux.bad-json", "tool", "ip")
		}
		state = fact.CutShort()
	}
	return linkTable(in, ports, state), nil
}

func (l *link) read(s *scanner) {
	for s.open('{'); s.more('}'); {
		switch s.key() {
		case "ifindex":
			l.Index = integer(s.raw())
		case "ifname":
			l.Name = s.string()
		case "flags":
			l.flags = s.raw()
		case "mtu":
			l.MTU = integer(s.raw())
		case "operstate":
			l.state = s.string()
		case "link_type":
			l.linkType = s.string()
		case "address":
			l.MAC = s.string()
		case "ifalias":
			l.Description = s.string()
		case "master":
			l.master = s.string()
		case "stats64":
			l.Counters = jsonCounters(gjson.Parse(s.raw()), 64)
		case "stats":
			l.Counters = jsonCounters(gjson.Parse(s.raw()), 32)
		case "linkinfo":
			info := gjson.Parse(s.raw())
			l.kind, l.enslavedAs = info.Get("info_kind").Str, info.Get("info_slave_kind").Str
			l.bondState = info.Get("info_slave_data.state").Str
			l.duty = info.Get("info_slave_data.ad_actor_oper_port_state_str").Raw
		case "altnames":
			for _, name := range gjson.Parse(s.raw()).Array() {
				l.detail().Aliases = append(l.detail().Aliases, strings.Clone(name.Str))
			}
		case "parentdev":
			l.setParent(s.string())
		case "addr_info":
			for _, address := range gjson.Parse(s.raw()).Array() {
				l.addAddress(address.Get("local").Str+"/"+address.Get("prefixlen").Raw, address.Get("scope").Str)
			}
		case "proto_down":
			if s.raw() == "true" {
				l.detail().DownReason, l.Detail.DownDetail = snapshot.ErrorDisabled, "protodown"
			}
		default:
			s.raw()
		}
	}
}

func (l *link) setParent(device string) {
	if len(device) == len("0000:00:00.0") && device[4] == ':' && device[10] == '.' {
		l.detail().PCIAddress = strings.Clone(device)
	}
}

func (l *link) addAddress(prefix, scope string) {
	if scope != "link" && scope != "host" && !strings.HasPrefix(prefix, "/") {
		l.detail().Addresses = append(l.detail().Addresses, strings.Clone(prefix))
	}
}

func jsonCounters(stats gjson.Result, bits uint8) *snapshot.Counters {
	counters := new(snapshot.Counters)
	for direction, values := range stats.ForEach {
		for name, value := range values.ForEach {
			if counter := linkCounter(counters, direction.Str == "rx", name.Str); counter != nil {
				if *counter = fact.Count(value.Raw); counter.Known() {
					counter.Bits = bits
				}
			}
		}
	}
	return counters
}

// linkCounter finds a counter by its name in the JSON or the text form.
func linkCounter(c *snapshot.Counters, received bool, name string) *snapshot.Counter {
	pick := func(rx, tx *snapshot.Counter) *snapshot.Counter {
		if received {
			return rx
		}
		return tx
	}
	switch name {
	case "bytes":
		return pick(&c.RxBytes, &c.TxBytes)
	case "errors":
		return pick(&c.RxErrors, &c.TxErrors)
	case "dropped":
		return pick(&c.RxDiscards, &c.TxDiscards)
	case "crc_errors", "crc":
		return &c.CRCErrors
	case "carrier_changes", "transns":
		return &c.Transitions
	}
	return nil
}
