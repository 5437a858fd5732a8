package page

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/words"
)

const (
	// cablesInPart is small enough that the board sends little when one cable changes.
	cablesInPart = 1024
	// shortNameLetters is what the narrowest drawing has room for.
	shortNameLetters = 15
)

// addLayout adds the parts that hold what a plan fixes. assets/hall.js decodes them.
func (p *Page) addLayout(h *hall.Hall) {
	p.add("devices", devicesOf(h))
	p.add("outOfScopeDevices", outOfScopeDevices(h))
	p.add("cages", cagesOf(h))
	p.add("blocks", h.Blocks())
	chunks := 0
	var columns cableColumns
	for start := 0; start < len(h.Cables); start += cablesInPart {
		columns.fill(h, start, min(start+cablesInPart, len(h.Cables)))
		p.add("cables/"+strconv.Itoa(chunks), &columns)
		chunks++
	}
	p.add("size", map[string]int{"chunks": chunks})
}

// device is an item of the part "devices". Other parts refer to it by its place there.
type device struct {
	Name            string   `json:"name"`
	ShortName       string   `json:"shortName,omitempty"`
	Rack            string   `json:"rackName"`
	U               int      `json:"u,omitempty"`
	Height          int      `json:"height,omitempty"`
	Tier            int      `json:"tier,omitempty"`
	Role            string   `json:"role,omitempty"`
	Model           string   `json:"model,omitempty"`
	Platform        string   `json:"platform,omitempty"`
	OutOfScopePorts []string `json:"outOfScopePorts,omitempty"`
}

func devicesOf(h *hall.Hall) []device {
	devices := make([]device, len(h.Devices))
	for i := range h.Devices {
		d := &h.Devices[i]
		devices[i] = deviceOf(h, &d.Device)
		devices[i].Tier, devices[i].OutOfScopePorts = d.Tier, printable(d.OutOfScopePorts)
	}
	return devices
}

func deviceOf(h *hall.Hall, d *plan.Device) device {
	shown := device{
		Name: textfile.Printable(d.Name), Rack: textfile.Printable(d.Rack), U: d.U, Height: d.Height,
		Role: textfile.Printable(string(d.Role)), Model: textfile.Printable(d.Model), Platform: textfile.Printable(d.Platform),
	}
	isShort := func(name string) bool { return utf8.RuneCountInString(name) <= shortNameLetters }
	if !isShort(shown.Name) {
		shown.ShortName = h.ShortName(d.Name, isShort)
	}
	return shown
}

func printable(texts []string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = textfile.Printable(text)
	}
	return safe
}

// outOfScopeDevices lists the devices that the scope leaves out of the racks which the page shows.
// Their places in those racks are not free.
func outOfScopeDevices(h *hall.Hall) []device {
	devices := []device{}
	if h.Report.Plan == nil || len(h.Report.Scope) == 0 {
		return devices
	}
	shown := map[string]bool{}
	for i := range h.Devices {
		shown[h.Devices[i].Rack] = true
	}
	for i := range h.Report.Plan.Devices {
		d := &h.Report.Plan.Devices[i]
		if _, listed := h.Find(d.Name); !listed && shown[d.Rack] {
			devices = append(devices, deviceOf(h, d))
		}
	}
	return devices
}

// cagesOf gives, for each platform of switch, the cage of each port that is a leg of a split port.
func cagesOf(h *hall.Hall) map[string]map[string]string {
	cages, known := map[string]map[string]string{}, map[[2]string]bool{}
	add := func(d *hall.Device, port string) {
		if d.Tier == 0 || known[[2]string{d.Platform, port}] {
			return
		}
		known[[2]string{d.Platform, port}] = true
		if cage, _, isLeg := portname.Leg(port, d.Platform); isLeg {
			platform := textfile.Printable(d.Platform)
			if cages[platform] == nil {
				cages[platform] = map[string]string{}
			}
			cages[platform][textfile.Printable(port)] = textfile.Printable(cage)
		}
	}
	for i, c := range h.Cables {
		add(&h.Devices[c.A], h.Report.Cables[i].A.Port)
		add(&h.Devices[c.Z], h.Report.Cables[i].Z.Port)
	}
	for i := range h.Devices {
		for _, port := range h.Devices[i].OutOfScopePorts {
			add(&h.Devices[i], port)
		}
	}
	return cages
}

// cableColumns is a part "cables/N". It has a column for each field, because a hall may have 100,000 cables.
type cableColumns struct {
	Label   []string   `json:"label"`
	A       endColumns `json:"a"`
	Z       endColumns `json:"z"`
	Rail    []int      `json:"rail"`
	Kind    []int      `json:"kind"`
	PlanRow []int      `json:"planRow"`
	// Stops holds, by place in the columns, the cords and panel ports of the cables that run through patch panels.
	Stops map[int][]string `json:"stops,omitempty"`
	// Words holds each port name and each kind once. Those columns give places in it.
	Words []string `json:"words"`
}

type endColumns struct {
	Device []int `json:"device"`
	Port   []int `json:"port"`
	// PortLabel is the port's name on the metal.
	PortLabel []int `json:"portLabel"`
}

func (e *endColumns) add(device, port, portLabel int) {
	e.Device = append(e.Device, device)
	e.Port = append(e.Port, port)
	e.PortLabel = append(e.PortLabel, portLabel)
}

func (e *endColumns) emptied() endColumns {
	return endColumns{e.Device[:0], e.Port[:0], e.PortLabel[:0]}
}

// fill replaces what the columns hold with the cables from start up to end.
func (columns *cableColumns) fill(h *hall.Hall, start, end int) {
	*columns = cableColumns{
		Label: columns.Label[:0], A: columns.A.emptied(), Z: columns.Z.emptied(), Rail: columns.Rail[:0], Kind: columns.Kind[:0],
		PlanRow: columns.PlanRow[:0], Words: columns.Words[:0], Stops: map[int][]string{},
	}
	places := map[string]int{}
	word := func(s string) int {
		place, ok := places[s]
		if !ok {
			place = len(columns.Words)
			places[s] = place
			columns.Words = append(columns.Words, textfile.Printable(s))
		}
		return place
	}
	unplanned := &plan.Link{}
	for i := start; i < end; i++ {
		indexed, cable := h.Cables[i], &h.Report.Cables[i]
		link := cmp.Or(cable.Link, unplanned)
		columns.Label = append(columns.Label, textfile.Printable(link.Label))
		columns.A.add(indexed.A, word(cable.A.Port), word(h.PortLabel(cable.A.Endpoint)))
		columns.Z.add(indexed.Z, word(cable.Z.Port), word(h.PortLabel(cable.Z.Endpoint)))
		columns.Rail = append(columns.Rail, indexed.Rail)
		columns.Kind = append(columns.Kind, word(kindOf(link)))
		columns.PlanRow = append(columns.PlanRow, link.Source.Row)
		for _, stop := range link.Stops() {
			columns.Stops[i-start] = append(columns.Stops[i-start], textfile.Printable(stop))
		}
	}
}

// kindOf says what to fetch from the store: "400G · AOC · 10 m".
func kindOf(link *plan.Link) string {
	facts := make([]string, 0, 3)
	if link.SpeedMbps > 0 {
		facts = append(facts, words.Speed(link.SpeedMbps))
	}
	if link.Media != "" {
		facts = append(facts, link.Media)
	}
	if link.LengthM > 0 {
		facts = append(facts, strconv.FormatFloat(link.LengthM, 'f', -1, 64)+" m")
	}
	return strings.Join(facts, " · ")
}
