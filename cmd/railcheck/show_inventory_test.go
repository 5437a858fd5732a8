package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAnInventoryWithoutPasswordsHasAChecksum(t *testing.T) {
	for name, want := range map[string]bool{"devices.csv": true, "hosts.ini": false} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte("leaf1\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		var a app
		a.noteInput("inventory", path)
		if got := a.checksummedInputs()[0].SHA256; (got != "") != want {
			t.Errorf("%s has the checksum %q", name, got)
		}
	}
}
