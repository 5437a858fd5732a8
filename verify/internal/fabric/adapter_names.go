package fabric

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// hasAdapterName reports whether a port goes by the name that an RDMA or firmware tool gave it: mlx5_2, 0000:3a:00.0,
// an mst device, or a switch's panel number. Only other output can tell which interface that is.
func hasAdapterName(p *snapshot.Port) bool {
	if strings.HasPrefix(p.Name, "mlx") || strings.HasPrefix(p.Name, portname.MSTFolder) || strings.HasPrefix(p.Name, "lid-") {
		return true
	}
	if p.Detail == nil {
		return false
	}
	return p.Name == p.Detail.RDMAName || hasAddressName(p) || sonicAlias(p) != ""
}

func hasAddressName(p *snapshot.Port) bool {
	return p.Detail != nil && p.Detail.PCIAddress != "" && strings.HasPrefix(p.Name, p.Detail.PCIAddress)
}

// sonicAlias is etp6 for the port that mlxlink read as number 6. That is swp6 unless the switch runs SONiC.
func sonicAlias(p *snapshot.Port) string {
	if strings.HasPrefix(p.Name, "swp") && len(p.Detail.Aliases) > 0 && strings.HasPrefix(p.Detail.Aliases[0], "etp") {
		return p.Detail.Aliases[0]
	}
	return ""
}

// adapterNames leads from each name of a device's port to a better one: from an mst device to a PCI address,
// from there to an RDMA name, and from either to the interface.
type adapterNames struct {
	better map[string]string
	// interfaces holds the interface that has a PCI address, a MAC or an alias. It is empty where several share that.
	interfaces map[string]string
}

// withJoinedNames gives each port its interface's name, whichever reading tells it. It copies the readings that it changes.
func withJoinedNames(readings []*snapshot.Reading) []*snapshot.Reading {
	needsJoining := func(r *snapshot.Reading) bool {
		for i := range r.Ports {
			if hasAdapterName(&r.Ports[i]) {
				return true
			}
		}
		return false
	}
	if !slices.ContainsFunc(readings, needsJoining) {
		return readings
	}
	names := adapterNames{better: map[string]string{}, interfaces: map[string]string{}}
	for _, r := range readings {
		names.learn(r)
	}
	joined := slices.Clone(readings)
	for i, r := range readings {
		if needsJoining(r) {
			joined[i] = names.apply(r)
		}
	}
	return joined
}

// atFunction names one port of a PCI function as its RDMA name does: 0000:3a:00.0/2 is that of mlx4_0/2.
func atFunction(address, rdmaName string) string {
	if _, number, further := strings.Cut(rdmaName, "/"); further && address != "" {
		return address + "/" + number
	}
	return address
}

// learn is called with the oldest reading first, since RDMA devices can be numbered anew.
func (names adapterNames) learn(r *snapshot.Reading) {
	link := func(from, to string) {
		if from != "" && to != "" && from != to {
			names.better[from] = to
		}
	}
	if r.Host != nil {
		for _, nic := range r.Host.NICs {
			link(atFunction(nic.Address, nic.Name), nic.Name)
			link(nic.Name, nic.Port)
		}
	}
	for i := range r.Ports {
		p := &r.Ports[i]
		detail := cmp.Or(p.Detail, &noDetail)
		switch {
		case hasAddressName(p):
			for _, device := range detail.Aliases {
				link(device, p.Name)
			}
		case hasAdapterName(p):
			link(atFunction(detail.PCIAddress, p.Name), p.Name)
		case !p.NoCable:
			link(detail.RDMAName, p.Name)
			names.claim(p.Name, p.MAC, atFunction(detail.PCIAddress, detail.RDMAName), portname.AddressIn(p.Name))
			for _, alias := range detail.Aliases {
				names.claim(p.Name, alias, portname.AddressIn(alias))
			}
		}
	}
}

func (names adapterNames) claim(port string, ids ...string) {
	for _, id := range ids {
		if owner, taken := names.interfaces[id]; taken && owner != port {
			names.interfaces[id] = ""
		} else if id != "" {
			names.interfaces[id] = port
		}
	}
}

func (names adapterNames) bestFor(p *snapshot.Port) string {
	const longestChain = 3
	name := p.Name
	for range longestChain {
		name = cmp.Or(names.interfaces[name], names.better[name], names.otherFunction(name), name)
	}
	if name == p.Name && p.Detail != nil {
		return cmp.Or(names.interfaces[p.MAC], names.interfaces[sonicAlias(p)], name)
	}
	return name
}

// otherFunction gives the address of mt4129_pciconf0.1. Plain "mst status" lists only a card's first function.
func (names adapterNames) otherFunction(device string) string {
	card, function, found := strings.Cut(device, ".")
	if !found || !strings.HasPrefix(device, portname.MSTFolder) || names.better[card] == "" {
		return ""
	}
	return strings.TrimSuffix(names.better[card], "0") + function
}

// apply renames a reading's ports, and makes one of those that then have one name.
func (names adapterNames) apply(r *snapshot.Reading) *snapshot.Reading {
	renamed := *r
	renamed.Ports = make([]snapshot.Port, 0, len(r.Ports))
	places := make(map[string]int, len(r.Ports))
	for _, p := range r.Ports {
		if was := p.Name; hasAdapterName(&p) {
			p.Name = names.bestFor(&p)
			if p.Name != was && (p.Detail == nil || p.Detail.RDMAName != was) {
				p = p.Overlay(snapshot.Port{Detail: &snapshot.PortDetail{Aliases: []string{was}}})
			}
		}
		if at, listed := places[p.Name]; listed {
			renamed.Ports[at] = overlayOfOneTime(renamed.Ports[at], p)
			continue
		}
		places[p.Name] = len(renamed.Ports)
		renamed.Ports = append(renamed.Ports, p)
	}
	return &renamed
}

// overlayOfOneTime joins two accounts of a port whose order is not known, so that neither hides the other's fault.
func overlayOfOneTime(a, b snapshot.Port) snapshot.Port {
	joined := a.Overlay(b)
	if a.Oper == snapshot.Down {
		joined.Oper = snapshot.Down
	}
	if a.SpeedMbps != 0 {
		joined.SpeedMbps = min(a.SpeedMbps, joined.SpeedMbps)
	}
	return joined
}

// atAddress finds the one port at the PCI address that a name is, or that udev made it of.
func (d *Device) atAddress(name string) *Port {
	address, isAddress := portname.PCIAddress(name)
	if !isAddress {
		address = portname.AddressIn(name)
	}
	if address == "" {
		return nil
	}
	var found *Port
	for _, p := range d.Ports {
		// An interface that udev named otherwise is another port of the same function.
		isOther := !isAddress && portname.AddressIn(p.OwnName()) != ""
		if p.Detail().PCIAddress != address || p.Facts.NoCable || isOther {
			continue
		}
		if found != nil {
			return nil
		}
		found = p
	}
	return found
}

// unjoinedGap names the ports whose facts may be those of a planned cable, although nothing tells of which.
func (d *Device) unjoinedGap() (report.NotChecked, bool) {
	var names []string
	for _, p := range d.Ports {
		if p.Cable != nil || !p.IsUp() && !hasSignalFacts(p) || p.IsDown() || !hasAdapterName(p.Facts) {
			continue
		}
		if slices.ContainsFunc(d.Ports, func(planned *Port) bool { return mayTellOf(p, planned) }) {
			names = append(names, p.Name)
		}
	}
	if len(names) == 0 {
		return report.NotChecked{}, false
	}
	text := message.New("gap.unjoined", "device", d.Name, "ports", words.SomeOf(names))
	return report.NotChecked{Reason: "port-unjoined", Device: d.Name, Message: text, Required: true}, true
}

func hasSignalFacts(p *Port) bool {
	if p.Facts == nil {
		return false
	}
	hasRatio := p.Facts.Counters != nil && p.Facts.Counters.PreFECBER != nil
	return hasRatio || p.Facts.Optic != nil || p.Detail().Diagnosis != nil
}

// mayTellOf reports whether a port with an adapter's name may be a planned one, and could show a fault in its cable.
func mayTellOf(p, planned *Port) bool {
	if planned.PlannedPeer() == nil || planned.Cable.Index < 0 || planned.IsManagement() {
		return false
	}
	own, its := p.Detail(), planned.Detail()
	namedAlike := portname.Like(p.Name, planned.OwnName())
	otherRDMAName := own.RDMAName != "" && its.RDMAName != ""
	otherAddress := own.PCIAddress != "" && cmp.Or(its.PCIAddress, portname.AddressIn(planned.OwnName())) != ""
	if namedAlike || otherRDMAName || otherAddress {
		return false
	}
	speed := p.Facts.SpeedMbps
	isSlow := speed > 0 && speed < planned.Cable.Link.SpeedMbps && ReadSpeed(planned.Cable.A, planned.Cable.Z) == 0
	return isSlow || hasSignalFacts(p)
}
