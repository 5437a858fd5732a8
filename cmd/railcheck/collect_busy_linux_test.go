package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/railcheck/railcheck/samples/sim"
)

// A stopped process is the extreme of a busy machine. Here it is stopped twice, each time for longer than its timeout.
func TestTimeWithoutAProcessorIsNotADevicesSilence(t *testing.T) {
	skipIfShort(t)
	const timeout = 4 * time.Second
	s := simulateHosts(t, 2, sim.Options{Latency: 50 * time.Millisecond})
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "railcheck", strings.Fields("collect "+simulatedFiles+" --timeout "+timeout.String())...)
	cmd.Dir, cmd.Stderr = s.folder, &stderr
	cmd.Env = userEnvironment(s.folder)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		for before, limit := s.RoundTrips(), time.Now().Add(time.Minute); s.RoundTrips() < before+len(s.Endpoints); {
			if time.Now().After(limit) {
				t.Fatal("the devices are asked no more:", cmd.Wait(), &stderr)
			}
			time.Sleep(time.Millisecond)
		}
		if err := cmd.Process.Signal(syscall.SIGSTOP); err != nil {
			t.Fatal(err)
		}
		time.Sleep(timeout + time.Second)
		if err := cmd.Process.Signal(syscall.SIGCONT); err != nil {
			t.Fatal(err)
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, &stderr)
	}
	if seen, err := os.ReadFile(filepath.Join(s.folder, "seen.json")); err != nil || strings.Contains(string(seen), `"timeout"`) {
		t.Errorf("a reading or a table timed out: %v\n%s", err, &stderr)
	}
}
