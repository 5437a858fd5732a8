package graph

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomRanks(random *rand.Rand, ranks, mostBoxes int, width, height float64) [][]*box {
	all := make([][]*box, ranks)
	for r := range all {
		for range 1 + random.IntN(mostBoxes) {
			all[r] = append(all[r], &box{width: width, height: height})
		}
	}
	return all
}

func anyOf(random *rand.Rand, boxes []*box) *box { return boxes[random.IntN(len(boxes))] }

// randomTiers may have rows that no link joins, and links within a row, across rows and in parallel.
func randomTiers(random *rand.Rand) *diagram {
	g := &diagram{style: tiersStyle(widePage), ranks: randomRanks(random, 1+random.IntN(5), mostInRow, 100, 40)}
	for range random.IntN(mostBundles + 1) {
		a, z := random.IntN(len(g.ranks)), random.IntN(len(g.ranks))
		if from, to := anyOf(random, g.ranks[min(a, z)]), anyOf(random, g.ranks[max(a, z)]); from != to {
			g.links = append(g.links, curve{from: from, to: to})
		}
	}
	return g
}

func randomCloseUp(random *rand.Rand) *diagram {
	g := &diagram{style: closeUpStyle(panelWidth), ranks: randomRanks(random, 3, 17, portWidth, 19)}
	for range random.IntN(25) {
		r := random.IntN(2)
		g.links = append(g.links, curve{from: anyOf(random, g.ranks[r]), to: anyOf(random, g.ranks[r+1])})
	}
	return g
}

// randomTree has its cards in the last column, at any distance from their parents.
func randomTree(random *rand.Rand) *diagram {
	depth := 1 + random.IntN(mostBridges+2)
	g := &diagram{style: treeStyle, ranks: make([][]*box, depth+1)}
	hang := func(parent *box, rank int) *box {
		b := &box{width: branchWidth, height: rowHeight}
		g.ranks[rank] = append(g.ranks[rank], b)
		if parent != nil {
			g.links = append(g.links, curve{from: parent, to: b})
		}
		return b
	}
	hang(nil, 0)
	for card := range 1 + random.IntN(2*mostOfAKind) {
		first, last := 0, depth-1
		if card > 0 {
			first = random.IntN(depth)
			last = first + random.IntN(depth-first)
		}
		at := anyOf(random, g.ranks[first])
		for rank := first + 1; rank <= last; rank++ {
			at = hang(at, rank)
		}
		hang(at, depth)
	}
	return g
}

func gapBetween(p point, b *box) float64 {
	return max(math.Abs(p.x-b.middle().x)-b.width/2, math.Abs(p.y-b.middle().y)-b.height/2)
}

// Graphviz runs as WebAssembly, where some of its settings crash. These must not, up to the largest diagrams that we make.
func TestDotLaysOutAnyDiagram(t *testing.T) {
	rounds := uint64(25)
	if testing.Short() {
		rounds = 3
	}
	kinds := map[string]func(*rand.Rand) *diagram{"tiers": randomTiers, "close-up": randomCloseUp, "tree": randomTree}
	for name, makeOne := range kinds {
		t.Run(name, func(t *testing.T) {
			for seed := range rounds {
				g := makeOne(rand.New(rand.NewPCG(seed, 0)))
				c, err := layouts{}.draw(g)
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				checkRanks(t, seed, g)
				for _, line := range c.curves {
					start, end := line.points[0], line.points[len(line.points)-1]
					if len(line.points)%3 != 1 || gapBetween(start, line.from) > 3 || gapBetween(end, line.to) > 3 {
						t.Fatalf("seed %d: %v does not join %v to %v", seed, line.points, line.from.middle(), line.to.middle())
					}
				}
			}
		})
	}
}

func checkRanks(t *testing.T, seed uint64, g *diagram) {
	t.Helper()
	isLeftOf := func(a, b *box) bool { return a.x+a.width <= b.x }
	isAbove := func(a, b *box) bool { return a.y+a.height <= b.y }
	rankIsBefore, boxIsBefore := isAbove, isLeftOf
	if g.style.columns {
		rankIsBefore, boxIsBefore = isLeftOf, isAbove
	}
	for r, rank := range g.ranks {
		if r > 0 && !rankIsBefore(g.ranks[r-1][0], rank[0]) {
			t.Fatalf("seed %d: rank %d is not after the one before", seed, r)
		}
		for i := 1; i < len(rank); i++ {
			mayTurn := !g.style.keepOrder && boxIsBefore(rank[i], rank[i-1])
			if !boxIsBefore(rank[i-1], rank[i]) && !mayTurn {
				t.Fatalf("seed %d: box %d of rank %d overlaps another, or is out of order", seed, i, r)
			}
		}
	}
}

func TestLinksBetweenTheSameBoxesDoNotHideEachOther(t *testing.T) {
	top, row := &box{width: 100, height: 40}, make([]*box, mostInRow)
	g := &diagram{style: tiersStyle(widePage), ranks: [][]*box{{top}, row}}
	for i := range row {
		row[i] = &box{width: 100, height: 40}
		g.links = append(g.links, curve{from: top, to: row[i]}, curve{from: top, to: row[i]})
	}
	c, err := layouts{}.draw(g)
	if err != nil {
		t.Fatal(err)
	}
	// The first box is far to the side, so its links are nearly level.
	if apart := math.Abs(c.curves[0].points[1].y - c.curves[1].points[1].y); apart < parallelGap {
		t.Errorf("the links are %.1f points apart", apart)
	}
}
