package srlinux

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// boxedRow maps a column's heading to its cell.
type boxedRow map[string]string

// boxedRows reads a table drawn with bars. In a narrow terminal any cell wraps, the headings too, so headings lose their blanks.
func boxedRows(r *cli.Reader, isStart func(first string) bool) []boxedRow {
	var (
		titles []string
		rows   []boxedRow
	)
	inBody := false
	for line := range strings.Lines(r.Text + r.Tail) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "+="):
			inBody = true
		case strings.HasPrefix(line, "+-"):
			r.Ended = inBody
		case len(line) > 1 && line[0] == '|':
			cells := strings.Split(strings.Trim(line, "|"), "|")
			r.Ended = false
			if titles == nil {
				titles = make([]string, len(cells))
			}
			if inBody && isStart(strings.TrimSpace(cells[0])) {
				rows = append(rows, boxedRow{})
			}
			for i, cell := range cells[:min(len(cells), len(titles))] {
				if !inBody {
					titles[i] += strings.ReplaceAll(cell, " ", "")
				} else if len(rows) > 0 {
					rows[len(rows)-1][titles[i]] += strings.TrimSpace(cell)
				}
			}
		}
	}
	r.Cut = !r.Ended
	if r.Cut && len(rows) > 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func startsAPort(s string) bool {
	return fact.StartsWithAny(s, "eth", "mgmt", "lag", "lo", "irb", "system", "lif", "vhn", "enp", "sync")
}

func readNeighbors(r *cli.Reader) {
	for _, c := range boxedRows(r, startsAPort) {
		r.AddEntry(snapshot.Neighbor{
			LocalPort: c["Name"], SystemName: c["NeighborSystemName"],
			ChassisID: c["NeighborChassisID"], PortID: c["NeighborPort"],
		})
	}
}

func readBrief(r *cli.Reader) {
	for _, c := range boxedRows(r, startsAPort) {
		if name := c["Port"]; name != "" {
			port := r.Port(name)
			port.Admin = fact.Status(c["AdminState"])
			port.Oper = fact.Status(c["OperState"])
			port.SpeedMbps = fact.Speed(c["Speed"])
			port.Description = fact.Text(c["Description"])
			r.SetModuleType(name, c["Type"])
		}
	}
}

var summaryLine = screen.Pattern(`(?m)^((?:ethernet-|mgmt|lag)[\d/]+) is (up|down), (?:speed (\w+)|reason (\S+))`)

func readSummary(r *cli.Reader) {
	for _, line := range summaryLine().FindAllStringSubmatch(r.Text, -1) {
		r.Port(line[1]).SpeedMbps = fact.Speed(line[3])
		setState(r, line[1], line[2], line[4])
	}
}

func setState(r *cli.Reader, name, oper, why string) {
	port := r.Port(name)
	port.Oper = fact.Status(oper)
	if why == "port-admin-disabled" {
		port.Admin = snapshot.Down
		return
	}
	r.SetWhyDown(name, why)
}

var (
	portHeading = screen.Pattern(`^Interface: (\S+)$`)
	channelRow  = screen.Pattern(`(?m)^\s*(\d+) +(-?[\d.]+) +(-?[\d.]+) +[\d.]+ *$`)
)

func readDetail(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Interface: ", portHeading) {
		name, body := b.Head[1], screen.UpTo(b.Body, "Subinterface:")
		f, module := screen.FieldsOf(screen.UpTo(body, "Transceiver detail")), screen.FieldsOf(
			screen.From(body, "Transceiver detail"),
		)
		setState(r, name, f.Get("oper state"), f.Get("down reason"))
		port := r.Port(name)
		port.Description, port.MAC = fact.Text(f.Get("description")), fact.MAC(f.Get("mac address"))
		port.SpeedMbps, port.MTU = fact.Speed(f.Get("speed")), fact.Int(f.Get("mtu"))
		r.Detail(name).LastChangeSeconds = fact.Seconds(screen.UpTo(f.Get("last change"), ","))
		count := func(label string, column int) snapshot.Counter {
			return fact.Count(screen.Word(screen.After(screen.From(body, "Traffic statistics"), "  "+label+"  "), column))
		}
		*r.Counters(name) = snapshot.Counters{
			RxBytes: count("Octets", 0), TxBytes: count("Octets", 1),
			RxErrors: count("Errored packets", 0), TxErrors: count("Errored packets", 1),
			RxDiscards: count("Discarded packets", 0), TxDiscards: count("Discarded packets", 1),
			CRCErrors: count("CRC errors", 0), Transitions: cli.CountOf(f.Get("last change"), "flaps"),
		}
		optic := r.Optic(name)
		*optic = snapshot.Optic{
			Vendor: module.Get("vendor"), Part: module.Get("vendor part"),
			Serial: module.Get("serial number"), Type: module.Get("pmd type"),
			TemperatureC: fact.Float(module.Get("temperature")),
		}
		if module.Get("oper down reason") == "not-present" {
			optic.Present = new(false)
		}
		for _, channel := range channelRow().FindAllStringSubmatch(screen.From(body, "Transceiver channel detail"), -1) {
			*fact.Lane(optic, fact.Int(channel[1])-1) = snapshot.Lane{RxMW: fact.DBm(channel[2]), TxMW: fact.DBm(channel[3])}
		}
	}
}
