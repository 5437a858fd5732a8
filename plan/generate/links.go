package generate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate/internal/naming"
)

// write turns the numbered devices and wires into a plan.
func (g *generator) write() (*plan.Plan, error) {
	var c specChecker
	g.nameRacks(&c)
	p := &plan.Plan{Devices: g.nameDevices(&c), Links: make([]plan.Link, 0, g.links)}
	hostPorts, labels := map[string]bool{}, make(map[string]bool, g.links)
	for _, f := range g.fabrics {
		ports := g.namePorts(&c, f, hostPorts)
		if c.err != nil {
			break
		}
		first := len(p.Links)
		for _, w := range f.wires {
			p.Links = append(p.Links, g.link(p, f, w, ports))
		}
		g.labelCables(&c, f, p.Links[first:], labels)
	}
	if c.err != nil {
		return nil, c.err
	}
	return p, nil
}

func (g *generator) link(p *plan.Plan, f *fabric, w wire, ports portNames) plan.Link {
	low, high := &g.nodes[w.low], &g.nodes[w.high]
	link := plan.Link{
		A: plan.End{Device: p.Devices[w.low].Name}, Z: plan.End{Device: p.Devices[w.high].Name},
		Network: f.name, SpeedMbps: f.uplinkSpeed, FEC: f.fec, MTU: f.MTU, LengthM: g.length(low, high),
	}
	if f.Planes > 1 {
		link.Plane = strconv.Itoa(high.plane + 1)
	}
	hasRails := f.Design != designTopOfRack
	if !w.fromHost {
		link.A.Port, link.Z.Port = ports.cage[w.lowPort], ports.cage[w.highPort]
		if low.role == plan.Leaf && hasRails {
			link.Unit = strconv.Itoa(low.unit + 1)
		}
		return link
	}
	link.A.Port, link.Z.Port, link.SpeedMbps = ports.host[w.lowPort], ports.leg[w.highPort], f.speed
	if low.role != plan.Host {
		link.A.Port, link.SpeedMbps, link.FEC, link.MTU = cmp.Or(f.Names.ManagementPort, "eth0"), min(f.speed, 1000), "", 0
		return link
	}
	nic := w.lowPort / f.sides
	if hasRails {
		link.Rail, link.Unit = new(nic), strconv.Itoa(high.unit+1)
	}
	if low.fabric == nil && f.nics != nil {
		link.Extra = f.nics[nic].otherNames()
		// Without a preset nothing is known of the GPUs: a host may have two for each NIC.
		if f.name == "compute" {
			link.A.GPU = new(nic)
		}
	}
	return link
}

// labelCables gives each cable its label, length and media. The legs of a breakout are one cable, as long as the longest.
func (g *generator) labelCables(c *specChecker, f *fabric, links []plan.Link, seen map[string]bool) {
	type cable struct {
		label   string
		lengthM float64
		legs    int
	}
	var cables []cable
	cableOf, legOf := make([]int, len(links)), make([]int, len(links))
	shared := map[[2]int]int{}
	for i, w := range f.wires {
		n := len(cables)
		if w.fromHost && (f.NICBreakout || f.Breakout > 1) {
			cage := [2]int{w.high, w.highPort / f.Breakout}
			if f.NICBreakout {
				cage = [2]int{w.low, w.lowPort / f.sides}
			}
			if earlier, ok := shared[cage]; ok {
				n = earlier
			}
			shared[cage] = n
		}
		if n == len(cables) {
			cables = append(cables, cable{})
		}
		cables[n].legs++
		cables[n].lengthM = max(cables[n].lengthM, links[i].LengthM)
		cableOf[i], legOf[i] = n, cables[n].legs
	}
	key := f.name + ".names.cable"
	t := c.template(key, cmp.Or(f.Names.Cable, strings.ToUpper(f.name[:1])+"{n}"),
		naming.Field{Name: "n", From: 1, Width: max(4, naming.WidthFor(len(cables)))}, naming.Field{Name: "a_device"}, naming.Field{Name: "a_port"},
		naming.Field{Name: "a_rack"}, naming.Field{Name: "z_device"}, naming.Field{Name: "z_port"}, naming.Field{Name: "z_rack"})
	for i, w := range f.wires {
		link, whole := &links[i], &cables[cableOf[i]]
		if legOf[i] == 1 {
			whole.label = c.distinct(key, t.Fill(at(cableOf[i]),
				naming.Value{Text: link.A.Device}, naming.Value{Text: link.A.Port}, naming.Value{Text: g.nodes[w.low].rack.name},
				naming.Value{Text: link.Z.Device}, naming.Value{Text: link.Z.Port}, naming.Value{Text: g.nodes[w.high].rack.name}), seen)
		}
		link.Label, link.LengthM = whole.label, whole.lengthM
		link.Media = cmp.Or(f.Media, mediaFor(link.SpeedMbps, link.LengthM))
		if whole.legs > 1 || w.fromHost && f.Breakout > 1 {
			link.Cable, link.Label = whole.label, whole.label+"-"+strconv.Itoa(legOf[i])
		}
	}
}
