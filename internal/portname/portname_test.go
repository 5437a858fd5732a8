package portname

import (
	"slices"
	"testing"
)

func TestKeyJoinsSpellingsOfOnePortAndNoOthers(t *testing.T) {
	ports := [][]string{
		{"Ethernet1/1", "Eth1/1", "Et1/1", "ethernet-1/1", "e1-1", "eth1_1", "Eth 1/1", "ETHERNET01/01"},
		{"Ethernet1", "Et1", "eth1"}, {"Ethernet10"}, {"Ethernet1/1/1"}, {"Ethernet1.100"},
		{"Ethernet0"}, {"eth0"},
		{"et-0/0/1", "et-0/0/1.0", "xe-0/0/1"}, {"et-0/0/1:0", "et-0/0/1:0.0"},
		{"swp1", "SWP1", "swp01"}, {"swp1s0"}, {"swp100"},
		{"Ten-GigabitEthernet1/0/1", "XGE1/0/1", "XGigabitEthernet1/0/1", "10GE1/0/1", "TenGigabitEthernet 1/0/1"},
		{"HundredGigE1/0/1", "HGE1/0/1", "100GE1/0/1"}, {"GigabitEthernet1/0/1", "GE1/0/1"},
		{"Management1", "Ma1"}, {"21", "Port 21", "P21", "j21", "021"},
		{"ens1f0", "ens1f0np0"}, {"ens1f1", "ens1f1np1"}, {"ens2np0", "ens2"}, {"ens2np1"},
		{"mlx5_0"}, {"mlx5_10"}, {"bmc", "BMC"}, {""},
	}
	owner := map[string]string{}
	for _, spellings := range ports {
		key := Key(spellings[0])
		if other, taken := owner[key]; taken {
			t.Errorf("%q and %q share the key %q", other, spellings[0], key)
		}
		owner[key] = spellings[0]
		for _, name := range spellings {
			if got := Key(name); got != key {
				t.Errorf("Key(%q) = %q, want %q", name, got, key)
			}
		}
	}
}

func TestLeg(t *testing.T) {
	for _, test := range []struct {
		name, platform, cage string
		leg                  int
	}{
		{"swp1s2", "", "swp1", 2}, {"et-0/0/1:0", "", "et-0/0/1", 0}, {"etp12b", "", "etp12", 1},
		{"Ethernet3/5", "eos", "Ethernet3", 5}, {"Ethernet1/3/2", "nxos", "Ethernet1/3", 2},
		{"Ethernet1/3", "nxos", "", 0}, {"Ethernet1/3", "", "", 0}, {"ethernet1/1/1", "os10", "", 0},
		{"enp12s0", "", "", 0}, {"swp1", "", "", 0}, {"7", "", "", 0},
	} {
		cage, leg, ok := Leg(test.name, test.platform)
		if cage != test.cage || leg != test.leg || ok != (test.cage != "") {
			t.Errorf("Leg(%q, %q) = %q, %d, %v", test.name, test.platform, cage, leg, ok)
		}
	}
}

func TestLike(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"swp1", "swp7s2"}: true, {"Et1", "Ethernet5/1"}: true, {"Port 3", "17"}: true,
		{"rail3", "ens3f0"}: false, {"1/5", "9"}: false, {"eth0", "Ethernet4"}: false,
	} {
		if Like(pair[0], pair[1]) != want {
			t.Errorf("Like(%q) is not %v", pair, want)
		}
	}
}

func TestCompare(t *testing.T) {
	want := []string{"", "2", "10", "Ethernet1/2", "ethernet1/10", "swp01", "swp1", "swp1s0", "swp2", "SWP10"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("swp1s0", "100GE1/0/1:1")
	f.Add("etp1a", "et-0/0/1.0")
	f.Fuzz(func(t *testing.T, a, b string) {
		if Compare(a, b) != -Compare(b, a) || (Compare(a, b) == 0) != (a == b) {
			t.Errorf("Compare is no order on %q and %q", a, b)
		}
		if Key(a) == Key(b) && !Like(a, b) {
			t.Errorf("%q and %q are one port but not alike", a, b)
		}
		if cage, _, ok := Leg(a, "eos"); ok && (len(cage) >= len(a) || a[:len(cage)] != cage) {
			t.Errorf("%q is not the cage of %q", cage, a)
		}
	})
}
