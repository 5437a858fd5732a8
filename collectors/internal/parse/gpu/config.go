package gpu

import (
	"encoding/binary"
	"fmt"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// configSpace is as much of a function's configuration space as was read. Only root gets past the header.
type configSpace []byte

const (
	configHeader   = 64
	configExtended = 256
	configWhole    = 4096

	// A list of capabilities that is longer than its space allows has a loop.
	maxCapabilities         = 48
	maxExtendedCapabilities = 960

	expressCapability = 0x10
	expressSize       = 0x14
	rootPortType      = 4
	acsCapability     = 0x000d
	acsRedirectBits   = 1<<2 | 1<<3 // P2P request redirect and P2P completion redirect
)

func (c configSpace) word(at int) int {
	if at+2 > len(c) {
		return 0
	}
	return int(binary.LittleEndian.Uint16(c[at:]))
}

func (c configSpace) bridge() bool { return c[0x0e]&0x7f == 1 }

func (c configSpace) secondaryBus() string {
	if !c.bridge() {
		return ""
	}
	return fmt.Sprintf("%02x", c[0x19])
}

// express is where the PCI Express capability starts, or 0.
func (c configSpace) express() int {
	at := int(c[0x34] &^ 3) // the pointer to the first capability
	for range maxCapabilities {
		if at < configHeader || at+expressSize > len(c) {
			break
		}
		if c[at] == expressCapability {
			return at
		}
		at = int(c[at+1] &^ 3)
	}
	return 0
}

func (c configSpace) rootPort() bool {
	at := c.express()
	portType := c.word(at+2) >> 4 & 0xf
	return at != 0 && portType == rootPortType
}

func (c configSpace) describe(f *function) {
	f.setID(fmt.Sprintf("%04x", c.word(0)), fmt.Sprintf("%04x", c.word(2)))
	f.setClass(fmt.Sprintf("%04x", c.word(0x0a)))
	if at := c.express(); at != 0 {
		most, now := c.word(at+0x0c), c.word(at+0x12) // the registers Link Capabilities and Link Status
		lanes := func(register int) uint8 { return laneCount(fmt.Sprint(register >> 4 & 0x3f)) }
		if lanes(now) != 0 {
			f.Link = snapshot.PCIeLink{
				Generation: uint8(now & 7), Width: lanes(now), MaxGeneration: uint8(most & 7), MaxWidth: lanes(most),
			}
		}
	}
	if len(c) >= configWhole && c.bridge() {
		f.ACSRedirect = new(c.redirects())
	}
}

// redirects reports whether the function has ACS, set to send peer traffic up to the root complex.
func (c configSpace) redirects() bool {
	at := configExtended
	for range maxExtendedCapabilities {
		if at < configExtended {
			break
		}
		if c.word(at) == acsCapability {
			return c.word(at+6)&acsRedirectBits != 0
		}
		at = c.word(at+2) >> 4 &^ 3
	}
	return false
}
