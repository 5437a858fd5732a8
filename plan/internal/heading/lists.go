package heading

import (
	"slices"
	"strings"
)

// listOf recognises a table of devices, or of the ports of patch panels.
func listOf(cells []cell) *Table {
	cells = slices.Clone(cells)
	count := map[string]int{}
	for i, c := range cells {
		if c.side == None && strings.HasSuffix(squash(c.title), "s") && c.field == Port {
			cells[i].field, c.field = "", "" // in a list of devices, "Ports" and "NICs" head a count
		}
		if c.side != None && c.field != "" && c.field != ignored {
			return nil
		}
		count[c.field]++
	}
	if count[RearPort] > 0 {
		return panelList(cells)
	}
	return deviceList(cells, count)
}

func panelList(cells []cell) *Table {
	for i, c := range cells {
		if c.field == panel {
			cells[i].field = Device
		} else if squash(c.title) == "name" {
			cells[i].field = FrontPort
		}
	}
	table := choose(Panels, cells)
	if table.Find(None, Device) == nil || table.Find(None, FrontPort) == nil {
		return nil
	}
	return table
}

// deviceList is given the number of cells that have each field.
func deviceList(cells []cell, count map[string]int) *Table {
	for i, c := range cells {
		switch {
		case c.field == "ip" && count["address"] == 0:
			cells[i].field = "address"
		case c.field == Type && count["role"] == 0:
			cells[i].field = "role"
		case c.field == Type && count["model"] == 0:
			cells[i].field = "model"
		case c.field == Device, c.field == Location, c.field == ignored:
		case !c.ofEnd(), slices.Contains([]string{"mac", "ip", "gpu", "speed", Slot, Type, Termination}, c.field):
			cells[i].field = ""
		}
	}
	table := choose(Devices, cells)
	name := table.Find(None, Device)
	if name == nil || count[Port] > 0 || table.Doubled != "" {
		return nil
	}
	hasAny := func(fields ...string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return count[field] > 0 })
	}
	if hasAny("rack", "u", "address", "ip", "serial", "platform") {
		return table
	}
	// "Name" and "Role" also head a list of people, so these columns count only beside a title such as "Hostname".
	nameIsVague := squash(name.Title) == "name" || name.Title == "名称"
	if !nameIsVague && hasAny("role", "room", "model", Type, "height", "port_count") {
		return table
	}
	return nil
}
