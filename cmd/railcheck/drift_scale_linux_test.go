package main

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

// BenchmarkDriftWeeks runs the whole command on folders of 13, 52 and 104 weeks of a hall of 256 hosts, with light and
// BER on every port. Its ratio is the peak of memory to that of the smallest folder, and should stay near 1.
func BenchmarkDriftWeeks(b *testing.B) {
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
			var peak float64
			for b.Loop() {
				_, peak = measureRun(b, folder, exitPass, "drift", weeks, "--plan", "plan.csv", "--metrics", "m.prom")
			}
			if first == 0 {
				first = peak
			}
			b.ReportMetric(peak, "peak-MiB")
			b.ReportMetric(peak/first, "ratio")
		})
	}
}
