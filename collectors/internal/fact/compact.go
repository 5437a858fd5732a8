package fact

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Compact copies the strings that lie directly in a reading's ports and neighbours into one allocation.
// It does for a large table what cloning each string would, at a fraction of the cost.
func Compact(r *snapshot.Reading) {
	size := 0
	eachString(r, func(s *string) { size += len(*s) })
	var all strings.Builder
	all.Grow(size)
	eachString(r, func(s *string) {
		start := all.Len()
		all.WriteString(*s)
		*s = all.String()[start:]
	})
}

func eachString(r *snapshot.Reading, visit func(*string)) {
	for i := range r.Ports {
		p := &r.Ports[i]
		visit(&p.Name)
		visit(&p.Description)
		visit(&p.MAC)
	}
	for i := range r.Neighbors {
		n := &r.Neighbors[i]
		visit(&n.LocalPort)
		visit(&n.SystemName)
		visit(&n.ChassisID)
		visit(&n.PortID)
		visit(&n.PortDescription)
		visit(&n.Address)
	}
}
