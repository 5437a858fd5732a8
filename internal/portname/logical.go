package portname

import (
	"slices"
	"strings"
)

var logicalKinds = []string{
	"lo", "loop", "loopback", "inloop", "inloopback", "null", "vlan", "vl", "vlanif", "vlan-interface", "vbdif", "irb", "bvi",
	"po", "port-channel", "portchannel", "ae", "lag", "bond", "eth-trunk", "bridge-aggregation", "bagg",
	"route-aggregation", "ragg", "tunnel", "tun", "tu", "nve", "vxlan", "vx", "vtep", "system", "register-tunnel", "reg",
	"virtual-network", "vsi-interface", "sup-eth", "cpu", "recirc-channel", "br_default", "stack-port",
	// Junos lists its internal interfaces with the physical ones.
	"gr", "ip", "lt", "mt", "pd", "pe", "vt", "lc", "ut", "ud", "pfe",
	"pfh", "bme", "cbp", "demux", "dsc", "esi", "fti", "gre", "ipip",
	"jsrv", "lsi", "mif", "mtun", "pimd", "pime", "pip", "pp", "rbeb", "tap", "vme", "reth", "st", "sxe",
}

// kindOf is the word before a port's number: "et" of "et-0/0/1".
func kindOf(port string) string {
	if i := strings.IndexAny(port, "0123456789"); i >= 0 {
		port = port[:i]
	}
	return strings.ToLower(strings.TrimRight(port, "- "))
}

// IsLogical reports whether a switch's interface takes no cable.
func IsLogical(port string) bool {
	return strings.Contains(port, ".") || slices.Contains(logicalKinds, kindOf(port))
}
