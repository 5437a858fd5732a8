package graph

import (
	"fmt"
	"math"
)

// diagram is boxes and links that have no places yet.
type diagram struct {
	style diagramStyle
	// ranks are rows from the top down, or columns from left to right. None is empty.
	ranks [][]*box
	// A link goes from a box to one of a later rank. In rows, it may also join two boxes of one rank.
	links []curve
}

// diagramStyle says how dot is to lay a diagram out.
type diagramStyle struct {
	// columns makes the ranks columns, with curves between them. Rows have straight lines.
	columns bool
	// keepOrder keeps the boxes of each rank in order, even where their links then cross.
	keepOrder bool
	// grid lets no link pull a box out of line with the boxes of other ranks.
	grid            bool
	rankGap, boxGap float64
	// rowWidth, if set, spreads out the boxes of a row that would be narrower.
	rowWidth float64
}

const (
	// parallelGap is about how far apart the middles of two links between the same boxes are.
	parallelGap = 8
	// arcHeight is how far a link within a row, or across one, bends away from the straight line.
	arcHeight = 36
)

// layouts keeps dot's answers by outline. Most of a hall's close-ups have one of a few outlines.
type layouts map[string]layout

// draw has dot lay out a diagram, and returns it on a canvas of its own.
func (known layouts) draw(g *diagram) (*canvas, error) {
	o, slots := g.outline()
	key := fmt.Sprint(o)
	found, ok := known[key]
	if !ok {
		var err error
		found, err = layOut(o)
		if err != nil {
			return nil, err
		}
		known[key] = found
	}
	c := &canvas{}
	for r, rank := range g.ranks {
		for i, b := range rank {
			middle := found.middles[slot{r, i}]
			b.x, b.y = middle.x-b.width/2, middle.y-b.height/2
			c.add(b)
		}
	}
	parallel, drawn := map[pair]int{}, map[pair]int{}
	for _, link := range g.links {
		parallel[pair{slots[link.from], slots[link.to]}]++
	}
	for _, link := range g.links {
		ends := pair{slots[link.from], slots[link.to]}
		aside := parallelGap * (float64(drawn[ends]) - float64(parallel[ends]-1)/2)
		drawn[ends]++
		link.points = route(link, found.splines[ends], aside)
		c.curves = append(c.curves, link)
	}
	return c, nil
}

// outline leaves out the links that dot handles badly, which route draws:
//   - all but one of the links between two boxes, since dot lets one hide another on a shallow slope;
//   - a link within a row, which dot squeezes into the gap between its boxes;
//   - a link across a row, to make room for which dot changes that row's order.
func (g *diagram) outline() (outline, map[*box]slot) {
	o := outline{diagramStyle: g.style, sizes: make([][]point, len(g.ranks))}
	slots, linked := map[*box]slot{}, map[pair]bool{}
	for r, rank := range g.ranks {
		for i, b := range rank {
			slots[b] = slot{r, i}
			o.sizes[r] = append(o.sizes[r], point{b.width, b.height})
		}
	}
	for _, link := range g.links {
		ends := pair{slots[link.from], slots[link.to]}
		forDot := g.style.columns || ends.to.rank == ends.from.rank+1
		if forDot && !linked[ends] {
			o.links = append(o.links, ends)
		}
		linked[ends] = true
	}
	return o, slots
}

// route takes dot's spline between a link's boxes, if it has one, and moves it aside from parallel links.
func route(link curve, spline []point, aside float64) []point {
	if spline != nil && aside == 0 {
		return spline
	}
	if spline != nil {
		return bow(spline[0], spline[len(spline)-1], aside)
	}
	from, to := point{link.from.middle().x, link.from.y}, point{link.to.middle().x, link.to.y}
	withinRow := from.y+link.from.height > to.y
	if !withinRow {
		from.y += link.from.height
	}
	if from.x > to.x {
		return bow(from, to, -arcHeight-aside)
	}
	return bow(from, to, arcHeight+aside)
}

// bow is a curve whose middle lies some way to the left of the straight line between its ends.
func bow(a, z point, aside float64) []point {
	dx, dy := z.x-a.x, z.y-a.y
	// A cubic curve gets three quarters as far as its control points.
	push := aside / 0.75 / math.Hypot(dx, dy)
	control := func(along float64) point { return point{a.x + along*dx + push*dy, a.y + along*dy - push*dx} }
	return []point{a, control(0.2), control(0.8), z}
}
