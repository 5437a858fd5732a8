package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Scope lists the planned devices that a run with these selectors has to read: those at both ends of
// every cable in scope. It fails as Run does.
func Scope(p *plan.Plan, only []string) ([]string, error) {
	f := match(p, nil, Options{})
	if err := f.narrow(only); err != nil {
		return nil, err
	}
	var names []string
	for _, d := range f.devices {
		if d.inScope || d.touched {
			names = append(names, d.name)
		}
	}
	return names, nil
}

var (
	deviceKeys = map[string]func(*device) string{
		"device": func(d *device) string { return d.name },
		"rack":   (*device).rack,
		"role":   func(d *device) string { return string(d.role) },
		"room": func(d *device) string {
			if d.planned == nil {
				return ""
			}
			return d.planned.Room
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

func (s *selection) takesDevice(d *device) bool {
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

// narrow chooses the cables and the devices that the report is about.
func (f *fabric) narrow(only []string) error {
	s, err := parseSelectors(only)
	if err != nil {
		return err
	}
	for _, d := range f.devices {
		d.inScope = s.takesDevice(d)
	}
	f.cables = make([]*cable, 0, len(f.all))
	for _, c := range f.all {
		if c.index = -1; s.takesLink(f.design, c.row) && (c.a.dev.inScope || c.z.dev.inScope) {
			c.index, f.cables = len(f.cables), append(f.cables, c)
			c.a.dev.touched, c.z.dev.touched = true, true
		}
	}
	// One mistyped rack among several must not pass unnoticed.
	for _, selector := range only {
		if key, pattern := cutSelector(selector); !s.used[[2]string{key, pattern}] {
			return message.Error("verify.no-match", "selectors", []string{selector})
		}
	}
	if slices.ContainsFunc(only, func(selector string) bool { key, _ := cutSelector(selector); return linkKeys[key] != nil }) {
		for _, d := range f.devices {
			d.inScope = d.inScope && d.touched
		}
	}
	if len(only) > 0 && len(f.cables) == 0 && (f.plan != nil || !slices.ContainsFunc(f.devices, func(d *device) bool { return d.inScope })) {
		return message.Error("verify.no-match", "selectors", only)
	}
	return nil
}
