package plan

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPlanOpensWholeInItsEncoding(t *testing.T) {
	for _, c := range []struct {
		encoding, saved, room string
		recoded               int
	}{
		{"", "\x99\x43\xb7\xbfA", "機房A", 1},
		{"windows-1252", "Gr\xf6\xdfe \x80", "Größe €", 1},
		{"windows-1252", "機房A", "機房A", 0},
	} {
		path := filepath.Join(t.TempDir(), "plan.csv")
		text := "a_room,a_device,a_port,z_device,z_port\n" + c.saved + ",h1,p1,s1,swp1\n"
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := Load(path, LoadOptions{Encoding: c.encoding})
		if err != nil {
			t.Fatal(err)
		}
		if p.Devices[0].Room != c.room || len(p.Links) != 1 || len(p.Recoded) != c.recoded {
			t.Errorf("%q in %q: got %+v", c.saved, c.encoding, p)
		}
	}
}
