package snmp

import (
	"regexp"
	"strings"
	"sync"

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
	if port := l.physical(number); isIfIndex && port != nil {
		return port.Name
	} else if isIfIndex {
		return ""
	}
	if port := l.byID(number); port != nil {
		return port.Name
	}
	description := l.get(lldpLocPortDesc, number).text()
	id, kind := decodeID(portKinds, l.get(lldpLocPortIDSubtype, number), l.get(lldpLocPortID, number))
	// A description can be the name of the far end's port, so a stated name comes first, even one that
	// the interface table spells differently.
	if kind == snapshot.InterfaceName && id != "" {
		return id
	}
	if port := l.physical(l.byName[description]); port != nil {
		return port.Name
	}
	if len(l.ports) > 0 {
		if port := l.byNumber(number); port != nil {
			return port.Name
		}
		return ""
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

// interfaceShape tells Linux's and the vendors' names for a port from what an operator wrote, such as "TO-EX-SW1".
var interfaceShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[a-z]\w{1,14}|(?:Ethernet|Management)\d+|\d*[A-Za-z]+(?:-[A-Za-z]+)?-?\d+(?:[/:]\d+)+)(?:\.\d+)?$`)
})

func looksLikeName(s string) bool {
	return strings.ContainsAny(s, "0123456789") && strings.Trim(s, "0123456789") != "" && !strings.Contains(s, " ") && strings.Count(s, ":") < 2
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

func (l locator) byNumber(number string) *snapshot.Port {
	direct, bridged := l.physical(number), l.bridged(number)
	switch l.platform {
	case "nxos", "junos", "sonic", "cumulus", "linux":
		return direct
	case "eos", "huawei":
		return bridged
	}
	switch {
	case direct == bridged:
		return direct
	case l.platform == "os10", l.vendor == cisco, l.cut(basePortIfIndex, ifDescr) != nil:
		return nil
	case direct == nil:
		return bridged
	case bridged == nil:
		return direct
	}
	return nil
}
