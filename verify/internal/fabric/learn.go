package fabric

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Address is the address at which the device itself last answered, or "". One with a port serves only one transport.
func (d *Device) Address() string {
	for _, r := range slices.Backward(d.Readings) {
		// A sweep gives many devices the address of the host that ran it.
		at := r.Source.Location
		if isLive(r.Source.Kind) && r.Source.Kind != snapshot.FromLocal && mainWay(r) != snapshot.ByInfiniBand {
			if _, err := netip.ParseAddr(at); err == nil || !strings.Contains(at, ":") {
				return at
			}
		}
	}
	return ""
}

// IDToKeep is the MAC or GUID by which a later run can find a nameless port or device again, or "".
func (p *Port) IDToKeep() string {
	switch {
	case p.Vague && isSpelledID(p.Name):
		return p.Name
	case p.Device.Anonymous && isSpelledID(p.Device.Name):
		return p.Device.Name
	}
	return ""
}

func isSpelledID(s string) bool {
	isMAC := len(s) == len("02:00:00:00:00:01") && strings.Count(s, ":") == 5
	isGUID := len(s) == len("0x0002c90300000001") && strings.HasPrefix(s, "0x")
	return isMAC || isGUID
}
