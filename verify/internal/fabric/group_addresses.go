package fabric

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// withoutGroupAddresses drops the ids that are no one device's, such as LLDP's own 01:80:c2:00:00:0e, which some
// drivers show for a port that has heard nobody. It gives nil for an entry that holds nothing else.
func withoutGroupAddresses(n *snapshot.Neighbor) *snapshot.Neighbor {
	if !isGroupAddress(n.ChassisID) && !isGroupAddress(n.PortID) && !isGroupAddress(n.SystemName) {
		return n
	}
	rest := *n
	for _, id := range [...]*string{&rest.ChassisID, &rest.PortID, &rest.SystemName} {
		if isGroupAddress(*id) {
			*id = ""
		}
	}
	if rest.ChassisID == "" && rest.SystemName == "" && !isSpelledID(rest.PortID) {
		return nil
	}
	return &rest
}

// isGroupAddress knows a multicast MAC by the lowest bit of its first byte. A MAC of zeros is nobody's either.
func isGroupAddress(id string) bool {
	// A system name is as the device wrote it, which may be 0180.c200.000e.
	var isSpelled bool
	switch len(id) {
	case len("0180.c200.000e"):
		isSpelled = mayBeGroup(id) && strings.IndexAny(id, ".-") == 4
	case len("01:80:c2:00:00:0e"):
		isSpelled = mayBeGroup(id) && strings.IndexAny(id, ":-") == 2
	}
	return isSpelled && strings.Trim(id, "0123456789abcdefABCDEF:.-") == ""
}

func mayBeGroup(mac string) bool {
	return strings.IndexByte("13579bdfBDF", mac[1]) >= 0 || mac[1] == '0' && strings.Trim(mac, "0:.-") == ""
}
