package ruijie

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	portHeading = screen.Pattern(`^(` + portShape + `) is (.+?) *, line protocol is (\w+)`)
	memberRow   = screen.Pattern(`(?m)^\s*(` + portShape + `) +Link Status: *(\w+)(?: +Lacp Status: *(\w+))?`)
)

func readPorts(r *cli.Reader) {
	blocks := screen.Blocks(r.Text, "line protocol", portHeading)
	for _, b := range blocks {
		name := names.Long(b.Head[1])
		description, body := cli.TakeDescription(b.Body)
		cli.DisplayState(r, name, b.Head[2])
		port := r.Port(name)
		port.Description, port.MTU = description, fact.Int(screen.After(body, " MTU "))
		port.MAC = fact.MAC(screen.Word(screen.After(body, ", address is "), 0))
		if port.Oper == snapshot.Up {
			port.Oper, port.SpeedMbps = fact.Status(b.Head[3]), fact.Speed(screen.Item(body, "oper speed is "))
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(screen.After(body, "Time duration since last link state change:"))
		if screen.After(body, "Port-type:") == "access" {
			detail.AccessVLAN = fact.Int(screen.After(body, "Vlan id:"))
		}
		r.AddAddress(name, screen.After(body, "Interface address is:"))
		in, out := screen.After(body, "packets input"), screen.After(body, "packets output")
		*r.Counters(name) = snapshot.Counters{
			RxBytes: cli.CountOf(in, "bytes"), TxBytes: cli.CountOf(out, "bytes"),
			RxDiscards: cli.CountOf(in, "dropped"), TxDiscards: cli.CountOf(out, "dropped"),
			RxErrors: cli.CountOf(body, "input errors"), TxErrors: cli.CountOf(body, "output errors"),
			CRCErrors: cli.CountOf(body, "CRC"),
		}
		for _, member := range memberRow().FindAllStringSubmatch(screen.From(body, "Members:"), -1) {
			bundled := member[3] == "" || member[3] == "bndl"
			r.SetMember(names.Long(member[1]), name, bundled && fact.Status(member[2]) == snapshot.Up)
		}
	}
	// Each port has an index line above its heading, so a heading that was not understood leaves one over.
	if strings.Count(r.Text, "\nIndex(dec):") > len(blocks) && r.Prompted {
		r.BadRow = "Index(dec):"
	}
}

var (
	statusHeader = screen.Pattern(`(?m)^ *Interface +Status +Vlan +Duplex +Speed +Type`)
	// The VLAN may be blank. It is not kept, since a trunk shows its native one there.
	statusRow = screen.Pattern(`^(` + portShape + `) +(\S+) +(?:\S+ +)?(?:Full|Half|Auto|Unknown) +(\S+)`)
)

func readStatus(r *cli.Reader) {
	table, _ := screen.FindTable(r.Text, "Interface", "Status", "Duplex")
	for line := range strings.Lines(table.Body) {
		cells := statusRow().FindStringSubmatch(strings.TrimSpace(line))
		if cells == nil {
			if strings.Trim(line, "- \n") != "" {
				r.BadRow = line
			}
			continue
		}
		name := names.Long(cells[1])
		port := r.Port(name)
		port.Oper = snapshot.Down
		switch status := strings.ToLower(cells[2]); status {
		case "up":
			port.Admin, port.Oper, port.SpeedMbps = snapshot.Up, snapshot.Up, fact.Speed(cells[3])
		case "down":
		default:
			r.SetWhyDown(name, status)
		}
	}
}
