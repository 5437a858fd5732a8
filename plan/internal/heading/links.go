package heading

import "slices"

// links reads a header as that of a table of links, settling which end each column belongs to.
func links(cells []cell) *Table {
	cells = slices.Clone(cells)
	native := true
	for _, title := range []string{"a_device", "a_port", "z_device", "z_port"} {
		native = native && slices.ContainsFunc(cells, func(c cell) bool { return c.title == title })
	}
	if !native {
		sideByNoun(cells)
		sideByOrder(cells)
	}
	hasLabel := slices.ContainsFunc(cells, func(c cell) bool { return c.field == "label" && c.side == None })
	labels := len(having(cells, "label", None))
	for i := range cells {
		c := &cells[i]
		switch {
		case c.field == ignored, c.field == Domain: // a domain that names no end is the host's
		case c.side != None && c.field == "unit":
			c.field = "u"
		case c.side == None && c.field == Type:
			c.field, c.rank = "media", nounRank
		case c.field == "label" && labels > 1 && having(cells, "label", None) != nil && repeated(cells, c.title):
			c.field = "" // a label for each end is not the cable's
		case c.side == None && c.field == cableID && hasLabel:
			c.field, c.rank = "cable", nounRank
		case c.side == None && c.field == cableID:
			c.field = "label"
		case c.side == None && !c.ofLink(), c.side != None && !c.ofEnd():
			c.field = ""
		}
	}
	table := choose(Links, cells)
	table.Native = native
	return table
}

func repeated(cells []cell, title string) bool {
	first := slices.IndexFunc(cells, func(c cell) bool { return c.title == title })
	return slices.ContainsFunc(cells[first+1:], func(c cell) bool { return c.title == title })
}

func having(cells []cell, field string, side Side) []*cell {
	var found []*cell
	for i := range cells {
		if cells[i].field == field && cells[i].side == side {
			found = append(found, &cells[i])
		}
	}
	return found
}

// sideByNoun handles "Server, Server port, Leaf, Leaf port": the first noun is end A.
func sideByNoun(cells []cell) {
	if having(cells, Device, A) != nil || having(cells, Device, Z) != nil {
		return
	}
	var nouns []string
	for _, c := range having(cells, Device, None) {
		noun := c.noun
		if noun == "" && c.rank < nounRank {
			noun = "host" // as in "Hostname, NIC, Switch, Switch port"
		}
		if !slices.Contains(nouns, noun) {
			nouns = append(nouns, noun)
		}
	}
	if len(nouns) != 2 {
		return
	}
	for i, c := range cells {
		if side := slices.Index(nouns, c.noun); side >= 0 && c.side == None {
			cells[i].side = Side(side)
		}
	}
}

// sideByOrder places the columns that name no end. Beside "Peer port", "Port" is the other end's; of two
// alike, the first is A's; and one alone belongs to A if it comes before all of Z's.
func sideByOrder(cells []cell) {
	var fields []string
	for _, c := range cells {
		if c.side == None && (c.ofEnd() || c.field == "unit") && !slices.Contains(fields, c.field) {
			fields = append(fields, c.field)
		}
	}
	var alone []*cell
	for _, field := range fields {
		open := having(cells, field, None)
		hasA := having(cells, field, A) != nil
		hasZ := having(cells, field, Z) != nil
		twins := twinsIn(open, field)
		switch {
		case hasA && hasZ:
		case hasA && field != "speed":
			open[len(open)-1].side = Z
		case hasZ && field != "speed":
			slices.MinFunc(open, func(a, b *cell) int { return a.rank - b.rank }).side = A
		case twins != nil:
			twins[0].side, twins[1].side = A, Z
		case len(open) == 1 && !open[0].ofLink() && !slices.Contains([]string{Type, Device, Domain}, field):
			alone = append(alone, open[0])
		}
	}
	a := slices.IndexFunc(cells, func(c cell) bool { return c.side == A && c.field == Device })
	z := slices.IndexFunc(cells, func(c cell) bool { return c.side == Z })
	for _, c := range alone {
		if a >= 0 && a < z && c.index < cells[z].index {
			c.side = A
		}
	}
}

// twinsIn finds the two cells of one field that stand for the two ends.
func twinsIn(open []*cell, field string) []*cell {
	if len(open) == 2 && (namesEnd(field) || open[0].title == open[1].title) {
		return open
	}
	for _, c := range open {
		alike := slices.DeleteFunc(slices.Clone(open), func(other *cell) bool { return other.title != c.title })
		if len(alike) == 2 {
			return alike
		}
	}
	return nil
}
