package portname

import (
	"slices"
	"strings"
	"unicode"
)

var managementWords = []string{"mgmt", "management", "bmc", "ipmi", "idrac", "ilo", "xcc", "oob", "管理", "带外"}

// SaysManagement reports whether the name of a port, a network or a device has a word for management in it,
// as "BMC", "oob-net" and "带外" do.
func SaysManagement(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(managementWords, func(word string) bool { return strings.Contains(name, word) })
}

// IsManagement reports whether a port's name shows that it is for management, and carries none of the fabric's traffic.
// Some names show that only on a switch: on a host, eth0 and em1 are ordinary ports.
func IsManagement(port string, onSwitch bool) bool {
	// The commonest names are answered quickly: those of InfiniBand switches have no letters.
	if strings.HasPrefix(port, "swp") || strings.HasPrefix(port, "Ethernet") || !strings.ContainsFunc(port, unicode.IsLetter) {
		return false
	}
	return onSwitch && isSwitchManagement(port) || SaysManagement(port)
}

func isSwitchManagement(port string) bool {
	rest := strings.TrimLeftFunc(port, unicode.IsLetter)
	switch strings.ToLower(strings.TrimSuffix(port, rest)) {
	case "ma", "mgt", "meth": // Arista's Ma1, Huawei's MEth0/0/0
		return true
	case "fxp", "em", "me", "vme": // Junos
		return true
	case "mge": // H3C's MGE0/0/0. On Junos, mge-0/0/0 is a multi-gigabit front port.
		return !strings.HasPrefix(rest, "-")
	case "m": // H3C's M-GigabitEthernet0/0/0 and M-Ethernet0/0/0
		kind := strings.ToLower(rest)
		return strings.HasPrefix(kind, "-g") || strings.HasPrefix(kind, "-e")
	}
	return port == "eth0" // Linux switches number any front ports of this name from 1
}
