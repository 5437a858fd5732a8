package main

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const nobodyAnswered = `{"format":"railcheck-snapshot/1","readings":[
{"filed_as":"leaf01","source":{"kind":"snmp"},"failure":{"cause":"timeout"}}]}`

func folderContent(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	content := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		content[entry.Name()] = string(data)
	}
	return content
}

func TestARunRemovesOnlyWhatAnEarlierOneWrote(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, listed := range []bool{true, false} {
		out := t.TempDir()
		runInProcess(t, exitPass, "verify", samplePlan, sampleLastWeek, "--out", out, "--raw", "--view", "jobs,rails", "--graph", "dot")
		want := []string{listFile, "notes.txt", "report.html", "report.json", "report.xlsx", snapshotFile, "topology.svg"}
		putFile(t, filepath.Join(out, "notes.txt"), "mine")
		if listed {
			putFile(t, filepath.Join(out, "hosts.png"), "a photo")
			putFile(t, filepath.Join(out, "rails.dot"), "edited")
			want = append(want, "hosts.png", "rails.dot")
		} else if err := os.Remove(filepath.Join(out, listFile)); err != nil {
			t.Fatal(err)
		}
		_, stderr := runInProcess(t, exitFail, "verify", samplePlan, sampleToday, "--out", out)
		slices.Sort(want)
		if diff := cmp.Diff(want, slices.Sorted(maps.Keys(folderContent(t, out)))); diff != "" {
			t.Errorf("with a list: %t (-want +got):\n%s", listed, diff)
		}
		if !strings.Contains(stderr, "evidence.zip") || !strings.Contains(stderr, "rails.dot") {
			t.Errorf("the files are not named:\n%s", stderr)
		}
	}
}

func TestAReplayIntoItsOwnFolderKeepsTheArchiveUntilTheNextRun(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	out := t.TempDir()
	archive := filepath.Join(out, bundleFile)
	runInProcess(t, exitPass, "verify", samplePlan, sampleLastWeek, "--out", out, "--raw")
	runInProcess(t, exitPass, "verify", archive, "--out", out, "--lang", "zh")
	kept := isFile(archive)
	runInProcess(t, exitFail, "verify", samplePlan, sampleToday, "--out", out)
	if !kept || isFile(archive) {
		t.Errorf("it is there after the replay: %t, and after the next run: %t", kept, isFile(archive))
	}
}

func TestARunThatReadNoDeviceReplacesNothing(t *testing.T) {
	t.Parallel()
	out, nobody := t.TempDir(), putFile(t, filepath.Join(t.TempDir(), "nobody.json"), nobodyAnswered)
	refused := putFile(t, filepath.Join(t.TempDir(), "leaf01.lldp.txt"), "Permission denied\n")
	putFile(t, filepath.Join(out, reportFile), "passed")
	putFile(t, filepath.Join(out, snapshotFile), "good")
	before := folderContent(t, out)
	runInProcess(t, exitIncomplete, "verify", samplePlan, nobody, refused, "--out", out, "--raw")
	runInProcess(t, exitIncomplete, "collect", nobody, refused, "-o", filepath.Join(out, snapshotFile))
	if diff := cmp.Diff(before, folderContent(t, out)); diff != "" {
		t.Errorf("the folder changed:\n%s", diff)
	}
}

func TestAFolderIsLeftAloneIfOneOfItsFilesFails(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	putFile(t, filepath.Join(out, "a"), "old")
	err := new(app).replaceFolder(&reportFlags{out: out}, []deliverable{
		{name: "a", write: text("new")}, {name: "b", write: func(io.Writer) error { return io.ErrShortWrite }},
	})
	if got := folderContent(t, out); err == nil || !maps.Equal(got, map[string]string{"a": "old"}) {
		t.Errorf("got %v and %v", err, got)
	}
}

func TestNoOutputReplacesAFileThatGivesAccess(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	credentials := putFile(t, filepath.Join(folder, "login.yaml"), "groups: {spine: {tls_key: client}}\n")
	for name, content := range map[string]string{
		"flag": "a key", "client": "a key", "login.yaml": "groups: {spine: {tls_key: client}}\n",
		"unnamed": "-----BEGIN OPENSSH PRIVATE KEY-----\n", "hosts": "# hall 3\n[leaf01]:22 ssh-ed25519 AAAAC3\n",
	} {
		path := putFile(t, filepath.Join(folder, name), content)
		_, stderr := runInProcess(t, exitCannotRun, "collect", sampleToday, "-o", path,
			"--ssh-key", filepath.Join(folder, "flag"), "--credentials", credentials)
		if folderContent(t, folder)[name] != content || !strings.Contains(stderr, "gives access") {
			t.Errorf("%s: %s", name, stderr)
		}
	}
}

// No transport has the name "none", so nothing is dialled even if the output is not tried first.
func TestAnOutputThatCannotBeWrittenIsFoundBeforeTheSoak(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	inventory := putFile(t, filepath.Join(folder, "devices.csv"), "device,address\nleaf01,127.0.0.1\n")
	if err := os.Mkdir(filepath.Join(folder, "report.xlsx"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, output := range [][]string{{"-o", filepath.Join(folder, "missing", "a.txt")}, {"-o", folder}, {"--out", folder}} {
		args := append([]string{"verify", samplePlan, "--inventory", inventory, "--via", "none", "--soak", "9h"}, output...)
		if _, stderr := runInProcess(t, exitCannotRun, args...); !strings.Contains(stderr, "cannot write") {
			t.Errorf("%v: %s", output, stderr)
		}
	}
}
