package fabric

import (
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// Respelling is a way in which several devices' names differ from the plan's, such as a site's prefix.
type Respelling struct {
	// Pattern is what is added to or left off each name, with "*" for the rest: "dc1-*".
	Pattern string
	Devices []*Device
	// Example is the name that the first of the devices gives.
	Example string
}

// nameUse is how the evidence uses one name.
type nameUse struct {
	// heard marks a name that a neighbour gives, own one that a device gives of itself, and filed one that a reading has.
	heard, own, filed bool
	chassis           string
}

// surveyNames looks at all names together, for what no single name shows: two boxes that share a short name,
// and a prefix or a suffix that the names in the index lack.
func (f *Fabric) surveyNames(readings []*snapshot.Reading, index *nameIndex) {
	uses := namesIn(readings)
	namesOf := map[*Device][]string{}
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		if d, known := index.find(name); known {
			namesOf[d] = append(namesOf[d], name)
		} else {
			unknown = append(unknown, name)
		}
	}
	delete(namesOf, nil)
	f.respelled = map[string]*Device{}
	for _, names := range namesOf {
		if areOfTwoBoxes(names, uses) {
			for _, name := range names {
				f.respelled[name] = nil
			}
		}
	}
	// A name is not another spelling of a device that goes by its own in the same place.
	isFree := func(name string, d *Device) bool {
		return !slices.ContainsFunc(namesOf[d], func(own string) bool {
			return uses[own].heard || uses[name].filed && uses[own].own
		})
	}
	f.Respellings = respell(unknown, f.Devices, isFree, f.respelled)
	if f.Plan != nil && len(f.Respellings) > 0 {
		f.doubtMixedNames(namesOf, uses)
	}
}

// doubtMixedNames takes back a pattern that like devices do without. Where leaf3 is heard as leaf3,
// stor-leaf1 and stor-leaf2 may well be another network's switches.
func (f *Fabric) doubtMixedNames(namesOf map[*Device][]string, uses map[string]*nameUse) {
	heardPlain := map[string]bool{}
	for d, names := range namesOf {
		if slices.ContainsFunc(names, func(name string) bool { return uses[name].heard }) {
			heardPlain[portname.Stem(d.Name)] = true
		}
	}
	doubted := map[*Device]bool{}
	f.Respellings = slices.DeleteFunc(f.Respellings, func(way Respelling) bool {
		isMixed := slices.ContainsFunc(way.Devices, func(d *Device) bool { return heardPlain[portname.Stem(d.Name)] })
		for _, d := range way.Devices {
			doubted[d] = isMixed
		}
		return isMixed
	})
	for name, d := range f.respelled {
		if doubted[d] {
			f.respelled[name] = nil
		}
	}
}

func namesIn(readings []*snapshot.Reading) map[string]*nameUse {
	uses := make(map[string]*nameUse, len(readings))
	use := func(name string) *nameUse {
		u := uses[name]
		if u == nil {
			u = &nameUse{}
			uses[name] = u
		}
		return u
	}
	for _, r := range readings {
		if r.Name != "" && !r.FactoryName {
			u := use(r.Name)
			u.own, u.filed = true, true
		} else if r.FiledAs != "" {
			use(r.FiledAs).filed = true
		}
		for i := range r.Neighbors {
			if n := &r.Neighbors[i]; n.SystemName != "" && !n.FactoryName && !n.CutOff {
				u := use(n.SystemName)
				u.heard, u.chassis = true, max(u.chassis, n.ChassisID)
			}
		}
	}
	return uses
}

// areOfTwoBoxes reports whether names that fit one device have different domains, as spine1.pod1 and spine1.pod2 have.
// A name that is cut short is no other name, and nor is one with the same chassis id.
func areOfTwoBoxes(names []string, uses map[string]*nameUse) bool {
	domain := func(name string) string {
		_, rest, _ := strings.Cut(foldName(name), ".")
		return rest
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !uses[name].heard && !uses[name].own })
	if len(names) < 2 {
		return false
	}
	longest := slices.MaxFunc(names, func(a, b string) int { return len(domain(a)) - len(domain(b)) })
	return slices.ContainsFunc(names, func(name string) bool {
		a, b := uses[name], uses[longest]
		// A host may have one domain for itself and another for LLDP.
		usedAlike := a.heard && b.heard || a.own && b.own
		oneChassis := a.chassis != "" && a.chassis == b.chassis
		return usedAlike && !oneChassis && !strings.HasPrefix(domain(longest), domain(name))
	})
}

// likeness says that a name is a device's with words added or left off.
type likeness struct {
	device  *Device
	pattern string
}

// respell finds the devices that unknown names stand for, and adds them to found. It takes two devices with one pattern
// to tell a way of naming from a stranger such as gpu03-old, so a name that is alone in its pattern finds nil.
func respell(unknown []string, devices []*Device, isFree func(string, *Device) bool, found map[string]*Device) []Respelling {
	if len(unknown) == 0 {
		return nil
	}
	index := indexStems(devices)
	likes, patterns := map[string]likeness{}, map[*Device]map[string]bool{}
	for _, name := range unknown {
		like := index.find(name)
		// Management switches are often named after those that they serve: oob-leaf1.
		if like.device == nil || portname.SaysManagement(like.pattern) || !isFree(name, like.device) {
			continue
		}
		likes[name] = like
		if patterns[like.device] == nil {
			patterns[like.device] = map[string]bool{}
		}
		patterns[like.device][like.pattern] = true
	}
	// A device that goes by two patterns is two boxes, or a host and its guests.
	counts := map[string]int{}
	for _, own := range patterns {
		for pattern := range own {
			if len(own) == 1 {
				counts[pattern]++
			}
		}
	}
	var ways []Respelling
	places, listed := map[string]int{}, map[*Device]bool{}
	for _, name := range unknown {
		like, isLike := likes[name]
		if !isLike {
			continue
		}
		if len(patterns[like.device]) > 1 || like.pattern != "*" && counts[like.pattern] < 2 {
			found[name] = nil
			continue
		}
		found[name] = like.device
		if _, started := places[like.pattern]; !started {
			places[like.pattern] = len(ways)
			ways = append(ways, Respelling{Pattern: like.pattern, Example: name})
		}
		if way := &ways[places[like.pattern]]; !listed[like.device] {
			way.Devices = append(way.Devices, like.device)
			listed[like.device] = true
		}
	}
	return ways
}

// stemIndex finds devices by their short names, whole or in part. What fits several devices finds none.
type stemIndex struct{ whole, parts map[string]likeness }

func indexStems(devices []*Device) stemIndex {
	index := stemIndex{whole: map[string]likeness{}, parts: map[string]likeness{}}
	claim := func(in map[string]likeness, key string, like likeness) {
		if had, taken := in[key]; taken && had.device != like.device {
			like = likeness{}
		}
		in[key] = like
	}
	for _, d := range devices {
		if d.Anonymous && !d.IsRead() || d.isBMC() {
			continue
		}
		claim(index.whole, unpad(shortName(d.Name)), likeness{d, "*"})
		for part, pattern := range partsOf(shortName(d.Name)) {
			claim(index.parts, unpad(part), likeness{d, pattern})
		}
	}
	return index
}

func (index stemIndex) find(name string) likeness {
	short := shortName(name)
	if portname.NamesBMC(short) || strings.Contains(short, " ") {
		return likeness{}
	}
	if like := index.whole[unpad(short)]; like.device != nil {
		// Only one of two names is ever shortened: leaf1.pod1 is not leaf1.pod2.
		if short != foldName(name) && strings.Contains(like.device.Name, ".") {
			return likeness{}
		}
		return like
	}
	found := index.parts[unpad(short)]
	for part, pattern := range partsOf(short) {
		switch d := index.whole[unpad(part)].device; {
		case d != nil && found.device != nil:
			return likeness{}
		case d != nil:
			found = likeness{d, pattern}
		}
	}
	return found
}

func shortName(name string) string {
	name = foldName(name)
	for {
		shorter, ok := cutDomain(name)
		if !ok {
			return name
		}
		name = shorter
	}
}

// mostWords keeps the search short on a name with very many words.
const mostWords = 8

// partsOf yields each run of a name's words but the whole, and the name with "*" in its place: "gpu01" and "dc1-*".
// A word ends at a dash, and the first may also end with a number, as in dc1gpu01.
func partsOf(name string) func(yield func(part, pattern string) bool) {
	starts, ends := []int{0}, []int{len(name)}
	for i := 1; i < len(name)-1 && len(starts) < mostWords; i++ {
		isAfterNumber := isNumber(name[i-1:i]) && name[i] >= 'a' && name[i] <= 'z'
		if name[i] == '-' || name[i] == '_' {
			starts, ends = append(starts, i+1), append(ends, i)
		} else if isAfterNumber && len(starts) == 1 {
			starts = append(starts, i)
		}
	}
	return func(yield func(string, string) bool) {
		for _, start := range starts {
			for _, end := range ends {
				isPart := start < end && end-start < len(name)
				if isPart && !yield(name[start:end], name[:start]+"*"+name[end:]) {
					return
				}
			}
		}
	}
}
