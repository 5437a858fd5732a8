package collectors_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// plansFor gives the plan that evidence shows, and wrong ones that it would fit if it lost the end of a name.
func plansFor(readings []*snapshot.Reading) []*plan.Plan {
	right := verify.Learn(&snapshot.Snapshot{Readings: readings})
	if len(right.Links) == 0 {
		return nil
	}
	plans := []*plan.Plan{right}
	shorter := func(name string) string { return name[:max(len(name)-1, min(len(name), 1))] }
	for _, spoil := range []func(*plan.Link){
		func(l *plan.Link) { l.A.Port = shorter(l.A.Port) },
		func(l *plan.Link) { l.Z.Port = shorter(l.Z.Port) },
		func(l *plan.Link) { l.A.Device = shorter(l.A.Device) },
		func(l *plan.Link) { l.Z.Device = shorter(l.Z.Device) },
	} {
		wrong := &plan.Plan{Devices: right.Devices, Links: slices.Clone(right.Links)}
		for i := range wrong.Links {
			if i%8 == 0 || i == len(wrong.Links)-1 {
				spoil(&wrong.Links[i])
			}
		}
		plans = append(plans, wrong)
	}
	return plans
}

// cutEverywhere cuts a file short at every byte or, if it has more than most, at about that many.
// No cut may put a cable in its place that was not, or make one miswired that was right.
func cutEverywhere(t *testing.T, name string, data []byte, most int, plans ...*plan.Plan) {
	t.Helper()
	path := transporttest.WriteFile(t, name, string(data))
	read := func() []*snapshot.Reading {
		evidence, err := collectors.ReadFiles(t.Context(), []string{path}, collectors.FileOptions{})
		if err != nil {
			return nil
		}
		for _, r := range evidence.Readings {
			if r.Clock == snapshot.FileClock {
				r.Time = time.Unix(1e9, 0) // cutting the file touches it
			}
		}
		return evidence.Readings
	}
	judge := func(p *plan.Plan, readings []*snapshot.Reading) []report.Cable {
		result, err := verify.Run(p, &snapshot.Snapshot{Readings: readings}, verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return result.Cables[:len(p.Links)]
	}
	whole := read()
	plans = append(plans, plansFor(whole)...)
	var before [][]report.Cable
	for _, p := range plans {
		before = append(before, judge(p, whole))
	}
	previous := whole
	for end := len(data) - 1; end > 0 && len(plans) > 0; end -= 1 + len(data)/most {
		if err := os.Truncate(path, int64(end)); err != nil {
			t.Fatal(err)
		}
		part := read()
		if part == nil || reflect.DeepEqual(part, previous) {
			continue
		}
		previous = part
		for i := range plans {
			for j, now := range judge(plans[i], part) {
				// A fault of health that lay in the lost part cannot be known. The report then says that it was not checked.
				inPlace := func(c report.Cable) bool { return c.Status == report.OK || c.Status == report.Degraded }
				was := before[i][j]
				mended := inPlace(now) && !inPlace(was) && !endsInWholeRow(part, now)
				if mended || inPlace(was) && now.Status == report.Miswired {
					t.Errorf("%s, cut after %q: %s %s to %s %s goes from %v to %v", name, data[max(0, end-70):end],
						now.A.Device, now.A.Port, now.Z.Device, now.Z.Port, was.Status, now.Status)
					return
				}
			}
		}
	}
}

// endsInWholeRow reports whether a table ends, with no line end, in the row of a cable. One that was cut exactly
// to the planned name is byte for byte what Notepad saves of a right one, so nothing can tell them apart.
func endsInWholeRow(readings []*snapshot.Reading, c report.Cable) bool {
	for _, r := range readings {
		for _, n := range r.Neighbors {
			if n.LastCell != 0 && (n.LocalPort == c.A.Port || n.LocalPort == c.Z.Port) {
				return true
			}
		}
	}
	return false
}

var cuts = flag.Int("cuts", 6000, "how many places to cut a file at; the default is every byte of each of our own samples")

func TestCuttingOurOwnSamples(t *testing.T) {
	transporttest.Slow(t)
	sweeps, _ := filepath.Glob("internal/parse/infiniband/testdata/fabric/*")
	collections, _ := filepath.Glob("internal/*/*/testdata/samples.txtar")
	planned, err := plan.Load("internal/parse/infiniband/testdata/plan.csv", plan.LoadOptions{})
	if err != nil || len(sweeps) == 0 || len(collections) == 0 {
		t.Fatal("samples are missing", err)
	}
	for _, path := range sweeps {
		data, _ := os.ReadFile(path)
		cutEverywhere(t, filepath.Base(path), data, *cuts, planned)
	}
	for _, path := range collections {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, sample := range archive.Files {
			output, _, _ := bytes.Cut(sample.Data, []byte("=> "))
			cutEverywhere(t, "box1.txt", output, *cuts)
			cutEverywhere(t, "box1.log", fmt.Appendf(nil, "ops@box1:~$ show neighbours\n%sops@box1:~$ ", output), *cuts)
		}
	}
}

func TestCuttingAHostDump(t *testing.T) {
	transporttest.Slow(t)
	data, err := os.ReadFile("../samples/ascend/evidence/atlas02/hccn.txt")
	if err != nil {
		t.Fatal(err)
	}
	planned, err := plan.Load("../samples/ascend/plan.csv", plan.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	cutEverywhere(t, "atlas02.txt", data, *cuts, planned)
}

func TestCuttingTablesArchivesAndOtherEncodings(t *testing.T) {
	const table = "device,local_port,remote_system,remote_port\nleaf01,swp1,gpu01,rail10\nleaf01,swp12,机柜12,rail11\n"
	folder := fstest.MapFS{"a.csv": {Data: []byte(table)}, "leaf02/lldp.json": {Data: []byte(transporttest.OneNeighbour)}}
	var zipped, tarred, packed, wide bytes.Buffer
	zipper, tarrer, packer := zip.NewWriter(&zipped), tar.NewWriter(&tarred), gzip.NewWriter(&packed)
	_, _ = zipper.AddFS(folder), zipper.Close()
	_, _ = tarrer.AddFS(folder), tarrer.Close()
	_, _ = packer.Write(tarred.Bytes())
	_ = packer.Close()
	for _, r := range "\ufeff" + strings.ReplaceAll(table, "\n", "\r\n") {
		wide.Write([]byte{byte(r), byte(r >> 8)})
	}
	for name, data := range map[string][]byte{
		"a.csv": []byte(table), "wide.csv": wide.Bytes(), "a.zip": zipped.Bytes(), "a.tar": tarred.Bytes(), "a.tgz": packed.Bytes(),
	} {
		cutEverywhere(t, name, data, *cuts)
	}
}

func TestCuttingTheRawRepliesOfEveryTransport(t *testing.T) {
	transporttest.Slow(t)
	p := twoTier(3, 2, 1)
	_, targets, opts := simulate(t, p, sim.Options{Faults: 3, Seed: 1})
	replies := map[string][]byte{}
	opts.Raw = func(device, name string, data []byte) {
		if device == "leaf0" || device == "gpu0" {
			replies[device+"."+name] = data
		}
	}
	var file bytes.Buffer
	if err := (&snapshot.Snapshot{Readings: transporttest.Collect(t, targets, opts)}).Write(&file); err != nil || len(replies) < 2*len(everyTransport) {
		t.Fatal(len(replies), "replies", err)
	}
	replies["snapshot.json"] = file.Bytes()
	for name, data := range replies {
		cutEverywhere(t, name, data, 1+*cuts/6, p)
	}
}

func TestCuttingTheCorpus(t *testing.T) {
	transporttest.Slow(t)
	const corpus = "../../shared/corpus"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus of real device output is not at ../shared/corpus")
	}
	for _, kind := range []string{"cli", "snmp", "gnmi", "infiniband"} {
		err := filepath.WalkDir(filepath.Join(corpus, kind), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, ".tsv") || strings.Contains(path, ".expected.") {
				return err
			}
			data, err := os.ReadFile(path)
			t.Run(strings.TrimPrefix(path, corpus+"/"), func(t *testing.T) {
				cutEverywhere(t, "box1"+filepath.Ext(path), data, 2+*cuts*500/(len(data)+10_000))
			})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
