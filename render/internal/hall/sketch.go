package hall

import (
	"slices"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// Sketch is a close-up of some cables: the ports where the work is, the ports that they should
// reach, and the lines between the two as planned and as found. Its ports are named as they are on the metal.
type Sketch struct {
	Near []report.Endpoint `json:"near"`
	Far  []report.Endpoint `json:"far"`
	// Planned is empty where every cable is in its place, since it would only repeat Found.
	Planned []Line `json:"planned"`
	Found   []Line `json:"found"`
}

// Line joins a near port to a far one, each by its place in the sketch.
type Line struct {
	Near   int           `json:"near"`
	Far    int           `json:"far"`
	Status report.Status `json:"status"`
	// LeadsNowhere marks a found line of a port at which no neighbour was found. Far is then only the row to say so in.
	LeadsNowhere bool `json:"leadsNowhere,omitempty"`
}

// Sketch draws the report's cables with these indexes, from the side of a job. The job may be nil.
func (h *Hall) Sketch(cables []int, job *report.Fix) Sketch {
	r, s := h.Report, newSketcher(job)
	// The planned ends go in first and in step, so that the plan is parallel lines and a mistake is a shape.
	for _, i := range cables {
		near, far := s.sides(&r.Cables[i])
		meant, planned := near.Endpoint, r.Cables[i].Status != report.Unplanned
		if r.Plan == nil {
			meant, planned = s.destination(near.Endpoint)
		}
		line := s.line(meant, far.Endpoint, r.Cables[i].Status)
		if planned {
			s.Planned = append(s.Planned, line)
		}
	}
	for _, i := range cables {
		c := &r.Cables[i]
		near, far := s.sides(c)
		if c.Status != report.Miswired || r.Plan == nil {
			s.addFound(near.Endpoint, far.Endpoint, c.Status)
			continue
		}
		if near.Found != nil {
			s.addFound(near.Endpoint, *near.Found, c.Status)
		}
		if far.Found != nil {
			s.addFound(*far.Found, far.Endpoint, c.Status)
		}
	}
	if slices.Equal(s.Planned, s.Found) {
		s.Planned = []Line{}
	}
	for _, ports := range [...][]report.Endpoint{s.Near, s.Far} {
		for i, port := range ports {
			ports[i] = h.Shown(port)
		}
	}
	return s.Sketch
}

// Shown names a port for people: as it is on the metal, and safe to print.
func (h *Hall) Shown(port report.Endpoint) report.Endpoint {
	return report.Endpoint{Device: textfile.Printable(port.Device), Port: textfile.Printable(h.PortLabel(port))}
}

// sketcher is a sketch while it is being drawn.
type sketcher struct {
	Sketch
	// device is where the job is done, and atWork holds the ports that it moves a plug from or to.
	device            string
	atWork            map[report.Endpoint]bool
	destinations      map[report.Endpoint]report.Endpoint
	nearRows, farRows map[report.Endpoint]int
	drawn             map[[2]report.Endpoint]bool
}

func newSketcher(job *report.Fix) *sketcher {
	s := &sketcher{
		Sketch: Sketch{Near: []report.Endpoint{}, Far: []report.Endpoint{}, Planned: []Line{}, Found: []Line{}},
		atWork: map[report.Endpoint]bool{}, destinations: map[report.Endpoint]report.Endpoint{},
		nearRows: map[report.Endpoint]int{}, farRows: map[report.Endpoint]int{}, drawn: map[[2]report.Endpoint]bool{},
	}
	if job == nil {
		return s
	}
	s.device = job.Device
	for _, m := range job.Moves {
		if m.From == nil {
			continue
		}
		s.atWork[*m.From] = true
		if m.To != nil {
			s.atWork[*m.To] = true
			s.destinations[*m.From] = *m.To
		}
	}
	return s
}

// destination is the port that the job moves a plug to. An audit has no plan, so that is all it knows of what should be.
func (s *sketcher) destination(port report.Endpoint) (report.Endpoint, bool) {
	if to, moves := s.destinations[port]; moves {
		return to, true
	}
	return port, false
}

// sides gives first the end of a cable at which the job works.
func (s *sketcher) sides(c *report.Cable) (near, far *report.CableEnd) {
	if s.atWork[c.A.Endpoint] {
		return &c.A, &c.Z
	}
	onlyZIsAtTheJob := c.Z.Device == s.device && c.A.Device != s.device
	if onlyZIsAtTheJob || s.atWork[c.Z.Endpoint] {
		return &c.Z, &c.A
	}
	return &c.A, &c.Z
}

func (s *sketcher) addFound(near, far report.Endpoint, status report.Status) {
	// One wrong cable is reported from both of its ends, and the second time it may come the other way round.
	if s.drawn[[2]report.Endpoint{near, far}] || s.drawn[[2]report.Endpoint{far, near}] {
		return
	}
	s.drawn[[2]report.Endpoint{near, far}] = true
	line := s.line(near, far, status)
	line.LeadsNowhere = status == report.Down || status == report.Pending || status == report.Unverified
	s.Found = append(s.Found, line)
}

func (s *sketcher) line(near, far report.Endpoint, status report.Status) Line {
	return Line{Near: rowOf(near, &s.Near, s.nearRows), Far: rowOf(far, &s.Far, s.farRows), Status: status}
}

// rowOf gives a port's row in a column, to which it adds the port if it is new.
func rowOf(port report.Endpoint, column *[]report.Endpoint, rows map[report.Endpoint]int) int {
	row, ok := rows[port]
	if !ok {
		row = len(*column)
		rows[port] = row
		*column = append(*column, port)
	}
	return row
}
