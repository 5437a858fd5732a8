package fabric

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

var (
	deviceKeys = map[string]func(*Device) string{
		"device": func(d *Device) string { return d.Name },
		"rack":   (*Device).Rack,
		"role":   func(d *Device) string { return string(d.Role) },
		"room": func(d *Device) string {
			if d.Planned == nil {
				return ""
			}
			return d.Planned.Room
		},
	}
	linkKeys = map[string]func(*plan.Design, int) string{
		"network": (*plan.Design).Network,
		"plane":   (*plan.Design).Plane,
		"unit":    (*plan.Design).Unit,
		"rail": func(design *plan.Design, row int) string {
			if rail, ok := design.Rail(row); ok {
				return strconv.Itoa(rail)
			}
			return ""
		},
	}
)

// selection holds the patterns of each key, and remembers what each value came to.
type selection struct {
	patterns map[string][]string
	verdicts map[[2]string]bool
	used     map[[2]string]bool
}

func parseSelectors(only []string) (*selection, error) {
	s := &selection{patterns: map[string][]string{}, verdicts: map[[2]string]bool{}, used: map[[2]string]bool{}}
	for _, selector := range only {
		key, pattern := cutSelector(selector)
		if pattern == "" || deviceKeys[key] == nil && linkKeys[key] == nil {
			return nil, message.Error("verify.bad-selector", "selector", selector)
		}
		s.patterns[key] = append(s.patterns[key], pattern)
	}
	return s, nil
}

func cutSelector(selector string) (key, pattern string) {
	key, pattern, _ = strings.Cut(selector, "=")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(pattern)
}

func (s *selection) allows(key, value string) bool {
	verdict, known := s.verdicts[[2]string{key, value}]
	if !known {
		for _, pattern := range s.patterns[key] {
			if value != "" && matches(pattern, value) {
				verdict, s.used[[2]string{key, pattern}] = true, true
			}
		}
		s.verdicts[[2]string{key, value}] = verdict
	}
	return verdict
}

func (s *selection) takesDevice(d *Device) bool {
	takes := true
	for key := range s.patterns {
		if value := deviceKeys[key]; value != nil && !s.allows(key, value(d)) {
			takes = false
		}
	}
	return takes
}

func (s *selection) takesLink(design *plan.Design, row int) bool {
	takes := true
	for key := range s.patterns {
		if value := linkKeys[key]; value != nil && (row < 0 || !s.allows(key, value(design, row))) {
			takes = false
		}
	}
	return takes
}

// Narrow chooses the cables and the devices that the report is about.
func (f *Fabric) Narrow(only []string) error {
	s, err := parseSelectors(only)
	if err != nil {
		return err
	}
	for _, d := range f.Devices {
		d.InScope = s.takesDevice(d)
	}
	f.Cables = make([]*Cable, 0, len(f.AllCables))
	for _, c := range f.AllCables {
		c.Index = -1
		if s.takesLink(f.Design, c.Row) && (c.A.Device.InScope || c.Z.Device.InScope) {
			c.Index = len(f.Cables)
			f.Cables = append(f.Cables, c)
			c.A.Device.AtCableInScope, c.Z.Device.AtCableInScope = true, true
		}
	}
	// One mistyped rack among several must not pass unnoticed.
	for _, selector := range only {
		if key, pattern := cutSelector(selector); !s.used[[2]string{key, pattern}] {
			return message.Error("verify.no-match", "selectors", []string{selector})
		}
	}
	if slices.ContainsFunc(only, func(selector string) bool { key, _ := cutSelector(selector); return linkKeys[key] != nil }) {
		for _, d := range f.Devices {
			d.InScope = d.InScope && d.AtCableInScope
		}
	}
	// An audit may be of a host's inside alone, and then has no cable.
	auditsDevice := f.Plan == nil && slices.ContainsFunc(f.Devices, func(d *Device) bool { return d.InScope })
	if len(only) > 0 && len(f.Cables) == 0 && !auditsDevice {
		return message.Error("verify.no-match", "selectors", only)
	}
	return nil
}
