// Package netbox reads the REST replies of NetBox and Nautobot, from files or from the server.
package netbox

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
)

// The kinds of port that matter to a plan, as they follow "dcim." in an object's type.
const (
	Interface = "interface"
	FrontPort = "frontport"
	RearPort  = "rearport"
)

// Place is a reply, and the number of a record in it. The first record is 1.
type Place struct {
	File string
	Row  int
}

// Port is one end of a cable. Its names are empty where a reply gives only ids.
type Port struct {
	Kind, ID, Name   string
	DeviceID, Device string
}

// IsOnPanel reports whether the port is one of a patch panel.
func (p Port) IsOnPanel() bool { return p.Kind == FrontPort || p.Kind == RearPort }

// Cable is a cable. A side has several ends in a breakout or a pair of fibres.
type Cable struct {
	Place
	ID                                    string
	Sides                                 [2][]Port
	Status, Label, Media, Length, Profile string
	// Disputed is set if another reply gives the cable other ends or another status.
	Disputed bool
}

func (c *Cable) agreesWith(other *Cable) bool {
	samePort := func(a, b Port) bool { return a.Kind == b.Kind && a.ID == b.ID }
	return slices.EqualFunc(c.Sides[0], other.Sides[0], samePort) && slices.EqualFunc(c.Sides[1], other.Sides[1], samePort) &&
		c.Status == other.Status
}

// Path is a cabled interface, and the ports that it reaches through any panels.
type Path struct {
	Place
	Near           Port
	Far            []Port
	CableID, Label string
	// Statuses are those of the cables on the way, as far as the reply gives them.
	Statuses []string
}

// Front is a front port of a panel, and the position on a rear port that it leads to.
type Front struct {
	Port, Rear Port
	Position   int
}

// Device is a device. Its addresses have no prefix length.
type Device struct {
	Place
	ID, Name, Role, Platform, Room, Rack, Serial string
	U                                            int
	PrimaryAddress, OutOfBandAddress             string
}

type objectKey struct{ kind, id string }

// Records holds what the replies of one plan say between them.
type Records struct {
	Cables  []Cable
	Paths   []Path
	Fronts  []Front
	Devices []Device
	// Beyond names the lists of cables that were fetched only to follow the user's cables through panels.
	Beyond []string

	// Ids repeat between kinds of object, so each key has both.
	taken       map[objectKey]bool
	ports       map[objectKey]Port
	deviceNames map[string]string
	speedsMbps  map[string]int
	cableIndex  map[string]int
	// shuffles holds the ids of the front ports that lead to several rear ports.
	shuffles map[string]bool
	// rows counts the records so far of each file or list, by its name in messages.
	rows     map[string]int
	lists    []*list
	failures []Gap
}

// NewRecords makes an empty set.
func NewRecords() *Records {
	return &Records{
		taken: map[objectKey]bool{}, ports: map[objectKey]Port{}, deviceNames: map[string]string{}, speedsMbps: map[string]int{},
		cableIndex: map[string]int{}, shuffles: map[string]bool{}, rows: map[string]int{},
	}
}

// Named fills in the names that the port's own reply lacks, from the other replies.
func (r *Records) Named(p Port) Port {
	known := r.ports[objectKey{p.Kind, p.ID}]
	p.Name, p.DeviceID = cmp.Or(p.Name, known.Name), cmp.Or(p.DeviceID, known.DeviceID)
	p.Device = cmp.Or(p.Device, known.Device, r.deviceNames[p.DeviceID])
	return p
}

// Has reports whether an object was listed.
func (r *Records) Has(kind, id string) bool { return r.taken[objectKey{kind, id}] }

// IsReply reports whether records came from a file or list of this name.
func (r *Records) IsReply(file string) bool { return r.rows[file] > 0 }

// IsShuffle reports whether a port is a front port whose fibres go to several rear ports.
func (r *Records) IsShuffle(p Port) bool { return p.Kind == FrontPort && r.shuffles[p.ID] }

func (r *Records) nextPlace(file string) Place {
	r.rows[file]++
	return Place{file, r.rows[file]}
}

// SpeedMbps is the speed that is set on an interface, or 0.
func (r *Records) SpeedMbps(p Port) int {
	if p.Kind != Interface {
		return 0
	}
	return r.speedsMbps[p.ID]
}

// take adds a record, unless another page has already given it.
func (r *Records) take(kind string, item gjson.Result, file string) {
	key, place := objectKey{kind, id(item)}, r.nextPlace(file)
	if key.id != "" && r.taken[key] && kind != "cable" {
		return
	}
	r.taken[key] = true
	switch kind {
	case "cable":
		r.takeCable(item, place)
	case "device":
		r.takeDevice(item, place)
	case Interface:
		r.takeInterface(item, place)
	case FrontPort:
		r.takeFront(item)
	case RearPort:
		r.port(RearPort, item)
	}
}

func (r *Records) takeCable(item gjson.Result, place Place) {
	if !item.Get("a_terminations").Exists() && !item.Get("termination_a_type").Exists() && !item.Get("terminations").Exists() {
		if !slices.ContainsFunc(r.failures, func(gap Gap) bool { return gap.File == place.File }) {
			r.failures = append(r.failures, Gap{place.File, message.New("netbox.brief")})
		}
		return
	}
	cable := Cable{
		Place: place, ID: id(item), Sides: [2][]Port{r.side(item, "a"), r.side(item, "b")},
		Status: choice(item.Get("status")), Label: text(item.Get("label")),
		Media: choice(item.Get("type")), Profile: choice(item.Get("profile")),
		Length: text(item.Get("length")) + choice(item.Get("length_unit")),
	}
	if at, isRepeat := r.cableIndex[cable.ID]; isRepeat && cable.ID != "" {
		r.Cables[at].Disputed = r.Cables[at].Disputed || !cable.agreesWith(&r.Cables[at])
		return
	}
	r.cableIndex[cable.ID] = len(r.Cables)
	r.Cables = append(r.Cables, cable)
}

// side reads the ends of one side of a cable, in the three forms that releases have had.
func (r *Records) side(cable gjson.Result, letter string) []Port {
	var ends []Port
	for _, end := range cable.Get(letter + "_terminations").Array() { // NetBox from 3.3
		p := r.port(text(end.Get("object_type")), end.Get("object"))
		p.ID = cmp.Or(p.ID, text(end.Get("object_id")))
		ends = append(ends, p)
	}
	// In Nautobot with breakout cables, termination_a is only the first leg.
	kind := text(cable.Get("termination_" + letter + "_type"))
	legs := cable.Get("terminations." + letter).Map()
	byNumber := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, number := range slices.SortedFunc(maps.Keys(legs), byNumber) {
		ends = append(ends, r.port(cmp.Or(kindOf(legs[number]), kind), legs[number]))
	}
	if len(ends) == 0 && kind != "" {
		p := r.port(kind, cable.Get("termination_"+letter))
		p.ID = cmp.Or(p.ID, text(cable.Get("termination_"+letter+"_id")))
		ends = append(ends, p)
	}
	return ends
}

// port reads a port, and remembers its names for the replies that give only its id.
func (r *Records) port(objectType string, object gjson.Result) Port {
	_, kind, found := strings.Cut(objectType, ".")
	if !found {
		kind = cmp.Or(objectType, kindOf(object))
	}
	device := object.Get("device")
	p := Port{Kind: kind, ID: id(object), Name: name(object), DeviceID: id(device), Device: name(device)}
	if p.ID != "" && p.Name != "" {
		r.ports[objectKey{kind, p.ID}] = r.Named(p)
	}
	return p
}

func (r *Records) takeInterface(item gjson.Result, place Place) {
	const kilobitsInMegabit = 1000
	cable := item.Get("cable")
	path := Path{Place: place, Near: r.port(Interface, item), CableID: id(cable), Label: text(cable.Get("label"))}
	path.Statuses = []string{choice(cable.Get("status"))} // only Nautobot gives it here
	r.speedsMbps[path.Near.ID] = int(item.Get("speed").Int() / kilobitsInMegabit)
	// The first two look through panels. The others name only the next hop. Releases differ in the singular and the plural.
	for _, key := range []string{"connected_endpoints", "connected_endpoint", "link_peers", "link_peer", "cable_peer"} {
		for _, far := range item.Get(key).Array() {
			path.Far = append(path.Far, r.port(text(item.Get(key+"_type")), far))
		}
		if len(path.Far) > 0 {
			break
		}
	}
	isWireless := path.CableID == "" && item.Get("wireless_link").IsObject()
	if !isWireless && (path.CableID != "" || len(path.Far) > 0) {
		r.Paths = append(r.Paths, path)
	}
}

func (r *Records) takeFront(item gjson.Result) {
	mapping := item
	if first := item.Get("rear_ports.0"); first.Exists() { // NetBox from 4.5
		mapping = first
	}
	for _, other := range item.Get("rear_ports.#.rear_port").Array() {
		if id(other) != id(mapping.Get("rear_port")) {
			r.shuffles[id(item)] = true
		}
	}
	r.Fronts = append(r.Fronts, Front{
		Port: r.port(FrontPort, item), Rear: r.port(RearPort, mapping.Get("rear_port")),
		Position: max(1, int(mapping.Get("rear_port_position").Int())),
	})
}

func (r *Records) takeDevice(item gjson.Result, place Place) {
	address := func(key string) string {
		host, _, _ := strings.Cut(text(item.Get(key+".address")), "/")
		return host
	}
	d := Device{
		Place: place, ID: id(item), Name: name(item), Serial: text(item.Get("serial")),
		Role: cmp.Or(choice(item.Get("role")), choice(item.Get("device_role"))), Platform: choice(item.Get("platform")),
		Room: text(item.Get("location.name")), Rack: text(item.Get("rack.name")), U: int(item.Get("position").Float()),
		PrimaryAddress:   cmp.Or(address("primary_ip"), address("primary_ip4"), address("primary_ip6")),
		OutOfBandAddress: address("oob_ip"),
	}
	r.deviceNames[d.ID] = d.Name
	r.Devices = append(r.Devices, d)
}

// text copies a value out of its reply, so that the reply can be freed.
func text(value gjson.Result) string {
	if value.Type == gjson.JSON {
		return ""
	}
	return strings.Clone(strings.TrimSpace(value.String()))
}

// name is spelled as the plan will spell it, so that the records of one device find each other there.
func name(object gjson.Result) string { return sheet.Narrow(text(object.Get("name"))) }

// id reads a related object, which may be given whole or as its id alone.
func id(object gjson.Result) string { return cmp.Or(text(object.Get("id")), text(object)) }

// choice reads a status, a type or a role, each of which is a word in some releases and an object in others.
func choice(value gjson.Result) string {
	for _, word := range []gjson.Result{value, value.Get("value"), value.Get("slug"), value.Get("name"), value.Get("label")} {
		if word.Type == gjson.String {
			return text(word)
		}
	}
	return ""
}

var listInURL = regexp.MustCompile(`/api/(?:dcim|circuits)/([a-z-]+)s/`)

// kindInURL is "frontport" for any address under /api/dcim/front-ports/.
func kindInURL(address string) string {
	if found := listInURL.FindStringSubmatch(address); found != nil {
		return strings.ReplaceAll(found[1], "-", "")
	}
	return ""
}

// kindOf tells what an object is by its address or, where that was left out, by a key that only its kind has.
func kindOf(object gjson.Result) string {
	if kind := kindInURL(object.Get("url").Str); kind != "" {
		return kind
	}
	if _, kind, found := strings.Cut(text(object.Get("object_type")), "."); found {
		return kind
	}
	for _, mark := range [][2]string{
		{"a_terminations", "cable"}, {"termination_a_type", "cable"}, {"terminations", "cable"},
		{"connected_endpoints", Interface}, {"connected_endpoint", Interface},
		{"rear_port", FrontPort}, {"rear_ports", FrontPort}, {"primary_ip", "device"}, {"device_type", "device"},
	} {
		if object.Get(mark[0]).Exists() {
			return mark[1]
		}
	}
	return ""
}
