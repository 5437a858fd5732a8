package infiniband_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/verify"
)

func corpus(t *testing.T, name string) string {
	return filepath.Join(facttest.CorpusFolder(t), "infiniband", name)
}

func TestCorpusCableCounts(t *testing.T) {
	for name, want := range map[string]int{
		"ibnetdiscover/topograph-ndr-dgx.txt": 1074, "ibnetdiscover/ufm-hdr-directors.txt": 5523, "ibnetdiscover/sx6036-qdr-fdr10.txt": 192,
		"ibnetdiscover/psmn-x5.txt": 159, "ibnetdiscover/stderr-and-loopback.txt": 10, "ibnetdiscover/manpage-grouping.txt": 7,
		"ibnetdiscover/full-flag.txt": 10, "ibnetdiscover/topograph-lone-hca.txt": 0, "ibnetdiscover-p/plafrim.txt": 201, "ibnetdiscover-p/edr.txt": 4,
		"simulated/ibnetdiscover-p.txt": 192, "simulated/iblinkinfo-l.txt": 192, "simulated/iblinkinfo.txt": 192, "simulated/opensm-subnet.lst": 192,
	} {
		if got := len(verify.Learn(read(t, corpus(t, name))).Links); got != want {
			t.Errorf("%s has %d cables, want %d", name, got, want)
		}
	}
}

func TestCorpusValues(t *testing.T) {
	for _, c := range []struct{ sweep, with, device, facts string }{
		{"ibnetdiscover-p/hdr-split-mode.txt", "", "worker20", "mlx5_3> speed_mbps=200000\nmlx5_3< system_name=5FB0405-leaf-IB01; port_id=79"},
		{"lst/ibdm-subnet.lst", "", "MT43132 Mellanox Technologies", "factory_name=true; neighbors.0.chassis_kind=guid"},
		{"ibnetdiscover/psmn-x5.txt", "maps/psmn-x5.map", "r510gluster1", "ids.0.value=0x0002c90300080e84; factory_name="},
		{"ibnetdiscover/sx6036-qdr-fdr10.txt", "simulated/ibqueryerrors.txt", "stage97", "mlx4_0> counters.rx_errors.value=409"},
		{"simulated/iblinkinfo.txt", "simulated/ibqueryerrors-r.txt", "ib5", "1> counters.symbol_errors.saturated=true; counters.recoveries.value=12"},
		{"ibnetdiscover-p/edr.txt", "perfquery/extended-two-ports.txt", "ib-i1l1s01", "1> counters.tx_bytes.value=145192107443712; counters.symbol_errors.bits=64"},
	} {
		paths := []string{corpus(t, c.sweep)}
		if c.with != "" {
			paths = append(paths, corpus(t, c.with))
		}
		facttest.Check(t, last(t, read(t, paths...), c.device), c.facts)
	}
}

func TestARealPlanAgainstItsRealFabric(t *testing.T) {
	folder := t.TempDir()
	for _, half := range []string{"ufm-ndt-switch-to-host.ndt", "ufm-ndt-switch-to-switch.ndt"} {
		if err := os.WriteFile(filepath.Join(folder, half), []byte(facttest.Corpus(t, "plans/cutsheet/"+half)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := run(t, folder, read(t, corpus(t, "ibnetdiscover/ufm-hdr-directors.txt")), verify.Options{}).Summary
	if got.Planned != 5418 || got.OK+got.Degraded != 5414 || got.Miswired != 2 {
		t.Errorf("5,414 of 5,418 cables are in place, and 2 miswired; got %+v", got)
	}
}

func TestAuditFindsARealCrossedPair(t *testing.T) {
	var crossed []string
	for _, finding := range run(t, "", read(t, corpus(t, "ibnetdiscover/topograph-ndr-dgx.txt")), verify.Options{}).Findings {
		if finding.Kind == "cross-rail" {
			crossed = append(crossed, finding.Device)
		}
	}
	if !slices.Equal(slices.Compact(crossed), []string{"b08-p1-dgx-08-c01"}) {
		t.Errorf("crossed: %v", crossed)
	}
}
