package verify

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

var hallTime = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// hall is a plan and the cables as they are plugged. Its ports are written "device:port".
//
//	h := newHall("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2")
//	h.swap("leaf1:swp1", "leaf1:swp2")
//	h.port("gpu1:eth0").MTU = 1500 // the first look at a reading ends the plugging
//	report := h.run(t, Options{})
type hall struct {
	plan *plan.Plan
	// built joins each port that holds a plug to the one at the cable's other end.
	built    map[string]string
	ports    map[string][]string
	planned  map[string]int
	readings map[string]*snapshot.Reading
	extra    []*snapshot.Reading
}

// newHall plans and plugs cables. A device's role follows from its name: leaf…, spine…, core…, else host.
func newHall(cables ...string) *hall {
	h := &hall{plan: &plan.Plan{}, built: map[string]string{}, ports: map[string][]string{}, planned: map[string]int{}}
	for _, c := range cables {
		a, z, _ := strings.Cut(c, " ")
		h.add(a, z)
	}
	return h
}

// railHall has one unit: gpuN's railR is on swpN of leafR, and each leaf has two uplinks to each spine from swp33.
func railHall(hosts, rails, spines int) *hall {
	h := newHall()
	for n := 1; n <= hosts; n++ {
		for r := range rails {
			h.add(fmt.Sprintf("gpu%d:rail%d", n, r), fmt.Sprintf("leaf%d:swp%d", r, n)).Rail = new(r)
		}
	}
	for r := range rails {
		for up := range 2 * spines {
			h.add(fmt.Sprintf("leaf%d:swp%d", r, 33+up), fmt.Sprintf("spine%d:swp%d", up/2, 2*r+up%2+1))
		}
	}
	return h
}

func endpointOf(port string) report.Endpoint {
	device, name, _ := strings.Cut(port, ":")
	return report.Endpoint{device, name}
}

func spell(e report.Endpoint) string { return e.Device + ":" + e.Port }

// add plans and plugs a cable. The link may be changed until the next is added.
func (h *hall) add(a, z string) *plan.Link {
	link := plan.Link{SpeedMbps: 400000, Source: plan.Source{File: "plan.csv", Row: len(h.plan.Links) + 2}}
	for i, end := range []*plan.End{&link.A, &link.Z} {
		e := endpointOf([]string{a, z}[i])
		end.Device, end.Port = e.Device, e.Port
		if _, known := h.planned[e.Device]; !known {
			role := plan.Host
			for _, r := range []plan.Role{plan.Leaf, plan.Spine, plan.Core} {
				if strings.HasPrefix(e.Device, string(r)) {
					role = r
				}
			}
			h.planned[e.Device] = len(h.plan.Devices)
			h.plan.Devices = append(h.plan.Devices, plan.Device{Name: e.Device, Role: role})
		}
	}
	h.plan.Links = append(h.plan.Links, link)
	h.plug(a, z)
	return &h.plan.Links[len(h.plan.Links)-1]
}

func (h *hall) device(name string) *plan.Device { return &h.plan.Devices[h.planned[name]] }

// spare gives a device a port, unless it has it.
func (h *hall) spare(port string) {
	if e := endpointOf(port); !slices.Contains(h.ports[e.Device], e.Port) {
		h.ports[e.Device] = append(h.ports[e.Device], e.Port)
	}
}

func (h *hall) plug(a, z string) {
	h.spare(a)
	h.spare(z)
	h.built[a], h.built[z] = z, a
}

// unplug takes out the cables that are in these ports.
func (h *hall) unplug(ports ...string) {
	for _, port := range ports {
		delete(h.built, h.built[port])
		delete(h.built, port)
	}
}

// move takes the plugs from each first port to each second, all at once.
func (h *hall) move(pairs ...string) {
	to, far := map[string]string{}, map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		if other, plugged := h.built[pairs[i]]; plugged {
			to[pairs[i]], far[pairs[i]] = pairs[i+1], other
		}
	}
	h.unplug(slices.Collect(maps.Keys(to))...)
	for _, from := range slices.Sorted(maps.Keys(to)) {
		other := far[from]
		if moved, ok := to[other]; ok {
			other = moved
		}
		h.plug(to[from], other)
	}
}

func (h *hall) swap(a, b string) { h.move(a, b, b, a) }

// powerOff takes devices off the network: they do not answer, and their cables are dark.
func (h *hall) powerOff(devices ...string) {
	for _, d := range devices {
		for _, port := range h.ports[d] {
			h.unplug(d + ":" + port)
		}
	}
	for _, d := range devices {
		*h.reading(d) = snapshot.Reading{
			FiledAs: d, Source: snapshot.Source{Kind: snapshot.FromSNMP}, Time: hallTime,
			Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
		}
	}
}

func macOf(name string) string {
	sum := crc32.ChecksumIEEE([]byte(name))
	return fmt.Sprintf("02:%02x:%02x:%02x:%02x:%02x", len(name), byte(sum>>24), byte(sum>>16), byte(sum>>8), byte(sum))
}

// read gives every device a reading with complete tables of ports and neighbours, once.
func (h *hall) read() {
	if h.readings != nil {
		return
	}
	h.readings = map[string]*snapshot.Reading{}
	whole := snapshot.Table{State: snapshot.Complete}
	for device, ports := range h.ports {
		r := &snapshot.Reading{
			Name: device, FiledAs: device, IDs: []snapshot.ID{{Kind: snapshot.MAC, Value: macOf(device)}},
			Source: snapshot.Source{Kind: snapshot.FromSNMP, Location: device}, Time: hallTime, Clock: snapshot.CollectorClock,
			Tables: snapshot.Tables{Ports: whole, Neighbors: whole},
		}
		for i, name := range ports {
			p := snapshot.Port{Name: name, MAC: macOf(device + ":" + name), Index: 500 + i, Admin: snapshot.Up, Oper: snapshot.Down}
			if far, plugged := h.built[device+":"+name]; plugged {
				p.Oper, p.SpeedMbps = snapshot.Up, 400000
				r.Neighbors = append(r.Neighbors, neighborAt(name, far))
			}
			r.Ports = append(r.Ports, p)
		}
		h.readings[device] = r
	}
}

func neighborAt(local, far string) snapshot.Neighbor {
	e := endpointOf(far)
	return snapshot.Neighbor{
		LocalPort: local, SystemName: e.Device, ChassisID: macOf(e.Device), ChassisKind: snapshot.MAC,
		PortID: e.Port, PortKind: snapshot.InterfaceName, Learned: snapshot.ByLLDP,
	}
}

func (h *hall) reading(device string) *snapshot.Reading {
	h.read()
	return h.readings[device]
}

// unread drops the readings of devices, which their neighbours still see.
func (h *hall) unread(devices ...string) {
	h.read()
	for _, d := range devices {
		delete(h.readings, d)
	}
}

func (h *hall) port(port string) *snapshot.Port {
	e := endpointOf(port)
	r := h.reading(e.Device)
	return &r.Ports[slices.IndexFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == e.Port })]
}

// heard is the first neighbour that a port lists.
func (h *hall) heard(port string) *snapshot.Neighbor {
	e := endpointOf(port)
	r := h.reading(e.Device)
	return &r.Neighbors[slices.IndexFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == e.Port })]
}

// hear adds a neighbour to a port's list.
func (h *hall) hear(port, far string) *snapshot.Neighbor {
	e := endpointOf(port)
	r := h.reading(e.Device)
	r.Neighbors = append(r.Neighbors, neighborAt(e.Port, far))
	return &r.Neighbors[len(r.Neighbors)-1]
}

// deafen empties the ports' lists of neighbours.
func (h *hall) deafen(ports ...string) {
	for _, port := range ports {
		e := endpointOf(port)
		r := h.reading(e.Device)
		r.Neighbors = slices.DeleteFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == e.Port })
	}
}

// announce changes what all the neighbours of a device hear from it. With no device it changes every entry.
func (h *hall) announce(device string, change func(*snapshot.Neighbor)) {
	h.read()
	chassis := macOf(device)
	for _, r := range h.readings {
		for i := range r.Neighbors {
			if n := &r.Neighbors[i]; device == "" || n.ChassisID == chassis {
				change(n)
			}
		}
	}
}

func (h *hall) snapshot() *snapshot.Snapshot {
	h.read()
	s := &snapshot.Snapshot{}
	for _, device := range slices.Sorted(maps.Keys(h.readings)) {
		s.Readings = append(s.Readings, h.readings[device])
	}
	s.Readings = append(s.Readings, h.extra...)
	return s
}

// fataler is a *testing.T, a *testing.B or a *rapid.T.
type fataler interface {
	Helper()
	Fatal(args ...any)
}

func (h *hall) run(t fataler, opts Options) *report.Report {
	t.Helper()
	return mustRun(t, h.plan, h.snapshot(), opts)
}

func (h *hall) audit(t fataler) *report.Report {
	t.Helper()
	return mustRun(t, nil, h.snapshot(), Options{})
}

func mustRun(t fataler, p *plan.Plan, s *snapshot.Snapshot, opts Options) *report.Report {
	t.Helper()
	r, err := Run(p, s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// notOK lists the cables that are not right, as "gpu1:eth0 down no-link", by their A ends.
func notOK(r *report.Report) []string {
	var lines []string
	for _, c := range r.Cables {
		if c.Status != report.OK {
			lines = append(lines, strings.TrimSpace(spell(c.A.Endpoint)+" "+string(c.Status)+" "+c.Reason))
		}
	}
	return lines
}

// findingLines lists the findings as "cross-rail gpu1".
func findingLines(r *report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, strings.TrimSpace(f.Kind+" "+f.Device))
	}
	return lines
}

// jobLines lists the jobs as "swap: gpu1: swap the cables in…".
func jobLines(r *report.Report) []string {
	var lines []string
	for _, fix := range r.Fixes {
		lines = append(lines, fix.Pattern+": "+fix.Message.String())
	}
	return lines
}

func wantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got  %s\n want %s", what, strings.Join(got, "\n      "), strings.Join(want, "\n      "))
	}
}

// textsOf lists all that a report says to people about its findings and jobs.
func textsOf(r *report.Report) []plan.Text {
	var texts []plan.Text
	for _, f := range r.Findings {
		texts = append(texts, f.Message)
	}
	for _, fix := range r.Fixes {
		texts = append(texts, fix.Message, fix.Why)
	}
	for _, gap := range r.NotChecked {
		texts = append(texts, gap.Message)
	}
	return texts
}

func hasPlaceholder(text string) bool { return strings.ContainsAny(text, "{}") }
