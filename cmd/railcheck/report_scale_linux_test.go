package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

// savedHall generates a hall of three tiers, and saves the files that are named into a new folder.
// They are plan.csv, plan.xlsx, and the snapshots right.json and wrong.json. In the last, every cable is miswired.
func savedHall(b *testing.B, hosts int, names ...string) (folder string) {
	p, err := generate.Plan(generate.Spec{Hosts: hosts, Rails: 8, Radix: 128, Compute: generate.NetworkSpec{Tiers: 3}})
	if err != nil {
		b.Fatal(err)
	}
	write := func(name string, w io.Writer) error {
		if extension(name) != "json" {
			return p.Write(w, extension(name))
		}
		far := make([]plan.End, len(p.Links))
		for i := range p.Links {
			far[i] = p.Links[i].Z
		}
		if name == "wrong.json" {
			rand.New(rand.NewPCG(1, 1)).Shuffle(len(far), func(i, j int) { far[i], far[j] = far[j], far[i] })
		}
		return cabled(p, far, func(name string) string { return name }).Write(w)
	}
	folder = b.TempDir()
	for _, name := range names {
		if err := new(app).writeFile(filepath.Join(folder, name), func(w io.Writer) error { return write(name, w) }); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}

// timedCommand is a command line of railcheck that passes, and its name in a benchmark's figures.
type timedCommand struct{ name, folder, args string }

// compareCommands runs commands in turns. It reports the seconds of the first, and each other's time as a multiple of that,
// by the clock and by the processor.
func compareCommands(b *testing.B, commands ...timedCommand) {
	wall, processor := make([]time.Duration, len(commands)), make([]time.Duration, len(commands))
	for b.Loop() {
		for i, command := range commands {
			start := time.Now()
			done := runProgram(b, command.folder, nil, strings.Fields("railcheck "+command.args)...)
			wall[i] += time.Since(start)
			done.wantExit(b, int(exitPass))
			processor[i] += done.state.UserTime() + done.state.SystemTime()
		}
	}
	first := commands[0].name
	b.ReportMetric(wall[0].Seconds()/float64(b.N), first+"-s")
	for i := 1; i < len(commands); i++ {
		b.ReportMetric(float64(wall[i])/float64(wall[0]), fmt.Sprint(commands[i].name, "/", first))
		b.ReportMetric(float64(processor[i])/float64(processor[0]), fmt.Sprint(commands[i].name, "/", first, "-cpu"))
	}
}

// BenchmarkEveryReport takes 307,200 cables. With --out, verify should take at most twice as long as alone,
// and three times if the plan is a workbook too.
func BenchmarkEveryReport(b *testing.B) {
	folder := savedHall(b, 12_800, "plan.csv", "plan.xlsx", "right.json")
	compareCommands(b,
		timedCommand{"verify", folder, "verify plan.csv right.json"},
		timedCommand{"out", folder, "verify plan.csv right.json --out out"},
		timedCommand{"workbook-out", folder, "verify plan.xlsx right.json --out out"})
}

// BenchmarkLabels takes 122,880 cables. Their labels should take at most five times as long as their port mapping.
func BenchmarkLabels(b *testing.B) {
	folder := savedHall(b, 5120, "plan.csv")
	compareCommands(b,
		timedCommand{"mapping", folder, "export mapping plan.csv -o mapping.xlsx"},
		timedCommand{"labels", folder, "export labels plan.csv -o labels.pdf"})
}

// BenchmarkExportGrowth holds an export of ten times the cables to 12 times the time.
func BenchmarkExportGrowth(b *testing.B) {
	for _, export := range []struct {
		name, args string
		hosts      int
		files      []string
	}{
		{"annotate", "export mapping plan.xlsx right.json --annotate -o checked.xlsx", 256, []string{"plan.xlsx", "right.json"}},
		{"miswired-ranks", "export ranks plan.csv wrong.json --tp 8 --pp 16 -o ranks.csv", 1280, []string{"plan.csv", "wrong.json"}},
	} {
		b.Run(export.name, func(b *testing.B) {
			compareCommands(b,
				timedCommand{"small", savedHall(b, export.hosts, export.files...), export.args},
				timedCommand{"large", savedHall(b, 10*export.hosts, export.files...), export.args})
		})
	}
}
