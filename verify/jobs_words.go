package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// stepsListed is how many steps a job spells out. Its moves list them all.
const stepsListed = 12

// site is the port at which a job is listed: the first on the crew's walk.
func (j *job) site() *port {
	var site *port
	consider := func(p *port) {
		if p != nil && (site == nil || walksBefore(p, site)) {
			site = p
		}
	}
	for _, s := range j.steps {
		consider(s.from)
		consider(s.to)
	}
	if site == nil {
		for _, c := range j.cables {
			consider(c.wrongEnd())
		}
	}
	return site
}

func walksBefore(p, q *port) bool {
	a, b := p.dev, q.dev
	switch {
	case a == b:
	case (a.planned == nil) != (b.planned == nil):
		return b.planned == nil
	case a.rack() != b.rack():
		return b.rack() == "" || a.rack() != "" && portname.Compare(a.rack(), b.rack()) < 0
	case a.u() != b.u():
		return a.u() > b.u()
	}
	return comparePorts(p, q) < 0
}

func (j *job) id() string { return j.pattern + "@" + j.site().subject() }

// fix words a job. The caller adds the findings and the reason.
func (j *job) fix() report.Fix {
	site := j.site()
	d := site.dev
	fix := report.Fix{
		ID: j.id(), Pattern: j.pattern, Owner: report.Crew, Message: j.task(d),
		Device: d.name, Rack: d.rack(), U: d.u(), Cables: indexes(j.cables...),
	}
	slices.Sort(fix.Cables)
	if len(j.steps) == 0 {
		return fix
	}
	fix.Moves = make([]report.Move, len(j.steps))
	ends := make([]report.Endpoint, 2*len(j.steps))
	for i, s := range j.steps {
		if s.from != nil {
			ends[2*i], fix.Moves[i].From = s.from.endpoint(), &ends[2*i]
		}
		if s.to != nil {
			ends[2*i+1], fix.Moves[i].To = s.to.endpoint(), &ends[2*i+1]
		}
	}
	return fix
}

// seenFrom names a port for someone who stands at a device.
func (p *port) seenFrom(d *device) string { return p.dev.partFrom(d, p.label()) }

func (d *device) partFrom(here *device, part string) string {
	if d == here {
		return part
	}
	return d.placeFrom(here) + " " + part
}

// naming names the parts of a job for someone who stands at a device. A job that reaches others names the device
// every time, because "leaf1 swp1 and swp2" reads as two ports of leaf1.
func (j *job) naming(here *device) func(d *device, part string) string {
	elsewhere := func(p *port) bool { return p != nil && p.dev != here }
	spans := slices.ContainsFunc(j.steps, func(s step) bool { return elsewhere(s.from) || elsewhere(s.to) })
	return func(d *device, part string) string {
		if d == here && spans {
			return d.name + " " + part
		}
		return d.partFrom(here, part)
	}
}

// isExchange reports whether the job is made of swaps alone.
func (j *job) isExchange() bool {
	goesTo := make(map[*port]*port, len(j.steps))
	for _, s := range j.steps {
		goesTo[s.from] = s.to
	}
	return !slices.ContainsFunc(j.steps, func(s step) bool { return goesTo[s.to] != s.from })
}

// placeFrom is like place, with the rack if that is another.
func (d *device) placeFrom(here *device) string {
	switch {
	case d.rack() == "" || d.rack() == here.rack():
		return d.place()
	case d.u() == 0:
		return d.name + " (" + d.rack() + ")"
	}
	return d.name + " (" + d.rack() + " U" + strconv.Itoa(d.u()) + ")"
}

func (j *job) task(d *device) plan.Text {
	switch j.pattern {
	case patternTrace:
		return j.traceTask(d)
	case patternDeviceSwap:
		return j.deviceTask(d)
	case patternRewire, patternTakeOut:
		if !j.wholePlugs {
			return message.New("job.steps", "place", d.place(), "steps", j.stepWords(d))
		}
	}
	pairs, count := j.pairs(d)
	switch {
	case j.pattern == patternSwap && j.wholePlugs:
		return message.New("job.swap-plugs", "place", d.place(), "a", pairs[0][0], "b", pairs[0][1])
	case j.wholePlugs:
		return message.New("job.move-plugs", "place", d.place(), "count", count, "moves", arrows(pairs, count, " → "))
	case j.pattern == patternSwap:
		return message.New("job.swap", "place", d.place(), "a", pairs[0][0], "b", pairs[0][1])
	case j.pattern == patternMove:
		return message.New("job.move", "place", d.place(), "from", pairs[0][0], "to", pairs[0][1])
	case j.pattern == patternReverse:
		return message.New("job.reverse", "place", d.place(), "count", len(j.steps), "moves", arrows(pairs, count, " ↔ "))
	case j.pattern == patternLegs:
		shared := j.steps[0].stays
		cage, _, _ := legOf(shared)
		if j.isExchange() {
			return message.New("job.swap-legs", "place", d.place(), "plug", shared.dev.name+" "+cage, "moves", arrows(pairs, count, " ↔ "))
		}
		return message.New("job.legs", "place", d.place(), "plug", shared.dev.name+" "+cage, "moves", arrows(pairs, count, " → "))
	case j.pattern == patternShift:
		return message.New("job.shift", "place", d.place(), "count", count, "moves", arrows(pairs, count, " → "))
	}
	return message.New("job.rotate", "place", d.place(), "count", count, "moves", arrows(pairs, count, " → "))
}

// pairs names where the first few plugs are and where they go, and counts them all.
func (j *job) pairs(d *device) (pairs [][2]string, count int) {
	part := j.naming(d)
	name := func(p *port) string {
		if cage, _, _ := legOf(p); j.wholePlugs {
			return part(p.dev, cage)
		}
		return part(p.dev, p.label())
	}
	steps := j.steps
	if j.pattern == patternReverse || j.pattern == patternLegs && j.isExchange() {
		steps = slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return comparePorts(s.from, s.to) > 0 })
		slices.SortFunc(steps, func(a, b step) int { return comparePorts(a.from, b.from) })
	}
	if !j.wholePlugs {
		for _, s := range steps[:min(len(steps), stepsListed)] {
			pairs = append(pairs, [2]string{name(s.from), name(s.to)})
		}
		return pairs, len(steps)
	}
	listed := map[[2]string]bool{}
	for _, s := range steps {
		if pair := [2]string{name(s.from), name(s.to)}; !listed[pair] {
			listed[pair], pairs = true, append(pairs, pair)
		}
	}
	return pairs[:min(len(pairs), stepsListed)], len(pairs)
}

func arrows(pairs [][2]string, count int, arrow string) plan.Text {
	words := make([]string, len(pairs))
	for i, pair := range pairs {
		words[i] = pair[0] + arrow + pair[1]
	}
	return andMoreMoves(message.Verbatim(strings.Join(words, ", ")), count-len(pairs))
}

func andMoreMoves(listed plan.Text, rest int) plan.Text {
	if rest <= 0 {
		return listed
	}
	return message.New("job.more-moves", "listed", listed, "count", rest)
}

func (j *job) stepWords(d *device) plan.Text {
	var words plan.Text
	part := j.naming(d)
	name := func(p *port) string { return part(p.dev, p.label()) }
	for _, s := range j.steps[:min(len(j.steps), stepsListed)] {
		var next plan.Text
		switch {
		case s.from == nil:
			next = message.New("job.step-plug-in", "a", name(s.to), "z", name(s.stays))
		case s.to != nil:
			next = message.New("job.step-move", "from", name(s.from), "to", name(s.to))
		case s.stays == s.from:
			next = message.New("job.step-loopback", "port", name(s.from))
		case s.stays == nil:
			next = message.New("job.step-unknown", "port", name(s.from))
		default:
			next = message.New("job.step-take-out", "port", name(s.from), "far", s.stays.text())
		}
		if !words.IsZero() {
			next = message.New("job.then", "first", words, "next", next)
		}
		words = next
	}
	return andMoreMoves(words, len(j.steps)-stepsListed)
}

func (j *job) traceTask(d *device) plan.Text {
	var pairs [][2]string
	for _, c := range j.cables[:min(len(j.cables), stepsListed)] {
		p := c.wrongEnd()
		pairs = append(pairs, [2]string{p.seenFrom(d), c.other(p).seenFrom(d)})
	}
	return message.New("job.trace", "place", d.place(), "count", len(j.cables), "cables", arrows(pairs, len(j.cables), " ↔ "))
}

// devices lists the boxes that a job takes plugs from or to, in order of name.
func (j *job) devices() []*device {
	var devices []*device
	listed := map[*device]bool{}
	for _, s := range j.steps {
		for _, d := range [...]*device{s.from.dev, s.to.dev} {
			if !listed[d] {
				listed[d], devices = true, append(devices, d)
			}
		}
	}
	slices.SortFunc(devices, func(a, b *device) int { return portname.Compare(a.name, b.name) })
	return devices
}

func (j *job) deviceTask(d *device) plan.Text {
	var others []string
	for _, other := range j.devices() {
		if other != d {
			others = append(others, other.placeFrom(d))
		}
	}
	if first := j.steps[0]; len(others) == 1 && !slices.ContainsFunc(j.steps, func(s step) bool { return s.from.dev != first.from.dev }) {
		return message.New("job.stand-in", "place", d.place(), "box", first.from.dev.name, "planned", first.to.dev.name)
	}
	return message.New("job.device-swap", "place", d.place(), "others", words.SomeOf(others))
}
