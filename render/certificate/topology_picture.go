package certificate

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/pdf"
	"github.com/railcheck/railcheck/render/internal/words"
)

// railColours are Okabe and Ito's, which colour-blind readers can tell apart. A leaf also bears its rail's number.
var railColours = []pdf.Colour{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x7a6f00, 0x555555}

const (
	captionWidth = 118
	boxHeight    = 16
	// The distance between two tiers is as large as the page allows, within these bounds.
	leastPitch, mostPitch = 46, 140
	// pictureMargins is the height of a picture's heading, description and lowest row.
	pictureMargins = 88
)

// topology draws each network. Networks of one design, such as a plan may have for each rail, are drawn once.
func (c *certificate) topology() {
	c.title("topology")
	c.paragraph(small, c.word("topology-key"), 2)
	var designs [][]*topology
	steps := 0
	for _, t := range c.topologies {
		at := slices.IndexFunc(designs, func(alike []*topology) bool { return areAlike(alike[0], t) })
		if at < 0 {
			designs, at = append(designs, nil), len(designs)
			steps += len(t.tiers) - 1
		}
		designs[at] = append(designs[at], t)
	}
	room := bottom - c.y - pictureMargins*float64(len(designs))
	pitch := min(max(room/float64(max(steps, 1)), leastPitch), mostPitch)
	for _, alike := range designs {
		t := alike[0]
		c.need(pictureMargins + pitch*float64(len(t.tiers)-1) - 1)
		names := make([]string, len(alike))
		for i := range alike {
			names[i] = alike[i].result.Name
		}
		c.networkHeading(words.FirstFew(names), "")
		c.describe(t)
		c.picture(t, pitch)
	}
}

func areAlike(a, b *topology) bool {
	x, y := a.result.Design, b.result.Design
	x.Name, y.Name = "", ""
	sameCables := func(p, q tier) bool { return p.cables == q.cables && maps.Equal(p.speeds, q.speeds) }
	return x == y && slices.EqualFunc(a.tiers, b.tiers, sameCables)
}

func (c *certificate) describe(t *topology) {
	var parts []string
	for _, row := range words.DesignRows(t.result.Design, c.opts.Lang)[1:] {
		parts = append(parts, c.opts.Say(message.New("certificate.fact", "name", row[0], "value", row[1])))
	}
	c.paragraph(style{8, false, ink}, words.Joined(parts...), 2)
}

func (c *certificate) picture(t *topology, pitch float64) {
	c.y += 8
	topOf := func(tier int) float64 { return c.y + pitch*float64(len(t.tiers)-1-tier) }
	rows := make([]row, len(t.tiers))
	for number := range t.tiers {
		rows[number] = layOut(&t.tiers[number])
	}
	for _, l := range t.links {
		from, to := rows[l.lowerTier].centres[l.lower], rows[l.upperTier].centres[l.upper]
		c.Use(0xa9b2bc)
		if l.rail >= 0 && l.lowerTier == 0 {
			c.Use(railColours[l.rail%len(railColours)])
		}
		if y := topOf(l.lowerTier); l.lowerTier == l.upperTier {
			c.Line(from, y, (from+to)/2, y-7, 0.45)
			c.Line((from+to)/2, y-7, to, y, 0.45)
		} else {
			c.Line(from, y, to, topOf(l.upperTier)+boxHeight, 0.45)
		}
	}
	for number, row := range rows {
		y := topOf(number)
		for _, device := range t.tiers[number].shown {
			c.device(&t.hall.Devices[device], row.centres[device], y, row.boxWidth)
		}
		for _, x := range row.gaps {
			c.centred(x, y+boxHeight/2+1, strong, "…")
		}
		c.caption(t, number, y, pitch)
	}
	c.y = topOf(0) + boxHeight + 12
}

// row is where a tier's devices stand.
type row struct {
	centres  map[int]float64
	boxWidth float64
	// gaps stand for the devices that are left out.
	gaps []float64
}

func layOut(t *tier) row {
	const gap = -1
	var slots []int
	next := 0
	for _, device := range t.shown {
		at, _ := slices.BinarySearch(t.all, device)
		if at > next {
			slots = append(slots, gap)
		}
		slots, next = append(slots, device), at+1
	}
	if next < len(t.all) {
		slots = append(slots, gap)
	}
	pitch := (width - captionWidth) / float64(max(len(slots), 1))
	r := row{centres: map[int]float64{}, boxWidth: min(pitch-3, 64)}
	for i, device := range slots {
		x := left + captionWidth + pitch*(float64(i)+0.5)
		if device == gap {
			r.gaps = append(r.gaps, x)
		} else {
			r.centres[device] = x
		}
	}
	return r
}

// device is a box. A leaf that serves one rail bears that rail, and any other device its name where that fits.
func (c *certificate) device(d *hall.Device, centre, y, boxWidth float64) {
	label, s, edge := c.opts.Say(message.Verbatim(d.Name)), style{6.5, false, ink}, faint
	if d.Rail >= 0 {
		label, s.bold, edge = "R"+strconv.Itoa(d.Rail), true, railColours[d.Rail%len(railColours)]
	}
	c.Use(wash)
	c.Fill(centre-boxWidth/2, y, boxWidth, boxHeight)
	c.Use(edge)
	c.Frame(centre-boxWidth/2, y, boxWidth, boxHeight, 0.9)
	const smallest = 4.5
	s.size = min(s.size, s.size*(boxWidth-3)/c.widthOf(s, label))
	if s.size >= smallest {
		c.centred(centre, y+boxHeight/2+s.size/3, s, label)
	}
}

// caption counts a tier's devices, and beneath them the cables that lead down from it.
func (c *certificate) caption(t *topology, number int, y, pitch float64) {
	row := &t.tiers[number]
	if len(row.all) == 0 {
		return
	}
	role := []string{"hosts", "leaves", "spines", "cores"}[min(number, 3)]
	count := c.opts.Say(message.New("lint.count-"+role, "count", len(row.all)))
	if number == 0 && slices.ContainsFunc(row.all, func(device int) bool { return t.hall.Devices[device].Tier > 0 }) {
		count = c.opts.Say(message.New("certificate.devices", "count", len(row.all)))
	}
	c.put(left, y+8, strong, count)
	var notes []string
	design := t.result.Design
	if ratio := map[string]float64{"leaves": design.LeafOversubscription, "spines": design.SpineOversubscription}[role]; ratio > 0 {
		notes = append(notes, c.opts.Say(message.New("certificate.oversubscription", "ratio", math.Round(ratio*100)/100)))
	}
	if row.within > 0 {
		notes = append(notes, c.opts.Say(message.New("certificate.within", "count", row.within)))
	}
	c.lines(left, y+10, noteStyle, notes)
	if row.cables == 0 {
		return
	}
	var speeds []string
	for _, mbps := range slices.Sorted(maps.Keys(row.speeds)) {
		speeds = append(speeds, words.Speed(mbps))
	}
	cables := words.Joined(c.opts.Say(message.New("certificate.cable-count", "count", row.cables)), strings.Join(speeds, ", "))
	c.lines(left, y+max(pitch/2+4, 29), style{7.5, false, blue}, c.wrap(cables, small, captionWidth, 1))
}
