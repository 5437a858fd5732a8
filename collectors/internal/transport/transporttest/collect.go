// Package transporttest holds what the transports' tests share: servers on loopback, and ways to read and judge one device.
package transporttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// WriteFile writes a file into a temporary folder, and returns its path.
func WriteFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Isolate keeps the keys, agent and configuration of whoever runs the tests out of them.
func Isolate(t testing.TB) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home) // the home folder on Windows
	t.Setenv("SSH_AUTH_SOCK", "")
}

// Collect reads some devices, and returns all readings.
func Collect(t testing.TB, targets []access.Target, opts collectors.Options) []*snapshot.Reading {
	t.Helper()
	var readings []*snapshot.Reading
	keep := func(r *snapshot.Reading) { readings = append(readings, r) }
	if err := collectors.Collect(t.Context(), targets, opts, keep); err != nil {
		t.Fatal(err)
	}
	return readings
}

// CollectOne reads one device, and holds the call to returning soon after its timeout and to leaving no goroutine.
func CollectOne(t testing.TB, address string, opts collectors.Options) *snapshot.Reading {
	t.Helper()
	const slack = 20 * time.Second
	before, start := goleak.IgnoreCurrent(), time.Now()
	readings := Collect(t, []access.Target{{Device: "leaf01", Address: address}}, opts)
	if took := time.Since(start); opts.Timeout > 0 && took > opts.Timeout+slack {
		t.Errorf("took %v with a timeout of %v", took, opts.Timeout)
	}
	// The test's own server winds up its side of a connection in its own time.
	var leak error
	for deadline := time.Now().Add(slack); time.Now().Before(deadline); {
		leak = goleak.Find(before)
		if leak == nil {
			break
		}
	}
	if leak != nil || len(readings) != 1 {
		t.Fatalf("%d readings; %v", len(readings), leak)
	}
	return readings[0]
}

// WantFailure checks a failure's cause, and that its message has some words.
func WantFailure(t testing.TB, got *snapshot.Failure, cause snapshot.Cause, words string) {
	t.Helper()
	if got == nil {
		t.Fatalf("no failure, want %s", cause)
	}
	if got.Cause != cause || !strings.Contains(got.Message.String(), words) {
		t.Errorf("got %s: %v\nwant %s, saying %q", got.Cause, got.Message, cause, words)
	}
}

// Slow skips a test under -short if it waits for a timeout or does seconds of work.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
}
