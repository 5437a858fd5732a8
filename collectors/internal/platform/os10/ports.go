package os10

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// readPortsTree reads one or many documents, each of which may have a port's settings and, apart from them, its state.
func readPortsTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("interface") {
		name := entry.Text("name")
		if name == "" {
			continue
		}
		port := r.Port(name)
		*port = port.Overlay(snapshot.Port{
			Admin: fact.Status(entry.Text("admin-status", "enabled")), Oper: fact.Status(entry.Text("oper-status")),
			Description: entry.Text("description"), MAC: fact.MAC(entry.Text("phys-address")),
			Index:     fact.Int(entry.Text("if-index")),
			SpeedMbps: fact.Speed(entry.Text("speed") + "bit"),
		})
		// The management port's settings leave the header out of its MTU.
		if entry.At("oper-status") != nil || !strings.HasPrefix(name, "mgmt") {
			port.MTU = cmp.Or(fact.Int(entry.Text("mtu")), port.MTU)
		}
		if port.Oper == snapshot.Up {
			port.FEC = cmp.Or(fact.FEC(entry.Text("fec")), port.FEC)
		}
		if entry.Text("mode") == "MODE_L2" && entry.At("untagged-vlan") != nil {
			r.Detail(name).AccessVLAN = fact.Int(screen.After(entry.Text("untagged-vlan"), "vlan"))
		}
		r.AddAddress(name, entry.Text("ipv4-info/addr"))
		if all := entry.At("statistics"); all != nil {
			*r.Counters(name) = snapshot.Counters{
				RxBytes: all.Count("in-octets"), TxBytes: all.Count("out-octets"),
				RxErrors: all.Count("in-errors"), TxErrors: all.Count("out-errors"),
				RxDiscards: all.Count("in-discards"), TxDiscards: all.Count("out-discards"),
				CRCErrors: all.Count("ether-crc-align-errors"),
			}
		}
	}
	modules := map[string]*cli.Node{}
	for _, cage := range r.Root.Each("port") {
		modules[strings.Replace(cage.Text("name"), "phy-eth", "ethernet", 1)] = cage
	}
	for i := range r.Ports {
		if cage := modules[screen.UpTo(r.Ports[i].Name, ":")]; cage.At("present") != nil {
			r.Ports[i].Optic = &snapshot.Optic{Present: new(cage.Text("present") == "true")}
			if cage.Text("present") == "true" {
				r.Ports[i].Optic.Type = strings.TrimPrefix(cage.Text("media-type"), "AR_")
			}
		}
	}
}

var portHeading = screen.Pattern(`^([A-Za-z-]+ ?\d[\d/:.]*) is (up|down)[^,]*, line protocol is (up|down)(.*)`)

func readPorts(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "line protocol", portHeading) {
		name := names.Long(b.Head[1])
		port := r.Port(name)
		var body string
		port.Description, body = cli.TakeDescription(b.Body)
		port.Admin, port.Oper = fact.Status(b.Head[2]), fact.Status(b.Head[3])
		port.MAC, port.Index = fact.MAC(screen.After(body, ", address is ")), fact.Int(screen.After(body, "Interface index is "))
		port.MTU, port.SpeedMbps = fact.Int(screen.After(body, "MTU ")), fact.Speed(screen.Item(body, "LineSpeed "))
		if port.Oper == snapshot.Up {
			port.FEC = fact.FEC(screen.Item(body, "Negotiated FEC is ", "Current FEC is "))
		}
		r.SetWhyDown(name, strings.Trim(b.Head[4], " ()"))
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(screen.After(body, "Time since last interface status change:"))
		if lag := screen.After(body, "Port is part of Port-channel"); lag != "" {
			detail.LAG = "port-channel" + screen.Word(lag, 0)
		}
		r.AddAddress(name, screen.After(body, "Internet address is "))
		if media := strings.ToLower(screen.After(body, "luggable media ")); media != "" {
			*r.Optic(name) = snapshot.Optic{
				Present: new(strings.HasPrefix(media, "present")),
				Type:    screen.After(screen.After(body, "luggable media "), "type is "),
			}
		}
		in := screen.UpTo(screen.From(body, "Input statistics:"), "Output statistics:")
		out := screen.From(body, "Output statistics:")
		*r.Counters(name) = snapshot.Counters{
			RxBytes: cli.CountOf(in, "octets"), TxBytes: cli.CountOf(out, "octets"),
			RxDiscards: cli.CountOf(in, "discarded"),
			TxDiscards: cli.CountOf(out, "discarded"), CRCErrors: cli.CountOf(in, "CRC"),
		}
	}
}

var statusRow = screen.Pattern(
	`^(Eth [\d/:]+) +.*?(up|down|admin-down) +(\S+) +(?:(?:full|half|auto|--) +)?([AT-])(?: +(\S+).*)?$`,
)

func readStatus(r *cli.Reader) {
	for line := range strings.Lines(r.Text) {
		cells := statusRow().FindStringSubmatch(strings.TrimSpace(line))
		if cells == nil {
			if strings.HasPrefix(line, "Eth ") {
				r.BadRow = line
			}
			continue
		}
		name := names.Long(cells[1])
		port := r.Port(name)
		port.Oper, port.SpeedMbps = fact.Status(cells[2]), fact.Speed(cells[3])
		if cells[4] == "A" {
			r.Detail(name).AccessVLAN = fact.Int(cells[5])
		}
	}
}

var (
	portLine = screen.Pattern(`^(ethernet) ?([\d/:]+)$`)
	pauseRow = screen.Pattern(`(?m)^\s*([0-7]) +(\d+) +(\d+) *$`)
)

func readPFC(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "ethernet", portLine) {
		name, f := b.Head[1]+b.Head[2], screen.FieldsOf(b.Body)
		if f.Has("pfc priorities") {
			r.Detail(name).PFC = &snapshot.Feature{
				On: f.Get("operstatus") == "true", Priorities: cli.PriorityList(f.Get("pfc priorities")),
			}
		}
		for _, p := range pauseRow().FindAllStringSubmatch(b.Body, cli.Priorities) {
			fact.AddPauses(r.Counters(name), fact.Int(p[1]), p[2], p[3])
		}
	}
}
