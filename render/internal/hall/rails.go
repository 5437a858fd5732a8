package hall

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// inferRails gives an audit its rails. An adapter that most of a leaf's hosts arrive with is one,
// and they are numbered in the order of their names.
func (h *Hall) inferRails() {
	if !slices.ContainsFunc(h.Report.Coverage, func(c report.Coverage) bool { return c.Check == "rails" }) {
		return
	}
	habits, rails := map[int]string{}, map[string]int{}
	for leaf := range h.Devices {
		votes, hosts := map[string]int{}, 0
		for _, c := range h.Devices[leaf].Cables {
			if adapter, ok := h.adapter(c, leaf); ok {
				votes[adapter]++
				hosts++
			}
		}
		for adapter, count := range votes {
			if count > 1 && 2*count > hosts {
				habits[leaf], rails[adapter] = adapter, 0
			}
		}
	}
	for number, adapter := range slices.SortedFunc(maps.Keys(rails), portname.Compare) {
		rails[adapter] = number
	}
	for leaf, habit := range habits {
		h.Devices[leaf].Rail = rails[habit]
		for _, c := range h.Devices[leaf].Cables {
			adapter, _ := h.adapter(c, leaf)
			// A management host takes whichever leaf has a port free, and is on no rail.
			if rail, ok := rails[adapter]; ok && (adapter == habit || h.Report.Cables[c].Status == report.Miswired) {
				h.Cables[c].Rail = rail
			}
		}
	}
}

// adapter is the port by which a host's cable comes to a switch. It is not known of a host that has only a GUID.
func (h *Hall) adapter(cable, leaf int) (string, bool) {
	host, end := h.Cables[cable].Other(leaf), &h.Report.Cables[cable].A
	if host != h.Cables[cable].A {
		end = &h.Report.Cables[cable].Z
	}
	if h.Devices[host].Role != plan.Host || h.Devices[leaf].Role == plan.Host || IsGUID(end.Device) {
		return "", false
	}
	// Hosts differ in which of an adapter's names they announce, so the first in order stands for all.
	key := portname.Key(end.Port)
	if end.Facts != nil && end.Facts.Detail != nil {
		for _, alias := range end.Facts.Detail.Aliases {
			key = min(key, portname.Key(alias))
		}
	}
	return key, true
}

// IsGUID reports whether a device is named by its GUID, for want of a name of its own.
func IsGUID(name string) bool { return len(name) == len("0x0123456789abcdef") && name[:2] == "0x" }
