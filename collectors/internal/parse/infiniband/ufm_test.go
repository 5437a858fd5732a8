package infiniband_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/verify"
)

func ufmSwitchPort(number int, state, speed string) string {
	return fmt.Sprintf(`{"guid": "0x10", "number": %[1]d, "dname": "%[1]d", "node_description": "leaf1:%[1]d", "physical_state": %q,
		"logical_state": "Active", "active_speed": %q, "active_width": "4x",
		"peer": "2%[1]d_1", "peer_port_dname": "HCA-2/1", "peer_node_description": "gpu%[1]d mlx5_4"}`, number, state, speed)
}

func saveIn(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// In each hall gpu1 is in place, and gpu2 and gpu3 are swapped.
func TestUFMNamesOfPorts(t *testing.T) {
	type switchPort struct {
		guid, number int
		name         string
	}
	twins := func(format string) []switchPort {
		return []switchPort{{1, 2, fmt.Sprintf(format, 1, 2)}, {1, 3, fmt.Sprintf(format, 2, 1)}, {1, 4, fmt.Sprintf(format, 2, 2)}}
	}
	twinPlans := []string{"2 4 3", "1/2 2/2 2/1", "1/1/2 1/2/2 1/2/1", "sw1p2 sw2p2 sw2p1"}
	for _, c := range []struct {
		ports []switchPort
		plans []string
	}{
		{twins("1/%d/%d"), twinPlans}, {twins("%d/%d"), twinPlans}, {twins("sw%dp%d"), twinPlans},
		{[]switchPort{{1, 20, "L01/U1/20"}, {2, 20, "L01/U2/20"}, {3, 20, "L16/U1/20"}}, []string{"1/1/20 16/1/20 1/2/20"}},
	} {
		var links []string
		for i, p := range c.ports {
			links = append(links, fmt.Sprintf(`{"source_guid": "a%d", "source_port": "%d", "source_port_dname": %[3]q, "width": "4x",
				"source_port_node_description": "ib1:%[3]s", "destination_guid": "b%[4]d", "destination_port": "1",
				"destination_port_node_description": "gpu%[4]d mlx5_0"}`, p.guid, p.number, p.name, i+1))
		}
		seen := read(t, saveIn(t, t.TempDir(), "links.json", "["+strings.Join(links, ",")+"]"))
		for _, planned := range c.plans {
			t.Run(c.ports[0].name+" as "+planned, func(t *testing.T) {
				text := "a_device,a_port,z_device,z_port\n"
				for i, name := range strings.Fields(planned) {
					text += fmt.Sprintf("gpu%d,mlx5_0,ib1,%s\n", i+1, name)
				}
				r := run(t, saveIn(t, t.TempDir(), "plan.csv", text), seen, verify.Options{})
				wantCables(t, r, "gpu2 mlx5_0 miswired", "gpu3 mlx5_0 miswired")
			})
		}
	}
}

func TestUFMPorts(t *testing.T) {
	ports := []string{
		ufmSwitchPort(1, "Link Up", "NDR"), ufmSwitchPort(2, "Link Up", "HDR"),
		ufmSwitchPort(3, "Polling", "N/A"), ufmSwitchPort(4, "Link Up", "NDR"),
	}
	whole := "[" + strings.Join(ports, ",") + "]"
	first := `{"total_resources": 4, "data": [` + strings.Join(ports[:2], ",") + "]}\n"
	second := `{"total_resources": 4, "data": [` + strings.Join(ports[2:], ",") + "]}\n"
	plan := saveIn(t, t.TempDir(), "plan.csv", "a_device,a_port,z_device,z_port,speed\ngpu[1-4],mlx5_4,leaf1,1/[1-4],NDR\n")
	faults := []string{"gpu2 mlx5_4 degraded", "gpu3 mlx5_4 down"}
	for name, c := range map[string]struct{ files, want []string }{
		"whole":           {[]string{whole}, faults},
		"pages":           {[]string{first, second}, faults},
		"pages in a row":  {[]string{first + second}, faults},
		"pages in a list": {[]string{"[" + first + "," + second + "]"}, faults},
		"a record a line": {[]string{strings.Join(ports, "\n")}, faults},
		"a page is lost":  {[]string{first}, []string{faults[0], "gpu3 mlx5_4 unverified", "gpu4 mlx5_4 unverified"}},
		"the file is cut": {[]string{whole[:len(whole)-8]}, append(slices.Clone(faults), "gpu4 mlx5_4 unverified")},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for i, text := range c.files {
				saveIn(t, folder, fmt.Sprint("ports-", i, ".json"), text)
			}
			wantCables(t, run(t, plan, read(t, folder), verify.Options{}), c.want...)
		})
	}
}

func TestUFMCorpus(t *testing.T) {
	for file, want := range map[string][]string{
		"ufm.links.json": {"SLG01-02 37 SSPINE1-13 2 0"},
		"ufm.ports.json": {"SLG01-02 1 luna-0001 mlx5_10 200000", "SLG02-07 6 luna-0218 mlx5_4 200000"},
		"ufm.links-no-names.json": {
			"0x506b4b03009eeb82 1 0x7cfe900300f73fe0 3 0", "0x506b4b03009eeb82 2 0x7cfe900300f73d20 3 0",
			"0x506b4b03009eeb82 37 0x506b4b03009eeb88 1 0",
		},
	} {
		var got []string
		for _, link := range verify.Learn(read(t, filepath.Join(facttest.CorpusFolder(t), "integrations", file))).Links {
			ends := []string{link.A.Device + " " + link.A.Port, link.Z.Device + " " + link.Z.Port}
			slices.Sort(ends)
			got = append(got, fmt.Sprint(ends[0], " ", ends[1], " ", link.SpeedMbps))
		}
		slices.Sort(got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(file, diff)
		}
	}
}
