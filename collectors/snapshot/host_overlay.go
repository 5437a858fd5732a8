package snapshot

import (
	"cmp"
	"slices"
	"strings"
)

// Overlay returns the host with every fact that newer knows laid over it. Either may be nil, and neither is changed.
func (h *Host) Overlay(newer *Host) *Host {
	if h == nil || newer == nil {
		return cmp.Or(newer, h)
	}
	merged := overlayFields(h, newer)
	merged.Devices = overlayDevices(h, newer)
	merged.NICs = overlayList(nicsStillThere(h, newer), newer.NICs, func(n NIC) string { return n.Name }, overlayFields)
	older, olderNVLink := h.GPUs, h.NVLink
	if h.GPUCount != 0 && newer.GPUCount != 0 && h.GPUCount != newer.GPUCount {
		// A GPU came or went, so the others may have been numbered anew.
		older, olderNVLink = nil, nil
	}
	// A GPU's fabric is replaced as a whole, so that a fault that has gone does not linger.
	merged.NVLink = overlayList(olderNVLink, newer.NVLink, func(g NVLinkGPU) string { return g.GPU },
		func(_, now *NVLinkGPU) *NVLinkGPU { return now })
	merged.GPUs = overlayList(older, newer.GPUs, func(g GPU) int { return g.Index }, overlayFields)
	slices.SortFunc(merged.GPUs, func(a, b GPU) int { return cmp.Compare(a.Index, b.Index) })
	if newer.GPUCount != 0 {
		// The driver was asked again, so what limited its earlier answer no longer counts.
		merged.JobGPUs, merged.DriverFault = newer.JobGPUs, newer.DriverFault
	}
	// A tool that sees less may mistake CPU-attached NICs for a flat tree, so CPUAttached is never replaced.
	if h.Layout == CPUAttached {
		merged.Layout = CPUAttached
	}
	return merged
}

func overlayDevices(h, newer *Host) []PCIDevice {
	older, fresh := h.Devices, newer.Devices
	// A tree of whole switches and a tree of bridges do not mix, and the one of bridges says more.
	switch {
	case hasRoot(older, isRootBus) && hasRoot(fresh, isCPU):
		fresh = withoutTree(fresh)
	case hasRoot(older, isCPU) && hasRoot(fresh, isRootBus):
		older = withoutTree(older)
	}
	if newer.AllDevices {
		older = slices.DeleteFunc(slices.Clone(older), func(d PCIDevice) bool { return !newer.has(d.Address) })
	}
	merged := overlayList(older, fresh, func(d PCIDevice) string { return d.Address }, func(was, now *PCIDevice) *PCIDevice {
		device := overlayFields(was, now)
		if now.Link.Width == 0 && was.Link.Width != 0 {
			device.Link = was.Link
		}
		return device
	})
	slices.SortFunc(merged, func(a, b PCIDevice) int { return cmp.Compare(a.Address, b.Address) })
	return merged
}

func (h *Host) has(address string) bool {
	_, found := slices.BinarySearchFunc(h.Devices, address, func(d PCIDevice, address string) int {
		return cmp.Compare(d.Address, address)
	})
	return found
}

func isCPU(parent string) bool { return parent == "cpu" }

func isRootBus(parent string) bool { return strings.Count(parent, ":") == 1 }

func hasRoot(devices []PCIDevice, is func(parent string) bool) bool {
	return slices.ContainsFunc(devices, func(d PCIDevice) bool { return is(d.Parent) })
}

func withoutTree(devices []PCIDevice) []PCIDevice {
	var kept []PCIDevice
	for _, device := range devices {
		if device.Kind != PCISwitch {
			device.Parent = ""
			kept = append(kept, device)
		}
	}
	return kept
}

// nicsStillThere drops what newer has put out of date: a matrix is replaced as a whole, and a card that
// is gone or has moved takes its distances with it.
func nicsStillThere(h, newer *Host) []NIC {
	hasMatrix := slices.ContainsFunc(newer.NICs, func(n NIC) bool { return n.Distances != nil })
	addresses := make(map[string]string, len(newer.NICs))
	for _, nic := range newer.NICs {
		addresses[nic.Name] = nic.Address
	}
	var kept []NIC
	for _, nic := range h.NICs {
		address, listed := addresses[nic.Name]
		leftOutOfMatrix := hasMatrix && nic.Distances != nil
		removed := newer.AllDevices && nic.Address != "" && !newer.has(nic.Address)
		moved := address != "" && nic.Address != "" && address != nic.Address
		if moved || !listed && (leftOutOfMatrix || removed) {
			continue
		}
		if address != "" && newer.AllDevices {
			nic.Distances = nil
		}
		kept = append(kept, nic)
	}
	return kept
}

func overlayList[T any, K comparable](older, newer []T, key func(T) K, overlay func(was, now *T) *T) []T {
	merged := slices.Clone(older)
	index := make(map[K]int, len(merged))
	for i, item := range merged {
		index[key(item)] = i
	}
	for _, item := range newer {
		if i, ok := index[key(item)]; ok {
			merged[i] = *overlay(&merged[i], &item)
		} else {
			index[key(item)] = len(merged)
			merged = append(merged, item)
		}
	}
	return merged
}
