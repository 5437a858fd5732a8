package draft

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestACommitThatFailsMidwayChangesNothing(t *testing.T) {
	folder := t.TempDir()
	var drafts Drafts
	var files []*File
	for _, name := range []string{"a", "b", "stale"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a", "added", "b"} {
		f, err := drafts.Write(filepath.Join(folder, name), func(w io.Writer) error { _, err := io.WriteString(w, "new"); return err })
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, f)
	}
	drafts.Discard(files[2])
	if drafts.Commit(files, []string{filepath.Join(folder, "stale")}) == nil {
		t.Fatal("a draft is gone, and there is no error")
	}
	drafts.Abandon()
	got := map[string]string{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got[entry.Name()] = string(data)
	}
	if diff := cmp.Diff(map[string]string{"a": "old", "b": "old", "stale": "old"}, got); diff != "" {
		t.Errorf("the folder (-want +got):\n%s", diff)
	}
}

func TestALockHasOneHolderAndLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	unlock := Lock(folder)
	if _, err := tryLock(folder); !isTaken(err) {
		t.Errorf("a second holder got %v, and must be told to wait", err)
	}
	unlock()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the folder holds %v", left)
	}
	next, err := tryLock(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer next.Close()
}

func TestAFileIsReplacedOnceItsReaderHasClosedIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "metrics.prom")
	reader, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	err = new(Drafts).Replace(path, func(w io.Writer) error {
		time.AfterFunc(50*time.Millisecond, func() { _ = reader.Close() })
		_, err := io.WriteString(w, "new")
		return err
	})
	if got, _ := os.ReadFile(path); err != nil || string(got) != "new" {
		t.Errorf("the file holds %q: %v", got, err)
	}
}
