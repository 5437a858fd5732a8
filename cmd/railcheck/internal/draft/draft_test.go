package draft

import (
	"io"
	"os"
	"path/filepath"
	"testing"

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
