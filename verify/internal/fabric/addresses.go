package fabric

import (
	"slices"
	"strings"
)

// PortsByAddress indexes the ports by their IP addresses, in lower case. An address that several ports have finds nil.
func (f *Fabric) PortsByAddress() map[string]*Port {
	ports := map[string]*Port{}
	for p := range f.EachPort {
		for _, own := range p.Addresses() {
			Claim(ports, own, p)
		}
	}
	return ports
}

// Addresses lists a port's IP addresses without their prefix lengths: the plan's, and then those that were read.
func (p *Port) Addresses() []string {
	var addresses []string
	if end := p.PlannedEnd(); end != nil && end.IP != "" {
		addresses = append(addresses, end.IP)
	}
	addresses = append(addresses, p.Detail().Addresses...)
	for i, address := range addresses {
		addresses[i], _, _ = strings.Cut(strings.ToLower(address), "/")
	}
	return slices.DeleteFunc(addresses, func(address string) bool { return strings.HasPrefix(address, "fe80:") })
}
