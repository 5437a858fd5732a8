package eos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// setState reads a port's status beside its line protocol, which alone tells an empty cage from a dark link.
func setState(r *cli.Reader, name, status, protocol string) {
	r.SetStatus(name, status)
	if port := r.Port(name); status == "notconnect" {
		port.Admin = snapshot.Up
		if strings.EqualFold(protocol, "notPresent") {
			r.SetWhyDown(name, protocol)
		}
	}
}

func readPortsTree(r *cli.Reader) {
	for _, entry := range r.Root.Find("interfaces").Members() {
		name, all := entry.Name, entry.At("interfaceCounters")
		setState(r, name, entry.Text("interfaceStatus"), entry.Text("lineProtocolStatus"))
		port := r.Port(name)
		port.Description, port.MAC = entry.Text("description"), fact.MAC(entry.Text("physicalAddress"))
		port.MTU, port.SpeedMbps = fact.Int(entry.Text("mtu")), fact.Speed(entry.Text("bandwidth")+"bit")
		detail := r.Detail(name)
		detail.LastChangeSeconds = between(entry.Text("lastStatusChangeTimestamp"), all.Text("counterRefreshTime"))
		detail.LAG = screen.After(entry.Text("interfaceMembership"), "Member of ")
		r.AddAddress(name, entry.Text("interfaceAddress/primaryIp/address")+"/"+entry.Text("interfaceAddress/primaryIp/maskLen"))
		*r.Counters(name) = snapshot.Counters{
			RxBytes: all.Count("inOctets"), TxBytes: all.Count("outOctets"),
			RxErrors: all.Count("totalInErrors"), TxErrors: all.Count("totalOutErrors"),
			RxDiscards: all.Count("inDiscards"), TxDiscards: all.Count("outDiscards"),
			CRCErrors: all.Count("inputErrorsDetail/fcsErrors"), SymbolErrors: all.Count("inputErrorsDetail/symbolErrors"),
			Transitions: all.Count("linkStatusChanges"), Epoch: screen.UpTo(all.Text("lastClear"), "."),
		}
	}
}

var (
	portHeading = screen.Pattern(`^(\S+) is ([a-z ]+), line protocol is (\w+)(?: \((.*)\))?`)
	lastChange  = screen.Pattern(`(?m)^\s*(?:Up|Down) (\d.*)`)
)

func readPorts(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "line protocol", portHeading) {
		name := b.Head[1]
		setState(r, name, cmp.Or(b.Head[4], b.Head[2]), b.Head[3])
		port := r.Port(name)
		var body string
		port.Description, body = cli.TakeDescription(b.Body)
		port.MAC = fact.MAC(screen.Word(screen.After(body, ", address is "), 0))
		port.MTU, port.SpeedMbps = fact.Int(screen.After(body, "MTU ")), fact.Speed(screen.After(body, "BW "))
		detail := r.Detail(name)
		detail.LAG = screen.After(body, "Member of ")
		if change := lastChange().FindStringSubmatch(body); change != nil {
			detail.LastChangeSeconds = fact.Seconds(change[1])
		}
		r.AddAddress(name, screen.After(body, "Internet address is "))
		*r.Counters(name) = snapshot.Counters{
			RxBytes:  cli.CountOf(" "+screen.After(body, "packets input,"), "bytes"),
			TxBytes:  cli.CountOf(" "+screen.After(body, "packets output,"), "bytes"),
			RxErrors: cli.CountOf(body, "input errors"), TxErrors: cli.CountOf(body, "output errors"),
			RxDiscards: cli.CountOf(body, "input discards"), TxDiscards: cli.CountOf(body, "output discards"),
			CRCErrors: cli.CountOf(body, "CRC"), SymbolErrors: cli.CountOf(body, "symbol"),
			Transitions: cli.CountOf(body, "link status changes"),
		}
	}
}

func readStatusTree(r *cli.Reader) {
	for _, entry := range r.Root.Find("interfaceStatuses").Members() {
		name, vlan := entry.Name, entry.At("vlanInformation")
		setState(r, name, entry.Text("linkStatus"), entry.Text("lineProtocolStatus"))
		port := r.Port(name)
		port.Description, port.SpeedMbps = entry.Text("description"), fact.Speed(entry.Text("bandwidth")+"bit")
		r.SetModuleType(name, entry.Text("interfaceType"))
		if vlan.Text("interfaceMode") == "bridged" {
			r.Detail(name).AccessVLAN = fact.Int(vlan.Text("vlanId"))
		}
		if lag, ok := strings.CutPrefix(vlan.Text("vlanExplanation"), "in "); ok {
			r.Detail(name).LAG = names.Long(lag)
		}
	}
}

func readErrDisabled(r *cli.Reader) {
	for line := range strings.Lines(r.Text) {
		if i := strings.LastIndex(line, " errdisabled "); i >= 0 && cli.IsPort(screen.Word(line, 0)) {
			r.SetStatus(names.Long(screen.Word(line, 0)), strings.Join(strings.Fields(line[i:]), " "))
		}
	}
}
