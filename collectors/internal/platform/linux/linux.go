// Package linux knows Linux as hosts run it.
package linux

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/parse/roce"
)

// Only hardware has a device link in sysfs, and only a virtual function has a physfn. Testing for them
// takes no process, which matters on a host with hundreds of container interfaces.
const eachNIC = linux.WithSbin + `for d in /sys/class/net/*; ` +
	`do [ -e "$d/device" ] && [ ! -e "$d/device/physfn" ] || continue; p=${d##*/}; `

const eachRDMADevice = `for d in /sys/class/infiniband/mlx5_*; ` +
	`do [ -e "$d" ] && [ ! -e "$d/device/physfn" ] || continue; p=${d##*/}; `

// Platform holds the commands, the formats of their output, and the SNMP quirks.
var Platform = fact.Platform{
	Name:           "linux",
	Host:           true,
	Probe:          "uname -s",
	Detect:         func(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "Linux") },
	MTUHeaderBytes: new(0),
	SNMP:           fact.SNMPQuirks{Enterprise: "8072", LLDPPorts: fact.IfIndex},
	Commands: slices.Concat([]fact.Command{
		linux.IdentityCommand, linux.ChassisCommand, linux.NeighborsCommand, linux.LinksCommand, linux.SpeedsCommand,
		{
			Run:   eachRDMADevice + `echo "port $p"; mlxlink -d "$p" -m -c --json; done 2>/dev/null; true`,
			Parse: linux.ParseMlxlink, Gives: fact.Optics, Optional: true, Root: true, Privileged: "mlxlink -d",
		},
	}, linux.EthtoolCommands(eachNIC), roce.Commands(eachNIC), gpu.Commands()),
	Formats: slices.Concat(roce.Formats, linux.Formats),
}
