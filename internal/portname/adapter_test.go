package portname

import "testing"

func TestWhatANameShows(t *testing.T) {
	for _, test := range []struct {
		what    string
		is      func(string) bool
		yes, no []string
	}{
		{"an RDMA device", IsRDMADevice, []string{"mlx5_0", "mlx5_bond_1", "bnxt_re3", "rocep24s0"}, []string{"ibp24s0", "eth0"}},
		{"a matrix label", IsMatrixLabel, []string{"NIC0"}, []string{"mlx5_0"}},
		{"free text", IsFreeText, []string{"to_gpu1_eth0"}, []string{"swp1", "mlx5_0", "hfi1_0", "Ethernet1/1"}},
		{"a BMC", NamesBMC, []string{"gpu01-iDRAC", "bmc7"}, []string{"pilot01", "gpu01"}},
	} {
		for _, name := range test.yes {
			if !test.is(name) {
				t.Errorf("%q is not taken for %s", name, test.what)
			}
		}
		for _, name := range test.no {
			if test.is(name) {
				t.Errorf("%q is taken for %s", name, test.what)
			}
		}
	}
}
