package main

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	samplePlan     = "../../samples/plans/plan.csv"
	sampleToday    = "../../samples/saved/today"
	sampleLastWeek = "../../samples/saved/last-week"
)

// runInProcess runs a command line and requires its exit code.
func runInProcess(t *testing.T, want exitCode, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, remarks bytes.Buffer
	if code := (&app{stdout: &out, stderr: &remarks}).run(t.Context(), args); code != want {
		t.Fatalf("railcheck %v exits %d, want %d\n%s%s", args, code, want, &out, &remarks)
	}
	return out.String(), remarks.String()
}

func zipEntries(t *testing.T, file string) map[string]string {
	t.Helper()
	archive, err := zip.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	entries := map[string]string{}
	for _, entry := range archive.File {
		if err := readEntry(&archive.Reader, entry.Name, func(r io.Reader) error {
			data, err := io.ReadAll(r)
			entries[entry.Name] = string(data)
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	return entries
}

func zipOf(tb testing.TB, entries map[string]string) []byte {
	tb.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range entries {
		w, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

func putFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBundleGivesTheSameReport(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	waivers := putFile(t, filepath.Join(folder, "waivers.yaml"),
		"waivers:\n  - {id: 'down@leaf02:swp35~spine02:1/3', reason: on order, expires: 2999-01-01}\n")
	for _, lang := range []string{"en", "zh"} {
		first, _ := runInProcess(t, exitFail, "verify", samplePlan, sampleToday, "--baseline", sampleLastWeek, "--waivers", waivers,
			"--only", "rack=B11", "--profile", "acceptance", "--out", folder, "--raw", "--format", "json", "--lang", lang)
		again, _ := runInProcess(t, exitFail, "verify", filepath.Join(folder, "evidence.zip"), "--format", "json", "--lang", lang)
		if diff := cmp.Diff(first, again); diff != "" || !strings.Contains(first, `"applied"`) {
			t.Errorf("in %s (-first +again):\n%s\n%s", lang, diff, first)
		}
	}
}

func TestChangedBundleIsRefused(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		change func(map[string]string)
		want   string
	}{
		"edited":  {func(e map[string]string) { e[snapshotEntry] = strings.ReplaceAll(e[snapshotEntry], `"down"`, `"up"`) }, "snapshot.json does not match"},
		"removed": {func(e map[string]string) { delete(e, baselineEntry) }, "baseline.json does not match"},
		"added":   {func(e map[string]string) { e["more.txt"] = "" }, "more.txt does not match"},
		"newer":   {func(e map[string]string) { e[manifestEntry] = `{"format":"railcheck-evidence/2"}` }, "railcheck-evidence/2"},
	} {
		entries := zipEntries(t, "testdata/evidence-1.zip")
		test.change(entries)
		file := putFile(t, filepath.Join(t.TempDir(), name+".zip"), string(zipOf(t, entries)))
		if _, stderr := runInProcess(t, exitCannotRun, "verify", file); !strings.Contains(stderr, test.want) {
			t.Errorf("%s: %s", name, stderr)
		}
	}
}

// testdata/evidence-1.zip is a file of format version 1, and is never written again.
func TestStoredBundleOpens(t *testing.T) {
	t.Parallel()
	stdout, _ := runInProcess(t, exitFail, "verify", "testdata/evidence-1.zip", "--format", "json")
	for _, want := range []string{`"ok":12,"miswired":2,"down":1,"degraded":1`, `"state":"applied"`, `"label":"C-005"`, `"rack":"B12"`, `"max_age_hours"`} {
		if !strings.Contains(stdout, want) {
			t.Errorf("the report lacks %s:\n%s", want, stdout)
		}
	}
}

func TestBundleLeavesOutSecretsAmongTheEvidence(t *testing.T) {
	t.Parallel()
	evidence, out := filepath.Join(t.TempDir(), "logs"), t.TempDir()
	if err := os.CopyFS(evidence, os.DirFS(sampleLastWeek)); err != nil {
		t.Fatal(err)
	}
	padding := strings.Repeat("! nothing here\n", 10_000)
	for name, text := range map[string]string{
		"login.yaml":  "user: admin\npassword: MARKER\n",
		"eos.cfg":     padding + "snmp-server community MARKER ro\n",
		"users.cfg":   padding + "username admin secret sha512 $6$MARKER\n",
		"huawei.cfg":  "local-user admin password irreversible-cipher MARKER\n",
		"snmpd.conf":  "rocommunity MARKER\n",
		"history.txt": "export RAILCHECK_PASSWORD=MARKER\n",
		"key":         "-----BEGIN OPENSSH PRIVATE KEY-----\nMARKER\n",
		"prompt.txt":  "admin@leaf01's password: \nLast login: today\n",
	} {
		putFile(t, filepath.Join(evidence, name), text)
	}
	_, stderr := runInProcess(t, exitPass, "verify", samplePlan, evidence, "--out", out, "--raw")
	entries := zipEntries(t, filepath.Join(out, "evidence.zip"))
	for name, text := range entries {
		if strings.Contains(text, "MARKER") {
			t.Errorf("%s holds a secret", name)
		}
	}
	for _, name := range []string{"leaf01.log", "prompt.txt"} {
		if entries["inputs/2-evidence/logs/"+name] == "" {
			t.Errorf("%s was left out", name)
		}
	}
	if !strings.Contains(stderr, "eos.cfg seems to hold a password") {
		t.Errorf("no warning in:\n%s", stderr)
	}
}

func FuzzBundle(f *testing.F) {
	stored, err := os.ReadFile("testdata/evidence-1.zip")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(stored)
	f.Add(zipOf(f, map[string]string{manifestEntry: `{"format":"railcheck-evidence/1"}`, checksumsEntry: "00  snapshot.json\n"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		if sealed, err := readBundle(archive); err == nil && sealed.seen == nil {
			t.Error("a bundle opened without a snapshot")
		}
	})
}
