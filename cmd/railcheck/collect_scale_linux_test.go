package main

import (
	"fmt"
	"net"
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
	s.saveAccess(t)
	return s
}

func (s simulated) saveAccess(t testing.TB) {
	t.Helper()
	if _, err := new(app).writeAccess(s.Fabric, filepath.Join(s.folder, "sim.csv")); err != nil {
		t.Fatal(err)
	}
}

func (s simulated) collect(t testing.TB, openFiles int, flags string) ran {
	t.Helper()
	const files = "--inventory sim.csv --credentials sim.credentials.yaml --known-hosts sim.known_hosts -o seen.json"
	script := fmt.Sprintf("ulimit -n %d && exec railcheck collect %s %s", openFiles, files, flags)
	return runProgram(t, s.folder, nil, "sh", "-c", script)
}

func TestCollectKeepsUnderTheLimitOfOpenFiles(t *testing.T) {
	skipIfShort(t)
	s := simulateHosts(t, 64, sim.Options{Via: []string{"ssh"}, Latency: 20 * time.Millisecond})
	s.collect(t, 48, "--parallel 1000").wantExit(t, 0)
}

// BenchmarkCollect reads 16,384 GPUs at 20 ms with the default --parallel and 1,024 open files.
//
// The simulator needs processors too, so compare the wall time with the two figures for processor time.
func BenchmarkCollect(b *testing.B) {
	const (
		latency = 20 * time.Millisecond
		timeout = time.Minute
	)
	for _, via := range []string{"snmp", "gnmi", "ssh"} {
		b.Run(via, func(b *testing.B) {
			s := simulateHosts(b, 2048, sim.Options{Via: []string{via}, Latency: latency})
			timed := func(b *testing.B, exit, read int) {
				own := processorTime()
				var got ran
				for b.Loop() {
					got = s.collect(b, 1024, fmt.Sprint("--timeout ", timeout))
				}
				if got.wantExit(b, exit); !strings.Contains(strings.ReplaceAll(got.stderr, ",", ""), fmt.Sprint(" ", read, " of")) {
					b.Fatalf("want %d devices read:\n%s", read, got.stderr)
				}
				b.ReportMetric((got.state.UserTime() + got.state.SystemTime()).Seconds(), "cpu-s")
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
					s.Endpoints[i].Address = silentAddress(b, via)
				}
				s.saveAccess(b)
				if timed(b, 3, read); healthy > 0 {
					b.ReportMetric(float64(b.Elapsed()/time.Duration(b.N)-healthy)/float64(timeout), "timeouts-longer")
				}
			})
		})
	}
}

// silentAddress is a port on loopback that is open and never answers, like that of a device that hangs.
func silentAddress(t testing.TB, via string) string {
	t.Helper()
	if via == "snmp" {
		socket, err := net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = socket.Close() })
		return socket.LocalAddr().String()
	}
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket.Addr().String()
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
