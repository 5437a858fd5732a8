package verify_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strconv"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// BenchmarkMemory loads, verifies, saves and reloads 307,200 cables, with the command's settings for the garbage
// collector. The limit is 1 GiB.
func BenchmarkMemory(b *testing.B) {
	folder := b.TempDir()
	planFile := filepath.Join(folder, "plan.csv")
	snapshotFile := filepath.Join(folder, "snapshot.json")
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	save := func(path string, write func(io.Writer) error) {
		file, err := os.Create(path)
		check(err)
		check(write(file))
		check(file.Close())
	}
	load := func() *snapshot.Snapshot {
		file, err := os.Open(snapshotFile)
		check(err)
		s, err := snapshot.Read(file)
		check(err)
		check(file.Close())
		return s
	}
	h := largeHall(12800)
	h.Swap("gpu7:rail0", "gpu7:rail1")
	save(planFile, func(w io.Writer) error { return h.Plan.Write(w, "csv") })
	save(snapshotFile, h.Snapshot().Write)
	*h = testhall.Hall{}

	debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(900 << 20))
	const resetPeak = "5"
	if err := os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0); err != nil {
		b.Log("the peak includes the making of the files:", err)
	}
	for b.Loop() {
		p, err := plan.Load(planFile, plan.LoadOptions{})
		check(err)
		s := load()
		if got := testhall.MustRun(b, p, s, verify.Options{}).Summary; got.OK != 307198 || got.Miswired != 2 {
			b.Fatalf("%+v", got)
		}
		save(snapshotFile, s.Write)
		if readings := len(s.Readings); len(load().Readings) != readings {
			b.Fatal("readings were lost")
		}
	}
	status, err := os.ReadFile("/proc/self/status")
	check(err)
	peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if peak == nil {
		b.Skip("this kernel does not tell a process's peak memory")
	}
	kB, err := strconv.ParseFloat(string(peak[1]), 64)
	check(err)
	b.ReportMetric(kB/1024, "peak-MiB")
}
