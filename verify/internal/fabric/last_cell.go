package fabric

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// A file that ends with no line end may be whole, as Notepad saves it, or cut inside its last cell. Where that cell
// could be the start of what the other side names, as swp1 is of swp12, its cable proves nothing either way.

const reasonCutOff = "cut-off"

// cutCable says why a cable is in doubt. One that is cut in the plan stays so even when its ends are seen joined.
type cutCable struct {
	why    plan.Text
	inPlan bool
}

// doubtCutCables runs once the cables have their statuses.
func (f *Fabric) doubtCutCables() {
	for _, c := range f.AllCables {
		if c.cut == nil {
			continue
		}
		if c.Status == report.Unverified || c.cut.inPlan && c.Status == report.OK {
			c.Status, c.Reason, c.Detail = report.Unverified, reasonCutOff, c.cut.why
		}
	}
}

func startsName(start, whole string) bool {
	return len(start) < len(whole) && strings.EqualFold(start, whole[:len(start)])
}

// setAsideCutNeighbours marks the last row of a table as cut off, if the plan names something that its last cell starts.
func (f *Fabric) setAsideCutNeighbours() {
	for _, d := range f.Devices {
		for i := range d.neighbors {
			if d.neighbors[i].LastCell == 0 {
				continue
			}
			if wanted, text := f.mayBeCutFrom(d, &d.neighbors[i]); wanted != nil {
				d.neighbors = slices.Clone(d.neighbors) // they may be the snapshot's own
				d.neighbors[i].CutOff = true
				wanted.Cable.cut = &cutCable{why: message.New("cut.table", "text", text, "planned", wanted.Text())}
			}
		}
	}
}

// mayBeCutFrom follows the plan from the end that a row names in full, to the port whose name the last cell may start.
func (f *Fabric) mayBeCutFrom(d *Device, n *snapshot.Neighbor) (wanted *Port, text string) {
	whole := d.spelled(n.LocalPort)
	device, port := n.SystemName, n.PortID
	if n.LastCell == snapshot.OwnDevice || n.LastCell == snapshot.OwnPort {
		whole, device, port = nil, d.Name, n.LocalPort
		if far := f.Named(n.SystemName); far != nil {
			whole = far.spelled(n.PortID)
		}
	}
	if whole == nil || whole.PlannedPeer() == nil {
		return nil, ""
	}
	wanted = whole.PlannedPeer()
	named := f.Named(device)
	if n.LastCell == snapshot.OwnDevice || n.LastCell == snapshot.FarDevice {
		if named != wanted.Device && startsName(device, wanted.Device.Name) {
			return wanted, device
		}
		return nil, ""
	}
	mayStart := portname.MayStart(port, wanted.Name) || portname.MayStart(port, wanted.OwnName())
	if named == wanted.Device && named.spelled(port) != wanted && mayStart {
		return wanted, port
	}
	return nil, ""
}

// withLastCellsCompleted matches again where the plan's last cell may be the start of what was seen. The plan then has
// what was seen in that cell, so that no job comes of it, and counts as cut short: further rows may have been lost too.
func (f *Fabric) withLastCellsCompleted(s *snapshot.Snapshot) *Fabric {
	var completed *plan.Plan
	cuts := map[int]cutCable{}
	for _, last := range f.Plan.LastCells {
		row := slices.IndexFunc(f.Plan.Links, func(link plan.Link) bool { return link.Source == last.Source })
		if row < 0 {
			continue
		}
		link, seen := completeLink(f.AllCables[row], last)
		if seen == "" {
			continue
		}
		if completed == nil {
			completed = new(*f.Plan)
			completed.Links, completed.LastCells = slices.Clone(f.Plan.Links), nil
		}
		replaceRow(completed, row, link, message.New("cut.plan", "text", last.Text, "seen", seen))
		cuts[row] = cutCable{why: message.New("cut.plan-cable", "text", last.Text), inPlan: true}
	}
	if completed == nil {
		return f
	}
	f = Match(completed, s, f.Options)
	for row, cut := range cuts {
		f.AllCables[row].cut = &cut
	}
	return f
}

// replaceRow changes a plan that shares its devices and problems with another.
func replaceRow(p *plan.Plan, row int, link plan.Link, why plan.Text) {
	old := p.Links[row]
	p.Links[row] = link
	p.Problems = slices.DeleteFunc(slices.Clone(p.Problems), func(problem plan.Problem) bool { return problem.Source == link.Source })
	p.Problems = append(p.Problems, plan.Problem{Kind: plan.Refused, Reason: "cut-short", Source: link.Source, Message: why})
	p.Devices = slices.DeleteFunc(slices.Clone(p.Devices), func(d plan.Device) bool {
		hasDevice := func(l plan.Link) bool { return l.A.Device == d.Name || l.Z.Device == d.Name }
		return hasDevice(old) && !slices.ContainsFunc(p.Links, hasDevice)
	})
	for _, name := range []string{link.A.Device, link.Z.Device} {
		if !slices.ContainsFunc(p.Devices, func(d plan.Device) bool { return d.Name == name }) {
			p.Devices = append(p.Devices, plan.Device{Name: name})
		}
	}
}

// completeLink puts what was seen in place of a last cell that could be its start. seen is "" if it could not.
func completeLink(c *Cable, last plan.LastCell) (link plan.Link, seen string) {
	link = *c.Link
	switch last.Column {
	case "speed":
		mbps := ReadSpeed(c.A, c.Z)
		if mbps != link.SpeedMbps && startsName(last.Text, strconv.Itoa(mbps)) {
			link.SpeedMbps, seen = mbps, strconv.Itoa(mbps)
		}
		return link, seen
	case "mtu":
		for _, p := range c.Ends() {
			if p.Facts != nil && startsName(last.Text, strconv.Itoa(p.Facts.MTU)) {
				link.MTU, seen = p.Facts.MTU, strconv.Itoa(p.Facts.MTU)
			}
		}
		return link, seen
	}
	whole, cut, end := c.A, c.Z, &link.Z
	if strings.HasPrefix(last.Column, "a_") {
		whole, cut, end = c.Z, c.A, &link.A
	}
	// A port that another row names cannot be the one that this row meant.
	found := whole.Peer
	if found == nil || found == cut || found.PlannedPeer() != nil {
		return link, ""
	}
	switch isDevice := strings.HasSuffix(last.Column, "_device"); {
	case isDevice && found.Device != cut.Device && startsName(end.Device, found.Device.Name):
		end.Device, seen = found.Device.Name, found.Device.Name
	case !isDevice && found.Device == cut.Device && portname.MayStart(end.Port, found.Name):
		end.Port, seen = found.Name, found.Name
	}
	return link, seen
}
