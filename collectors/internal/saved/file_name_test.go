package saved

import "testing"

func TestDeviceInFileName(t *testing.T) {
	for name, want := range map[string]string{
		"gpu07.topo.txt": "gpu07", "leaf01.txt": "leaf01",
		"leaf01_show_lldp_neighbors_detail.log": "leaf01", "lldp_leaf01.json": "leaf01",
		"leaf01.example.net.lldp.json": "leaf01.example.net",
		"192.0.2.7.snmprec":            "192.0.2.7", "snmpwalk-192.0.2.7.txt": "192.0.2.7",
		"leaf01-2025-03-01_1000.log": "leaf01", "core-link-01.txt": "core-link-01",
		"spine-d.txt": "spine-d", "ip-10-0-0-1.ip-link.json": "ip-10-0-0-1",
		"gpu01-ethtool-S-eth0.txt": "gpu01", "lspci-gpu-07.txt": "gpu-07", "核心1.txt": "核心1",
		"lldp.txt": "", "lldpctl.2.txt": "", "ip-link.json": "",
		"ethtool-S-eth0.txt": "", "putty.log": "", "show lldp neighbors.txt": "",
	} {
		if got := deviceInFileName(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func FuzzDeviceInFileName(f *testing.F) {
	f.Add("leaf01-2025-03-01_1000.lldp.txt")
	f.Add("ethtool-S-eth0_gpu-07")
	f.Fuzz(func(t *testing.T, name string) {
		if got := deviceInFileName(name); len(got) > len(name) {
			t.Errorf("%q gives %q", name, got)
		}
	})
}
