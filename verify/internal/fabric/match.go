package fabric

import (
	"cmp"
	"slices"
	"sync"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/parallel"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
)

// Match builds the fabric: it identifies and merges the readings, and finds what each port is joined to.
func Match(p *plan.Plan, s *snapshot.Snapshot, opts Options) *Fabric {
	var design *plan.Design
	var designing sync.WaitGroup
	if p != nil {
		designing.Go(func() { design = p.Design() })
	}
	var inferred map[*snapshot.Reading]*Inference
	for {
		f := identify(p, s, opts, inferred)
		parallel.Ranges(len(f.Devices), func(from, to int) {
			lists := portLists{known: map[string]portPlaces{}}
			for _, d := range f.Devices[from:to] {
				d.merge()
				d.listPorts(&lists)
			}
		})
		designing.Wait()
		f.Design = design
		f.layPlan()
		f.setAsideCutNeighbours()
		sightings := f.sight()
		// Readings that turn out to be of a planned device must be merged and laid against the plan as that device.
		if readings := f.infer(sightings); len(readings) > 0 && inferred == nil {
			inferred = readings
			continue
		}
		f.join(sightings)
		f.addSeenCables()
		if p != nil {
			return f.withLastCellsCompleted(s)
		}
		return f
	}
}

// Merge decides which readings are of one device, and merges them. It matches no ports.
func Merge(s *snapshot.Snapshot) []*Device {
	f := identify(nil, s, Options{}, nil)
	for _, d := range f.Devices {
		d.merge()
	}
	return f.Devices
}

// addSeenCables adds the links that the plan has no word on. In an audit those are all, and give the design.
func (f *Fabric) addSeenCables() {
	var seen []*Cable
	for p := range f.EachPort {
		q := p.Peer
		if q == nil || p.Cable != nil || q.Cable != nil {
			continue
		}
		// A plan has nothing to say of a link between two devices that it lacks.
		if f.Plan != nil && p.Device.Planned == nil && q.Device.Planned == nil {
			continue
		}
		c := &Cable{A: p, Z: q, Row: -1}
		if ComparePorts(p, q) > 0 {
			c.A, c.Z = q, p
		}
		p.Cable = c
		q.Cable = c
		seen = append(seen, c)
	}
	slices.SortFunc(seen, func(a, b *Cable) int { return cmp.Or(ComparePorts(a.A, b.A), ComparePorts(a.Z, b.Z)) })
	f.AllCables = append(f.AllCables, seen...)
	if f.Plan != nil {
		return
	}
	for i, c := range f.AllCables {
		c.Row = i
	}
	f.Design = AsBuilt(f.AllCables).Design()
	for _, d := range f.Devices {
		d.Role = cmp.Or(f.Design.Role(d.Name), d.System.Role)
	}
}

// AsBuilt is the plan whose links are these cables.
func AsBuilt(cables []*Cable) *plan.Plan {
	built := &plan.Plan{Links: make([]plan.Link, len(cables))}
	listed := map[string]bool{}
	for i, c := range cables {
		built.Links[i] = plan.Link{
			A: plan.End{Device: c.A.Device.Name, Port: c.A.Name}, Z: plan.End{Device: c.Z.Device.Name, Port: c.Z.Name},
			SpeedMbps: ReadSpeed(c.A, c.Z),
		}
		for _, p := range c.Ends() {
			if d := p.Device; !listed[d.Name] {
				listed[d.Name] = true
				built.Devices = append(built.Devices, plan.Device{Name: d.Name, Role: d.statedRole()})
			}
		}
	}
	slices.SortFunc(built.Devices, func(a, b plan.Device) int { return portname.Compare(a.Name, b.Name) })
	return built
}

// statedRole is the role that the evidence itself shows.
func (d *Device) statedRole() plan.Role {
	if d.System.Role == "" && d.Host != nil && len(d.Host.GPUs) > 0 {
		return plan.Host
	}
	return d.System.Role
}
