package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

// BenchmarkDriftWeeks runs the whole command on folders of 13, 52 and 104 weeks of a hall of 256 hosts, with light and
// BER on every port. Its ratio is the peak of memory to that of the smallest folder, and should stay near 1.
func BenchmarkDriftWeeks(b *testing.B) {
	if _, err := os.Stat("/usr/bin/time"); err != nil {
		b.Skip("GNU time is not installed")
	}
	p, err := generate.Plan(generate.Spec{Hosts: 256, Rails: 8, Radix: 64})
	if err != nil {
		b.Fatal(err)
	}
	folder, weeks := b.TempDir(), b.TempDir()
	if err := new(app).writeFile(filepath.Join(folder, "plan.csv"), func(w io.Writer) error { return p.Write(w, "csv") }); err != nil {
		b.Fatal(err)
	}
	var far []plan.End
	for _, link := range p.Links {
		far = append(far, link.Z)
	}
	seen := cabled(p, far, func(name string) string { return name })
	lane := snapshot.Lane{RxMW: new(1.0), PreFECBER: new(1e-10)}
	for _, r := range seen.Readings {
		for i := range r.Ports {
			r.Ports[i].Optic = &snapshot.Optic{Lanes: []snapshot.Lane{lane, lane, lane, lane}}
		}
	}
	stored, first := 0, 0.0
	for _, count := range []int{13, 52, 104} {
		for ; stored < count; stored++ {
			for _, r := range seen.Readings {
				r.Time = time.Date(2024, 1, 1+7*stored, 3, 0, 0, 0, time.UTC)
			}
			saveSnapshot(b, filepath.Join(weeks, fmt.Sprintf("w%03d.json.gz", stored)), seen)
		}
		b.Run(fmt.Sprint("weeks=", count), func(b *testing.B) {
			var kilobytes float64
			for b.Loop() {
				cmd := exec.Command("/usr/bin/time", "-f", "%M", "railcheck", "drift", weeks, "--plan", "plan.csv", "--metrics", "m.prom")
				cmd.Dir = folder
				out, err := cmd.CombinedOutput()
				if err == nil {
					kilobytes, err = strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
				}
				if err != nil {
					b.Fatal(err, string(out))
				}
			}
			if first == 0 {
				first = kilobytes
			}
			b.ReportMetric(kilobytes/1024, "peak-MiB")
			b.ReportMetric(kilobytes/first, "ratio")
		})
	}
}
