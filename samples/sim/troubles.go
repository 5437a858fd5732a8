package sim

import "github.com/railcheck/railcheck/internal/message"

// AddErrors has a port count frames that it received with a bad CRC.
func (f *Fabric) AddErrors(at Port, count uint64) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	p, err := f.find(at)
	if err == nil {
		p.crcErrors += count
	}
	return err
}

// Flap takes a port's link down and up again at once, so that only its counters and its time of last change show it.
// A port with no cable has no link to flap.
func (f *Fabric) Flap(at Port) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	p, err := f.find(at)
	if err != nil || p.peer == nil {
		return err
	}
	for _, end := range []*port{p, p.peer} {
		end.changed = justNow()
		end.transitions += 2
	}
	return nil
}

// Hang makes a device answer nothing, or lets it answer again. It still accepts connections, and its links stay up.
func (f *Fabric) Hang(device string, hung bool) error {
	d := f.byName[device]
	if d == nil {
		return message.Error("sim.no-device", "device", device)
	}
	d.hung.Store(hung)
	return nil
}
