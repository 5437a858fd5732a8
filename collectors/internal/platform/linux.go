package platform

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/format"
	"github.com/railcheck/railcheck/collectors/internal/hostdump"
	tools "github.com/railcheck/railcheck/collectors/internal/linux"
)

// An ordinary user's PATH often lacks the folders of ip, bridge and ethtool.
const withSbin = `PATH=$PATH:/usr/sbin:/sbin; `

// Only hardware has a device link in sysfs, and only a virtual function has a physfn. Testing for them
// takes no process, which matters on a host with hundreds of container interfaces.
const eachNIC = withSbin + `for d in /sys/class/net/*; do [ -e "$d/device" ] && [ ! -e "$d/device/physfn" ] || continue; p=${d##*/}; `

const eachRDMADevice = `for d in /sys/class/infiniband/mlx5_*; do [ -e "$d" ] && [ ! -e "$d/device/physfn" ] || continue; p=${d##*/}; `

var (
	linuxIdentity = format.Command{
		Run: "grep -sH . /proc/sys/kernel/hostname /proc/uptime /etc/os-release /sys/class/dmi/id/product_name " +
			"/sys/class/dmi/id/product_serial || true",
		Parse: tools.ParseSysfs,
	}
	lldpdChassis   = format.Command{Run: "lldpcli -f json0 show chassis", Parse: tools.ParseLLDPJSON, Optional: true, Root: true}
	lldpdNeighbors = format.Command{Run: "lldpctl -f json0", Parse: tools.ParseLLDPJSON, Gives: format.Neighbors, Root: true}
	ipLinks        = format.Command{Run: "ip -j -d -s -s address show", Parse: tools.ParseIPJSON, Gives: format.Ports | format.Counters}
	sysfsLinks     = format.Command{
		Run:   "grep -sH . /sys/class/net/*/speed /sys/class/net/*/carrier_down_count || true",
		Parse: tools.ParseSysfs, Gives: format.Ports | format.Counters, Optional: true,
	}
	bridgeFDB = format.Command{Run: withSbin + "bridge -j fdb show", Parse: tools.ParseFDB, Gives: format.Neighbors, Optional: true}
)

// ethtoolCommands asks about each port that a loop's opening sets $p to. A port's failure is not the loop's.
func ethtoolCommands(eachPort string) []format.Command {
	return []format.Command{
		{
			Run:   eachPort + `ethtool "$p"; ethtool -I --show-fec "$p" || ethtool --show-fec "$p"; done 2>/dev/null; true`,
			Parse: tools.ParseEthtool, Gives: format.Ports, Optional: true,
		},
		{
			Run:   eachPort + `echo "port $p"; ethtool -S "$p"; done 2>/dev/null; true`,
			Parse: tools.ParseEthtool, Gives: format.Counters, Optional: true,
		},
		{
			Run:   eachPort + `echo "port $p"; ethtool -m "$p"; done 2>/dev/null; true`,
			Parse: tools.ParseEthtool, Gives: format.Optics, Optional: true, Root: true, Privileged: "ethtool -m",
		},
	}
}

var linux = format.Platform{
	Name:           "linux",
	Probe:          "uname -s",
	Detect:         func(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "Linux") },
	MTUHeaderBytes: new(0),
	Commands: append([]format.Command{
		linuxIdentity, lldpdChassis, lldpdNeighbors, ipLinks, sysfsLinks,
		{
			Run:   eachRDMADevice + `echo "port $p"; mlxlink -d "$p" -m -c --json; done 2>/dev/null; true`,
			Parse: tools.ParseMlxlink, Gives: format.Optics, Optional: true, Root: true, Privileged: "mlxlink -d",
		},
	}, append(ethtoolCommands(eachNIC), hostdump.Commands()...)...),
	Formats: tools.Formats,
}
