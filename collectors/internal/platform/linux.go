package platform

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
	tools "github.com/railcheck/railcheck/collectors/internal/parse/linux"
)

// An ordinary user's PATH often lacks the folders of ip, bridge and ethtool.
const withSbin = `PATH=$PATH:/usr/sbin:/sbin; `

// Only hardware has a device link in sysfs, and only a virtual function has a physfn. Testing for them
// takes no process, which matters on a host with hundreds of container interfaces.
const eachNIC = withSbin + `for d in /sys/class/net/*; do [ -e "$d/device" ] && [ ! -e "$d/device/physfn" ] || continue; p=${d##*/}; `

const eachRDMADevice = `for d in /sys/class/infiniband/mlx5_*; do [ -e "$d" ] && [ ! -e "$d/device/physfn" ] || continue; p=${d##*/}; `

var (
	linuxIdentity = fact.Command{
		Run: "grep -sH . /proc/sys/kernel/hostname /proc/uptime /etc/os-release /sys/class/dmi/id/product_name " +
			"/sys/class/dmi/id/product_serial || true",
		Parse: tools.ParseSysfs,
	}
	lldpdChassis   = fact.Command{Run: "lldpcli -f json0 show chassis", Parse: tools.ParseLLDPJSON, Optional: true, Root: true}
	lldpdNeighbors = fact.Command{Run: "lldpctl -f json0", Parse: tools.ParseLLDPJSON, Gives: fact.Neighbors, Root: true}
	ipLinks        = fact.Command{Run: "ip -j -d -s -s address show", Parse: tools.ParseIPJSON, Gives: fact.Ports | fact.Counters}
	sysfsLinks     = fact.Command{
		Run:   "grep -sH . /sys/class/net/*/speed /sys/class/net/*/carrier_down_count || true",
		Parse: tools.ParseSysfs, Gives: fact.Ports | fact.Counters, Optional: true,
	}
	bridgeFDB = fact.Command{Run: withSbin + "bridge -j fdb show", Parse: tools.ParseFDB, Gives: fact.Neighbors, Optional: true}
)

// ethtoolCommands asks about each port that a loop's opening sets $p to. A port's failure is not the loop's.
func ethtoolCommands(eachPort string) []fact.Command {
	return []fact.Command{
		{
			Run:   eachPort + `ethtool "$p"; ethtool -I --show-fec "$p" || ethtool --show-fec "$p"; done 2>/dev/null; true`,
			Parse: tools.ParseEthtool, Gives: fact.Ports, Optional: true,
		},
		{
			Run:   eachPort + `echo "port $p"; ethtool -S "$p"; done 2>/dev/null; true`,
			Parse: tools.ParseEthtool, Gives: fact.Counters, Optional: true,
		},
		{
			Run:   eachPort + `echo "port $p"; ethtool -m "$p"; done 2>/dev/null; true`,
			Parse: tools.ParseEthtool, Gives: fact.Optics, Optional: true, Root: true, Privileged: "ethtool -m",
		},
	}
}

var linux = fact.Platform{
	Name:           "linux",
	Host:           true,
	Probe:          "uname -s",
	Detect:         func(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "Linux") },
	MTUHeaderBytes: new(0),
	Commands: append([]fact.Command{
		linuxIdentity, lldpdChassis, lldpdNeighbors, ipLinks, sysfsLinks,
		{
			Run:   eachRDMADevice + `echo "port $p"; mlxlink -d "$p" -m -c --json; done 2>/dev/null; true`,
			Parse: tools.ParseMlxlink, Gives: fact.Optics, Optional: true, Root: true, Privileged: "mlxlink -d",
		},
	}, append(ethtoolCommands(eachNIC), gpu.Commands()...)...),
	Formats: tools.Formats,
}
