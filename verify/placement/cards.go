package placement

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Card is what a rank table says of a rank's accelerator and its server. What is not known is empty.
type Card struct {
	// Address is that of its network port: the one in use, else the one that is saved, else the plan's.
	Address string
	SDID    string
	// Domain is its server's super pod, and HostAddress the server's management address.
	Domain, HostAddress string
}

// Card describes the rank's accelerator.
func (r *Rank) Card() Card {
	card := Card{Domain: r.host.Domain.Name, HostAddress: bareAddress(r.host.planned.Address)}
	var gpu snapshot.GPU
	if inside := r.host.seen.Host; inside != nil {
		if i := slices.IndexFunc(inside.GPUs, func(g snapshot.GPU) bool { return g.Index == r.GPU }); i >= 0 {
			gpu = inside.GPUs[i]
		}
	}
	for _, port := range r.host.seen.Ports {
		if port.Name == gpu.Port && port.Detail != nil && len(port.Detail.Addresses) > 0 {
			card.Address = bareAddress(port.Detail.Addresses[0])
		}
	}
	card.Address = cmp.Or(card.Address, bareAddress(gpu.SavedAddress))
	if nic := r.NICs[0]; card.Address == "" && len(nic.GPUs) == 1 {
		card.Address = bareAddress(nic.plannedIP)
	}
	if gpu.SuperPod != nil {
		card.SDID = gpu.SuperPod.SDID
	}
	return card
}

// bareAddress drops a prefix length. It is empty for anything but an IP address.
func bareAddress(text string) string {
	text, _, _ = strings.Cut(text, "/")
	address, err := netip.ParseAddr(strings.TrimSpace(text))
	if err != nil || address.IsUnspecified() {
		return ""
	}
	return address.String()
}
