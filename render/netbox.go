package render

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// netBoxTypes are NetBox's types of network cable. It refuses a whole import for any other word.
var netBoxTypes = strings.Fields("cat3 cat5 cat5e cat6 cat6a cat7 cat7a cat8 dac-active dac-passive " +
	"mmf mmf-om1 mmf-om2 mmf-om3 mmf-om4 mmf-om5 smf smf-os1 smf-os2 aoc")

const (
	netBoxInterface = "dcim.interface"
	netBoxFrontPort = "dcim.frontport"
	netBoxRearPort  = "dcim.rearport"
)

type netBoxEnd struct {
	report.Endpoint
	kind string
}

type netBoxCable struct {
	a, b                 netBoxEnd
	status, label, media string
	lengthM              float64
}

// netBoxImport gives each port at most one cable, as NetBox demands.
type netBoxImport struct {
	cables  []netBoxCable
	peers   map[netBoxEnd]netBoxEnd
	leftOut int
}

// NetBox writes the cables as the CSV of NetBox's bulk import: as planned or, with evidence, as they were found.
// It returns what keeps the file from being the whole truth.
func NetBox(w io.Writer, r *report.Report) (gaps []plan.Text, err error) {
	n := netBoxImport{peers: map[netBoxEnd]netBoxEnd{}}
	hosts := map[string]bool{}
	for _, d := range r.Devices {
		hosts[d.Name] = d.Role == plan.Host
	}
	var unseen []*report.Cable
	for i := range r.Cables {
		switch c := &r.Cables[i]; {
		case r.PlanOnly(), c.Status == report.Down, c.Status == report.Pending, c.Status == report.Unverified:
			unseen = append(unseen, c)
		case c.Status == report.Miswired:
			n.addMoved(c, hosts)
		default:
			n.addWhole(c, "connected")
		}
	}
	// The other end of a miswired cable may hold a cable that no row of the plan accounts for.
	for i := range r.Cables {
		for _, end := range []report.CableEnd{r.Cables[i].A, r.Cables[i].Z} {
			if end.Found != nil {
				n.add(linkBetween(end.Endpoint, *end.Found, nil, "connected"))
			}
		}
	}
	for _, c := range unseen {
		n.addWhole(c, "planned")
	}
	if len(unseen) > 0 && !r.PlanOnly() {
		gaps = append(gaps, message.New("netbox.export-unseen", "count", len(unseen)))
	}
	if n.leftOut > 0 {
		gaps = append(gaps, message.New("netbox.export-left-out", "count", n.leftOut))
	}
	return gaps, table.Of("cables", slices.Values(n.cables), netBoxColumns()).CSV(w)
}

func linkBetween(a, b report.Endpoint, link *plan.Link, status string) netBoxCable {
	c := netBoxCable{a: netBoxEnd{a, netBoxInterface}, b: netBoxEnd{b, netBoxInterface}, status: status}
	if link != nil {
		c.label, c.media, c.lengthM = cmp.Or(link.Label, link.Cable), link.Media, link.LengthM
	}
	return c
}

// add reports whether the cable is now in the import.
func (n *netBoxImport) add(c netBoxCable) bool {
	peerOfA, isTakenA := n.peers[c.a]
	_, isTakenB := n.peers[c.b]
	if isTakenA || isTakenB || slices.Contains([]string{c.a.Device, c.a.Port, c.b.Device, c.b.Port}, "") {
		return isTakenA && peerOfA == c.b
	}
	n.peers[c.a], n.peers[c.b] = c.b, c.a
	n.cables = append(n.cables, c)
	return true
}

// addMoved writes a miswired cable. Evidence cannot show labels, so the label stays with the host's end, or else the A end.
func (n *netBoxImport) addMoved(c *report.Cable, hosts map[string]bool) {
	stays := c.A
	if c.A.Found == nil || hosts[c.Z.Device] && c.Z.Found != nil {
		stays = c.Z
	}
	if stays.Found == nil || !n.add(linkBetween(stays.Endpoint, *stays.Found, c.Link, "connected")) {
		n.leftOut++
	}
}

// addWhole writes a cable between its own two ends. A path through panels is one row for each cord.
func (n *netBoxImport) addWhole(c *report.Cable, status string) {
	whole := linkBetween(c.A.Endpoint, c.Z.Endpoint, c.Link, status)
	rows := []netBoxCable{whole}
	if c.Link != nil && len(c.Link.Cords) > 0 {
		rows = cordsOf(whole, c.Link.Cords)
	}
	for _, row := range rows {
		if !n.add(row) {
			n.leftOut++
		}
	}
}

// cordsOf takes a path to enter the first panel at the front. So jumpers join fronts, and every second cord joins rears.
func cordsOf(whole netBoxCable, cords []plan.Cord) []netBoxCable {
	var rows []netBoxCable
	for i, cord := range cords {
		kind := [2]string{netBoxFrontPort, netBoxRearPort}[i%2]
		endAt := func(at plan.PanelPort, onDevice netBoxEnd) netBoxEnd {
			if at.Panel == "" {
				return onDevice
			}
			return netBoxEnd{report.Endpoint{Device: at.Panel, Port: at.Port}, kind}
		}
		rows = append(rows, netBoxCable{
			a: endAt(cord.A, whole.a), b: endAt(cord.Z, whole.b),
			status: whole.status, label: cmp.Or(cord.Label, cord.Cable), media: cord.Media, lengthM: cord.LengthM,
		})
	}
	return rows
}

func netBoxColumns() []table.Column[netBoxCable] {
	type row = netBoxCable
	return []table.Column[row]{
		table.Text("side_a_device", func(c row) string { return c.a.Device }),
		table.Text("side_a_type", func(c row) string { return c.a.kind }),
		table.Text("side_a_name", func(c row) string { return c.a.Port }),
		table.Text("side_b_device", func(c row) string { return c.b.Device }),
		table.Text("side_b_type", func(c row) string { return c.b.kind }),
		table.Text("side_b_name", func(c row) string { return c.b.Port }),
		table.Text("type", func(c row) string { return netBoxType(c.media) }),
		table.Text("status", func(c row) string { return c.status }),
		table.Text("label", func(c row) string { return c.label }),
		table.Number("length", func(c row) string {
			return c.ifMeasured(strconv.FormatFloat(math.Round(c.lengthM*100)/100, 'f', -1, 64))
		}),
		table.Text("length_unit", func(c row) string { return c.ifMeasured("m") }),
	}
}

func (c netBoxCable) ifMeasured(cell string) string {
	if c.lengthM == 0 {
		return ""
	}
	return cell
}

// netBoxType is "mmf-om4" for "MMF OM4" or "OM4", and "" for media that NetBox has no word for.
func netBoxType(media string) string {
	word := strings.ReplaceAll(strings.ToLower(media), " ", "-")
	for _, prefix := range []string{"", "mmf-", "smf-"} {
		if slices.Contains(netBoxTypes, prefix+word) {
			return prefix + word
		}
	}
	return ""
}
