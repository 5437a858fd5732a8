package access

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var inventories = map[string][]Target{
	"device,address\nleaf01,10.0.0.1\n\n,\n# spare\nleaf02,[2001:db8::2]:830\n": {
		{Device: "leaf01", Address: "10.0.0.1"}, {Device: "leaf02", Address: "[2001:db8::2]:830"},
	},
	"Name;Device;IP;Platform;Via;Group\nx; leaf01 ;2001:db8::1;EOS;SNMP+ssh;leaves\n": {
		{Device: "leaf01", Address: "2001:db8::1", Platform: "eos", Via: []string{"snmp", "ssh"}, Group: "leaves"},
	},
	"sep=;\nHall 3, all switches\n\ndevice;address\nleaf01;10.0.0.1\n": {{Device: "leaf01", Address: "10.0.0.1"}},
	"设备名称\t管理IP\t备注\n交换机1\tsw1.example\n":                              {{Device: "交换机1", Address: "sw1.example"}},
}

var badInventories = map[string]string{
	"":                                      "no row names the columns",
	"leaf01,10.0.0.1\n":                     "no row names the columns",
	"device,address\n":                      "lists no device",
	"device,address\na,h\n,10.0.0.1\n":      "row 3: the device has no name",
	"device,address\na\n":                   `row 2: "" is not an address`,
	"device,address\na,10.0.0.1/24\n":       `row 2: "10.0.0.1/24" is not an address`,
	"device,address\na,h:70000\n":           "not an address",
	"device,address,via\na,h,telnet\n":      `row 2: "telnet" is not a transport`,
	"device,address\na,h\n\"b,10.0.0.1\n\n": "row 3: a quotation mark",
}

func TestParseInventory(t *testing.T) {
	for text, want := range inventories {
		got, err := parseInventory([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
	for text, want := range badInventories {
		if _, err := parseInventory([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzInventory(f *testing.F) {
	for text := range inventories {
		f.Add([]byte(text))
	}
	for text := range badInventories {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		targets, err := parseInventory(data)
		if (err == nil) == (len(targets) == 0) {
			t.Errorf("%d targets, and the error %v", len(targets), err)
		}
	})
}

func TestFilesAreReadInTheNamedEncoding(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("device,address\nK\xf6ln-1,10.0.0.1\n")
	targets, recoded, err := LoadInventory(path, "windows-1252")
	if err != nil || !recoded || targets[0].Device != "Köln-1" {
		t.Errorf("inventory: %+v, recoded %v, %v", targets, recoded, err)
	}
	write("password: gr\xfcn\n")
	credentials, recoded, err := LoadCredentials(path, "windows-1252")
	if err != nil || !recoded || credentials.Default.Password.Reveal() != "grün" {
		t.Errorf("credentials: recoded %v, %v", recoded, err)
	}
}
