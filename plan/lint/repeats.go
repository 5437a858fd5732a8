package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

// checkRackUnits finds two devices that are planned into one rack unit.
func (l *linter) checkRackUnits() {
	placed := slices.DeleteFunc(slices.Clone(l.devices), func(d *device) bool { return d.Rack == "" || d.U <= 0 })
	slices.SortStableFunc(placed, func(a, b *device) int {
		return cmp.Or(strings.Compare(a.Room, b.Room), strings.Compare(a.Rack, b.Rack), a.U-b.U)
	})
	unitAbove := func(d *device) int { return d.U + max(d.Height, 1) }
	var highest *device // the one that reaches highest in the rack so far
	for _, d := range placed {
		if highest == nil || highest.Room != d.Room || highest.Rack != d.Rack {
			highest = d
			continue
		}
		if d.U < unitAbove(highest) {
			text := message.New("lint.overlap", "first", highest.Name, "second", d.Name, "rack", d.Rack, "u", d.U)
			l.report("rack-overlap", asError, d.Name, text, d.links[:min(len(d.links), 1)]...)
		}
		if unitAbove(d) > unitAbove(highest) {
			highest = d
		}
	}
}

// checkLabels finds two cables with one label.
func (l *linter) checkLabels() {
	first := map[string]*link{}
	var repeats []*link
	for _, legs := range l.plan.Cables() {
		link := &l.links[legs[0]]
		if first[link.Label] != nil {
			repeats = append(repeats, link)
		} else if link.Label != "" {
			first[link.Label] = link
		}
	}
	// Where many labels repeat, the column holds a description or a bundle's name.
	if len(repeats) > len(first)/2 {
		return
	}
	for _, second := range repeats {
		earlier := first[second.Label]
		text := message.New("lint.label-twice",
			"label", second.Label, "first", end{End: &earlier.A}.name(), "second", end{End: &second.A}.name())
		l.report("label-used-twice", asWarning, second.A.Device, text, earlier, second)
	}
}

func (l *linter) checkManagementAddresses() {
	owners := map[string]string{}
	for _, d := range l.devices {
		if other, used := owners[d.Address]; used {
			text := message.New("lint.address-twice", "address", d.Address, "first", other, "second", d.Name)
			l.report("address-used-twice", asError, d.Name, text)
		} else if d.Address != "" {
			owners[d.Address] = d.Name
		}
	}
}

// checkPortAddresses finds two hosts with one address in a network. One host may have an address on
// several ports, as with a bond, and switches may share a gateway's.
func (l *linter) checkPortAddresses() {
	type address struct{ network, ip string }
	owners := map[address]*link{}
	for i := range l.links {
		link := &l.links[i]
		if link.lower.IP == "" || !link.fromHost {
			continue
		}
		ip, _, _ := strings.Cut(link.lower.IP, "/")
		other := owners[address{link.network, ip}]
		if other == nil {
			owners[address{link.network, ip}] = link
		} else if other.lower.device != link.lower.device {
			text := message.New("lint.address-twice", "address", ip, "first", other.lower.name(), "second", link.lower.name())
			l.report("address-used-twice", asError, link.lower.Device, text, other, link)
		}
	}
}
