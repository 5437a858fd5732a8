package drift

import (
	"slices"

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
	if f.Baseline != nil {
		past.forgetDeparted(f)
	}
	answered := 0
	for _, d := range f.Devices {
		if !d.IsRead() {
			continue
		}
		if _, known := past.readings[d.Name]; !known {
			past.names = append(past.names, d.Name)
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

// forgetDeparted drops the devices that have left, and the old names of those that were renamed. Neither has fallen silent.
func (past *Past) forgetDeparted(f *fabric.Fabric) {
	diff := Compare(f)
	for _, was := range f.Baseline.Devices {
		now := diff.deviceNow[was]
		hasNewName := now != nil && now.IsRead() && now.Name != was.Name
		if was.IsRead() && (hasNewName || diff.hasLeft(was)) {
			delete(past.readings, was.Name)
		}
	}
	past.names = slices.DeleteFunc(past.names, func(name string) bool { return past.readings[name] == nil })
}
