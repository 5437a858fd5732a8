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
	inThreeParts := len(id) == len("0180.c200.000e") && strings.IndexAny(id, ".-") == 4
	inSixParts := len(id) == len("01:80:c2:00:00:0e") && strings.IndexAny(id, ":-") == 2
	if !inThreeParts && !inSixParts || strings.Trim(id, "0123456789abcdefABCDEF:.-") != "" {
		return false
	}
	return strings.Contains("13579bdfBDF", id[1:2]) || strings.Trim(id, "0:.-") == ""
}
