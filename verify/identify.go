package verify

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// wrongBox is a box that was asked for as one planned device and gave the name of another.
type wrongBox struct {
	asked, answered *device
	reading         *snapshot.Reading
}

// identify decides which device each reading is of.
func identify(p *plan.Plan, s *snapshot.Snapshot, opts Options, inferred map[*snapshot.Reading]*inference) *fabric {
	f := &fabric{opts: opts, plan: p, ids: map[string]*device{}}
	if p != nil {
		f.addPlannedDevices()
	}
	if s == nil {
		return f
	}
	id := identifier{fabric: f, byFiled: map[string]*device{}}
	id.survey(s.Readings)
	var outside, nameless []*snapshot.Reading
	for _, r := range s.Readings {
		if found := inferred[r]; found != nil {
			d := f.plannedNames.exact[found.name]
			d.inferred = found
			id.file(r, d)
		} else if d := id.planned(r); d != nil {
			id.file(r, d)
		} else {
			outside = append(outside, r)
		}
	}
	for _, r := range outside {
		if name := id.contentName(r); name != "" {
			id.file(r, id.byName(r, name))
		} else {
			nameless = append(nameless, r)
		}
	}
	id.fileNameless(nameless)
	return f
}

func (f *fabric) addPlannedDevices() {
	devices := make([]device, len(f.plan.Devices))
	for i := range devices {
		d, planned := &devices[i], &f.plan.Devices[i]
		d.name, d.planned = planned.Name, planned
		f.devices = append(f.devices, d)
		f.claimID(planned.Address, d)
		f.claimID(planned.Serial, d)
	}
	f.plannedNames = indexOf(devices, func(name string) string { return name })
	f.plannedNames.unpadded = sync.OnceValue(func() *nameIndex { return new(indexOf(devices, unpad)) })
	for i := range f.plan.Links {
		link := &f.plan.Links[i]
		for _, end := range [...]*plan.End{&link.A, &link.Z} {
			if end.MAC != "" {
				f.claimID(spellMAC(end.MAC), f.plannedNames.exact[end.Device])
			}
		}
	}
}

func (f *fabric) claimID(id string, d *device) {
	if id != "" && d != nil {
		claim(f.ids, id, d)
	}
}

func (f *fabric) addDevice(name string) *device {
	d := &device{name: name}
	f.devices = append(f.devices, d)
	return d
}

type identifier struct {
	*fabric
	// manyDevices holds the files that name several devices: such a file's own name says nothing of any.
	manyDevices map[string]bool
	// shared holds the names that boxes with different chassis give.
	shared map[string]bool
	// answers holds the planned devices that gave their own name when they were asked for.
	answers map[*device]bool
	byFiled map[string]*device
}

func (id *identifier) survey(readings []*snapshot.Reading) {
	id.manyDevices, id.shared, id.answers = map[string]bool{}, map[string]bool{}, map[*device]bool{}
	inFile, withName := map[string]*snapshot.Reading{}, map[string]*snapshot.Reading{}
	for _, r := range readings {
		if r.Name == "" {
			continue
		}
		if first := inFile[r.Source.Location]; first == nil {
			inFile[r.Source.Location] = r
		} else if r.Source.Location != "" && first.FiledAs == r.FiledAs && (first.Name != r.Name || disjoint(first, r, snapshot.GUID)) {
			id.manyDevices[r.Source.Location] = true
		}
		if first := withName[r.Name]; first == nil || len(first.IDs) == 0 {
			withName[r.Name] = r
		} else if first.FiledAs != r.FiledAs && disjoint(first, r, snapshot.MAC) {
			id.shared[r.Name] = true
		}
	}
	for _, r := range readings {
		if asked := id.askedFor(r); asked != nil && r.Failure == nil {
			if answered, _ := id.plannedNames.find(r.Name); answered == asked || answered == nil {
				id.answers[asked] = true
			}
		}
	}
}

// disjoint reports whether both readings have ids of a kind, and none in common.
func disjoint(a, b *snapshot.Reading, kind snapshot.IDKind) bool {
	isKind := func(id snapshot.ID) bool { return id.Kind == kind }
	inBoth := func(id snapshot.ID) bool { return isKind(id) && slices.Contains(b.IDs, id) }
	return slices.ContainsFunc(a.IDs, isKind) && slices.ContainsFunc(b.IDs, isKind) && !slices.ContainsFunc(a.IDs, inBoth)
}

func (id *identifier) contentName(r *snapshot.Reading) string {
	if r.FactoryName || id.shared[r.Name] {
		return ""
	}
	return r.Name
}

func (id *identifier) filedName(r *snapshot.Reading) string {
	if id.manyDevices[r.Source.Location] || r.FactoryName && foldName(r.FiledAs) == foldName(r.Name) {
		return ""
	}
	return r.FiledAs
}

// askedFor is the planned device that a reading was filed under.
func (id *identifier) askedFor(r *snapshot.Reading) *device {
	if id.manyDevices[r.Source.Location] {
		return nil
	}
	if d, _ := id.plannedNames.find(r.FiledAs); d != nil {
		return d
	}
	d, _ := id.plannedNames.find(r.Folder)
	return d
}

// planned is the planned device that either of a reading's names leads to.
func (id *identifier) planned(r *snapshot.Reading) *device {
	asked := id.askedFor(r)
	answered, _ := id.plannedNames.find(r.Name)
	if asked == nil || answered == nil || asked == answered || r.FactoryName {
		if asked == nil && r.FactoryName && id.shared[r.Name] {
			return nil
		}
		return cmp.Or(asked, answered)
	}
	id.wrongBoxes = append(id.wrongBoxes, wrongBox{asked, answered, r})
	// Neighbours know a box by the name that it gives, so that name counts unless two boxes give it.
	if id.answers[answered] || id.shared[r.Name] {
		answered.impersonated = true
		return asked
	}
	return answered
}

func (id *identifier) file(r *snapshot.Reading, d *device) {
	d.readings = append(d.readings, r)
	for _, own := range r.IDs {
		id.claimID(own.Value, d)
	}
	if r.Name != "" && !r.FactoryName && r.Name != d.name {
		id.otherNames.add(r.Name, d)
	}
	if filed := id.filedName(r); filed != "" && filed != d.name {
		claim(id.byFiled, foldName(filed), d)
	}
}

// byName is the device of a reading whose name the plan lacks.
func (id *identifier) byName(r *snapshot.Reading, name string) *device {
	if d := id.byID(r); d != nil && d.planned != nil {
		return d
	}
	if d, _ := id.otherNames.find(name); d != nil {
		return d
	}
	d := id.addDevice(name)
	id.otherNames.add(name, d)
	return d
}

func (id *identifier) byID(r *snapshot.Reading) *device {
	for _, own := range r.IDs {
		if d := id.ids[own.Value]; d != nil {
			return d
		}
	}
	if id.plan == nil {
		return nil
	}
	if d := cmp.Or(id.ids[r.System.Serial], id.ids[r.FiledAs]); d != nil {
		return d
	}
	for i := range r.Ports {
		if d := id.ids[r.Ports[i].MAC]; d != nil && d.planned != nil {
			return d
		}
	}
	return nil
}

// fileNameless places the readings that have no name of their own, and were not filed under a planned one.
func (id *identifier) fileNameless(readings []*snapshot.Reading) {
	if len(readings) == 0 {
		return
	}
	id.claimPortGUIDs()
	// One piece that shows whose it is speaks for the others that were filed with it.
	var rest []*snapshot.Reading
	for _, r := range readings {
		if d := id.byID(r); d != nil && (d.planned != nil || id.filedName(r) == "") {
			id.file(r, d)
		} else {
			rest = append(rest, r)
		}
	}
	unnamed := 0
	for _, r := range rest {
		filed := id.filedName(r)
		d, _ := id.otherNames.find(filed)
		if d = cmp.Or(d, id.byFiled[foldName(filed)]); d == nil && filed == "" {
			d = id.byID(r)
		}
		switch {
		case d != nil:
		case filed != "":
			d = id.addDevice(filed)
			d.anonymous = id.plan != nil && r.Failure == nil
			id.otherNames.add(filed, d)
		case len(r.IDs) > 0:
			d = id.addDevice(r.IDs[0].Value)
			d.anonymous = true
		default:
			d = id.addDevice(cmp.Or(r.Name, r.Source.Location, "?"))
			if d.anonymous, unnamed = true, unnamed+1; unnamed > 1 {
				d.name += "#" + strconv.Itoa(unnamed)
			}
		}
		id.file(r, d)
	}
}

// claimPortGUIDs lets a host's own dump claim an adapter that a sweep saw under a factory name.
func (id *identifier) claimPortGUIDs() {
	for _, d := range id.devices {
		for _, r := range d.readings {
			for i := range r.Ports {
				if detail := r.Ports[i].Detail; detail != nil {
					id.claimID(detail.GUID, d)
				}
			}
		}
	}
}
