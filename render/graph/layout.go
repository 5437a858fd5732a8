package graph

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/goccy/go-graphviz"
	"github.com/goccy/go-graphviz/cgraph"
)

// outline is all that dot needs to know of a diagram. It holds no text, so dot can misread none.
type outline struct {
	diagramStyle
	// sizes are the width and height of each box, by rank.
	sizes [][]point
	links []pair
}

// slot is the place of a box in a diagram's ranks.
type slot struct{ rank, index int }

// rankStart is the index of a node that is never drawn, before the first box of a rank that keeps its order.
const rankStart = -1

// The heavier an edge is, the harder dot tries to make it short and straight.
const (
	lightWeight    = 1
	usualWeight    = 10
	straightWeight = 100
)

type pair struct{ from, to slot }

// layout is dot's answer: the middle of each box, and the spline of each link.
type layout struct {
	middles map[slot]point
	splines map[pair][]point
}

func layOut(o outline) (layout, error) {
	var found layout
	err := withGraphviz(func(library *graphviz.Graphviz) error {
		root, err := library.Graph()
		if err != nil {
			return err
		}
		defer root.Close()
		g := &dotGraph{outline: o, root: root, nodes: map[slot]*cgraph.Node{}, edges: map[pair]*cgraph.Edge{}}
		if err := g.build(); err != nil {
			return err
		}
		// Graphviz stores its places in the pos attributes only when it writes DOT.
		if err := library.SetLayout(graphviz.DOT).Render(context.Background(), root, graphviz.XDOT, io.Discard); err != nil {
			return err
		}
		found, err = g.read()
		return err
	})
	return found, err
}

// dotGraph is an outline as a graph of cgraph.
type dotGraph struct {
	outline
	root  *cgraph.Graph
	nodes map[slot]*cgraph.Node
	edges map[pair]*cgraph.Edge
}

type attributes map[string]string

func (g *dotGraph) build() error {
	if err := g.setDefaults(); err != nil {
		return err
	}
	for rank := range g.sizes {
		if err := g.addRank(rank); err != nil {
			return err
		}
	}
	if err := g.addLinks(); err != nil {
		return err
	}
	if !g.keepOrder {
		return nil
	}
	for rank := range g.sizes {
		if err := g.holdInOrder(rank); err != nil {
			return err
		}
	}
	return nil
}

// setDefaults also declares each attribute that a single node or edge sets later.
func (g *dotGraph) setDefaults() error {
	graph := attributes{"ranksep": inches(g.rankGap), "nodesep": inches(g.boxGap), "rank": ""}
	node := attributes{"shape": "box", "fixedsize": "true", "width": "1", "height": "1", "label": " ", "fontsize": "1", "margin": "0"}
	edge := attributes{"dir": "none", "weight": "1", "minlen": "1"}
	if g.columns {
		graph["rankdir"], edge["tailport"], edge["headport"] = "LR", "e", "w"
	} else {
		graph["splines"], edge["tailport"], edge["headport"] = "line", "s", "n"
	}
	if !g.keepOrder {
		graph["ordering"] = "out"
	}
	for kind, defaults := range map[cgraph.ObjectTag]attributes{cgraph.GRAPH: graph, cgraph.NODE: node, cgraph.EDGE: edge} {
		for name, value := range defaults {
			if _, err := g.root.Attr(int(kind), name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func inches(points float64) string { return strconv.FormatFloat(points/pointsPerInch, 'f', 4, 64) }

func (g *dotGraph) addRank(rank int) error {
	subgraph, err := g.root.CreateSubGraphByName(fmt.Sprint("rank", rank))
	if err != nil {
		return err
	}
	add := func(index int, size point) error {
		node, err := subgraph.CreateNodeByName(fmt.Sprint(rank, "/", index))
		if err != nil {
			return err
		}
		g.nodes[slot{rank, index}] = node
		return errors.Join(node.Set("width", inches(size.x)), node.Set("height", inches(size.y)))
	}
	if g.keepOrder {
		if err := add(rankStart, point{1, 1}); err != nil {
			return err
		}
	}
	for i, size := range g.sizes[rank] {
		if err := add(i, size); err != nil {
			return err
		}
	}
	return subgraph.Set("rank", "same")
}

func (g *dotGraph) addLinks() error {
	linksFrom := map[slot]int{}
	for _, link := range g.links {
		linksFrom[link.from]++
	}
	for _, link := range g.links {
		edge, err := g.root.CreateEdgeByName("link", g.nodes[link.from], g.nodes[link.to])
		if err != nil {
			return err
		}
		g.edges[link] = edge
		weight := usualWeight
		if g.grid {
			weight = 0
		} else if linksFrom[link.from] == 1 {
			weight = straightWeight
		}
		err = errors.Join(edge.Set("weight", strconv.Itoa(weight)), edge.Set("minlen", strconv.Itoa(link.to.rank-link.from.rank)))
		if err != nil {
			return err
		}
	}
	return nil
}

// holdInOrder ties each box of a rank to the one before it, and the rank's start to the start of the rank before.
// A tie is an edge that is never drawn.
func (g *dotGraph) holdInOrder(rank int) error {
	sizes := g.sizes[rank]
	for i, size := range sizes {
		// Within a rank, the length of an edge counts gaps between boxes.
		gaps := max(1, int((g.rowWidth/float64(len(sizes))-size.x)/g.boxGap))
		if i == 0 {
			gaps = (gaps + 1) / 2
		}
		if err := g.addTie(slot{rank, i - 1}, slot{rank, i}, lightWeight, gaps); err != nil {
			return err
		}
	}
	if rank == 0 {
		return nil
	}
	return g.addTie(slot{rank - 1, rankStart}, slot{rank, rankStart}, straightWeight, 1)
}

func (g *dotGraph) addTie(from, to slot, weight, length int) error {
	edge, err := g.root.CreateEdgeByName("tie", g.nodes[from], g.nodes[to])
	if err != nil {
		return err
	}
	return errors.Join(
		edge.Set("weight", strconv.Itoa(weight)), edge.Set("minlen", strconv.Itoa(length)),
		edge.Set("tailport", "c"), edge.Set("headport", "c"))
}

// read takes the places out of a graph that has been laid out.
func (g *dotGraph) read() (layout, error) {
	var left, bottom, right, top float64
	if _, err := fmt.Sscanf(g.root.GetStr("bb"), "%g,%g,%g,%g", &left, &bottom, &right, &top); err != nil {
		return layout{}, fmt.Errorf("dot's bounding box: %w", err)
	}
	corner := point{left, top}
	found := layout{middles: map[slot]point{}, splines: map[pair][]point{}}
	for at, node := range g.nodes {
		middle, err := parsePoints(node.GetStr("pos"), corner)
		if err != nil {
			return layout{}, err
		}
		found.middles[at] = middle[0]
	}
	for link, edge := range g.edges {
		spline, err := parsePoints(edge.GetStr("pos"), corner)
		if err != nil {
			return layout{}, err
		}
		found.splines[link] = spline
	}
	return found, nil
}

// parsePoints reads one or more points, and measures them from the top left corner. Graphviz's y grows upward.
func parsePoints(pos string, corner point) ([]point, error) {
	var points []point
	for text := range strings.SplitSeq(pos, " ") {
		var p point
		if _, err := fmt.Sscanf(text, "%g,%g", &p.x, &p.y); err != nil {
			return nil, fmt.Errorf("dot's position %q: %w", pos, err)
		}
		points = append(points, point{p.x - corner.x, corner.y - p.y})
	}
	return points, nil
}
