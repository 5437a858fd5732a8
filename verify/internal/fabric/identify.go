package fabric

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// WrongBox is a box that was asked for as one planned device and gave the name of another.
type WrongBox struct {
	Asked, Answered *Device
	Reading         *snapshot.Reading
}

// identify decides which device each reading is of.
func identify(p *plan.Plan, s *snapshot.Snapshot, opts Options, inferred map[*snapshot.Reading]*Inference) *Fabric {
	f := &Fabric{Options: opts, Plan: p, ByID: map[string]*Device{}}
	if p != nil {
		f.ByID = make(map[string]*Device, len(p.Devices))
		f.addPlannedDevices()
	}
	if s == nil {
		return f
	}
	readings := make([]*snapshot.Reading, 0, len(s.Readings))
	for _, r := range s.Readings {
		if r.OfFabric() {
			f.Evidence = append(f.Evidence, r)
		} else {
			readings = append(readings, r)
		}
	}
	if !opts.KeepOld {
		f.present = presentOf(readings, opts.Now)
	}
	if p != nil {
		f.surveyNames(readings, &f.plannedNames)
	}
	id := identifier{Fabric: f, byFiled: map[string]*Device{}}
	id.survey(readings)
	var outside, nameless []*snapshot.Reading
	for _, r := range readings {
		if found := inferred[r]; found != nil {
			d := f.plannedNames.exact[found.name]
			d.Inferred = found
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
	if p == nil {
		f.surveyNames(readings, &f.otherNames)
	}
	return f
}

func (f *Fabric) addPlannedDevices() {
	devices := make([]Device, len(f.Plan.Devices))
	for i := range devices {
		d, planned := &devices[i], &f.Plan.Devices[i]
		d.Name, d.Planned, d.number = planned.Name, planned, i
		f.Devices = append(f.Devices, d)
		f.claimID(planned.Address, d)
		f.claimID(planned.Serial, d)
	}
	f.plannedNames = indexOf(devices, func(name string) string { return name })
	f.plannedNames.unpadded = sync.OnceValue(func() *nameIndex { return new(indexOf(devices, unpad)) })
	for i := range f.Plan.Links {
		link := &f.Plan.Links[i]
		for _, end := range [...]*plan.End{&link.A, &link.Z} {
			if end.MAC != "" {
				f.claimID(spellMAC(end.MAC), f.plannedNames.exact[end.Device])
			}
		}
	}
}

func (f *Fabric) claimID(id string, d *Device) {
	if id != "" && d != nil {
		Claim(f.ByID, id, d)
	}
}

func (f *Fabric) addDevice(name string) *Device {
	d := &Device{Name: name, number: len(f.Devices)}
	f.Devices = append(f.Devices, d)
	return d
}

type identifier struct {
	*Fabric
	// manyDevices holds the files that name several devices: such a file's own name says nothing of any.
	manyDevices map[string]bool
	// shared holds the names that boxes with different chassis give.
	shared map[string]bool
	// answers holds the planned devices that gave their own name when they were asked for.
	answers map[*Device]bool
	byFiled map[string]*Device
}

func (id *identifier) survey(readings []*snapshot.Reading) {
	id.manyDevices = map[string]bool{}
	id.shared = map[string]bool{}
	id.answers = map[*Device]bool{}
	inFile := map[string]*snapshot.Reading{}
	withName := make(map[string]*snapshot.Reading, len(readings))
	for _, r := range readings {
		if r.Name == "" {
			continue
		}
		if first := inFile[r.Source.Location]; first == nil {
			inFile[r.Source.Location] = r
		} else if r.Source.Location != "" && first.FiledAs == r.FiledAs && areTwoBoxes(first, r) {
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
			if answered, _ := id.plannedAs(r.Name); answered == asked || answered == nil {
				id.answers[asked] = true
			}
		}
	}
}

func areTwoBoxes(a, b *snapshot.Reading) bool {
	return a.Name != b.Name || disjoint(a, b, snapshot.GUID)
}

// disjoint reports whether both readings have ids of a kind, and none in common.
func disjoint(a, b *snapshot.Reading, kind snapshot.IDKind) bool {
	isKind := func(id snapshot.ID) bool { return id.Kind == kind }
	inBoth := func(id snapshot.ID) bool { return isKind(id) && slices.Contains(b.IDs, id) }
	return slices.ContainsFunc(a.IDs, isKind) && slices.ContainsFunc(b.IDs, isKind) && !slices.ContainsFunc(a.IDs, inBoth)
}

func (id *identifier) contentName(r *snapshot.Reading) string {
	if r.FactoryName || id.shared[r.Name] || id.isUnsure(r.Name) {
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
func (id *identifier) askedFor(r *snapshot.Reading) *Device {
	if id.manyDevices[r.Source.Location] {
		return nil
	}
	// Where two boxes share a short name, only the plan's very name says which is meant.
	if id.isUnsure(r.Name) || id.isUnsure(r.FiledAs) {
		return cmp.Or(id.plannedNames.folded[foldName(r.FiledAs)], id.plannedNames.folded[foldName(r.Folder)])
	}
	if d, _ := id.plannedAs(r.FiledAs); d != nil {
		return d
	}
	d, _ := id.plannedAs(r.Folder)
	return d
}

// planned is the planned device that either of a reading's names leads to.
func (id *identifier) planned(r *snapshot.Reading) *Device {
	asked := id.askedFor(r)
	answered, _ := id.plannedAs(r.Name)
	if asked == nil || answered == nil || asked == answered || r.FactoryName {
		if asked == nil && r.FactoryName && id.shared[r.Name] {
			return nil
		}
		return cmp.Or(asked, answered)
	}
	id.WrongBoxes = append(id.WrongBoxes, WrongBox{asked, answered, r})
	// Neighbours know a box by the name that it gives, so that name counts unless two boxes give it.
	if id.answers[answered] || id.shared[r.Name] {
		answered.impersonated, asked.answersAsOther = true, true
		return asked
	}
	return answered
}

func (id *identifier) file(r *snapshot.Reading, d *Device) {
	d.Readings = append(d.Readings, r)
	d.mayBeStranger = d.mayBeStranger || id.isUnsure(r.Name)
	for _, own := range r.IDs {
		id.claimID(own.Value, d)
	}
	if r.Name != "" && !r.FactoryName && r.Name != d.Name {
		id.otherNames.add(r.Name, d)
	}
	if filed := id.filedName(r); filed != "" && filed != d.Name {
		Claim(id.byFiled, foldName(filed), d)
	}
}

// byName is the device of a reading whose name the plan lacks.
func (id *identifier) byName(r *snapshot.Reading, name string) *Device {
	if d := id.byID(r); d != nil && d.Planned != nil {
		return d
	}
	if d, _ := id.otherNames.find(name); d != nil {
		return d
	}
	d := id.addDevice(name)
	id.otherNames.add(name, d)
	return d
}

func (id *identifier) byID(r *snapshot.Reading) *Device {
	for _, own := range r.IDs {
		if d := id.ByID[own.Value]; d != nil {
			return d
		}
	}
	if id.Plan == nil {
		return nil
	}
	if d := cmp.Or(id.ByID[r.System.Serial], id.ByID[r.FiledAs]); d != nil {
		return d
	}
	for i := range r.Ports {
		if d := id.ByID[r.Ports[i].MAC]; d != nil && d.Planned != nil {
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
		if d := id.byID(r); d != nil && (d.Planned != nil || id.filedName(r) == "") {
			id.file(r, d)
		} else {
			rest = append(rest, r)
		}
	}
	unnamed := 0
	for _, r := range rest {
		filed := id.filedName(r)
		d, _ := id.otherNames.find(filed)
		d = cmp.Or(d, id.byFiled[foldName(filed)])
		if d == nil && filed == "" {
			d = id.byID(r)
		}
		switch {
		case d != nil:
		case filed != "":
			d = id.addDevice(filed)
			d.Anonymous = id.Plan != nil && r.Failure == nil
			id.otherNames.add(filed, d)
		case len(r.IDs) > 0:
			d = id.addDevice(r.IDs[0].Value)
			d.Anonymous = true
		default:
			d = id.addDevice(cmp.Or(r.Name, r.Source.Location, "?"))
			d.Anonymous, unnamed = true, unnamed+1
			if unnamed > 1 {
				d.Name += "#" + strconv.Itoa(unnamed)
			}
		}
		id.file(r, d)
	}
}

// claimPortGUIDs lets a host's own dump claim an adapter that a sweep saw under a factory name.
func (id *identifier) claimPortGUIDs() {
	for _, d := range id.Devices {
		for _, r := range d.Readings {
			for i := range r.Ports {
				if detail := r.Ports[i].Detail; detail != nil {
					id.claimID(detail.GUID, d)
				}
			}
		}
	}
}
