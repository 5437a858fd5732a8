package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/samples/sim"
)

// simulated is a generated fabric, served in this process and read by another.
type simulated struct {
	*sim.Fabric
	folder string
}

func simulateHosts(t testing.TB, hosts int, opts sim.Options) simulated {
	t.Helper()
	p, err := generate.Plan(generate.Spec{Hosts: hosts})
	if err != nil {
		t.Fatal(err)
	}
	s := simulated{folder: t.TempDir()}
	s.Fabric, err = sim.Start(p, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	if _, err := new(app).writeAccess(s.Fabric, filepath.Join(s.folder, "sim.csv")); err != nil {
		t.Fatal(err)
	}
	return s
}

const simulatedFiles = "--inventory sim.csv --credentials sim.credentials.yaml --known-hosts sim.known_hosts -o seen.json"

func (s simulated) collect(t testing.TB, openFiles int, flags string) ran {
	t.Helper()
	script := fmt.Sprintf("ulimit -n %d && exec railcheck collect %s %s", openFiles, simulatedFiles, flags)
	return runProgram(t, s.folder, nil, "sh", "-c", script)
}

func TestCollectKeepsUnderTheLimitOfOpenFiles(t *testing.T) {
	skipIfShort(t)
	s := simulateHosts(t, 64, sim.Options{Via: []string{"ssh"}, Latency: 20 * time.Millisecond})
	s.collect(t, 48, "--parallel 1000").wantExit(t, 0)
}

// BenchmarkCollect reads 16,384 GPUs at 20 ms with the default --parallel and 1,024 open files.
//
// The floor is the time that the round trips alone take, so many devices at once. Where railcheck's own processor time
// is no more than that, one core keeps up with the network. The wall time says little: the simulator needs processors too.
func BenchmarkCollect(b *testing.B) {
	const (
		latency  = 20 * time.Millisecond
		timeout  = time.Minute
		parallel = 128
	)
	for _, via := range []string{"snmp", "gnmi", "ssh"} {
		b.Run(via, func(b *testing.B) {
			s := simulateHosts(b, 2048, sim.Options{Via: []string{via}, Latency: latency})
			timed := func(b *testing.B, exit, read int) {
				trips, own := s.RoundTrips(), processorTime()
				var got ran
				for b.Loop() {
					got = s.collect(b, 1024, fmt.Sprint("--timeout ", timeout))
				}
				if got.wantExit(b, exit); !strings.Contains(strings.ReplaceAll(got.stderr, ",", ""), fmt.Sprint(" ", read, " of")) {
					b.Fatalf("want %d devices read:\n%s", read, got.stderr)
				}
				trips = (s.RoundTrips() - trips) / b.N
				floor := latency * time.Duration(trips) / parallel
				used := got.state.UserTime() + got.state.SystemTime()
				b.ReportMetric(float64(trips)/float64(read), "trips/device")
				b.ReportMetric(floor.Seconds(), "floor-s")
				b.ReportMetric(used.Seconds(), "cpu-s")
				b.ReportMetric(used.Seconds()/floor.Seconds(), "cpu/floor")
				b.ReportMetric((processorTime()-own).Seconds()/float64(b.N), "simulator-cpu-s")
			}
			var healthy time.Duration
			b.Run("healthy", func(b *testing.B) {
				timed(b, 0, len(s.Endpoints))
				healthy = b.Elapsed() / time.Duration(b.N)
			})
			b.Run("tenth-silent", func(b *testing.B) {
				read := len(s.Endpoints)
				for i := 0; i < len(s.Endpoints); i, read = i+10, read-1 {
					if err := s.Hang(s.Endpoints[i].Device, true); err != nil {
						b.Fatal(err)
					}
				}
				if timed(b, 3, read); healthy > 0 {
					b.ReportMetric(float64(b.Elapsed()/time.Duration(b.N)-healthy)/float64(timeout), "timeouts-longer")
				}
			})
		})
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
