package portname

import "strings"

// MaySendOwnMAC reports whether a port is spelled as NX-OS spells it in LLDP: Eth1/23, Ethernet1/23 or mgmt0.
// That system sends each port's own MAC as the chassis id, so one switch is heard under many ids.
func MaySendOwnMAC(port string) bool {
	return strings.HasPrefix(port, "Eth1/") || strings.HasPrefix(port, "Ethernet1/") || port == "mgmt0"
}
