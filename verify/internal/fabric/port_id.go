package fabric

import "cmp"

// HardwareID is the port's MAC, else its GUID, by its device's word or else by its neighbour's. It may be empty.
func (p *Port) HardwareID() string {
	ids := p.shownIDs()
	return cmp.Or(ids[0], ids[1])
}
