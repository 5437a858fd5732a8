// Package ruijie knows Ruijie's RGOS.
package ruijie

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// names spells a port as "show interfaces" does, with a blank before its number.
var names = func() cli.Spelling {
	all := cli.Spelling{}
	for short, long := range map[string]string{
		"Gi": "GigabitEthernet", "Te": "TenGigabitEthernet", "TF": "TFGigabitEthernet", "Fo": "FortyGigabitEthernet",
		"Hu": "HundredGigabitEthernet", "FH": "FHGigabitEthernet", "Ag": "AggregatePort", "Mg": "Mgmt",
	} {
		all[short], all[long] = long+" ", long+" "
	}
	return all
}()

// portShape matches "TenGigabitEthernet 0/1", "Te0/1" and "FHGigabitEthernet 0/1:2".
const portShape = `[A-Za-z][A-Za-z0-9-]*? ?\d[\d/:.]*`

// The maker's name alone is not enough, since its switches also run SONiC.
var banner = screen.Pattern(`(?i:by ruijie network)|(?:\b|_)RGOS\b`)

// Platform holds the commands, the layouts of their output, and the names that RGOS brings.
var Platform = cli.Build(fact.Platform{
	Name: "ruijie", Setup: []string{"terminal length 0", "terminal width 256"}, Probe: "show version", MTUHeaderBytes: new(0),
	Detect:    func(text string) bool { return banner().MatchString(text) },
	SSHServer: "rgos", FactoryName: `ruijie`, NoCable: []string{"AggregatePort", "Ag", "OverlayTunnel", "OverlayRouter"},
	SNMP: fact.SNMPQuirks{Enterprise: "4881"},
},
	cli.Layout{
		Name: "version", Marks: []string{"System description", "System software version"},
		Read: readVersion, Asks: cli.Must("show version", 0),
	},
	cli.Layout{
		Name: "lldp-local", Marks: []string{"Global LLDP local-information", "Chassis ID type"},
		Read: cli.DisplayLocal, Asks: cli.May(0, "show lldp local-information global"),
	},
	// Only the brief form says that there are no neighbours, and only the detailed one has their chassis ids.
	cli.Layout{
		Name: "lldp", Marks: []string{"System Name", "Local Intf", "Aging-time"}, Read: readNeighborsBrief,
		Gives: fact.Neighbors, Lists: "show lldp neighbors", Asks: cli.Must("show lldp neighbors", fact.Neighbors),
	},
	cli.Layout{
		Name: "lldp-detail", Marks: []string{"LLDP neighbor-information of port [", "Neighbor index"}, Read: readNeighbors,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail", Asks: cli.May(fact.Neighbors, "show lldp neighbors detail"),
	},
	cli.Layout{
		Name: "interfaces", Marks: []string{"Index(dec):", ", line protocol is "}, Read: readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "show interfaces", Asks: cli.Must("show interfaces", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interfaces-status", Marks: []string{"Duplex"}, Read: readStatus,
		Also:  func(head string) bool { return statusHeader().MatchString(head) },
		Gives: fact.Ports, Lists: "show interfaces status",
	},
	cli.Layout{
		Name: "transceiver", Marks: []string{"====Interface "}, Read: readOptics,
		Gives: fact.Optics, Lists: "show interfaces transceiver diagnosis",
		Asks: cli.May(fact.Optics, "show interfaces transceiver", "show interfaces transceiver manuinfo"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"MAC Address"}, Read: readMACTable,
		Also: func(head string) bool { return macHeader().MatchString(head) },
		Asks: cli.May(fact.Neighbors, "show mac-address-table"),
	},
)

var model = screen.Pattern(`\(([^()]+)\)[^()]*$`)

func readVersion(r *cli.Reader) {
	f := screen.FieldsOf(r.Text)
	// The uptime is days:hours:minutes:seconds.
	days, clock, _ := strings.Cut(f.Get("system uptime"), ":")
	version := f.Get("system software version")
	r.System = snapshot.System{
		Serial: f.Get("system serial number"), OSVersion: version, UptimeSeconds: fact.Or0(fact.Seconds(days + "d " + clock)),
	}
	if release := screen.After(version, "RGOS "); release != "" {
		r.System.OSVersion = release
	}
	if found := model().FindStringSubmatch(f.Get("system description")); found != nil {
		r.System.Model = found[1]
	}
}

var macHeader = screen.Pattern(`(?m)^ *Vlan +MAC Address +Type +Interface`)

// readMACTable first makes each port's name one word.
func readMACTable(r *cli.Reader) {
	r.Text = strings.ReplaceAll(r.Text, "Ethernet ", "Ethernet")
	cli.MACTable(names)(r)
}
