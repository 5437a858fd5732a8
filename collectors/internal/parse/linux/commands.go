package linux

import "github.com/railcheck/railcheck/collectors/internal/fact"

// WithSbin starts a command line. An ordinary user's PATH often lacks the folders of ip, bridge and ethtool.
const WithSbin = `PATH=$PATH:/usr/sbin:/sbin; `

// The commands that hosts and the switches that run Linux share.
var (
	IdentityCommand = fact.Command{
		Run: "grep -sH . /proc/sys/kernel/hostname /proc/uptime /etc/os-release /sys/class/dmi/id/product_name " +
			"/sys/class/dmi/id/product_serial || true",
		Parse: ParseSysfs,
	}
	ChassisCommand   = fact.Command{Run: "lldpcli -f json0 show chassis", Parse: ParseLLDPJSON, Optional: true, Root: true}
	NeighborsCommand = fact.Command{Run: "lldpctl -f json0", Parse: ParseLLDPJSON, Gives: fact.Neighbors, Root: true}
	LinksCommand     = fact.Command{Run: "ip -j -d -s -s address show", Parse: ParseIPJSON, Gives: fact.Ports | fact.Counters}
	SpeedsCommand    = fact.Command{
		Run:   "grep -sH . /sys/class/net/*/speed /sys/class/net/*/carrier_down_count || true",
		Parse: ParseSysfs, Gives: fact.Ports | fact.Counters, Optional: true,
	}
)

// EthtoolCommands asks about each port that a loop's opening sets $p to. A port's failure is not the loop's.
func EthtoolCommands(eachPort string) []fact.Command {
	return []fact.Command{
		{
			Run:   eachPort + `ethtool "$p"; ethtool -I --show-fec "$p" || ethtool --show-fec "$p"; done 2>/dev/null; true`,
			Parse: ParseEthtool, Gives: fact.Ports, Optional: true,
		},
		{
			Run:   eachPort + `echo "port $p"; ethtool -S "$p"; done 2>/dev/null; true`,
			Parse: ParseEthtool, Gives: fact.Counters, Optional: true,
		},
		{
			Run:   eachPort + `echo "port $p"; ethtool -m "$p"; done 2>/dev/null; true`,
			Parse: ParseEthtool, Gives: fact.Optics, Optional: true, Root: true, Privileged: "ethtool -m",
		},
	}
}

// EachLinkedPort opens a loop for a CLI that takes up to a second a call. It has no time limit of its own, which would
// leave ports unread in silence. Where the device's deadline cuts it off, the table is marked as lost.
func EachLinkedPort(prefix string) string {
	return `for d in /sys/class/net/` + prefix + `*; do p=${d##*/}; grep -qsx up "$d/operstate" || continue; echo "port $p"; `
}
