package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

// cabled gives what a plan's devices would report if its links had these far ends, and they had these names.
func cabled(p *plan.Plan, far []plan.End, name func(string) string) *snapshot.Snapshot {
	seen, readings, macs := &snapshot.Snapshot{}, map[string]*snapshot.Reading{}, map[string]string{}
	whole := snapshot.Table{State: snapshot.Complete}
	for i, d := range p.Devices {
		macs[d.Name] = fmt.Sprintf("02:00:00:%02x:%02x:%02x", i>>16, i>>8&0xff, i&0xff)
		readings[d.Name] = &snapshot.Reading{
			Name: name(d.Name), FactoryName: name(d.Name) != d.Name, FiledAs: d.Name,
			IDs:    []snapshot.ID{{Kind: snapshot.MAC, Value: macs[d.Name]}},
			Source: snapshot.Source{Kind: snapshot.FromSNMP}, Time: time.Now(),
			Tables: snapshot.Tables{Ports: whole, Neighbors: whole},
		}
		seen.Readings = append(seen.Readings, readings[d.Name])
	}
	for i, link := range p.Links {
		for _, ends := range [][2]plan.End{{link.A, far[i]}, {far[i], link.A}} {
			r := readings[ends[0].Device]
			r.Ports = append(r.Ports, snapshot.Port{Name: ends[0].Port, Oper: snapshot.Up, SpeedMbps: link.SpeedMbps})
			r.Neighbors = append(r.Neighbors, snapshot.Neighbor{
				LocalPort: ends[0].Port, SystemName: name(ends[1].Device), FactoryName: r.FactoryName, Learned: snapshot.ByLLDP,
				ChassisID: macs[ends[1].Device], ChassisKind: snapshot.MAC, PortID: ends[1].Port, PortKind: snapshot.InterfaceName,
			})
		}
	}
	return seen
}

// savedHall generates a hall of three tiers, and saves the files that are named into a new folder.
// They are plan.csv, plan.xlsx and three snapshots: right.json, wrong.json in which every cable is miswired,
// and one-name.json in which every device is called localhost.
func savedHall(b *testing.B, hosts int, names ...string) (folder string) {
	radix := 128
	if hosts > 65_536 {
		radix = 256
	}
	p, err := generate.Plan(generate.Spec{Hosts: hosts, Rails: 8, Radix: radix, Compute: generate.NetworkSpec{Tiers: 3}})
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
		if name == "one-name.json" {
			return cabled(p, far, func(string) string { return "localhost" }).Write(w)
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

// timedCommand is a command line of railcheck, and its name in a benchmark's figures.
type timedCommand struct{ name, folder, args string }

// verifyWrong is the only one of those that fails.
const verifyWrong = "verify plan.csv wrong.json"

// compareCommands runs commands in turns. It reports the seconds of the first, and each other's time as a multiple of that,
// by the clock and by the processor. It also reports the peak memory of each.
func compareCommands(b *testing.B, commands ...timedCommand) {
	wall, processor := make([]time.Duration, len(commands)), make([]time.Duration, len(commands))
	peaks := make([]float64, len(commands))
	for b.Loop() {
		for i, command := range commands {
			want := exitPass
			if command.args == verifyWrong {
				want = exitFail
			}
			start := time.Now()
			var used time.Duration
			used, peaks[i] = measureRun(b, command.folder, want, strings.Fields(command.args)...)
			wall[i] += time.Since(start)
			processor[i] += used
		}
	}
	for i, command := range commands {
		b.ReportMetric(peaks[i], command.name+"-MiB")
	}
	first := commands[0].name
	b.ReportMetric(wall[0].Seconds()/float64(b.N), first+"-s")
	for i := 1; i < len(commands); i++ {
		b.ReportMetric(float64(wall[i])/float64(wall[0]), fmt.Sprint(commands[i].name, "/", first))
		b.ReportMetric(float64(processor[i])/float64(processor[0]), fmt.Sprint(commands[i].name, "/", first, "-cpu"))
	}
}

// measureRun runs railcheck in a folder. A child's own figure for peak memory starts from its parent's, so a small program measures it.
func measureRun(b *testing.B, folder string, want exitCode, args ...string) (processor time.Duration, peakMiB float64) {
	if _, err := os.Stat("/usr/bin/time"); err != nil {
		b.Skip("GNU time is not installed")
	}
	done := runProgram(b, folder, nil, append(strings.Fields("/usr/bin/time -q -f %M -o peak.kB railcheck"), args...)...)
	done.wantExit(b, int(want))
	peak, _ := os.ReadFile(filepath.Join(folder, "peak.kB"))
	kB, err := strconv.ParseFloat(strings.TrimSpace(string(peak)), 64)
	if err != nil {
		b.Fatal(err)
	}
	return done.state.UserTime() + done.state.SystemTime(), kB / 1024
}
