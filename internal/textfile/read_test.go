package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestReadAtMost(t *testing.T) {
	path, tooLarge := filepath.Join(t.TempDir(), "file"), errors.New("too large")
	if _, err := ReadAtMost(path, 3, tooLarge); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if err := os.WriteFile(path, []byte("a\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := ReadAtMost(path, 3, tooLarge); err != nil || string(data) != "a\r\n" {
		t.Errorf("a file at the limit gave %q, %v", data, err)
	}
	if data, err := ReadAtMost(path, 2, tooLarge); !errors.Is(err, tooLarge) || data != nil {
		t.Errorf("a file past the limit gave %q, %v", data, err)
	}
}
