package osname

import "testing"

func TestPlatform(t *testing.T) {
	for name, want := range map[string]string{
		"arista.eos.eos": "eos", "Cisco NX-OS": "nxos", "junipernetworks.junos.junos": "junos", "community.network.ce": "huawei",
		"dellemc.os10.os10": "os10", "Nokia SR Linux": "srlinux", "h3c_open.comware.comware": "comware", "cumulus-linux-5": "cumulus",
		"dellemc.enterprise_sonic.sonic": "sonic", "ubuntu-22-04": "linux", "cisco.ios.ios": "", "": "",
	} {
		if got := Platform(name); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}
