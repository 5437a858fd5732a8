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

// BenchmarkVerify runs the whole command on 32,768 and 307,200 cables. A hall in which every cable is wrong, or every
// device has one name, should take at most three times a healthy one. The last case loads a workbook and writes every report.
func BenchmarkVerify(b *testing.B) {
	if _, err := os.Stat("/usr/bin/time"); err != nil {
		b.Skip("GNU time is not installed")
	}
	for _, hosts := range []int{1280, 12800} {
		p, err := generate.Plan(generate.Spec{Hosts: hosts, Rails: 8, Radix: 128, Compute: generate.NetworkSpec{Tiers: 3}})
		if err != nil {
			b.Fatal(err)
		}
		folder := b.TempDir()
		save := func(name string, write func(io.Writer) error) {
			if err := new(app).writeFile(filepath.Join(folder, name), write); err != nil {
				b.Fatal(err)
			}
		}
		for _, format := range []string{"csv", "xlsx"} {
			save("plan."+format, func(w io.Writer) error { return p.Write(w, format) })
		}
		var far []plan.End
		for _, link := range p.Links {
			far = append(far, link.Z)
		}
		own := func(name string) string { return name }
		save("healthy.json", cabled(p, far, own).Write)
		save("same-name.json", cabled(p, far, func(string) string { return "localhost" }).Write)
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(far), func(i, j int) { far[i], far[j] = far[j], far[i] })
		save("all-wrong.json", cabled(p, far, own).Write)

		var healthy time.Duration
		for _, test := range []struct {
			name, args string
			exit       exitCode
		}{
			{"healthy", "plan.csv healthy.json", exitPass},
			{"all-wrong", "plan.csv all-wrong.json", exitFail},
			{"same-name", "plan.csv same-name.json", exitPass},
			{"every-report", "plan.xlsx healthy.json --out out", exitPass},
		} {
			b.Run(fmt.Sprint(len(p.Links), "/", test.name), func(b *testing.B) {
				// A child's own figure for peak memory starts from its parent's, so a small program measures it.
				for b.Loop() {
					args := append([]string{"/usr/bin/time", "-q", "-f", "%M", "-o", "peak", "railcheck", "verify"}, strings.Fields(test.args)...)
					runProgram(b, folder, nil, args...).wantExit(b, int(test.exit))
				}
				took := b.Elapsed() / time.Duration(b.N)
				if test.name == "healthy" {
					healthy = took
				}
				if healthy > 0 {
					b.ReportMetric(float64(took)/float64(healthy), "x-healthy")
				}
				peak, _ := os.ReadFile(filepath.Join(folder, "peak"))
				kB, err := strconv.ParseFloat(strings.TrimSpace(string(peak)), 64)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(kB/1024, "peak-MiB")
			})
		}
	}
}
