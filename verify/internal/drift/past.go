package drift

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// Past holds, by device, the readings of the last snapshot in which it answered.
type Past struct {
	names    []string
	readings map[string][]*snapshot.Reading
}

// FabricAfter takes in a fabric's readings, and gives the fabric of all that is known by then.
func (past *Past) FabricAfter(f *fabric.Fabric) *fabric.Fabric {
	if past.readings == nil {
		past.readings = map[string][]*snapshot.Reading{}
	}
	answered := 0
	for _, d := range f.Devices {
		if !d.IsRead() {
			continue
		}
		if _, known := past.readings[d.Name]; !known {
			past.names = append(past.names, d.Name)
		}
		// A device that was renamed is not also one that has fallen silent.
		if d.Before != nil && d.Before.Name != d.Name && f.Named(d.Before.Name) == nil {
			past.readings[d.Before.Name] = nil
		}
		past.readings[d.Name], answered = d.Readings, answered+1
	}
	f.ForgetBaseline()
	if answered == len(past.names) {
		return f
	}
	known := &snapshot.Snapshot{}
	for _, name := range past.names {
		known.Readings = append(known.Readings, past.readings[name]...)
	}
	opts := f.Options
	opts.KeepOld = true
	return fabric.Match(f.Plan, known, opts)
}
