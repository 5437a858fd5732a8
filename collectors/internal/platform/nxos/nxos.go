// Package nxos knows NX-OS, the system of Cisco's Nexus switches. Its JSON and XML have the same names.
package nxos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var names = cli.Spelling{"Eth": "Ethernet", "Po": "port-channel", "Lo": "loopback"}

// Platform holds the commands, the layouts of their output, and the SNMP and gNMI quirks.
var Platform = cli.Build(fact.Platform{
	Name: "nxos", Driver: "cisco_nxos", Probe: "show version", MTUHeaderBytes: new(0),
	Detect: func(text string) bool { return strings.Contains(text, "NX-OS") },
	SNMP:   fact.SNMPQuirks{LLDPPorts: fact.IfIndex},
	GNMI:   fact.GNMIQuirks{Ports: []int{50051}, ModelMarks: "nx-os"},
},
	cli.Layout{
		Name: "version-tree", Tree: true, Marks: []string{"kern_uptm_days"},
		Read: readVersionTree, Asks: cli.Must("show version | json", 0),
	},
	cli.Layout{
		Name: "lldp-tree", Tree: true, Marks: []string{"TABLE_nbor|neigh_hdr|neigh_count"}, Read: readNeighborsTree,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail",
	},
	// Some releases have no JSON for this command, and others put the name in place of the chassis id there.
	cli.Layout{
		Name: "lldp", Marks: []string{"Local Port id:|Hold-time", "Chassis id:|Local Intf"}, Read: readNeighbors,
		Gives: fact.Neighbors, Lists: "show lldp neighbors detail", Asks: cli.Must("show lldp neighbors detail", fact.Neighbors),
	},
	cli.Layout{Name: "version", Marks: []string{"NX-OS", "Kernel uptime is"}, Read: readVersion},
	cli.Layout{Name: "hostname-tree", Tree: true, Marks: []string{`"hostname"`}, Also: isLoneMember, Read: readHostname},
	cli.Layout{
		Name: "interface-tree", Tree: true, Marks: []string{"ROW_interface", "eth_hw_desc|eth_mtu"}, Read: readPortsTree,
		Gives: fact.Ports | fact.Counters, Lists: "show interface",
		Asks: cli.Must("show interface | json", fact.Ports|fact.Counters),
	},
	cli.Layout{
		Name: "interface", Marks: []string{"  Hardware: |admin state is ", "DLY "}, Read: readPorts,
		Gives: fact.Ports | fact.Counters, Lists: "show interface",
	},
	cli.Layout{
		Name: "transceiver-tree", Tree: true, Marks: []string{"ROW_interface", `"sfp"|<sfp>`}, Read: readOpticsTree,
		Gives: fact.Optics, Lists: "show interface transceiver details",
	},
	cli.Layout{
		Name:  "transceiver",
		Marks: []string{"transceiver is present|transceiver is not present|sfp is present"}, Read: readOptics,
		Gives: fact.Optics, Lists: "show interface transceiver details",
		Asks: cli.May(fact.Optics, "show interface transceiver details"),
	},
	cli.Layout{
		Name: "errors-tree", Tree: true, Marks: []string{"ROW_interface", "eth_fcs_err"},
		Read: readErrorsTree, Gives: fact.Counters,
	},
	cli.Layout{
		Name: "status-tree", Tree: true,
		Marks: []string{"ROW_interface", `"state"|<state>`, `"speed"|<speed>`}, Read: readStatusTree,
		Gives: fact.Ports, Lists: "show interface status brief", Asks: cli.May(fact.Ports, "show interface status | json"),
	},
	cli.Layout{
		Name: "fec", Marks: []string{"Admin-fec", "Oper-fec"}, Read: readFEC, Asks: cli.May(fact.Ports, "show interface fec"),
	},
	cli.Layout{
		Name: "status", Marks: []string{"Port ", " Status ", " Vlan ", " Duplex ", "\nEth"}, Read: cli.StatusTable(names),
		Also:  func(head string) bool { return !strings.Contains(head, "Tagged-Vlans") }, // which is OS10's
		Gives: fact.Ports, Lists: "show interface status",
	},
	cli.Layout{
		Name: "brief", Marks: []string{"Type Mode ", " Reason ", "Ch #"},
		Read: readBrief, Gives: fact.Ports, Lists: "show interface brief",
	},
	cli.Layout{
		Name: "errors", Marks: []string{"Align-Err", "FCS-Err", "\nEth"}, Read: cli.ErrorTables(names),
		Gives: fact.Counters, Asks: cli.May(fact.Counters, "show interface counters errors"),
	},
	cli.Layout{
		Name: "pfc-tree", Tree: true, Marks: []string{"ROW_pfc_interface"}, Read: readPFCTree,
		Gives: fact.Counters, Asks: cli.May(fact.Ports|fact.Counters, "show interface priority-flow-control detail | json"),
	},
	cli.Layout{Name: "pfc", Marks: []string{"Oper(VL bmap)"}, Read: readPFC, Gives: fact.Counters},
	cli.Layout{
		Name: "queuing", Marks: []string{"Service-policy (queuing)"}, Read: readECN,
		Asks: cli.May(fact.Ports, "show policy-map interface type queuing"),
	},
	cli.Layout{
		Name: "port-channels", Marks: []string{"Group Port-", "Member Ports", "H - Hot-standby"},
		Read: cli.PortChannels(names, ""),
		Asks: cli.May(fact.Ports, "show port-channel summary"),
	},
	cli.Layout{
		Name: "mac-table", Marks: []string{"MAC Address", " NTFY "}, Read: cli.MACTable(names),
		Asks: cli.May(fact.Neighbors, "show mac address-table dynamic"),
	},
)

func readVersionTree(r *cli.Reader) {
	get := r.Root.FirstValue
	fact.SetName(&r.Builder, get("host_name"))
	r.System = snapshot.System{
		Model: screen.UpTo(screen.UpTo(get("chassis_id"), " Chassis"), " chassis"), Serial: get("proc_board_id"),
	}
	for _, name := range []string{"kickstart_ver_str", "sys_ver_str", "nxos_ver_str"} {
		if version := screen.Word(get(name), 0); version != "" && !r.Cut {
			r.System.OSVersion = version
		}
	}
	if !r.Cut {
		r.System.UptimeSeconds = fact.Or0(fact.Seconds(
			get("kern_uptm_days") + "d" + get("kern_uptm_hrs") + "h" + get("kern_uptm_mins") + "m" + get("kern_uptm_secs") + "s"))
	}
}

func readVersion(r *cli.Reader) {
	fact.SetName(&r.Builder, screen.After(r.Text, "Device name:"))
	r.System = snapshot.System{
		Model: screen.UpTo(
			screen.UpTo(screen.After(screen.From(r.Text, "\nHardware"), "cisco "), " Chassis"), " chassis",
		),
		Serial:        screen.After(r.Text, "Processor Board ID"),
		OSVersion:     screen.Word(screen.After(r.Text, "NXOS: version", "system:    version"), 0),
		UptimeSeconds: fact.Or0(fact.Seconds(screen.After(r.Text, "Kernel uptime is"))),
	}
}

// isLoneMember tells the reply to "show hostname" from any other JSON that names a host.
func isLoneMember(head string) bool { return strings.Count(head, `"`) == 4 }

func readHostname(r *cli.Reader) { fact.SetName(&r.Builder, r.Root.FirstValue("hostname")) }
