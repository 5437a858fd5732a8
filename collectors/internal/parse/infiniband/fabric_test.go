package infiniband_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

const sweep = "testdata/fabric/ibnetdiscover.txt"

func read(t *testing.T, paths ...string) *snapshot.Snapshot {
	t.Helper()
	evidence, err := collectors.ReadFiles(t.Context(), paths, collectors.FileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return &snapshot.Snapshot{Readings: evidence.Readings}
}

// edited copies a file with some of its text replaced.
func edited(t *testing.T, path string, oldNew ...string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), filepath.Base(path))
	if err := os.WriteFile(path, []byte(strings.NewReplacer(oldNew...).Replace(string(data))), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// run verifies against the plan at a path, or audits if the path is empty.
func run(t *testing.T, path string, seen *snapshot.Snapshot, opts verify.Options) *report.Report {
	t.Helper()
	var p *plan.Plan
	if path != "" {
		var err error
		if p, err = plan.Load(path, plan.LoadOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	result, err := verify.Run(p, seen, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantCables(t *testing.T, result *report.Report, notOK ...string) {
	t.Helper()
	var got []string
	for _, c := range result.Cables {
		if fmt.Sprint(c.Status) != "ok" {
			got = append(got, fmt.Sprint(c.A.Device, " ", c.A.Port, " ", c.Status))
		}
	}
	if diff := cmp.Diff(notOK, got); diff != "" {
		t.Error(diff)
	}
}

// last is the last reading of a device. Counters come in readings of their own, after the sweep's.
func last(t *testing.T, seen *snapshot.Snapshot, name string) *snapshot.Reading {
	t.Helper()
	for _, r := range slices.Backward(seen.Readings) {
		if r.Name == name {
			return r
		}
	}
	t.Fatalf("no reading of %s", name)
	return nil
}

var swapped = []string{"gpu2 mlx5_0 miswired", "gpu2 mlx5_1 miswired"}

func TestEveryLayoutGivesTheOneSwap(t *testing.T) {
	paths, err := filepath.Glob("testdata/fabric/*")
	if len(paths) == 0 {
		t.Fatal("no layouts", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			report := run(t, "testdata/plan.csv", read(t, path), verify.Options{})
			wantCables(t, report, swapped...)
			if len(report.Fixes) != 1 || report.Fixes[0].Pattern != "swap" {
				t.Errorf("jobs: %+v", report.Fixes)
			}
		})
	}
}

func TestAdaptersMatchUnderEitherSpelling(t *testing.T) {
	seen := read(t, edited(t, sweep, "mlx5_0", "HCA-1", "mlx5_1", "HCA-2"))
	wantCables(t, run(t, "testdata/plan.csv", seen, verify.Options{}), swapped...)
}

func TestAFactoryNamedAdapterIsNotMiswired(t *testing.T) {
	seen := read(t, edited(t, sweep, "gpu3 mlx5_1", "MT4129 ConnectX7   Mellanox Technologies"))
	wantCables(t, run(t, "testdata/plan.csv", seen, verify.Options{}), append(swapped, "gpu3 mlx5_1 unverified")...)
	if !slices.ContainsFunc(verify.Learn(seen).Devices, func(d plan.Device) bool { return strings.Contains(d.Name, "10000a") }) {
		t.Errorf("the learned plan does not name it by its GUID: %+v", verify.Learn(seen).Devices)
	}
}

func TestAHostDumpNamesAnAdapterByItsGUID(t *testing.T) {
	dump := filepath.Join(t.TempDir(), "gpu3.ibstat.txt")
	const ibstat = "CA 'mlx5_1'\n\tCA type: MT4129\n\tNumber of ports: 1\n\tNode GUID: 0x000000000010000a\n\tPort 1:\n\t\tState: Active\n" +
		"\t\tPhysical state: LinkUp\n\t\tRate: 10\n\t\tPort GUID: 0x000000000010000b\n\t\tLink layer: InfiniBand\n"
	if err := os.WriteFile(dump, []byte(ibstat), 0o600); err != nil {
		t.Fatal(err)
	}
	seen := read(t, edited(t, sweep, "gpu3 mlx5_1", "MT4129 ConnectX7   Mellanox Technologies"), dump)
	wantCables(t, run(t, "testdata/plan.csv", seen, verify.Options{}), swapped...)
}

func TestAMapNamesAnUnmanagedSwitch(t *testing.T) {
	seen := read(t, "testdata/node-name-map", sweep)
	facttest.Check(t, last(t, seen, "spine1"), "factory_name=; ids.0.value=0x0000000000200002\n3> oper=down")
	facttest.Check(t, last(t, seen, "leaf1"), "12< system_name=spine1; port_id=1; learned=infiniband")
}

func TestANodeThatDidNotAnswerIsNotADownPort(t *testing.T) {
	const noise = "src/query_smp.c:197; umad (DR path slid 0; dlid 0; 0,1,3 Attr 0x11:0) bad status 110; Connection timed out\n"
	seen := read(t, edited(t, sweep, "# Initiated", noise+"# Initiated"))
	facttest.Check(t, last(t, seen, "leaf1"), "3> oper=\n4> oper=down")
}

func TestAJobNamesThePortOnThePanel(t *testing.T) {
	// The two hosts' cables of rail 0 are swapped on a leaf whose cages hold two ports each.
	twin := edited(t, sweep, "Switch\t12", "Switch\t65", "MQM8700", "MQM9700", "gpu1 mlx5_0", "gpu3 mlx5_0", "gpu3 mlx5_0", "gpu1 mlx5_0",
		"gpu2 mlx5_0", "gpu2 mlx5_1", "gpu2 mlx5_1", "gpu2 mlx5_0")
	for name, planned := range map[string]string{
		"numbers": "testdata/plan.csv",
		"labels":  edited(t, "testdata/plan.csv", "leaf1,11", "leaf1,1/6/1", "leaf1,12", "leaf1,1/6/2", "leaf1,1", "leaf1,1/1/1", "leaf1,2", "leaf1,1/1/2"),
	} {
		report := run(t, planned, read(t, twin), verify.Options{})
		wantCables(t, report, "gpu1 mlx5_0 miswired", "gpu3 mlx5_0 miswired")
		if len(report.Fixes) != 1 || !strings.Contains(report.Fixes[0].Message.String(), "1/6/1") {
			t.Errorf("a plan in %s gives %+v", name, report.Fixes)
		}
	}
}

func TestALinkThatLostLanesIsDegraded(t *testing.T) {
	planned := edited(t, "testdata/plan.csv", "z_port\n", "z_port,speed\n", "\n", ",NDR\n")
	seen := read(t, edited(t, sweep, `lid 9 4xSDR`, `lid 9 2xNDR`, `lid 9 lmc 0 "MF0;leaf2:MQM8700/U1" lid 3 4xSDR`,
		`lid 9 lmc 0 "MF0;leaf2:MQM8700/U1" lid 3 2xNDR`, "4xSDR", "4xNDR"))
	wantCables(t, run(t, planned, seen, verify.Options{}), append(swapped, "gpu3 mlx5_1 degraded")...)
}

func TestCountersLandOnTheSweepsPorts(t *testing.T) {
	for _, layout := range []string{sweep, "testdata/fabric/ibnetdiscover-p.txt", "testdata/fabric/iblinkinfo.txt"} {
		seen := read(t, layout, "testdata/ibqueryerrors.txt")
		facttest.Check(t, last(t, seen, "leaf1"), `
			1> counters.symbol_errors.value=65535; counters.symbol_errors.saturated=true; counters.link_downs.value=0
			2> counters.symbol_errors.value=0`)
		facttest.Check(t, last(t, seen, "gpu3"), "mlx5_1> counters.link_downs.value=3; counters.link_downs.saturated=")
		facttest.Check(t, last(t, read(t, layout, "testdata/perfquery.txt"), "leaf1"),
			"ports.#=1\n1> counters.symbol_errors.saturated=true; counters.tx_bytes.value=169920")
	}
}

func TestAPortUnderAThresholdIsNotZeroButShowsGrowth(t *testing.T) {
	week := func(days int, change ...string) *snapshot.Snapshot {
		change = append(change, "## Thresholds: ", "## Thresholds: [SymbolErrorCounter = 10]")
		seen := read(t, sweep, edited(t, "testdata/ibqueryerrors.txt", change...))
		for _, r := range seen.Readings {
			r.Time = time.Date(2025, time.March, days, 0, 0, 0, 0, time.UTC)
		}
		return seen
	}
	before := week(1, "[SymbolErrorCounter == 65535]", "[PortXmitWait == 1]")
	facttest.Check(t, last(t, before, "leaf1"), "2> counters.symbol_errors.at_most=true; counters.symbol_errors.bits=0")
	result := run(t, "testdata/plan.csv", week(8, "65535", "900"), verify.Options{Baseline: before})
	found := findingsOf(result, report.KindErrors)
	if len(found) != 1 || found[0].Severity != report.Error || !strings.Contains(found[0].Message.String(), "at least 890") {
		t.Error(found)
	}
}

func TestCountersAreJudgedByGrowth(t *testing.T) {
	week := func(day, downs string) *snapshot.Snapshot {
		seen := read(t, sweep, edited(t, "testdata/ibqueryerrors.txt", "Counter == 3", "Counter == "+downs, "65535", "7"))
		for _, r := range seen.Readings {
			if err := r.Time.UnmarshalText([]byte("2025-03-" + day + "T10:00:00Z")); err != nil {
				t.Fatal(err)
			}
		}
		return seen
	}
	opts := verify.Options{Baseline: week("01", "3")}
	wantCables(t, run(t, "testdata/plan.csv", week("02", "3"), opts), swapped...)
	wantCables(t, run(t, "testdata/plan.csv", week("02", "60"), opts), append(swapped, "gpu3 mlx5_1 degraded")...)
}

func findingsOf(result *report.Report, kind string) []report.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f report.Finding) bool { return f.Kind != kind })
}

// No cable joins the two leaves, so each is a subnet.
func TestASubnetWithNoManagerIsOneFinding(t *testing.T) {
	var withoutLIDs, withoutListedLIDs []string
	for lid := 1; lid < 20; lid++ {
		withoutLIDs = append(withoutLIDs, fmt.Sprint("lid ", lid, " "), "lid 0 ")
		for _, kind := range []string{"SW", "CA"} {
			withoutListedLIDs = append(withoutListedLIDs, fmt.Sprintf("%s %5d ", kind, lid), kind+"     0 ")
		}
	}
	for file, change := range map[string][]string{
		"ibnetdiscover.txt": withoutLIDs, "ibnetdiscover-p.txt": withoutListedLIDs,
		"iblinkinfo.txt": {"Active/", "Initialize/"}, "iblinkinfo-l.txt": {"Active/", "Armed/"},
		"subnet.lst": {"LOG=ACT", "LOG=INI"}, "ibdiagnet2.net_dump": {"ACT", "INI"},
	} {
		path := "testdata/fabric/" + file
		if found := findingsOf(run(t, "", read(t, path), verify.Options{}), report.KindInactive); len(found) != 0 {
			t.Errorf("%s as it is: %v", file, found)
		}
		result := run(t, "", read(t, edited(t, path, change...)), verify.Options{})
		if found := findingsOf(result, report.KindInactive); len(found) != 2 || result.Summary.OK != 0 {
			t.Errorf("%s: %d cables are ok, and the findings are %v", file, result.Summary.OK, found)
		}
	}
}

func TestAnAdapterWithNoLIDIsInactiveUntilItHasOne(t *testing.T) {
	without := read(t, edited(t, sweep, "# lid 9 lmc", "# lid 0 lmc"))
	wantCables(t, run(t, "testdata/plan.csv", without, verify.Options{}), append(swapped, "gpu3 mlx5_1 degraded")...)
	for _, r := range read(t, sweep).Readings {
		r.Time = r.Time.AddDate(0, 0, 1)
		without.Readings = append(without.Readings, r)
	}
	wantCables(t, run(t, "testdata/plan.csv", without, verify.Options{}), swapped...)
}

func TestASweepWithTheOldHeadingOfIblinkinfo(t *testing.T) {
	seen := read(t, edited(t, "testdata/fabric/iblinkinfo.txt", "Switch: ", "Switch "))
	facttest.Check(t, last(t, seen, "leaf1"), "tables.neighbors.state=complete\n1> oper=up; logical=active")
}

func TestTheSecondRunOfIblinkinfoInAFileCounts(t *testing.T) {
	const heading = "Switch: 0x0000000000000b01 fir-leaf:\n"
	text := heading + "   3    1[  ] ==( 4X 106.25 Gbps Active/  LinkUp)==>   11    1[  ] \"fir02 mlx5_0\" ( )\n" +
		heading + "   3    1[  ] ==(                Down/ Polling)==>         [  ] \"\" ( )\n"
	path := filepath.Join(t.TempDir(), "links.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	facttest.Check(t, last(t, read(t, path), "fir-leaf"), "neighbors=\n1> oper=down")
}
