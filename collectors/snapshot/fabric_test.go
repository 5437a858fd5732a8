package snapshot_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

var twoRanks = []snapshot.Rank{
	{Rank: 0, Server: "atlas0", GPU: 0, Address: "192.0.2.10"},
	{Rank: 1, Server: "atlas0", GPU: 1, Address: "192.0.2.11"},
}

func mustRead(t *testing.T, file string) *snapshot.Snapshot {
	t.Helper()
	s, err := snapshot.Read(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestARankTableOfTheFirstReleaseIsOfTheFabric(t *testing.T) {
	stored, err := os.ReadFile("testdata/version1-rank-table.json")
	if err != nil {
		t.Fatal(err)
	}
	s := mustRead(t, string(stored))
	if !s.Readings[0].OfFabric() {
		t.Error("the rank table is taken for a device")
	}
	if diff := cmp.Diff(twoRanks, s.Readings[0].RankTable()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(string(stored), written(t, s)); diff != "" {
		t.Error(diff)
	}
}

func TestEvidenceAboutTheFabricIsStored(t *testing.T) {
	for _, fabric := range []*snapshot.Fabric{{Ranks: twoRanks}, {Sweep: &snapshot.Sweep{Host: "gpu01", Adapter: "mlx5_0"}}} {
		got := mustRead(t, written(t, &snapshot.Snapshot{Readings: []*snapshot.Reading{{Fabric: fabric}}})).Readings[0]
		if !got.OfFabric() || !cmp.Equal(fabric, got.Fabric) || !cmp.Equal(fabric.Ranks, got.RankTable()) {
			t.Errorf("stored %+v, read %+v", fabric, got.Fabric)
		}
	}
}

func TestAHostIsNotOfTheFabric(t *testing.T) {
	readings := mustRead(t, version1(t)).Readings
	withRanks := &snapshot.Reading{Name: "atlas0", Host: &snapshot.Host{Ranks: twoRanks}}
	for _, r := range append(readings, withRanks) {
		if r.OfFabric() {
			t.Errorf("%+v is taken for the fabric", r)
		}
	}
}

func TestAnUnknownKindOfFabricEvidenceIsNoDevice(t *testing.T) {
	s := mustRead(t, `{"format":"railcheck-snapshot/1","readings":[{"fabric":{"later":[1]}}]}`)
	if !s.Readings[0].OfFabric() {
		t.Error("it is taken for a device")
	}
}
