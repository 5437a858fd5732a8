package infiniband

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// ForwardingTables is the output of dump_fts and ibroute, OpenSM's opensm-lfts.dump, and the .fdbs of OpenSM and ibdiagnet.
var ForwardingTables = fact.Format{
	Name: "infiniband-forwarding", Subject: fact.Fabric, Recognise: isForwarding, Parse: parseForwarding,
}

const (
	tableHeading = "Unicast lids ["
	fdbsHeading  = "dump_ucast_routes: Switch "
	// Higher LIDs are multicast groups.
	highestUnicastLID = 0xbfff
	noPort            = 255
	// tablesPerReading keeps a reading far below the size that a snapshot allows for one.
	tablesPerReading = 256
)

func isForwarding(in fact.Input) bool {
	return fact.HasAny(in.Text[:min(len(in.Text), 4096)], tableHeading, fdbsHeading)
}

func parseForwarding(in fact.Input) ([]*snapshot.Reading, error) {
	var (
		readings []*snapshot.Reading
		fabric   *snapshot.Fabric
		table    *snapshot.ForwardingTable
		// awaitsFooter is set inside a table of a layout that ends each with "153 valid lids dumped".
		awaitsFooter, cut bool
	)
	for line := range strings.Lines(in.Text) {
		whole := strings.HasSuffix(line, "\n")
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "0x"):
			if table != nil && whole {
				addEntry(table, line)
			}
			cut = cut || !whole
		case strings.HasSuffix(line, "lids dumped"), strings.HasPrefix(line, "Multicast mlids"):
			table, awaitsFooter = nil, false
		case fact.HasAny(line, tableHeading, fdbsHeading):
			cut = cut || awaitsFooter
			table, awaitsFooter = nil, strings.Contains(line, tableHeading)
			heading, ok := readTableHeading(line)
			if !ok {
				cut = true
				continue
			}
			if fabric == nil || len(fabric.Forwarding) == tablesPerReading {
				fabric = new(snapshot.Fabric)
				readings = append(readings, &snapshot.Reading{Fabric: fabric})
			}
			fabric.Forwarding = append(fabric.Forwarding, heading)
			table = &fabric.Forwarding[len(fabric.Forwarding)-1]
		}
	}
	if len(readings) == 0 {
		return nil, message.Error("infiniband.nothing", "format", "dump_fts")
	}
	if cut || awaitsFooter {
		readings[len(readings)-1].Tables.Ports = fact.CutShort()
	}
	return readings, nil
}

// readTableHeading reads: Unicast lids [0x0-0x9b] of switch Lid 56 guid 0x0008f105001084fa (<description>):
// A directed path may stand in place of the LID, so the GUID identifies the switch.
func readTableHeading(line string) (snapshot.ForwardingTable, bool) {
	_, rest, found := strings.Cut(line, fdbsHeading)
	if !found {
		_, rest, _ = strings.Cut(line, " guid ")
	}
	id, description, _ := strings.Cut(rest, " ")
	guid, ok := parseGUID(id)
	table := snapshot.ForwardingTable{GUID: spellGUID(guid)}
	description = strings.TrimSuffix(strings.TrimPrefix(description, "("), "):")
	if named := describeSwitch(strings.Trim(description, "'")); !named.factory {
		table.Name = strings.Clone(named.name)
	}
	return table, ok
}

// addEntry reads "0x0001 021", with any text after it, or "0x0001 : 021 : 05 : yes". It passes over UNREACHABLE.
func addEntry(table *snapshot.ForwardingTable, line string) {
	digits, rest, _ := strings.Cut(line[len("0x"):], " ")
	number, _, _ := strings.Cut(strings.TrimLeft(rest, " :"), " ")
	lid, err := strconv.ParseUint(digits, 16, 16)
	if err != nil || lid > highestUnicastLID {
		return
	}
	port, err := strconv.ParseUint(number, 10, 8)
	if err != nil || port == noPort {
		return
	}
	if missing := int(lid) + 1 - len(table.Ports); missing > 0 {
		table.Ports = append(table.Ports, make([]byte, missing)...)
	}
	table.Ports[lid] = byte(port)
}
