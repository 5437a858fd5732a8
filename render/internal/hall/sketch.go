package hall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// sketchCables is how many cables a sketch shows. Eight is a host's rails.
const sketchCables = 8

// Sketch is a close-up of a few cables: the ports where the work is, the ports that they should
// reach, and the lines between the two as planned and as found.
type Sketch struct {
	Near    []report.Endpoint `json:"near"`
	Far     []report.Endpoint `json:"far"`
	Planned []Line            `json:"planned"`
	Found   []Line            `json:"found"`
	// More counts the cables that were left out.
	More int `json:"more"`
}

// Line joins a near port to a far one, each by its place in the sketch.
type Line struct {
	Near   int           `json:"near"`
	Far    int           `json:"far"`
	Status report.Status `json:"status"`
}

// NewSketch draws the report's cables with these indexes, from the side of a job. The job may be nil.
func NewSketch(r *report.Report, cables []int, job *report.Fix) Sketch {
	s := Sketch{Near: []report.Endpoint{}, Far: []report.Endpoint{}, Planned: []Line{}, Found: []Line{}}
	s.More = max(0, len(cables)-sketchCables)
	cables = cables[:len(cables)-s.More]
	// The planned ends go in first and in step, so that the plan is parallel lines and a mistake is a shape.
	for _, i := range cables {
		near, far := sides(&r.Cables[i], job)
		meant, planned := near.Endpoint, r.Cables[i].Status != report.Unplanned
		if r.Plan == nil {
			meant, planned = destination(job, near.Endpoint)
		}
		line := s.line(meant, far.Endpoint, r.Cables[i].Status)
		if planned {
			s.Planned = append(s.Planned, line)
		}
	}
	for _, i := range cables {
		c := &r.Cables[i]
		near, far := sides(c, job)
		if c.Status != report.Miswired || r.Plan == nil {
			s.found(near.Endpoint, far.Endpoint, c.Status)
			continue
		}
		if near.Found != nil {
			s.found(near.Endpoint, *near.Found, c.Status)
		}
		if far.Found != nil {
			s.found(*far.Found, far.Endpoint, c.Status)
		}
	}
	s.relabel(r, cables)
	return s
}

// destination is the port that a job moves a plug to. An audit has no plan, so that is all it knows of what should be.
func destination(job *report.Fix, port report.Endpoint) (report.Endpoint, bool) {
	if job != nil {
		for _, m := range job.Moves {
			if m.From != nil && m.To != nil && *m.From == port {
				return *m.To, true
			}
		}
	}
	return port, false
}

// relabel names the ports as a job's words do: by the label on the panel, and without the device's name again.
func (s *Sketch) relabel(r *report.Report, cables []int) {
	labels := map[report.Endpoint]string{}
	for _, i := range cables {
		for _, end := range [...]*report.CableEnd{&r.Cables[i].A, &r.Cables[i].Z} {
			if end.Facts != nil && end.Facts.Detail != nil {
				labels[end.Endpoint] = end.Facts.Detail.PanelLabel
			}
		}
	}
	for _, ports := range [...][]report.Endpoint{s.Near, s.Far} {
		for i, port := range ports {
			ports[i].Port = cmp.Or(labels[port], strings.TrimPrefix(port.Port, port.Device+" "))
		}
	}
}

// sides gives first the end of a cable at which a job works.
func sides(c *report.Cable, job *report.Fix) (near, far *report.CableEnd) {
	if job == nil || movesPlugAt(job, c.A.Endpoint) {
		return &c.A, &c.Z
	}
	onlyZIsAtTheJob := c.Z.Device == job.Device && c.A.Device != job.Device
	if onlyZIsAtTheJob || movesPlugAt(job, c.Z.Endpoint) {
		return &c.Z, &c.A
	}
	return &c.A, &c.Z
}

// movesPlugAt reports whether a job takes a plug from a port, or moves one to it.
func movesPlugAt(job *report.Fix, port report.Endpoint) bool {
	is := func(end *report.Endpoint) bool { return end != nil && *end == port }
	return slices.ContainsFunc(job.Moves, func(m report.Move) bool { return m.From != nil && (is(m.From) || is(m.To)) })
}

func (s *Sketch) found(near, far report.Endpoint, status report.Status) {
	// One wrong cable is reported from both of its ends, and the second time it may come the other way round.
	for _, l := range s.Found {
		drawn := [2]report.Endpoint{s.Near[l.Near], s.Far[l.Far]}
		if drawn == [2]report.Endpoint{near, far} || drawn == [2]report.Endpoint{far, near} {
			return
		}
	}
	s.Found = append(s.Found, s.line(near, far, status))
}

func (s *Sketch) line(near, far report.Endpoint, status report.Status) Line {
	return Line{place(&s.Near, near), place(&s.Far, far), status}
}

func place(ports *[]report.Endpoint, port report.Endpoint) int {
	if i := slices.Index(*ports, port); i >= 0 {
		return i
	}
	*ports = append(*ports, port)
	return len(*ports) - 1
}

// Printable makes the names of a sketch safe to show, in place.
func (s Sketch) Printable() Sketch {
	for _, ports := range [...][]report.Endpoint{s.Near, s.Far} {
		for i, port := range ports {
			ports[i] = report.Endpoint{Device: textfile.Printable(port.Device), Port: textfile.Printable(port.Port)}
		}
	}
	return s
}
