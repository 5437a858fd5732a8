package fabric

import (
	"slices"
	"strings"
)

var managementWords = []string{"mgmt", "management", "bmc", "ipmi", "idrac", "ilo", "oob", "管理", "带外"}

func namesManagement(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(managementWords, func(word string) bool { return strings.Contains(name, word) })
}

// IsManagement reports whether the port is its device's way in, and carries none of the fabric's traffic.
func (p *Port) IsManagement() bool {
	if p.Detail().Management || p.Device.Tier() > 0 && p.Name == "eth0" {
		return true
	}
	if strings.HasPrefix(p.Name, "swp") || p.Device.Tier() > 0 && len(p.Name) < 3 { // the commonest names, spared the search
		return false
	}
	return namesManagement(p.Name) || p.Device.Tier() == 0 && p.PlannedPeer() != nil && namesManagement(p.Cable.Link.Network)
}
