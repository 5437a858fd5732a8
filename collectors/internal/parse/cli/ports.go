package cli

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Priorities is how many PFC has.
const Priorities = 8

// IsPriority reports whether a word is the number of a PFC priority.
func IsPriority(word string) bool { return screen.IsNumber(word) && fact.Int(word) < Priorities }

// SetStatus sets a port's states from a word such as "connected", "notconnect" or "disabled".
func (r *Reader) SetStatus(name, status string) {
	port := r.Port(name)
	switch lower := strings.ToLower(status); {
	case lower == "":
	case lower == "connected" || lower == "up":
		port.Admin, port.Oper = snapshot.Up, snapshot.Up
	case lower == "disabled" || strings.HasPrefix(lower, "admin"):
		port.Admin, port.Oper = snapshot.Down, snapshot.Down
	default:
		port.Oper = snapshot.Down
		r.SetWhyDown(name, status)
	}
}

// SetWhyDown records a device's words on a port that is down, and the empty cage that they may tell of.
func (r *Reader) SetWhyDown(name, words string) {
	fact.WhyDown(&r.Builder, name, words)
	if detail := r.Port(name).Detail; detail != nil && detail.DownReason == snapshot.NoModule {
		r.Optic(name).Present = new(false)
	}
}

// SetModuleType records what a table of ports says is in a cage.
func (r *Reader) SetModuleType(name, text string) {
	text = fact.Text(text)
	switch {
	case strings.EqualFold(text, "not present"):
		r.Optic(name).Present = new(false)
	case strings.Contains(strings.ToUpper(text), "BASE") || strings.Contains(text, "SFP"):
		r.Optic(name).Type = text
	}
}

// AddAddress records a port's address, if it is given with its prefix length.
func (r *Reader) AddAddress(name, prefix string) {
	if strings.Contains(prefix, "/") && !strings.HasPrefix(prefix, "0.0.0.0") && !strings.HasPrefix(prefix, "/") {
		detail := r.Detail(name)
		detail.Addresses = append(detail.Addresses, strings.Clone(prefix))
	}
}

// SetMember records the aggregate that a port belongs to, and whether the port carries its traffic.
func (r *Reader) SetMember(name, lag string, active bool) {
	detail := r.Detail(name)
	detail.LAG, detail.LAGActive = strings.Clone(lag), &active
}

// SetTotalPauses records the PFC frames of a port that does not count them by priority.
func (r *Reader) SetTotalPauses(name, received, sent string) {
	if pauses := (snapshot.Pauses{Received: fact.Count(received), Sent: fact.Count(sent)}); pauses != (snapshot.Pauses{}) {
		r.Counters(name).PFC = []snapshot.Pauses{pauses}
	}
}

// PriorityList reads "3", "3 4", "34", "3,4" or "0,2-4".
func PriorityList(s string) []int {
	var list []int
	for i, c := range []byte(s) {
		if c < '0' || c >= '0'+Priorities {
			continue
		}
		first := int(c - '0')
		if i > 0 && s[i-1] == '-' && len(list) > 0 {
			first = list[len(list)-1] + 1
		}
		for p := first; p <= int(c-'0'); p++ {
			if !slices.Contains(list, p) {
				list = append(list, p)
			}
		}
	}
	return list
}

// Limits reads a module's thresholds, from the lowest to the highest. All four equal means that it has none.
func Limits(read func(string) *float64, lowAlarm, lowWarning, highWarning, highAlarm string) snapshot.Thresholds {
	if lowAlarm == highAlarm && lowWarning == highWarning {
		return snapshot.Thresholds{}
	}
	return snapshot.Thresholds{
		LowAlarm: read(lowAlarm), LowWarning: read(lowWarning), HighWarning: read(highWarning), HighAlarm: read(highAlarm),
	}
}

// Epoch is a device's date for when its counters were cleared.
func Epoch(s string) string {
	s = fact.Text(screen.UpTo(s, " ("))
	if strings.EqualFold(s, "never") {
		return ""
	}
	return s
}
