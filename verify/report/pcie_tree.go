package report

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// deepestTree ends the climb of a damaged tree that loops.
const deepestTree = 32

// pciTree finds its way among a host's PCIe devices.
type pciTree struct {
	host      *snapshot.Host
	byAddress map[string]*snapshot.PCIDevice
}

func newPCITree(h *snapshot.Host) pciTree {
	t := pciTree{h, make(map[string]*snapshot.PCIDevice, len(h.Devices))}
	for i := range h.Devices {
		if address := h.Devices[i].Address; address != "" {
			t.byAddress[address] = &h.Devices[i]
		}
	}
	return t
}

func (t pciTree) ofKind(kind snapshot.PCIKind) []*snapshot.PCIDevice {
	var devices []*snapshot.PCIDevice
	for i := range t.host.Devices {
		if t.host.Devices[i].Kind == kind {
			devices = append(devices, &t.host.Devices[i])
		}
	}
	return devices
}

func (t pciTree) card(address string) Card {
	d := t.byAddress[address]
	if d == nil {
		return Card{Address: address}
	}
	card := Card{
		Address: address, Model: d.Model, Slot: d.Slot, CPUs: d.CPUs,
		NUMA: d.NUMA, Socket: d.Socket, Link: d.Link, Root: d.Parent, PCI: d,
	}
	for up := t.byAddress[d.Parent]; up != nil && len(card.Above) < deepestTree; up = t.byAddress[up.Parent] {
		card.Above = append(card.Above, up)
		card.Root = up.Parent
		card.NUMA = cmp.Or(card.NUMA, up.NUMA)
		card.Socket = cmp.Or(card.Socket, up.Socket)
		card.Slot = cmp.Or(card.Slot, up.Slot)
	}
	return card
}

// Fork gives the bridges that lead down to each of two cards from where their ways part, and the bridge
// at which they do. That is nil where they share none.
func Fork(a, b *Card) (toA, toB []*snapshot.PCIDevice, shared *snapshot.PCIDevice) {
	for i, up := range a.Above {
		if j := slices.Index(b.Above, up); j >= 0 {
			return a.Above[:i], b.Above[:j], up
		}
	}
	return a.Above, b.Above, nil
}

func (t pciTree) distance(gpu, nic *Card) snapshot.Distance {
	toGPU, toNIC, shared := Fork(gpu, nic)
	if shared != nil {
		// Where a switch is given as its ports, each card has one of them to itself.
		own := 1
		if shared.Kind == snapshot.PCISwitch {
			own = 0
		}
		if max(len(toGPU), len(toNIC)) <= own {
			return snapshot.PIX
		}
		return snapshot.PXB
	}
	placed := gpu.Root != "" && nic.Root != ""
	located := gpu.NUMA != nil && nic.NUMA != nil
	// Linux gives no NUMA node on a machine that has only one.
	hasOneNode := t.host.AllDevices && gpu.NUMA == nil && nic.NUMA == nil
	switch {
	case located && *gpu.NUMA != *nic.NUMA:
		return snapshot.SYS
	case placed && gpu.Root == nic.Root:
		return snapshot.PHB
	case placed && (located || hasOneNode):
		return snapshot.NODE
	}
	return 0
}
