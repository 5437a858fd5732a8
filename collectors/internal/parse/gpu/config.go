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

	expressCapability = 0x10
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

// express is where the PCI Express capability starts, or 0. The count of steps ends a list that loops.
func (c configSpace) express() int {
	for at, steps := int(c[0x34]&^3), 0; at >= configHeader && at+0x14 <= len(c) && steps < 48; at, steps = int(c[at+1]&^3), steps+1 {
		if c[at] == expressCapability {
			return at
		}
	}
	return 0
}

func (c configSpace) rootPort() bool {
	at := c.express()
	return at != 0 && c.word(at+2)>>4&0xf == 4
}

func (c configSpace) describe(f *function) {
	f.setID(fmt.Sprintf("%04x", c.word(0)), fmt.Sprintf("%04x", c.word(2)))
	f.setClass(fmt.Sprintf("%04x", c.word(0x0a)))
	if at := c.express(); at != 0 {
		most, now := c.word(at+0x0c), c.word(at+0x12)
		lanes := func(register int) uint8 { return width(fmt.Sprint(register >> 4 & 0x3f)) }
		if lanes(now) != 0 {
			f.Link = snapshot.PCIeLink{Generation: uint8(now & 7), Width: lanes(now), MaxGeneration: uint8(most & 7), MaxWidth: lanes(most)}
		}
	}
	if len(c) < configWhole || !c.bridge() {
		return
	}
	f.ACSRedirect = new(false)
	for at, steps := configExtended, 0; at >= configExtended && steps < 960; at, steps = c.word(at+2)>>4&^3, steps+1 {
		if c.word(at) == acsCapability {
			f.ACSRedirect = new(c.word(at+6)&acsRedirectBits != 0)
			return
		}
	}
}
