package platform

import (
	"slices"
	"strings"

	nvue "github.com/railcheck/railcheck/collectors/internal/cumulus"
	"github.com/railcheck/railcheck/collectors/internal/fact"
)

const eachSwitchPort = withSbin + `for d in /sys/class/net/swp*; do p=${d##*/}; `

// eachLinkedPort opens a loop for a CLI that takes up to a second a call. It stops after 20 seconds, so that
// a large switch gives what it can within its deadline.
func eachLinkedPort(prefix string) string {
	return `e=$(($(date +%s)+20)); for d in /sys/class/net/` + prefix + `*; do p=${d##*/}; ` +
		`grep -qsx up "$d/operstate" && [ "$(date +%s)" -lt "$e" ] || continue; echo "port $p"; `
}

// Cumulus is read mostly through its Linux tools, which are the same in every release and far quicker than NVUE.
var cumulus = fact.Platform{
	Name:  "cumulus",
	Probe: "grep -s ^NAME= /etc/os-release",
	Detect: func(text string) bool {
		return strings.Contains(text, "Cumulus Linux") || strings.Contains(text, "Cumulus-Linux") || strings.Contains(text, " SMP Cumulus ")
	},
	MTUHeaderBytes: new(0),
	Commands: slices.Concat([]fact.Command{
		{Run: "nv show platform -o json", Parse: nvue.ParseSystem, Optional: true},
		linuxIdentity, lldpdChassis,
		// This gives the neighbours to an account that lldpd's socket refuses.
		{Run: "nv show interface -o json", Parse: nvue.ParseInterfacesJSON, Gives: fact.Neighbors, Optional: true},
		lldpdNeighbors, ipLinks, sysfsLinks, bridgeFDB,
	}, ethtoolCommands(eachSwitchPort), []fact.Command{
		{Run: "nv show platform transceiver", Parse: nvue.ParseTransceivers, Gives: fact.Optics, Optional: true},
		{Run: "nv show interface qos-roce-status", Parse: nvue.ParsePortFacts, Gives: fact.Counters, Optional: true},
		{
			Run:   eachLinkedPort("swp") + `nv show interface "$p" link phy-detail; done 2>/dev/null; true`,
			Parse: nvue.ParsePortFacts, Gives: fact.Counters, Optional: true,
		},
	}),
	Formats: nvue.Formats,
}
