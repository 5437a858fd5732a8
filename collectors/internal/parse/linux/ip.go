package linux

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// link is one interface as iproute2 shows it.
type link struct {
	snapshot.Port
	flags, state   string
	linkType, kind string
	master         string
	enslavedAs     string
	bondState      string
	lacpState      string
}

func (l *link) detail() *snapshot.PortDetail { return fact.Ensure(&l.Detail) }

// hasFlag finds a flag in either spelling of the list: "UP","LOWER_UP" or <UP,LOWER_UP>.
func (l *link) hasFlag(flag string) bool {
	for rest := l.flags; ; {
		i := strings.Index(rest, flag)
		if i < 0 {
			return false
		}
		end := i + len(flag)
		inside := i > 0 && end < len(rest)
		if inside && isFlagEdge(rest[i-1]) && isFlagEdge(rest[end]) {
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
	} else {
		l.MAC, _ = mac(l.MAC)
	}
	if l.MAC == "00:00:00:00:00:00" {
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
		// A standby member of an active-backup bond is healthy, so only LACP's state can mark a port as not active.
		if l.lacpState != "" {
			l.Detail.LAGActive = new(strings.Contains(l.lacpState, "distributing"))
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
	return fact.StartsWithAny(name, virtualPrefixes...)
}

// linkTable sets the tables of a list of links. A list of one link probably answers a question about that link only.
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
