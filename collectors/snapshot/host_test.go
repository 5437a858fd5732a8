package snapshot

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHostOverlay(t *testing.T) {
	const gpu, nic, moved, port = "0000:03:00.0", "0000:04:00.0", "0000:84:00.0", "0000:00:01.0"
	bridges := &Host{Devices: []PCIDevice{
		{Address: port, Kind: PCIBridge, Parent: "0000:00"},
		{Address: gpu, Kind: PCIGPU, Parent: port, Link: PCIeLink{Generation: 4, Width: 8}},
	}}
	switches := &Host{Devices: []PCIDevice{
		{Address: gpu, Kind: PCIGPU, Parent: "ffff:ff:01.0", NUMA: new(1), Link: PCIeLink{MaxWidth: 16}},
		{Address: "ffff:ff:01.0", Kind: PCISwitch, Parent: "cpu"},
	}}
	both := &Host{Devices: []PCIDevice{
		bridges.Devices[0],
		{Address: gpu, Kind: PCIGPU, Parent: port, NUMA: new(1), Link: PCIeLink{Generation: 4, Width: 8}},
	}}
	for name, c := range map[string]struct{ older, newer, want *Host }{
		"nothing older": {nil, bridges, bridges},
		"nothing newer": {bridges, nil, bridges},
		"a matrix and a list of interfaces": {
			&Host{NICs: []NIC{{Name: "mlx5_0", Distances: []Distance{PIX}}}},
			&Host{NICs: []NIC{{Name: "mlx5_0", Port: "rail0"}}},
			&Host{NICs: []NIC{{Name: "mlx5_0", Port: "rail0", Distances: []Distance{PIX}}}},
		},
		"bridges win over newer switches": {bridges, switches, both},
		"bridges win over older switches": {switches, bridges, both},
		"a matrix is replaced whole": {
			&Host{NICs: []NIC{{Name: "NIC0", Distances: []Distance{SYS}}}},
			&Host{NICs: []NIC{{Name: "mlx5_0", Distances: []Distance{PIX}}}},
			&Host{NICs: []NIC{{Name: "mlx5_0", Distances: []Distance{PIX}}}},
		},
		"a card that moved leaves nothing behind": {
			&Host{Devices: []PCIDevice{{Address: nic, Kind: PCINIC}}, NICs: []NIC{{Name: "mlx5_0", Address: nic, Distances: []Distance{SYS}}}},
			&Host{AllDevices: true, Devices: []PCIDevice{{Address: moved, Kind: PCINIC}}, NICs: []NIC{{Name: "mlx5_0", Address: moved}}},
			&Host{AllDevices: true, Devices: []PCIDevice{{Address: moved, Kind: PCINIC}}, NICs: []NIC{{Name: "mlx5_0", Address: moved}}},
		},
		"a lost GPU renumbers the rest": {
			&Host{GPUCount: 2, GPUs: []GPU{{Index: 0, Address: gpu}, {Index: 1}}},
			&Host{GPUCount: 1, GPUs: []GPU{{Index: 0}}},
			&Host{GPUCount: 1, GPUs: []GPU{{Index: 0}}},
		},
	} {
		before, _ := json.Marshal([]*Host{c.older, c.newer})
		if diff := cmp.Diff(c.want, c.older.Overlay(c.newer)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if after, _ := json.Marshal([]*Host{c.older, c.newer}); string(before) != string(after) {
			t.Errorf("%s: Overlay changed its inputs", name)
		}
	}
}

func TestDistancesAreWordsInFiles(t *testing.T) {
	nic := NIC{Name: "mlx5_0", Distances: []Distance{PXB, 0, SYS}}
	data, err := json.Marshal(nic)
	if want := `{"name":"mlx5_0","distances":["PXB","","SYS"]}`; err != nil || string(data) != want {
		t.Fatalf("got %s, %v; want %s", data, err, want)
	}
	var back NIC
	if err := json.Unmarshal(data, &back); err != nil || !cmp.Equal(nic, back) {
		t.Errorf("read back %+v, %v", back, err)
	}
}
