package plan

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/osname"
	"github.com/railcheck/railcheck/plan/internal/netbox"
	"github.com/railcheck/railcheck/plan/internal/value"
)

// hasOurKeys knows a plan in our own JSON, whose extra columns may have been kept from NetBox.
var hasOurKeys = regexp.MustCompile(`"railcheck-plan/|"links"\s*:\s*\[|"a_device"\s*:`)

// IsServer reports whether Load takes a name for a NetBox or Nautobot server, as in "netbox+https://netbox.example/?site=hall3".
func IsServer(name string) bool { return netbox.IsServer(name) }

// readNetBox keeps a saved reply until every file has been read, since one reply names the ids of another.
func (l *loader) readNetBox(path string, data []byte) error {
	if !json.Valid(data) {
		// Our own reader finds the line of the mistake.
		return cmp.Or(document.VisitJSON(data, func(string, *document.Node, bool) {}), message.Error("document.cut-short"))
	}
	if !l.netBox.Add(path, data) {
		return &fault{source: Source{File: path}, cause: message.New("netbox.other-list"), notAPlan: true}
	}
	return nil
}

// netBoxReader makes links of NetBox's records.
type netBoxReader struct {
	*loader
	// deviceIDs gives the id of the first device of each name. NetBox keeps a name unique only within a site.
	deviceIDs map[string]string
}

func sourceAt(place netbox.Place) Source { return Source{File: place.File, Row: place.Row} }

// addNetBox adds the cables, panels and devices of all replies.
func (l *loader) addNetBox() {
	r := netBoxReader{l, map[string]string{}}
	for _, gap := range l.netBox.Gaps() {
		l.note(Refused, "missing-page", Source{File: gap.File}, gap.Cause)
	}
	added := map[string]bool{}
	for _, cable := range l.netBox.Cables {
		added[cable.ID] = r.addCable(cable)
	}
	for _, path := range l.netBox.Paths {
		if path.CableID == "" || !added[path.CableID] {
			r.addPath(path)
		}
	}
	for _, front := range l.netBox.Fronts {
		port, rear := l.netBox.Named(front.Port), l.netBox.Named(front.Rear)
		if r.isPlanned(port.Device, port.DeviceID) {
			// A rear port that no cable names is known only by its id.
			l.rears[panelPort{port.Device, port.Name, frontFace}] = rearPort{cmp.Or(rear.Name, "#"+rear.ID), front.Position}
		}
	}
	for _, device := range l.netBox.Devices {
		if r.isPlanned(device.Name, device.ID) {
			r.addDevice(device)
		}
	}
}

// isPlanned is false for a device that has no cable in the plan, such as a PDU, and for its namesake in another site.
func (r netBoxReader) isPlanned(name, id string) bool {
	_, hasCable := r.index[name]
	return hasCable && cmp.Or(r.deviceIDs[name], id) == id
}

func (r netBoxReader) addDevice(d netbox.Device) {
	given := Device{
		Name: d.Name, Role: ParseRole(d.Role), Room: d.Room, Rack: d.Rack, U: d.U, Serial: d.Serial,
		Platform: osname.Platform(d.Platform), Address: d.PrimaryAddress,
	}
	if given.Role.Standard() != Host { // a host's out-of-band address is its BMC's
		given.Address = cmp.Or(given.Address, d.OutOfBandAddress)
	}
	r.merge(&given, sourceAt(d.Place))
}

// addCable reports false if it leaves the cable to the interfaces, which know its path through the panels.
func (r netBoxReader) addCable(cable netbox.Cable) bool {
	link := Link{Label: cable.Label, Media: cable.Media, Source: sourceAt(cable.Place)}
	link.LengthM, _ = value.ParseLength(cable.Length) // most cables have none
	if reason := skipWords[value.Squash(cable.Status)]; reason != "" {
		r.skip(reason, link.Source)
		return true
	}
	ends := slices.Concat(cable.Sides[:]...)
	isUnmapped := func(p netbox.Port) bool { return p.Kind == netbox.FrontPort && !r.netBox.Has(p.Kind, p.ID) }
	isUntraced := func(p netbox.Port) bool { return p.Kind == netbox.Interface && !r.netBox.Has(p.Kind, p.ID) }
	lacksPanels := len(r.netBox.Fronts) == 0 && slices.ContainsFunc(ends, netbox.Port.IsOnPanel)
	switch unmapped := slices.IndexFunc(ends, isUnmapped); {
	case lacksPanels && len(r.netBox.Paths) > 0 && !slices.ContainsFunc(ends, isUntraced):
		r.skip("through-panel", link.Source)
		return false
	case unmapped >= 0:
		r.note(Refused, "unknown-panel", link.Source, message.New("netbox.unknown-panel", "panel", ends[unmapped].Device))
	case strings.Contains(cable.Profile, "shuffle"):
		r.note(Refused, "several-ports", link.Source, message.New("netbox.unpaired"))
	default:
		if len(cable.Sides[0]) > 1 && !slices.ContainsFunc(ends, netbox.Port.IsOnPanel) {
			link.Cable = cmp.Or(cable.Label, "#"+cable.ID)
		}
		r.join(link, cable.Sides[0], cable.Sides[1])
	}
	return true
}

func (r netBoxReader) addPath(path netbox.Path) {
	link := Link{Source: sourceAt(path.Place)}
	if slices.ContainsFunc(path.Far, netbox.Port.IsOnPanel) {
		r.skip("ends-at-panel", link.Source)
		return
	}
	link.Label = path.Label
	r.join(link, []netbox.Port{path.Near}, path.Far)
}

// join adds a link for each pair of ends. Two sides with several ends pair up in order.
func (r netBoxReader) join(link Link, a, z []netbox.Port) {
	if len(a) == 0 || len(z) == 0 {
		r.skip("no-peer", link.Source)
		return
	}
	for _, end := range slices.Concat(a, z) {
		if end.Kind != "" && end.Kind != netbox.Interface && !end.IsOnPanel() {
			r.skip(cmp.Or(skipWords[end.Kind], "outside"), link.Source)
			return
		}
	}
	// The two fibres of one port may go to two ports of a panel. Both are followed.
	isFibrePair := len(a) == 1 && z[0].IsOnPanel() || len(z) == 1 && a[0].IsOnPanel()
	if len(a) != len(z) && !isFibrePair {
		r.note(Refused, "several-ports", link.Source, message.New("netbox.unpaired"))
		return
	}
	for i := range max(len(a), len(z)) {
		r.addLink(link, [2]netbox.Port{r.netBox.Named(a[i%len(a)]), r.netBox.Named(z[i%len(z)])})
	}
}

func (r netBoxReader) addLink(link Link, ports [2]netbox.Port) {
	var faces [2]face
	for side, port := range ports {
		r.deviceIDs[port.Device] = cmp.Or(r.deviceIDs[port.Device], port.DeviceID)
		switch {
		case port.ID == "" && port.Name == "": // a leg that is not plugged in
			r.skip("no-peer", link.Source)
			return
		case port.Device == "" || port.Name == "":
			r.note(Refused, "incomplete", link.Source, message.New("netbox.no-name"))
			return
		case port.DeviceID != "" && r.deviceIDs[port.Device] != port.DeviceID:
			r.note(Refused, "same-name", link.Source, message.New("netbox.same-name", "device", port.Device))
			return
		}
		*link.end(side) = End{Device: port.Device, Port: port.Name}
		faces[side] = faceWords[port.Kind]
	}
	speedA, speedZ := r.netBox.SpeedMbps(ports[0]), r.netBox.SpeedMbps(ports[1])
	link.SpeedMbps = cmp.Or(min(speedA, speedZ), speedA, speedZ)
	if len(r.add(&link)) > 0 && faces != [2]face{} {
		r.faces[len(r.Links)-1] = faces
	}
}

// tidyNetBox runs once the panels have been followed. It keeps one link of the two fibres of a pair,
// and drops the cables outside the user's filter that were fetched only to follow others.
func (l *loader) tidyNetBox() {
	if len(l.netBox.Cables) == 0 {
		return
	}
	l.Links = slices.CompactFunc(l.Links, func(a, b Link) bool { return a.Source == b.Source && a.names() == b.names() })
	if len(l.netBox.Beyond) == 0 {
		return
	}
	isBeyond := func(source Source) bool { return source.Row > 0 && slices.Contains(l.netBox.Beyond, source.File) }
	l.Links = slices.DeleteFunc(l.Links, func(link Link) bool { return isBeyond(link.Source) })
	l.Problems = slices.DeleteFunc(l.Problems, func(p Problem) bool { return isBeyond(p.Source) })
	linked := map[string]bool{}
	for _, link := range l.Links {
		linked[link.A.Device], linked[link.Z.Device] = true, true
	}
	l.dropDevices(func(d Device) bool { return !linked[d.Name] })
}
