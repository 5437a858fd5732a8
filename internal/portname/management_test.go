package portname

import "testing"

func TestIsManagement(t *testing.T) {
	for _, c := range []struct {
		ports            []string
		onSwitch, onHost bool
	}{
		{[]string{"mgmt0", "Management1/1", "re0:mgmt-0", "BMC", "iDRAC", "iLO", "OOB", "管理口"}, true, true},
		{[]string{"eth0", "fxp0", "em0", "me0", "vme", "Ma1", "MEth0/0/0", "MGE0/0/0", "M-GigabitEthernet0/0/0"}, true, false},
		{[]string{"", "1", "swp1", "eth1", "Ethernet0", "et-0/0/0", "mge-0/0/1", "mlx5_0", "ens1f0"}, false, false},
	} {
		for _, port := range c.ports {
			if onSwitch, onHost := IsManagement(port, true), IsManagement(port, false); onSwitch != c.onSwitch || onHost != c.onHost {
				t.Errorf("%q: got %v on a switch and %v on a host", port, onSwitch, onHost)
			}
		}
	}
}
