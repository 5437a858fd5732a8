package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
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
	replies, isValid := splitJSON(data)
	if !isValid {
		// Our own reader finds the line of the mistake, if that is in the first reply.
		err := message.Error("document.cut-short")
		if len(replies) == 0 {
			err = cmp.Or(document.VisitJSON(data, func(string, *document.Node, bool) {}), err)
		}
		return err
	}
	used := false
	for _, reply := range replies {
		used = l.netBox.Add(path, reply) || used
	}
	if !used {
		return &fault{source: Source{File: path}, cause: message.New("netbox.other-list"), notAPlan: true}
	}
	return nil
}

// splitJSON gives the values that stand in a row, as pages do that were saved with "curl >>".
func splitJSON(data []byte) (values []json.RawMessage, isValid bool) {
	if json.Valid(data) {
		return []json.RawMessage{data}, true
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return values, errors.Is(err, io.EOF)
		}
		values = append(values, value)
	}
}

// netBoxReader makes links of NetBox's records.
type netBoxReader struct {
	*loader
	// deviceIDs gives the id of the first device of each name. NetBox keeps a name unique only within a site.
	deviceIDs map[string]string
	// withdrawn gives, by the id of an interface, the reason why its cable is skipped.
	withdrawn map[string]string
}

func sourceAt(place netbox.Place) Source { return Source{File: place.File, Row: place.Row} }

// addNetBox adds the cables, panels and devices of all replies.
func (l *loader) addNetBox() {
	r := netBoxReader{l, map[string]string{}, map[string]string{}}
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
	if cable.Disputed {
		r.note(Refused, "two-versions", link.Source, message.New("netbox.two-versions", "id", cable.ID))
		return true
	}
	ends := slices.Concat(cable.Sides[:]...)
	if reason := reasonToSkip(cable.Status); reason != "" {
		for _, end := range ends {
			if end.Kind == netbox.Interface {
				r.withdrawn[end.ID] = reason
			}
		}
		r.skip(reason, link.Source)
		return true
	}
	isUnmapped := func(p netbox.Port) bool { return p.Kind == netbox.FrontPort && !r.netBox.Has(p.Kind, p.ID) }
	isUntraced := func(p netbox.Port) bool { return p.Kind == netbox.Interface && !r.netBox.Has(p.Kind, p.ID) }
	lacksPanels := len(r.netBox.Fronts) == 0 && slices.ContainsFunc(ends, netbox.Port.IsOnPanel)
	switch unmapped := slices.IndexFunc(ends, isUnmapped); {
	case lacksPanels && len(r.netBox.Paths) > 0 && !slices.ContainsFunc(ends, isUntraced):
		r.skip("through-panel", link.Source)
		return false
	case unmapped >= 0:
		r.note(Refused, "unknown-panel", link.Source, message.New("netbox.unknown-panel", "panel", ends[unmapped].Device))
	case strings.Contains(cable.Profile, "shuffle"), slices.ContainsFunc(ends, r.netBox.IsShuffle):
		r.note(Refused, "several-ports", link.Source, message.New("netbox.unpaired"))
	default:
		if len(cable.Sides[0]) > 1 && !slices.ContainsFunc(ends, netbox.Port.IsOnPanel) {
			link.Cable = cmp.Or(cable.Label, "#"+cable.ID)
		}
		r.join(link, cable.Sides[0], cable.Sides[1])
	}
	return true
}

// reasonToSkip reads a cable's status, which may be one that the site has added.
func reasonToSkip(status string) string {
	if forLater.status.MatchString(status) {
		return "later"
	}
	return skipWords[value.Squash(status)]
}

func (r netBoxReader) addPath(path netbox.Path) {
	link := Link{Label: path.Label, Source: sourceAt(path.Place)}
	reason := ""
	for _, status := range path.Statuses {
		reason = cmp.Or(reason, reasonToSkip(status))
	}
	for _, far := range path.Far {
		if far.IsOnPanel() {
			reason = cmp.Or(reason, "ends-at-panel")
		} else if far.Kind == netbox.Interface {
			reason = cmp.Or(reason, r.withdrawn[far.ID])
		}
	}
	if reason != "" {
		r.skip(reason, link.Source)
		return
	}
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
	if len(l.netBox.Cables)+len(l.netBox.Paths) == 0 {
		return
	}
	l.Links = slices.CompactFunc(l.Links, func(a, b Link) bool { return a.Source == b.Source && a.names() == b.names() })
	l.refuseFanOuts()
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

// refuseFanOuts refuses the links of an interface that leads to several. NetBox gives a port only one cable, so that is
// a breakout: inside a panel, or seen from its legs. The switch names each leg, and NetBox has not said which is which.
func (l *loader) refuseFanOuts() {
	type port struct{ device, name string }
	portsOf := func(link *Link) [2]port { return [2]port{{link.A.Device, link.A.Port}, {link.Z.Device, link.Z.Port}} }
	peers, fansOut := map[port]port{}, map[port]bool{}
	for i := range l.Links {
		if !l.netBox.IsReply(l.Links[i].Source.File) {
			continue
		}
		ports := portsOf(&l.Links[i])
		for side, near := range ports {
			if peer, isCabled := peers[near]; isCabled && peer != ports[1-side] {
				fansOut[near] = true
			}
			peers[near] = ports[1-side]
		}
	}
	l.Links = slices.DeleteFunc(l.Links, func(link Link) bool {
		ports := portsOf(&link)
		at := slices.IndexFunc(ports[:], func(p port) bool { return fansOut[p] })
		if at < 0 || !l.netBox.IsReply(link.Source.File) {
			return false
		}
		l.note(Refused, "several-ports", link.Source, message.New("netbox.fans-out", "port", link.end(at).name()))
		return true
	})
}
