// Package sonic reads the "show" commands of community SONiC. Its "show lldp neighbors" is lldpd's output.
package sonic

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
)

// Platform does not read the ports with ip, which counts only the frames that reach the CPU.
var Platform = fact.Platform{
	Name:  "sonic",
	Probe: "ls /etc/sonic",
	Detect: func(text string) bool {
		return strings.Contains(text, "sonic_version.yml") || strings.Contains(text, "SONiC Software Version")
	},
	MTUHeaderBytes: new(0),
	// SONiC serves Cisco's PFC MIB.
	SNMP: fact.SNMPQuirks{LLDPPorts: fact.IfIndex, PauseMIB: "9"},
	GNMI: gnmi,
	Commands: []fact.Command{
		{Run: "show version", Parse: parseVersion},
		linux.IdentityCommand,
		{Run: "docker exec lldp lldpcli -f json0 show chassis", Parse: linux.ParseLLDPJSON, Optional: true, Root: true},
		{Run: "show lldp neighbors", Parse: linux.ParseLLDPPlain, Gives: fact.Neighbors},
		{Run: "show interfaces status", Parse: parseTable, Gives: fact.Ports},
		{Run: "show interfaces counters", Parse: parseTable, Gives: fact.Counters},
		{Run: "show mac", Parse: parseTable, Gives: fact.Neighbors, Optional: true},
		{Run: "show interfaces fec status", Parse: parseTable, Gives: fact.Ports, Optional: true},
		{Run: "show interfaces portchannel", Parse: parseTable, Gives: fact.Ports, Optional: true},
		{Run: "show vlan config", Parse: parseTable, Gives: fact.Ports, Optional: true},
		{Run: "show interfaces counters fec-stats", Parse: parseTable, Gives: fact.Counters, Optional: true},
		{Run: "show interfaces flap", Parse: parseTable, Gives: fact.Counters, Optional: true},
		{Run: "show pfc priority", Parse: parseTable, Gives: fact.Counters, Optional: true},
		{Run: "show pfc counters", Parse: parseTable, Gives: fact.Counters, Optional: true},
		qosTablesCommand,
		{Run: "show pfcwd stats", Parse: parseStorms, Gives: fact.Counters, Optional: true},
		{Run: "show queue counters", Parse: parseTable, Gives: fact.Counters, Optional: true},
		{Run: "show interfaces transceiver eeprom --dom", Parse: parseEEPROM, Gives: fact.Optics, Optional: true},
		{
			Run:   linux.EachLinkedPort("Ethernet") + `show interfaces counters fec-histogram "$p"; done 2>/dev/null; true`,
			Parse: parseHistogram, Gives: fact.Counters, Optional: true,
		},
	},
	Formats: formats,
}

var formats = []fact.Format{
	{Name: "sonic-lldp-table", Recognise: isLLDPTable, Parse: parseLLDPTable},
	{Name: "sonic-table", Recognise: isTable, Parse: parseTable},
	{Name: "sonic-config-db", Recognise: isConfigDB, Parse: parseConfigDB, Used: usedTables},
	{Name: "sonic-storms", Recognise: isStorms, Parse: parseStorms},
	{Name: "sonic-ecn", Recognise: isECNProfiles, Parse: parseECNProfiles},
	{Name: "sonic-fec-histogram", Recognise: isHistogram, Parse: parseHistogram},
	{Name: "sonic-eeprom", Recognise: isEEPROM, Parse: parseEEPROM},
	{Name: "sonic-version", Recognise: isVersion, Parse: parseVersion},
}
