package fabric

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/hostlist"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// A key gives all the names that a device or a link has for one thing. A selector has to match one of them.
var (
	deviceKeys = map[string]func(*Device) []string{
		"device": func(d *Device) []string { return []string{d.Name} },
		"rack":   func(d *Device) []string { return []string{d.Rack()} },
		"role":   func(d *Device) []string { return []string{string(d.Role), string(d.Role.Standard())} },
		"room": func(d *Device) []string {
			if d.Planned == nil {
				return nil
			}
			return []string{d.Planned.Room}
		},
	}
	linkKeys = map[string]func(*plan.Design, *plan.Link, int) []string{
		"network": func(design *plan.Design, link *plan.Link, row int) []string {
			if link.Network == "" { // cut sheets often have a sheet for each network
				return []string{design.Network(row), link.Source.Sheet}
			}
			return []string{link.Network}
		},
		"plane": func(design *plan.Design, _ *plan.Link, row int) []string { return []string{design.Plane(row)} },
		"unit":  func(design *plan.Design, _ *plan.Link, row int) []string { return []string{design.Unit(row)} },
		"rail": func(design *plan.Design, _ *plan.Link, row int) []string {
			if rail, ok := design.Rail(row); ok {
				return []string{strconv.Itoa(rail)}
			}
			return nil
		},
		"sheet": func(_ *plan.Design, link *plan.Link, _ int) []string { return []string{link.Source.Sheet} },
		"media": func(_ *plan.Design, link *plan.Link, _ int) []string { return []string{link.Media} },
		"module": func(_ *plan.Design, link *plan.Link, _ int) []string {
			modules := link.Modules()
			return modules[:]
		},
	}
	chineseKeys = map[string]string{
		"设备": "device", "机柜": "rack", "角色": "role", "机房": "room", "网络": "network", "平面": "plane", "单元": "unit",
		"轨道": "rail", "工作表": "sheet", "线缆类型": "media", "光模块": "module",
	}
)

// selector is KEY=PATTERN, or KEY!=PATTERN for what is left out.
type selector struct {
	text, key string
	excepts   bool
	// whole is the pattern, and items are its parts between commas.
	whole string
	items []selectorItem
	// verdicts remembers what each value came to.
	verdicts map[string]bool
}

type selectorItem struct {
	text    string
	pattern hostlist.Pattern
	used    bool
}

func parseSelector(text string) (*selector, error) {
	key, pattern, _ := strings.Cut(strings.NewReplacer("＝", "=", "，", ",").Replace(text), "=")
	s := &selector{text: text, whole: strings.TrimSpace(pattern), verdicts: map[string]bool{}}
	key, s.excepts = strings.CutSuffix(key, "!")
	s.key = strings.ToLower(strings.TrimSpace(key))
	if english, ok := chineseKeys[s.key]; ok {
		s.key = english
	}
	for _, item := range hostlist.Split(s.whole) {
		pattern := item
		if s.key == "role" {
			pattern = string(plan.ParseRole(item)) // the plan has read 服务器 as host
		}
		s.items = append(s.items, selectorItem{text: item, pattern: hostlist.NewPattern(pattern)})
	}
	if len(s.items) == 0 || deviceKeys[s.key] == nil && linkKeys[s.key] == nil {
		return nil, message.Error("verify.bad-selector", "selector", text)
	}
	return s, nil
}

func (s *selector) matches(value string) bool {
	verdict, known := s.verdicts[value]
	if known || value == "" {
		return verdict
	}
	isWhole := strings.EqualFold(value, s.whole) // a name may have a comma of its own
	for i := range s.items {
		if item := &s.items[i]; isWhole || item.pattern.Matches(value) {
			verdict, item.used = true, true
		}
	}
	s.verdicts[value] = verdict
	return verdict
}

// selection holds the selectors of one kind of thing, devices or links, by their keys.
type selection map[string][]*selector

// judge reports whether a thing matches some selector of each key, and whether one of the exceptions matches it.
func (s selection) judge(valuesOf func(key string) []string) (taken, excepted bool) {
	taken = true
	for key, selectors := range s {
		values := valuesOf(key)
		asked, matched := false, false
		for _, one := range selectors {
			matches := slices.ContainsFunc(values, one.matches)
			if one.excepts {
				excepted = excepted || matches
			} else {
				asked, matched = true, matched || matches
			}
		}
		taken = taken && (matched || !asked)
	}
	return taken, excepted
}

// PicksPart reports whether a selector names what is in scope. Exceptions alone leave in scope all that they do not name.
func (o *Options) PicksPart() bool {
	return o.OneJob || slices.ContainsFunc(o.Only, func(text string) bool {
		s, err := parseSelector(text)
		return err != nil || !s.excepts
	})
}

// ExceptsDevice reports whether a selector leaves out a device, which may be one of the baseline.
func (o *Options) ExceptsDevice(d *Device) bool {
	return slices.ContainsFunc(o.Only, func(text string) bool {
		s, err := parseSelector(text)
		return err == nil && s.excepts && deviceKeys[s.key] != nil && slices.ContainsFunc(deviceKeys[s.key](d), s.matches)
	})
}

// Narrow chooses the cables and the devices that the report is about.
func (f *Fabric) Narrow(only []string) error {
	var selectors []*selector
	ofDevices, ofLinks := selection{}, selection{}
	for _, text := range only {
		s, err := parseSelector(text)
		if err != nil {
			return err
		}
		selectors = append(selectors, s)
		if deviceKeys[s.key] != nil {
			ofDevices[s.key] = append(ofDevices[s.key], s)
		} else {
			ofLinks[s.key] = append(ofLinks[s.key], s)
		}
	}
	f.markScope(ofDevices, ofLinks)
	// One mistyped rack among several must not pass unnoticed. An exception that names nothing hides nothing.
	for _, s := range selectors {
		unused := slices.IndexFunc(s.items, func(item selectorItem) bool { return !item.used })
		if unused >= 0 && !s.excepts {
			return message.Error("verify.no-match", "selectors", []string{strings.Replace(s.text, s.whole, s.items[unused].text, 1)})
		}
	}
	// An audit may be of a host's inside alone, and then has no cable.
	auditsDevice := f.Plan == nil && slices.ContainsFunc(f.Devices, func(d *Device) bool { return d.InScope })
	if len(only) > 0 && len(f.Cables) == 0 && !auditsDevice {
		return message.Error("verify.no-match", "selectors", only)
	}
	return nil
}

func (f *Fabric) markScope(ofDevices, ofLinks selection) {
	excepted := map[*Device]bool{}
	for _, d := range f.Devices {
		taken, isExcepted := ofDevices.judge(func(key string) []string { return deviceKeys[key](d) })
		d.InScope = taken && !isExcepted
		if isExcepted {
			excepted[d] = true
		}
	}
	f.Cables = make([]*Cable, 0, len(f.AllCables))
	for _, c := range f.AllCables {
		taken, isExcepted := ofLinks.judge(func(key string) []string { return f.linkValues(c, key) })
		isExcepted = isExcepted || excepted[c.A.Device] || excepted[c.Z.Device]
		c.Index = -1
		c.excepted = isExcepted
		if taken && !isExcepted && (c.A.Device.InScope || c.Z.Device.InScope) {
			f.take(c)
		}
	}
	// A device goes with its cables: if they were picked by a link's key, and if all of them are excepted.
	takesAnyLink, _ := ofLinks.judge(func(string) []string { return nil })
	for _, d := range f.Devices {
		if !d.AtCableInScope && (!takesAnyLink || slices.ContainsFunc(d.Ports, (*Port).IsExcepted)) {
			d.InScope = false
		}
	}
}

// take puts a cable in scope.
func (f *Fabric) take(c *Cable) {
	c.Index = len(f.Cables)
	f.Cables = append(f.Cables, c)
	c.A.Device.AtCableInScope, c.Z.Device.AtCableInScope = true, true
}

// IsExcepted reports whether a selector leaves out the port's cable.
func (p *Port) IsExcepted() bool { return p.Cable != nil && p.Cable.excepted }

func (f *Fabric) linkValues(c *Cable, key string) []string {
	switch {
	case c.Row < 0:
		return nil
	case c.Link == nil:
		return linkKeys[key](f.Design, &plan.Link{}, c.Row)
	}
	return linkKeys[key](f.Design, c.Link, c.Row)
}
