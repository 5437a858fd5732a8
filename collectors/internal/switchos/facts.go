package switchos

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// frameHeaderBytes is the Ethernet header and checksum, which a maximum frame length counts.
const frameHeaderBytes = 18

// priorities is how many PFC has.
const priorities = 8

// status sets a port's states from a word such as "connected", "notconnect" or "disabled".
func (r *reader) status(name, status string) {
	port := r.Port(name)
	switch lower := strings.ToLower(status); {
	case lower == "":
	case lower == "connected" || lower == "up":
		port.Admin, port.Oper = snapshot.Up, snapshot.Up
	case lower == "disabled" || strings.HasPrefix(lower, "admin"):
		port.Admin, port.Oper = snapshot.Down, snapshot.Down
	default:
		port.Oper = snapshot.Down
		r.whyDown(name, status)
	}
}

// whyDown records a device's words on a port that is down, and the empty cage that they may tell of.
func (r *reader) whyDown(name, words string) {
	fact.WhyDown(&r.Builder, name, words)
	if detail := r.Port(name).Detail; detail != nil && detail.DownReason == snapshot.NoModule {
		r.Optic(name).Present = new(false)
	}
}

// moduleType records what a table of ports says is in a cage.
func (r *reader) moduleType(name, text string) {
	switch text = fact.Text(text); {
	case strings.EqualFold(text, "not present"):
		r.Optic(name).Present = new(false)
	case strings.Contains(strings.ToUpper(text), "BASE") || strings.Contains(text, "SFP"):
		r.Optic(name).Type = text
	}
}

func (r *reader) address(name, prefix string) {
	if strings.Contains(prefix, "/") && !strings.HasPrefix(prefix, "0.0.0.0") && !strings.HasPrefix(prefix, "/") {
		detail := r.Detail(name)
		detail.Addresses = append(detail.Addresses, strings.Clone(prefix))
	}
}

func (r *reader) member(name, lag string, active bool) {
	detail := r.Detail(name)
	detail.LAG, detail.LAGActive = strings.Clone(lag), &active
}

// totalPauses records the PFC frames of a port that does not count them by priority.
func (r *reader) totalPauses(name, received, sent string) {
	if pauses := (snapshot.Pauses{Received: fact.Count(received), Sent: fact.Count(sent)}); pauses != (snapshot.Pauses{}) {
		r.Counters(name).PFC = []snapshot.Pauses{pauses}
	}
}

// priorityList reads "3", "3 4", "34", "3,4" or "0,2-4".
func priorityList(s string) []int {
	var list []int
	for i, c := range []byte(s) {
		if c < '0' || c >= '0'+priorities {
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

// limits reads a module's thresholds, from the lowest to the highest. All four equal means that it has none.
func limits(read func(string) *float64, lowAlarm, lowWarning, highWarning, highAlarm string) snapshot.Thresholds {
	if lowAlarm == highAlarm && lowWarning == highWarning {
		return snapshot.Thresholds{}
	}
	return snapshot.Thresholds{LowAlarm: read(lowAlarm), LowWarning: read(lowWarning), HighWarning: read(highWarning), HighAlarm: read(highAlarm)}
}

// epoch is a device's date for when its counters were cleared.
func epoch(s string) string {
	if s = fact.Text(upTo(s, " (")); strings.EqualFold(s, "never") {
		return ""
	}
	return s
}

// sinceLatest is how long before now the latest of some dates lies. All are by one clock, so the zone does not matter.
func sinceLatest(now string, dates ...string) *int64 {
	read := func(s string) time.Time {
		at, _ := time.Parse(time.DateTime, s[:min(len(s), len(time.DateTime))])
		return at
	}
	var latest time.Time
	for _, date := range dates {
		if at := read(date); at.After(latest) {
			latest = at
		}
	}
	if latest.IsZero() || read(now).IsZero() {
		return nil
	}
	return fact.Age(read(now).Sub(latest).Seconds())
}

// between is the seconds from one Unix time to another.
func between(then, now string) *int64 {
	if fact.Amount(then) == 0 || fact.Amount(now) == 0 {
		return nil
	}
	return fact.Age(fact.Amount(now) - fact.Amount(then))
}

// macTable reads any platform's table of learned addresses, whose rows all hold a MAC, a type and, after the MAC, a port.
func macTable(names spelling) func(*reader) {
	learned := func(w string) bool {
		return slices.Contains([]string{"dynamic", "learned", "learnt", "learn", "d", "dl"}, strings.ToLower(w))
	}
	return func(r *reader) {
		var table fact.MACTable
		for words := range r.rows() {
			mac := slices.IndexFunc(words, func(w string) bool { return len(w) > 12 && fact.MAC(w) != "" })
			if mac < 0 || !slices.ContainsFunc(words[mac:], learned) {
				continue
			}
			if port := slices.IndexFunc(words[mac+1:], isPort); port >= 0 {
				table.Learn(names.long(upTo(words[mac+1+port], ".")), words[mac])
			}
		}
		table.AddTo(&r.Builder)
		r.empty = true
	}
}

var flagged = pattern(`([A-Za-z-]*\d[\d/:]*) *\(([^)]*)\)`)

// portChannels reads the summary in which each channel is followed by its members: "Po1(SU) LACP Eth1/1(P) Eth1/2(D)".
func portChannels(names spelling, barePort string) func(*reader) {
	return func(r *reader) {
		lag := ""
		for _, match := range flagged().FindAllStringSubmatch(r.text, -1) {
			name := match[1]
			if isNumber(name[:1]) {
				name = barePort + name
			}
			if name = names.long(name); fact.Logical(name) {
				lag = name
			} else if lag != "" && !strings.HasPrefix(name, "PEt") { // EOS also lists its MLAG peer's ports
				r.member(name, lag, strings.HasPrefix(match[2], "P"))
			}
		}
		r.empty = true
	}
}

// bitmap lists the bits of a hexadecimal number.
func bitmap(hex string) []int {
	bits, _ := strconv.ParseUint(strings.Trim(hex, "() "), 16, priorities)
	var list []int
	for p := range priorities {
		if bits&(1<<p) != 0 {
			list = append(list, p)
		}
	}
	return list
}
