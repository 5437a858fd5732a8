package fact

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// MACTable gathers the addresses that a switch has learned. The zero MACTable is ready to use.
type MACTable struct {
	ports []string
	macs  map[string][]string
}

// MostMACsOfAHost is how many addresses a port may have learned and still be taken to face one host, with its BMC
// and a few virtual functions. A port with more faces a switch, and its addresses say nothing about its cable.
const MostMACsOfAHost = 8

// Learn notes one dynamic entry.
func (t *MACTable) Learn(port, address string) {
	mac := MAC(address)
	known := t.macs[port]
	if mac == "" || port == "" || portname.IsLogical(port) {
		return
	}
	if len(known) > MostMACsOfAHost || slices.Contains(known, mac) {
		return
	}
	if t.macs == nil {
		t.macs = map[string][]string{}
	}
	if known == nil {
		t.ports = append(t.ports, port)
	}
	t.macs[port] = append(known, mac)
}

// AddTo adds the addresses as neighbours of the ports that have no other.
func (t *MACTable) AddTo(b *Builder) {
	heard := map[string]bool{}
	for _, n := range b.Neighbors {
		heard[n.LocalPort] = true
	}
	for _, port := range t.ports {
		if heard[port] || len(t.macs[port]) > MostMACsOfAHost {
			continue
		}
		for _, mac := range t.macs[port] {
			b.Neighbors = append(b.Neighbors, snapshot.Neighbor{
				LocalPort: strings.Clone(port), PortID: mac, PortKind: snapshot.MAC, Learned: snapshot.ByMACTable,
			})
		}
	}
}
