package linux

import (
	"strconv"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// SysfsPort reads an interface from its folder under /sys/class/net, for a host that has no ip command.
// The value function gives the first line of a file in that folder, or "". Virtual is set for an interface
// that sits on another, or is a virtual function.
func SysfsPort(name string, virtual bool, value func(file string) string) snapshot.Port {
	const (
		ethernet     = "1" // ARPHRD_ETHER
		adminUpFlag  = 1   // IFF_UP
		unknownSpeed = 1 << 24
	)
	number := func(file string) int {
		n, _ := strconv.ParseInt(value(file), 0, 32)
		return int(max(n, 0))
	}
	port := snapshot.Port{
		Name: name, Index: number("ifindex"), MTU: number("mtu"), Description: value("ifalias"),
		NoCable: virtual || TakesNoCable(name),
	}
	isEthernet := value("type") == ethernet
	if isEthernet {
		port.MAC, _ = fact.ParseMAC(value("address"))
	}
	switch state := value("operstate"); {
	case state == "up":
		port.Admin, port.Oper = snapshot.Up, snapshot.Up
		if speed := number("speed"); speed < unknownSpeed {
			port.SpeedMbps = speed
		}
	case !isEthernet: // an InfiniBand link is up whether or not it carries IP
	case state == "down", state == "lowerlayerdown":
		port.Admin, port.Oper = snapshot.Up, snapshot.Down
		if number("flags")&adminUpFlag == 0 {
			port.Admin = snapshot.Down
		}
	}
	count := func(file string) snapshot.Counter { return fact.Count(value(file)) }
	if received := count("statistics/rx_bytes"); received.Known() && !port.NoCable {
		port.Counters = &snapshot.Counters{
			RxBytes: received, TxBytes: count("statistics/tx_bytes"),
			RxErrors: count("statistics/rx_errors"), TxErrors: count("statistics/tx_errors"),
			RxDiscards: count("statistics/rx_dropped"), TxDiscards: count("statistics/tx_dropped"),
			CRCErrors: count("statistics/rx_crc_errors"), LinkDowns: count("carrier_down_count"),
		}
	}
	return port
}
