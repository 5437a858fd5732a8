package routes_test

import (
	"os"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
)

func TestTheTablesOfARealClusterGiveEveryPath(t *testing.T) {
	const corpus = "../../../../shared/corpus/"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("no corpus")
	}
	files := []string{corpus + "infiniband/ibnetdiscover-p/plafrim.txt", corpus + "traffic/lft/plafrim"}
	found, err := collectors.ReadFiles(t.Context(), files, collectors.FileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	f := fabric.Match(nil, &snapshot.Snapshot{Readings: found.Readings}, fabric.Options{})
	f.SetStatuses()
	n := routes.New(f)
	var pairs, acrossSwitches, backAnotherWay int
	for i, a := range n.NICs {
		for _, z := range n.NICs[:i] {
			there, back := n.Route(a, z), n.Route(z, a)
			if slices.ContainsFunc(slices.Concat(there, back), func(h *routes.Hop) bool { return !h.IsKnown() }) {
				t.Fatalf("the path between %s and %s is not known", a.Port.Text(), z.Port.Text())
			}
			pairs++
			if a.Leaf != z.Leaf {
				acrossSwitches++
			}
			slices.Reverse(back)
			if !slices.EqualFunc(there, back, func(g, h *routes.Hop) bool { return g.Links[0] == h.Links[0].Reverse }) {
				backAnotherWay++
			}
		}
	}
	if pairs != 7750 || acrossSwitches != 6545 || backAnotherWay != 5391 {
		t.Errorf("of %d pairs, %d cross switches and %d return another way", pairs, acrossSwitches, backAnotherWay)
	}
}
