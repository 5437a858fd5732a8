// Package cumulus reads what only Cumulus Linux prints: NVUE's "nv show", and the "net show" of releases before 5.
// Its lldpd, ip and ethtool are Linux's.
package cumulus

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
)

const eachSwitchPort = linux.WithSbin + `for d in /sys/class/net/swp*; do p=${d##*/}; `

// Platform is read mostly through its Linux tools, which are the same in every release and far quicker than NVUE.
var Platform = fact.Platform{
	Name:  "cumulus",
	Probe: "grep -s ^NAME= /etc/os-release",
	Detect: func(text string) bool {
		return fact.HasAny(text, "Cumulus Linux", "Cumulus-Linux", " SMP Cumulus ")
	},
	MTUHeaderBytes: new(0),
	SNMP:           fact.SNMPQuirks{Enterprise: "40310", LLDPPorts: fact.IfIndex, PauseMIB: "40310"},
	GNMI: fact.GNMIQuirks{
		Ports: []int{9339}, ModelMarks: "^(nvidia|cumulus)",
		Extra: []fact.GNMIQuery{{Paths: []string{"qos/interfaces"}, Gives: fact.Counters}},
	},
	Commands: slices.Concat([]fact.Command{
		{Run: "nv show platform -o json", Parse: parseSystem, Optional: true},
		linux.IdentityCommand, linux.ChassisCommand,
		// This gives the neighbours to an account that lldpd's socket refuses.
		{Run: "nv show interface -o json", Parse: parseInterfacesJSON, Gives: fact.Neighbors, Optional: true},
		linux.NeighborsCommand, linux.LinksCommand, linux.SpeedsCommand,
		{Run: linux.WithSbin + "bridge -j fdb show", Parse: linux.ParseFDB, Gives: fact.Neighbors, Optional: true},
	}, linux.EthtoolCommands(eachSwitchPort), []fact.Command{
		{Run: "nv show platform transceiver", Parse: parseTransceivers, Gives: fact.Optics, Optional: true},
		{Run: "nv show qos roce", Parse: parseRoCE, Gives: fact.Counters, Optional: true},
		{Run: "nv show interface qos-roce-status", Parse: parseRoCE, Gives: fact.Counters, Optional: true},
		{Run: "nv show interface qos-roce-counters", Parse: parseRoCE, Gives: fact.Counters, Optional: true},
		{
			// Release 5.15 renamed the command. Only the first port is asked both ways, since each call takes up to a second.
			Run: linux.EachLinkedPort("swp") + `[ -n "$old" ] || nv show interface "$p" link phy health || old=1; ` +
				`[ -z "$old" ] || nv show interface "$p" link phy-detail || old=; done 2>/dev/null; true`,
			Parse: parsePortFacts, Gives: fact.Counters, Optional: true,
		},
	}),
	Formats: formats,
}

var formats = []fact.Format{
	{Name: "nvue-interfaces-json", Recognise: isInterfacesJSON, Parse: parseInterfacesJSON},
	{Name: "nvue-interfaces", Recognise: isInterfaces, Parse: parseInterfaces},
	{Name: "nvue-system", Recognise: isSystem, Parse: parseSystem},
	{Name: "nvue-transceivers", Recognise: isTransceivers, Parse: parseTransceivers},
	{Name: "nvue-roce", Recognise: isRoCE, Parse: parseRoCE},
	{Name: "nvue-port", Recognise: isPortFacts, Parse: parsePortFacts},
	{Name: "nclu-interfaces-json", Recognise: isNCLU, Parse: parseNCLU},
}
