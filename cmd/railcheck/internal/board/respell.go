package board

import (
	"regexp"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/report"
)

// followSpelling moves what is remembered under an old spelling to the one that a new plan uses.
func (h *history) followSpelling() {
	cables := make(map[cableKey]bool, len(h.plan.Links))
	for i := range h.plan.Links {
		a, z := &h.plan.Links[i].A, &h.plan.Links[i].Z
		cables[keyOf(report.Endpoint{Device: a.Device, Port: a.Port}, report.Endpoint{Device: z.Device, Port: z.Port})] = true
	}
	devices := make(map[string]bool, len(h.plan.Devices))
	for i := range h.plan.Devices {
		devices[h.plan.Devices[i].Name] = true
	}
	respell(h.cables, cables, plainCable)
	respell(h.installed, devices, plainName)
	respell(h.answering, devices, plainName)
}

// respell moves a record that is no longer in use to a key in use that has no record, if both have the same plain form.
func respell[K comparable, V any](records map[K]V, inUse map[K]bool, plain func(K) K) {
	unused := map[K][]K{}
	for key := range records {
		if !inUse[key] {
			unused[plain(key)] = append(unused[plain(key)], key)
		}
	}
	if len(unused) == 0 {
		return
	}
	for key := range inUse {
		if _, known := records[key]; known {
			continue
		}
		if old := unused[plain(key)]; len(old) == 1 {
			records[key] = records[old[0]]
			delete(records, old[0])
			delete(unused, plain(key))
		}
	}
}

var (
	padding = regexp.MustCompile(`(^|\D)0+(\d)`)
	// A label that is a number, as in sw1.2, is no domain.
	domain = regexp.MustCompile(`\.[a-z].*`)
)

// plainName makes gpu1 of GPU01.example.com.
func plainName(name string) string {
	return padding.ReplaceAllString(domain.ReplaceAllString(strings.ToLower(name), ""), "$1$2")
}

func plainCable(key cableKey) cableKey {
	for i, end := range key {
		key[i] = report.Endpoint{Device: plainName(end.Device), Port: portname.Key(end.Port)}
	}
	return keyOf(key[0], key[1])
}
