package fact

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestABriefTableThatCutsANameKeepsTheDetailedEntry(t *testing.T) {
	detailed := snapshot.Neighbor{LocalPort: "1", SystemName: "spine01.example", PortID: "Ethernet12", Learned: snapshot.ByLLDP}
	for name, kept := range map[string]bool{"spine01.e...": true, "spine02.e...": false} {
		var b Builder
		b.Neighbors = []snapshot.Neighbor{detailed}
		brief := detailed
		brief.SystemName, brief.CutOff = name, true
		b.AddLater(&snapshot.Reading{Neighbors: []snapshot.Neighbor{brief}})
		if len(b.Neighbors) != 1 || (b.Neighbors[0] == detailed) != kept {
			t.Errorf("after %s: %+v", name, b.Neighbors)
		}
	}
}
