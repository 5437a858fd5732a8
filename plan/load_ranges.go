package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/hostlist"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
)

// rangeOf is the list that a name with brackets stands for. It is nil for a plain name, which may have a comma of its own.
func rangeOf(name string) hostlist.List {
	if strings.IndexByte(name, '[') < 0 {
		return nil
	}
	return hostlist.Parse(name)
}

// expandRanges gives, for each of a link's four names, the names that it stands for, and the length of the ranges among them.
// It refuses a row whose names are missing or do not pair up.
func (l *loader) expandRanges(link *Link) (names [4][]string, count int, ok bool) {
	for i, name := range link.names() {
		list := rangeOf(name)
		switch n := list.Count(); {
		case name == "":
			l.note(Refused, "incomplete", link.Source, message.New("plan.incomplete", "column", endColumns[i]))
		case len(name) > maxNameBytes || strings.Contains(name, "\n"):
			l.note(Refused, "bad-name", link.Source, message.New("plan.bad-name", "column", endColumns[i], "limit", maxNameBytes))
		case list != nil && strings.Count(name, "[") != strings.Count(name, "]"):
			l.note(Refused, "bad-range", link.Source, message.New("plan.open-range", "name", name))
		case n > maxRange:
			l.note(Refused, "bad-range", link.Source, message.New("plan.long-range", "name", name, "limit", maxRange))
		case n > 1 && count > 0 && n != count:
			l.refuseUneven(link.Source, name, n, count)
		default:
			if list != nil {
				names[i] = slices.Collect(list.Names())
			}
			if n > 1 {
				count = n
			}
			continue
		}
		return names, 0, false
	}
	return names, count, true
}

func (l *loader) refuseUneven(source Source, name string, count, other int) {
	l.note(Refused, "bad-range", source, message.New("plan.uneven-range", "name", name, "count", count, "other", other))
}

// bracketSpans puts brackets into the runs of a row that were typed without them, such as "swp1~4", where the row
// itself shows that they are runs. It refuses a row with several ports at one end and one at the other.
func (t *tableReader) bracketSpans(link *Link) bool {
	names := [4]*string{&link.A.Device, &link.A.Port, &link.Z.Device, &link.Z.Port}
	typed := link.names()
	var spans [4]string
	for port := 1; port < len(names); port += 2 {
		span, sure := cell.Span(sheet.Narrow(typed[port]))
		spans[port] = span
		if sure {
			*names[port] = span
		}
	}
	hasBrackets := slices.ContainsFunc(typed[:], func(name string) bool { return strings.Contains(name, "[") })
	if spans == [4]string{} && !hasBrackets {
		return true
	}
	for device := 0; device < len(names); device += 2 {
		spans[device], _ = cell.Span(sheet.Narrow(typed[device]))
	}
	count := func(name string) int { return max(rangeOf(name).Count(), 1) }
	for device := 0; device < len(names); device += 2 {
		// Beside a run of its own ports, "leaf1-2" is one switch.
		port, farDevice, farPort := device+1, 2-device, 3-device
		pairsUp := count(spans[device]) == max(count(spans[farPort]), count(typed[farPort]), count(typed[farDevice]))
		if spans[device] != "" && spans[port] == "" && count(typed[port]) == 1 && pairsUp {
			*names[device] = spans[device]
		}
	}
	for port := 1; port < len(names); port += 2 {
		far := count(*names[3-port]) * count(*names[4-port])
		if spans[port] != "" && far > 1 && count(*names[port-1]) == 1 {
			*names[port] = spans[port]
		}
	}
	for port := 1; port < len(names); port += 2 {
		farIsOne := count(*names[3-port])*count(*names[4-port]) == 1
		if *names[port] != typed[port] && farIsOne {
			t.refuseUneven(t.source, typed[port], count(*names[port]), 1)
			return false
		}
	}
	return true
}

// dashedPort parts a port such as "53-54" or "swp1-4" at its dash.
var dashedPort = regexp.MustCompile(`^(.*\d)-\d+$`)

// dashedKind is the ports that are spelled alike on devices that are named alike.
type dashedKind struct{ device, port string }

// dashedRun is the ports that a port with a dash would stand for as a run, or nil if it can only be a name.
func dashedRun(port string) hostlist.List {
	span, _ := cell.Span(port)
	isLinuxName := portname.Family(port) == "ethernet" && !strings.Contains(portname.Key(port), "-") // e1-3 is ethernet-1/3
	if isLinuxName {
		return nil
	}
	return rangeOf(span)
}

// dashedNames finds the kinds of port whose dash is part of the name, as between a slot and a port. One row cannot tell,
// but a plan does: it also has "1-1", or has "1-2" beside "1-3", or mostly has one port at the other end.
func dashedNames(links []Link) (isName map[dashedKind]bool) {
	const leastUnpaired = 3
	isName = map[dashedKind]bool{}
	unpaired := map[dashedKind]int{}
	byStart := map[[2]string]string{}
	for i := range links {
		for side := range sides {
			end := links[i].end(side)
			kind, start := dashedKindOf(end)
			if start == "" {
				continue
			}
			run := dashedRun(end.Port)
			if run.Count() == dashedRun(links[i].end(1-side).Port).Count() {
				unpaired[kind]--
			} else {
				unpaired[kind]++
			}
			other, seen := byStart[[2]string{end.Device, start}]
			byStart[[2]string{end.Device, start}] = end.Port
			isName[kind] = isName[kind] || run == nil || seen && other != end.Port
		}
	}
	for kind, count := range unpaired {
		isName[kind] = isName[kind] || count >= leastUnpaired
	}
	return isName
}

// dashedKindOf also gives what stands before the dash, which is "" for a port that has none.
func dashedKindOf(end *End) (kind dashedKind, start string) {
	if strings.IndexByte(end.Port, '-') < 0 {
		return kind, ""
	}
	m := dashedPort.FindStringSubmatch(end.Port)
	if m == nil {
		return kind, ""
	}
	return dashedKind{portname.Stem(end.Device), portname.Stem(end.Port)}, m[1]
}

// expandDashedPorts makes two cables of a row with the ports "53-54" and "7-8".
func (l *loader) expandDashedPorts() {
	isName := dashedNames(l.Links)
	if len(isName) == 0 {
		return
	}
	isRun := func(end *End) bool {
		kind, start := dashedKindOf(end)
		return start != "" && !isName[kind]
	}
	rows := l.Links
	l.Links = make([]Link, 0, len(rows))
	for _, row := range rows {
		aIsRun, zIsRun := isRun(&row.A), isRun(&row.Z)
		switch {
		case aIsRun && zIsRun:
			row.A.Port, _ = cell.Span(row.A.Port)
			row.Z.Port, _ = cell.Span(row.Z.Port)
			l.add(&row)
		case aIsRun:
			l.note(Refused, "bad-range", row.Source, message.New("plan.dashed-port", "name", row.A.Port))
		case zIsRun:
			l.note(Refused, "bad-range", row.Source, message.New("plan.dashed-port", "name", row.Z.Port))
		default:
			l.Links = append(l.Links, row)
		}
	}
}
