package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// Mistake is something wrong with a plan itself.
type Mistake struct {
	// Kind is a short code, such as "port-used-twice" or "missing-rail".
	Kind string
	// Warning marks what is unusual but may be meant.
	Warning bool
	Device  string
	Sources []Source
	Message Text
}

// Lint finds the mistakes in a plan that can be found before anyone pulls a cable, errors first.
// They include the rows that were refused when it was read.
func (p *Plan) Lint() []Mistake {
	l := &linter{Design: p.Design(), cables: p.Cables(), misspelt: map[int32]bool{}, meant: map[int32]bool{}}
	for _, check := range []func(){
		l.problems, l.ports, l.typos, l.speeds, l.rails, l.uplinks, l.rackUnits, l.labels, l.addresses,
	} {
		check()
	}
	order := func(m Mistake) int {
		if m.Warning {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(l.found, func(a, b Mistake) int { return order(a) - order(b) })
	return l.found
}

type linter struct {
	*Design
	cables [][]int
	found  []Mistake
	// The two sides of each likely typo. The rails and uplinks that they lack follow from it, and are not reported.
	misspelt, meant map[int32]bool
}

const (
	isError   = false
	isWarning = true
)

func (l *linter) report(kind string, warning bool, device string, text Text, links ...int32) {
	m := Mistake{Kind: kind, Warning: warning, Device: device, Message: text}
	for _, link := range links[:min(len(links), 8)] {
		if source := l.plan.Links[link].Source; source != (Source{}) {
			m.Sources = append(m.Sources, source)
		}
	}
	l.found = append(l.found, m)
}

func (l *linter) problems() {
	for _, problem := range l.plan.Problems {
		// ports finds a port used twice in any plan, read or built.
		if problem.Kind != Skipped && problem.Reason != "port-used-twice" {
			l.found = append(l.found, Mistake{Kind: problem.Reason, Sources: []Source{problem.Source}, Message: problem.Message})
		}
	}
}

func (e End) name() string { return e.Device + " " + e.Port }

func (l *linter) ports() {
	type use struct {
		link     int32
		near, to *End
	}
	loops := map[int32][]use{}
	for i, link := range l.links {
		if link.low == link.high {
			a, z := &l.plan.Links[i].A, &l.plan.Links[i].Z
			loops[link.low] = append(loops[link.low], use{int32(i), a, z}, use{int32(i), z, a})
		}
	}
	counts := make([]int, len(l.devices))
	for i := range l.plan.Devices {
		counts[l.index[l.plan.Devices[i].Name]] = l.plan.Devices[i].PortCount
	}
	var uses []use
	taken, cages := map[string]use{}, map[string]bool{}
	for i := range l.devices {
		device, name := int32(i), l.devices[i].name
		uses = append(uses[:0], loops[device]...)
		for _, link := range l.linksOf(device) {
			uses = append(uses, use{link, l.endAt(link, device), l.endAt(link, l.links[link].peerOf(device))})
		}
		// Clearing a map costs its largest size ever.
		if len(taken) > 1024 {
			taken, cages = map[string]use{}, map[string]bool{}
		}
		clear(taken)
		clear(cages)
		for _, u := range uses {
			key := portname.Key(u.near.Port)
			if first, used := taken[key]; used && key != "" {
				l.report("port-used-twice", isError, name,
					message.New("lint.port-twice", "port", u.near.name(), "first", first.to.name(), "second", u.to.name()), first.link, u.link)
				continue
			}
			taken[key] = u
			if !portname.IsManagement(u.near.Port, true) {
				cages[likelyCage(u.near.Port)] = true
			}
		}
		for _, u := range uses {
			if cage := certainCage(u.near.Port); cage != u.near.Port {
				if whole, used := taken[portname.Key(cage)]; used {
					l.report("cage-used-twice", isError, name, message.New("lint.cage-twice", "cage", whole.near.name(), "leg", u.near.Port), whole.link, u.link)
					delete(taken, portname.Key(cage))
				}
			}
		}
		l.portCount(device, len(cages), counts[device])
	}
}

// portCount only warns, because some platforms number the legs of a cage like whole ports.
func (l *linter) portCount(device int32, cages, count int) {
	isLeg := func(link int32) bool { return l.plan.Links[link].Cable != "" }
	if name := l.devices[device].name; count > 0 && cages > count && !slices.ContainsFunc(l.linksOf(device), isLeg) {
		l.report("too-many-ports", isWarning, name, message.New("lint.too-many-ports", "device", name, "used", cages, "count", count))
	}
}

func (l *linter) speeds() {
	for i := range l.plan.Links {
		link := &l.plan.Links[i]
		if a, z := cmp.Or(link.A.SpeedMbps, link.SpeedMbps), cmp.Or(link.Z.SpeedMbps, link.SpeedMbps); a != z && a > 0 && z > 0 {
			l.report("speed-mismatch", isError, link.A.Device,
				message.New("lint.speeds", "a", link.A.name(), "a_speed", formatSpeed(a), "z", link.Z.name(), "z_speed", formatSpeed(z)), int32(i))
		}
	}
	var speeds tally.Tally[int64]
	for i := range l.devices {
		speeds.Reset()
		onRail := func(link int32) bool { return l.links[link].rail != noRail && l.links[link].high == int32(i) }
		for _, link := range l.linksOf(int32(i)) {
			if onRail(link) {
				speeds.Add(int64(l.plan.Links[link].SpeedMbps))
			}
		}
		usual, count := speeds.Top()
		if usual == 0 || count == speeds.Total() || 10*count < 8*speeds.Total() {
			continue
		}
		for _, link := range l.linksOf(int32(i)) {
			if speed := l.plan.Links[link].SpeedMbps; onRail(link) && speed > 0 && int64(speed) != usual {
				end := l.lowEnd(int(link))
				l.report("odd-speed", isWarning, end.Device, message.New("lint.odd-speed",
					"port", end.name(), "speed", formatSpeed(speed), "leaf", l.devices[i].name, "usual", formatSpeed(int(usual))), link)
			}
		}
	}
}

func (l *linter) rackUnits() {
	var placed []*Device
	for i := range l.plan.Devices {
		if dev := &l.plan.Devices[i]; dev.Rack != "" && dev.U > 0 {
			placed = append(placed, dev)
		}
	}
	slices.SortStableFunc(placed, func(a, b *Device) int {
		return cmp.Or(strings.Compare(a.Room, b.Room), strings.Compare(a.Rack, b.Rack), a.U-b.U)
	})
	above := func(dev *Device) int { return dev.U + max(dev.Height, 1) }
	var tallest *Device
	for _, dev := range placed {
		if tallest != nil && tallest.Room == dev.Room && tallest.Rack == dev.Rack && dev.U < above(tallest) {
			links := l.linksOf(l.index[dev.Name])
			l.report("rack-overlap", isError, dev.Name,
				message.New("lint.overlap", "first", tallest.Name, "second", dev.Name, "rack", dev.Rack, "u", dev.U), links[:min(len(links), 1)]...)
			if above(dev) <= above(tallest) {
				continue
			}
		}
		tallest = dev
	}
}

func (l *linter) labels() {
	first := map[string]int{}
	var repeats [][2]int32
	for _, legs := range l.cables {
		label := l.plan.Links[legs[0]].Label
		if earlier, used := first[label]; used {
			repeats = append(repeats, [2]int32{int32(earlier), int32(legs[0])})
		} else if label != "" {
			first[label] = legs[0]
		}
	}
	// Where most labels repeat, the column holds a description or a bundle's name.
	if len(repeats) > len(first)/2 {
		return
	}
	for _, pair := range repeats {
		a, b := &l.plan.Links[pair[0]], &l.plan.Links[pair[1]]
		l.report("label-used-twice", isWarning, b.A.Device, message.New("lint.label-twice", "label", a.Label, "first", a.A.name(), "second", b.A.name()), pair[:]...)
	}
}

func (l *linter) addresses() {
	managed := map[string]string{}
	for i := range l.plan.Devices {
		dev := &l.plan.Devices[i]
		if other, used := managed[dev.Address]; used {
			l.report("address-used-twice", isError, dev.Name, message.New("lint.address-twice", "address", dev.Address, "first", other, "second", dev.Name))
		} else if dev.Address != "" {
			managed[dev.Address] = dev.Name
		}
	}
	// One device may have an address on several ports, as with a bond, and switches may share a gateway's.
	owners := map[[2]string]int32{}
	for i, link := range l.links {
		end := l.lowEnd(i)
		if end.IP == "" || !l.fromHost(link) {
			continue
		}
		ip, _, _ := strings.Cut(end.IP, "/")
		key := [2]string{l.Network(i), ip}
		if other, used := owners[key]; !used {
			owners[key] = int32(i)
		} else if l.links[other].low != link.low {
			l.report("address-used-twice", isError, end.Device,
				message.New("lint.address-twice", "address", ip, "first", l.lowEnd(int(other)).name(), "second", end.name()), other, int32(i))
		}
	}
}
