package cabling

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// site is the port at which a job is listed: the first on the crew's walk.
func (j *job) site() *fabric.Port {
	var site *fabric.Port
	consider := func(p *fabric.Port) {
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
			consider(wrongEnd(c))
		}
	}
	return site
}

func walksBefore(p, q *fabric.Port) bool {
	a, b := p.Device, q.Device
	switch {
	case a == b:
	case (a.Planned == nil) != (b.Planned == nil):
		return b.Planned == nil
	case a.Rack() != b.Rack():
		return b.Rack() == "" || a.Rack() != "" && portname.Compare(a.Rack(), b.Rack()) < 0
	case a.U() != b.U():
		return a.U() > b.U()
	}
	return fabric.ComparePorts(p, q) < 0
}

func (j *job) id() string { return j.pattern + "@" + j.site().Subject() }

// fix words a job. The caller adds the findings and the reason.
func (j *job) fix() report.Fix {
	site := j.site()
	d := site.Device
	fix := report.Fix{
		ID: j.id(), Pattern: j.pattern, Owner: report.Crew, Message: words.Sentences(j.task(d), j.byLabel(d)),
		Device: d.Name, Rack: d.Rack(), U: d.U(), Cables: fabric.Indexes(j.cables...),
	}
	slices.Sort(fix.Cables)
	if len(j.steps) == 0 {
		return fix
	}
	fix.Moves = make([]report.Move, len(j.steps))
	ends := make([]report.Endpoint, 2*len(j.steps))
	for i, s := range j.steps {
		if s.from != nil {
			ends[2*i], fix.Moves[i].From = s.from.Endpoint(), &ends[2*i]
		}
		if s.to != nil {
			ends[2*i+1], fix.Moves[i].To = s.to.Endpoint(), &ends[2*i+1]
			fix.Moves[i].Label = s.to.PlugLabel()
		}
	}
	return fix
}

// seenFrom names a port for someone who stands at a device.
func seenFrom(p *fabric.Port, d *fabric.Device) string { return partFrom(p.Device, d, p.Label()) }

func partFrom(d *fabric.Device, here *fabric.Device, part string) string {
	if d == here {
		return part
	}
	return placeFrom(d, here) + " " + part
}

// naming names the parts of a job for someone who stands at a device. A job that reaches others names the device
// every time, because "leaf1 swp1 and swp2" reads as two ports of leaf1.
func (j *job) naming(here *fabric.Device) func(d *fabric.Device, part string) string {
	elsewhere := func(p *fabric.Port) bool { return p != nil && p.Device != here }
	spans := slices.ContainsFunc(j.steps, func(s step) bool { return elsewhere(s.from) || elsewhere(s.to) })
	return func(d *fabric.Device, part string) string {
		if d == here && spans {
			return d.Name + " " + part
		}
		return partFrom(d, here, part)
	}
}

// isExchange reports whether the job is made of swaps alone.
func (j *job) isExchange() bool {
	goesTo := make(map[*fabric.Port]*fabric.Port, len(j.steps))
	for _, s := range j.steps {
		goesTo[s.from] = s.to
	}
	return !slices.ContainsFunc(j.steps, func(s step) bool { return goesTo[s.to] != s.from })
}

// placeFrom is like place, with the rack if that is another.
func placeFrom(d *fabric.Device, here *fabric.Device) string {
	switch {
	case d.Rack() == "" || d.Rack() == here.Rack():
		return d.Place()
	case d.U() == 0:
		return d.Name + " (" + d.Rack() + ")"
	}
	return d.Name + " (" + d.Rack() + " U" + strconv.Itoa(d.U()) + ")"
}

func (j *job) task(d *fabric.Device) plan.Text {
	switch j.pattern {
	case patternTrace:
		return j.traceTask(d)
	case patternDeviceSwap:
		return j.deviceTask(d)
	case patternRewire, patternTakeOut:
		if !j.wholePlugs {
			return message.New("job.steps", "place", d.Place(), "steps", j.stepWords(d))
		}
	}
	pairs := j.pairs(d)
	count := len(pairs)
	switch {
	case j.pattern == patternSwap && j.wholePlugs:
		return message.New("job.swap-plugs", "place", d.Place(), "a", pairs[0][0], "b", pairs[0][1])
	case j.wholePlugs:
		return message.New("job.move-plugs", "place", d.Place(), "count", count, "moves", arrows(pairs, " → "))
	case j.pattern == patternSwap:
		return message.New("job.swap", "place", d.Place(), "a", pairs[0][0], "b", pairs[0][1])
	case j.pattern == patternMove:
		return message.New("job.move", "place", d.Place(), "from", pairs[0][0], "to", pairs[0][1])
	case j.pattern == patternReverse:
		return message.New("job.reverse", "place", d.Place(), "count", len(j.steps), "moves", arrows(pairs, " ↔ "))
	case j.pattern == patternLegs:
		shared := j.steps[0].stays
		cage, _, _ := legOf(shared)
		if j.isExchange() {
			return message.New("job.swap-legs", "place", d.Place(),
				"plug", shared.Device.Name+" "+cage, "moves", arrows(pairs, " ↔ "))
		}
		return message.New("job.legs", "place", d.Place(),
			"plug", shared.Device.Name+" "+cage, "moves", arrows(pairs, " → "))
	case j.pattern == patternShift:
		return message.New("job.shift", "place", d.Place(), "count", count, "moves", arrows(pairs, " → "))
	}
	return message.New("job.rotate", "place", d.Place(), "count", count, "moves", arrows(pairs, " → "))
}

// socketNames names the sockets of a job for someone who stands at a device: ports, or the cages of whole plugs.
func (j *job) socketNames(d *fabric.Device) func(*fabric.Port) string {
	part := j.naming(d)
	return func(p *fabric.Port) string {
		if cage, _, _ := legOf(p); j.wholePlugs {
			return part(p.Device, cage)
		}
		return part(p.Device, p.Label())
	}
}

// pairs names where each plug is and where it goes. Of two plugs that are exchanged, it may give only one.
func (j *job) pairs(d *fabric.Device) [][2]string {
	name, steps := j.socketNames(d), j.steps
	if j.pattern == patternReverse || j.pattern == patternLegs && j.isExchange() {
		steps = slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return fabric.ComparePorts(s.from, s.to) > 0 })
		slices.SortFunc(steps, func(a, b step) int { return fabric.ComparePorts(a.from, b.from) })
	}
	pairs := make([][2]string, len(steps))
	for i, s := range steps {
		pairs[i] = [2]string{name(s.from), name(s.to)}
	}
	return withoutRepeats(pairs)
}

// withoutRepeats keeps the first of the pairs that the legs of one plug all give.
func withoutRepeats(pairs [][2]string) [][2]string {
	listed := make(map[[2]string]bool, len(pairs))
	return slices.DeleteFunc(pairs, func(pair [2]string) bool {
		isRepeat := listed[pair]
		listed[pair] = true
		return isRepeat
	})
}

// byLabel says which label goes to which port. It is zero where the plan has no labels.
func (j *job) byLabel(d *fabric.Device) plan.Text {
	if j.pattern == patternDeviceSwap {
		return plan.Text{}
	}
	var targets []*fabric.Port
	for _, s := range j.steps {
		if s.to != nil && cmp.Or(s.to.PlugLabel(), s.to.PlugID()) != "" {
			targets = append(targets, s.to)
		}
	}
	slices.SortFunc(targets, fabric.ComparePorts)
	return labelsTo(targets, j.wholePlugs, j.socketNames(d))
}

// labelsTo pairs planned ports with the labels of their plugs. A plug that several legs share has the name of their cable.
func labelsTo(ports []*fabric.Port, wholePlugs bool, name func(*fabric.Port) string) plan.Text {
	var pairs [][2]string
	for _, p := range ports {
		label := cmp.Or(p.PlugLabel(), p.PlugID())
		if wholePlugs {
			label = p.PlugID()
		}
		if label != "" {
			pairs = append(pairs, [2]string{label, name(p)})
		}
	}
	// Legs that share one label cannot be told apart by it.
	pairs, uses := withoutRepeats(pairs), map[string]int{}
	for _, pair := range pairs {
		uses[pair[0]]++
	}
	pairs = slices.DeleteFunc(pairs, func(pair [2]string) bool { return uses[pair[0]] > 1 })
	if len(pairs) == 0 {
		return plan.Text{}
	}
	return message.New("job.by-label", "labels", arrows(pairs, " → "))
}

func arrows(pairs [][2]string, arrow string) string {
	joined := make([]string, len(pairs))
	for i, pair := range pairs {
		joined[i] = pair[0] + arrow + pair[1]
	}
	return strings.Join(joined, ", ")
}

func (j *job) stepWords(d *fabric.Device) plan.Text {
	var steps []plan.Text
	part := j.naming(d)
	name := func(p *fabric.Port) string { return part(p.Device, p.Label()) }
	for _, s := range j.steps {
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
			next = message.New("job.step-take-out", "port", name(s.from), "far", s.stays.Text())
		}
		steps = append(steps, next)
	}
	return words.Steps(steps)
}

func (j *job) traceTask(d *fabric.Device) plan.Text {
	var pairs [][2]string
	for _, c := range j.cables {
		p := wrongEnd(c)
		pairs = append(pairs, [2]string{seenFrom(p, d), seenFrom(c.Other(p), d)})
	}
	return message.New("job.trace", "place", d.Place(), "count", len(j.cables), "cables", arrows(pairs, " ↔ "))
}

// devices lists the boxes that a job takes plugs from or to, in order of name.
func (j *job) devices() []*fabric.Device {
	var devices []*fabric.Device
	listed := map[*fabric.Device]bool{}
	for _, s := range j.steps {
		for _, d := range [...]*fabric.Device{s.from.Device, s.to.Device} {
			if !listed[d] {
				listed[d] = true
				devices = append(devices, d)
			}
		}
	}
	slices.SortFunc(devices, func(a, b *fabric.Device) int { return portname.Compare(a.Name, b.Name) })
	return devices
}

func (j *job) deviceTask(d *fabric.Device) plan.Text {
	var others []string
	for _, other := range j.devices() {
		if other != d {
			others = append(others, placeFrom(other, d))
		}
	}
	first := j.steps[0]
	fromAnotherBox := func(s step) bool { return s.from.Device != first.from.Device }
	if len(others) == 1 && !slices.ContainsFunc(j.steps, fromAnotherBox) {
		return message.New("job.stand-in", "place", d.Place(), "box", first.from.Device.Name, "planned", first.to.Device.Name)
	}
	return message.New("job.device-swap", "place", d.Place(), "others", others)
}
