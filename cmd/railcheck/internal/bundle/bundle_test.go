package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// storedFile is of format version 1, and is never written again.
const storedFile = "testdata/evidence-1.zip"

func storedBytes(tb testing.TB) []byte {
	tb.Helper()
	data, err := os.ReadFile(storedFile)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func unzipped(t *testing.T, data []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	entries := map[string]string{}
	for _, entry := range archive.File {
		content, err := readEntry(archive, entry.Name, io.ReadAll)
		if err != nil {
			t.Fatal(err)
		}
		entries[entry.Name] = string(content)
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

func putFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func written(t *testing.T, b *Bundle) []byte {
	t.Helper()
	var archive bytes.Buffer
	if err := b.Write(&archive); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func TestWhatIsWrittenOpensAgain(t *testing.T) {
	first, err := Open(storedFile)
	if err != nil {
		t.Fatal(err)
	}
	first.Options.Only, first.Options.BringUp = []string{"rack=B12"}, true
	first.Options.Now = time.Date(2031, 5, 6, 7, 8, 9, 0, time.UTC)
	first.Options.Interrupted = true
	first.Options.Unread = func() []plan.Text { return []plan.Text{message.Verbatim("leaf09.log is empty")} }
	first.Cover.Project = "Hall 3"
	data := written(t, first)
	again, err := Open(putFile(t, filepath.Join(t.TempDir(), "evidence.zip"), data))
	if err != nil {
		t.Fatal(err)
	}
	if again.Plan == nil || again.Options.Baseline == nil {
		t.Fatalf("a part is missing: %+v", again)
	}
	if diff := cmp.Diff(first.Options.Unread(), again.Options.Unread()); diff != "" {
		t.Errorf("the unread files changed (-first +again):\n%s", diff)
	}
	if diff := cmp.Diff(first.Options, again.Options, cmpopts.IgnoreFields(verify.Options{}, "Unread", "Baseline")); diff != "" {
		t.Errorf("the options changed (-first +again):\n%s", diff)
	}
	if rewritten := written(t, again); !bytes.Equal(data, rewritten) {
		t.Error("the bundle is written differently after it was opened")
	}
}

// The plan is stored under the names of its Go fields, so renaming one would lose what users have stored.
func TestEveryStoredKeyIsStillRead(t *testing.T) {
	entries := unzipped(t, storedBytes(t))
	for name, into := range map[string]any{manifestEntry: new(manifest), planEntry: new(plan.Plan)} {
		decoder := json.NewDecoder(strings.NewReader(entries[name]))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(into); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestIsGoesByContent(t *testing.T) {
	folder := t.TempDir()
	for path, want := range map[string]bool{
		putFile(t, filepath.Join(folder, "renamed"), storedBytes(t)):                                    true,
		putFile(t, filepath.Join(folder, "evidence.zip"), zipOf(t, map[string]string{"a.log": "text"})): false,
		putFile(t, filepath.Join(folder, "text.zip"), []byte("text")):                                   false,
		filepath.Join(folder, "missing.zip"):                                                            false,
		folder:                                                                                          false,
	} {
		if got := Is(path); got != want {
			t.Errorf("Is(%s) = %t", path, got)
		}
	}
}

func TestChangedBundleIsRefused(t *testing.T) {
	type entries = map[string]string
	for want, change := range map[string]func(entries){
		"snapshot.json does not match": func(e entries) { e[snapshotEntry] = strings.ReplaceAll(e[snapshotEntry], `"down"`, `"up"`) },
		"baseline.json does not match": func(e entries) { delete(e, baselineEntry) },
		"more.txt does not match":      func(e entries) { e["more.txt"] = "" },
		"railcheck-evidence/2":         func(e entries) { e[manifestEntry] = `{"format":"railcheck-evidence/2"}` },
	} {
		content := unzipped(t, storedBytes(t))
		change(content)
		_, err := Open(putFile(t, filepath.Join(t.TempDir(), "evidence.zip"), zipOf(t, content)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOnlyExcerptsOfInputsAreStored(t *testing.T) {
	b := &Bundle{Snapshot: new(snapshot.Snapshot), Excerpts: new(Excerpts)}
	b.Inputs = []report.Input{{Role: "inventory", File: putFile(t, filepath.Join(t.TempDir(), "devices.csv"), []byte("MARKER"))}}
	b.Replies = []Reply{{Device: "../leaf/01", Name: "ssh.log", Data: []byte("reply")}}
	b.Excerpts.Add("../logs/a.log", [32]byte{1}, []byte("first"))
	b.Excerpts.Add("/logs/a.log", [32]byte{2}, []byte("second"))
	b.Excerpts.Add("eos.cfg", [32]byte{3}, nil)
	got := unzipped(t, written(t, b))
	for _, name := range []string{checksumsEntry, manifestEntry, snapshotEntry} {
		delete(got, name)
	}
	zeros := strings.Repeat("0", 62)
	want := map[string]string{
		"inputs/logs/a.log": "first", "inputs/logs/a.log.1": "second", "raw/___leaf_01/1-ssh.log": "reply",
		originalsEntry: "01" + zeros + "  ../logs/a.log\n02" + zeros + "  /logs/a.log\n03" + zeros + "  eos.cfg\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}
}

func TestRawArchiveKeepsBothRepliesOfADeviceReadTwice(t *testing.T) {
	archive := NewRawArchive()
	archive.Add("leaf01", "ssh.log", []byte("first"))
	archive.Add("leaf01", "ssh.log", []byte("second"))
	var data bytes.Buffer
	if err := archive.Write(&data); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"leaf01/ssh.log": "first", "2/leaf01/ssh.log": "second"}
	if diff := cmp.Diff(want, unzipped(t, data.Bytes())); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}
}

func FuzzBundle(f *testing.F) {
	f.Add(storedBytes(f))
	f.Add(zipOf(f, map[string]string{manifestEntry: `{"format":"railcheck-evidence/1"}`, checksumsEntry: "00  snapshot.json\n"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		if b, err := read(archive); err == nil && b.Snapshot == nil {
			t.Error("a bundle opened without a snapshot")
		}
	})
}
