//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestFullDiskLeavesEarlierOutputsWhole(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	runInProcess(t, exitPass, "verify", samplePlan, sampleLastWeek, "--out", out)
	before := folderContent(t, out)
	cmd := exec.Command("sh", "-c", `ulimit -f 1; exec railcheck "$@"`, "sh", "verify", samplePlan, sampleToday, "--out", out)
	said, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != int(exitCannotRun) {
		t.Errorf("it ended with %v, want exit code 2", err)
	}
	if !bytes.Contains(said, []byte("left as it was")) || !bytes.Contains(said, []byte("FAIL")) {
		t.Errorf("it must say that the folder stays, and still print the verdict:\n%s", said)
	}
	if !maps.Equal(before, folderContent(t, out)) {
		t.Error("the folder changed")
	}
}

func TestSignalsLeaveTheEarlierOutputWhole(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		folder := t.TempDir()
		file := putFile(t, filepath.Join(folder, "plan.xlsx"), "earlier")
		cmd := exec.Command("railcheck", "plan", "generate", "--hosts", "4096", "-o", file)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		for drafts := []string(nil); len(drafts) == 0; drafts, _ = filepath.Glob(filepath.Join(folder, ".plan.xlsx.*")) {
			select {
			case err := <-ended:
				t.Fatalf("it ended before it was seen writing: %v", err)
			case <-time.After(time.Millisecond):
			}
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		err := <-ended
		left := folderContent(t, folder)
		if err == nil || left["plan.xlsx"] != "earlier" {
			t.Errorf("on %v it ended with %v, and left %d bytes of plan", signal, err, len(left["plan.xlsx"]))
		}
		if signal == os.Interrupt && len(left) > 1 {
			t.Errorf("Ctrl-C left %d files", len(left))
		}
	}
}

func TestClosedPipeEndsQuietlyAndKeepsTheFolder(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err == nil {
		err = reader.Close()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	out := t.TempDir()
	var stderr strings.Builder
	cmd := exec.Command("railcheck", "verify", samplePlan, sampleLastWeek, "--out", out)
	cmd.Stdout, cmd.Stderr = writer, &stderr
	if err := cmd.Run(); err == nil || stderr.Len() > 0 {
		t.Errorf("it ended with %v and said %q", err, &stderr)
	}
	if folderContent(t, out)["report.xlsx"] == "" {
		t.Error("the workbook was not written")
	}
}

func TestRunsWithoutATemporaryFolder(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	out := t.TempDir()
	nowhere := filepath.Join(putFile(t, filepath.Join(t.TempDir(), "file"), ""), "below")
	cmd := exec.Command("railcheck", "demo", "--out", out)
	cmd.Env = []string{"TMPDIR=" + nowhere, "HOME=" + nowhere}
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	if written := folderContent(t, out); written["report.xlsx"] == "" || written["topology.svg"] == "" {
		t.Error("a report is missing")
	}
}

func TestOutputToANamedPipeKeepsThePipe(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	read := make(chan []byte)
	go func() {
		data, _ := os.ReadFile(pipe)
		read <- data
	}()
	if err := new(app).writeFile(pipe, func(w io.Writer) error { _, err := io.WriteString(w, "text"); return err }); err != nil {
		t.Fatal(err)
	}
	if got := <-read; string(got) != "text" {
		t.Errorf("the pipe carried %q", got)
	}
}

func TestCtrlCLeavesTheFolderAsItWas(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	out, plan := t.TempDir(), filepath.Join(t.TempDir(), "plan.csv")
	runInProcess(t, exitPass, "plan", "generate", "--hosts", "1024", "-o", plan)
	putFile(t, filepath.Join(out, reportFile), "passed")
	putFile(t, filepath.Join(out, snapshotFile), "good")
	before := folderContent(t, out)
	cmd := exec.Command("railcheck", "verify", plan, sampleToday, "--out", out)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for drafts := []string(nil); len(drafts) == 0; drafts, _ = filepath.Glob(filepath.Join(out, "."+snapshotFile+".*")) {
		select {
		case err := <-ended:
			t.Fatalf("it ended before it was seen writing: %v", err)
		case <-time.After(time.Millisecond):
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := <-ended; !maps.Equal(before, folderContent(t, out)) {
		t.Errorf("it ended with %v, and left %v", err, slices.Sorted(maps.Keys(folderContent(t, out))))
	}
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	t.Parallel()
	for _, mode := range []os.FileMode{0o600, 0o666} {
		path := putFile(t, filepath.Join(t.TempDir(), "plan.csv"), "earlier")
		if err := os.Chmod(path, mode); err != nil {
			t.Fatal(err)
		}
		runInProcess(t, exitPass, "plan", "convert", samplePlan, "-o", path)
		if info, err := os.Stat(path); err != nil || info.Mode() != mode {
			t.Errorf("mode %v became %v: %v", mode, info.Mode(), err)
		}
	}
}
