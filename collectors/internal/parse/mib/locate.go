package mib

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// locator finds the interface behind an LLDP port number. The MIB says that the number is a bridge port, or an
// ifIndex where there is no bridge, but agents differ: so the number itself is the last thing to go by.
type locator struct {
	*device
	byMAC map[string]string // empty for a MAC that several interfaces share
}

func (d *device) newLocator() locator {
	byMAC := make(map[string]string, len(d.ports))
	for index, port := range d.ports {
		if _, shared := byMAC[port.MAC]; shared {
			index = ""
		}
		byMAC[port.MAC] = index
	}
	if d.cut(ifPhysAddress, ifDescr) != nil {
		clear(byMAC) // the rows that are missing may share a MAC with those that came
	}
	return locator{d, byMAC}
}

// name is empty where the port cannot be told without a guess.
func (l locator) name(number string, isIfIndex bool) string {
	if isIfIndex {
		return nameOf(l.physical(number))
	}
	if port := l.byID(number); port != nil {
		return port.Name
	}
	description := l.get(lldpLocPortDesc, number).text()
	id, kind := decodeID(fact.PortKind, l.get(lldpLocPortIDSubtype, number), l.get(lldpLocPortID, number))
	// A description can be the name of the far end's port, so a stated name comes first, even one that
	// the interface table spells differently.
	if kind == snapshot.InterfaceName && id != "" {
		return id
	}
	if port := l.physical(l.byName[description]); port != nil {
		return port.Name
	}
	if len(l.ports) > 0 {
		return nameOf(l.byNumber(number))
	}
	// A walk of LLDP alone. lldpd puts the name in the description when the id is a MAC.
	switch {
	case kind != snapshot.MAC && kind != snapshot.Address && looksLikeName(id):
		return id
	case looksLikeName(description) && interfaceShape().MatchString(description):
		return strings.Clone(description)
	}
	return ""
}

func nameOf(port *snapshot.Port) string {
	if port == nil {
		return ""
	}
	return port.Name
}

// interfaceShape tells Linux's and the vendors' names for a port from what an operator wrote, such as "TO-EX-SW1".
var interfaceShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[a-z]\w{1,14}|(?:Ethernet|Management)\d+|\d*[A-Za-z]+(?:-[A-Za-z]+)?-?\d+(?:[/:]\d+)+)(?:\.\d+)?$`)
})

func looksLikeName(s string) bool {
	const digits = "0123456789"
	mixed := strings.ContainsAny(s, digits) && strings.Trim(s, digits) != ""
	return mixed && !strings.Contains(s, " ") && strings.Count(s, ":") < 2
}

// byID goes by lldpLocPortId, which may be a name, an ifIndex or a MAC.
func (l locator) byID(number string) *snapshot.Port {
	id := l.get(lldpLocPortID, number)
	if port := l.physical(l.byName[id.text()]); port != nil {
		return port
	}
	if l.cut(ifName, ifDescr) == nil { // else the digits could be a name that did not come
		if port := l.physical(id.text()); port != nil {
			return port
		}
	}
	if mac, ok := macOf(id); ok {
		return l.physical(l.byMAC[mac])
	}
	return nil
}

// byNumber takes the LLDP port number for an ifIndex or a bridge port, as the platform has it.
func (l locator) byNumber(number string) *snapshot.Port {
	direct, bridged := l.physical(number), l.bridged(number)
	// Cisco's agents differ from one system to the next, and a table that is cut may lack the row that tells.
	uncertain := l.quirks.LLDPPorts == fact.OwnNumbers || l.vendor == cisco || l.cut(basePortIfIndex, ifDescr) != nil
	switch {
	case l.quirks.LLDPPorts == fact.IfIndex, direct == bridged:
		return direct
	case l.quirks.LLDPPorts == fact.BridgePort:
		return bridged
	case uncertain, direct != nil && bridged != nil:
		return nil
	}
	return cmp.Or(direct, bridged)
}
