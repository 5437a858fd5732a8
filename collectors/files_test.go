package collectors_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors"
)

func TestReadFilesSaysWhichFilesNeededTheEncoding(t *testing.T) {
	path := filepath.Join(t.TempDir(), "leaf01.txt")
	const output = "lldp.swp1.via=LLDP\nlldp.swp1.chassis.name=Gr\xf6\xdfe\nlldp.swp1.port.ifname=rail0\n"
	if err := os.WriteFile(path, []byte(output), 0o600); err != nil {
		t.Fatal(err)
	}
	evidence, err := collectors.ReadFiles(t.Context(), []string{path}, collectors.FileOptions{Encoding: "windows-1252"})
	if err != nil {
		t.Fatal(err)
	}
	if name := evidence.Readings[0].Neighbors[0].SystemName; name != "Größe" || !slices.Equal(evidence.Recoded, []string{path}) {
		t.Errorf("read %q, and recoded %q", name, evidence.Recoded)
	}
	_, err = collectors.ReadFiles(t.Context(), []string{path}, collectors.FileOptions{Encoding: "klingon"})
	if err == nil || !strings.Contains(err.Error(), "klingon") {
		t.Errorf("an unknown encoding gives %v", err)
	}
}
