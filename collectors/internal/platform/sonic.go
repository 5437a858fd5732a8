package platform

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	tools "github.com/railcheck/railcheck/collectors/internal/parse/linux"
	show "github.com/railcheck/railcheck/collectors/internal/sonic"
)

// SONiC's ports are not read with ip, which counts only the frames that reach the CPU.
var sonic = fact.Platform{
	Name:  "sonic",
	Probe: "ls /etc/sonic",
	Detect: func(text string) bool {
		return strings.Contains(text, "sonic_version.yml") || strings.Contains(text, "SONiC Software Version")
	},
	MTUHeaderBytes: new(0),
	Commands: []fact.Command{
		{Run: "show version", Parse: show.ParseVersion},
		linuxIdentity,
		{Run: "docker exec lldp lldpcli -f json0 show chassis", Parse: tools.ParseLLDPJSON, Optional: true, Root: true},
		{Run: "show lldp neighbors", Parse: tools.ParseLLDPPlain, Gives: fact.Neighbors},
		{Run: "show interfaces status", Parse: show.ParseTable, Gives: fact.Ports},
		{Run: "show interfaces counters", Parse: show.ParseTable, Gives: fact.Counters},
		{Run: "show mac", Parse: show.ParseTable, Gives: fact.Neighbors, Optional: true},
		{Run: "show interfaces fec status", Parse: show.ParseTable, Gives: fact.Ports, Optional: true},
		{Run: "show interfaces portchannel", Parse: show.ParseTable, Gives: fact.Ports, Optional: true},
		{Run: "show vlan config", Parse: show.ParseTable, Gives: fact.Ports, Optional: true},
		{Run: "show interfaces counters fec-stats", Parse: show.ParseTable, Gives: fact.Counters, Optional: true},
		{Run: "show interfaces flap", Parse: show.ParseTable, Gives: fact.Counters, Optional: true},
		{Run: "show pfc priority", Parse: show.ParseTable, Gives: fact.Counters, Optional: true},
		{Run: "show pfc counters", Parse: show.ParseTable, Gives: fact.Counters, Optional: true},
		{Run: "show interfaces transceiver eeprom --dom", Parse: show.ParseEEPROM, Gives: fact.Optics, Optional: true},
		{
			Run:   eachLinkedPort("Ethernet") + `show interfaces counters fec-histogram "$p"; done 2>/dev/null; true`,
			Parse: show.ParseHistogram, Gives: fact.Counters, Optional: true,
		},
	},
	Formats: show.Formats,
}
