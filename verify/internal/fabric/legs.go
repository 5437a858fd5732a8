package fabric

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// legPattern is how cut sheets write a leg of a breakout: cage/group/leg, cage/leg, cage:leg, or swp3_s1.
var legPattern = regexp.MustCompile(`^(?:swp|port|p)? ?(\d{1,3})(?:/([12])/|([/:])|[-_. ]?(s))([0-8])$`)

// typedLeg is such a port. It has a group, or a mark before its leg.
type typedLeg struct {
	cage, group, leg int
	mark             string
}

// legStyle is what a device's planned ports, taken together, show of how they are written.
type legStyle struct {
	// fromZero is set if some leg is 0. People count from 1, and Cumulus Linux from 0.
	fromZero bool
	// hasCages is false where every port starts with 0 or 1, which may be a slot: 1/5 is then port 5.
	hasCages bool
}

func legStyles(links []plan.Link) map[string]legStyle {
	styles := map[string]legStyle{}
	for i := range links {
		for _, end := range [2]*plan.End{&links[i].A, &links[i].Z} {
			if m := parseLeg(end.Port); m != nil {
				style := styles[end.Device]
				style.fromZero = style.fromZero || m.mark != "s" && m.leg == 0
				style.hasCages = style.hasCages || m.cage > 1
				styles[end.Device] = style
			}
		}
	}
	return styles
}

func parseLeg(port string) *typedLeg {
	if !strings.ContainsAny(port, "/:-_. ") {
		return nil
	}
	m := legPattern.FindStringSubmatch(strings.ToLower(port))
	if m == nil {
		return nil
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // the pattern has let only digits through
		return n
	}
	return &typedLeg{cage: number(m[1]), group: number(m[2]), mark: m[3] + m[4], leg: number(m[5])}
}

// legName is what Cumulus Linux calls a planned leg, as swp3s1 for 3/1/2, or "".
func (d *Device) legName(port string, style legStyle) string {
	m := parseLeg(port)
	if m == nil || d.Role == plan.Host {
		return ""
	}
	cage, leg := "swp"+strconv.Itoa(m.cage), m.leg
	if !style.fromZero && m.mark != "s" {
		leg--
	}
	switch {
	case m.mark == "/" && !style.hasCages:
		return ""
	case m.group == 2:
		// The second group of a twin-port cage has the upper half of its legs, so their number must be known.
		legs := 0
		for i := range d.PortFacts {
			if strings.HasPrefix(d.PortFacts[i].Name, cage+"s") {
				legs++
			}
		}
		if d.Tables.Ports.State != snapshot.Complete || legs < 2 {
			return ""
		}
		leg += legs / 2
	}
	return cage + "s" + strconv.Itoa(leg)
}

// alsoCall lets a port that the device did not list be found by a second name.
func (d *Device) alsoCall(p *Port, name string) {
	if name == "" || d.exactly(name) != nil {
		return
	}
	d.addName(name, p)
	if d.byKey != nil {
		Claim(d.byKey, name, p)
	}
}
