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

func TestUFMPorts(t *testing.T) {
	ports := []string{
		ufmSwitchPort(1, "Link Up", "NDR"), ufmSwitchPort(2, "Link Up", "HDR"),
		ufmSwitchPort(3, "Polling", "N/A"), ufmSwitchPort(4, "Link Up", "NDR"),
	}
	whole := "[" + strings.Join(ports, ",") + "]"
	first := `{"total_resources": 4, "data": [` + strings.Join(ports[:2], ",") + "]}\n"
	second := `{"total_resources": 4, "data": [` + strings.Join(ports[2:], ",") + "]}\n"
	write := func(folder, name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	plan := write(t.TempDir(), "plan.csv", "a_device,a_port,z_device,z_port,speed\ngpu[1-4],mlx5_4,leaf1,1/[1-4],NDR\n")
	faults := []string{"gpu2 mlx5_4 degraded", "gpu3 mlx5_4 down"}
	for name, c := range map[string]struct{ files, want []string }{
		"whole":           {[]string{whole}, faults},
		"pages":           {[]string{first, second}, faults},
		"pages in a row":  {[]string{first + second}, faults},
		"a page is lost":  {[]string{first}, []string{faults[0], "gpu3 mlx5_4 unverified", "gpu4 mlx5_4 unverified"}},
		"the file is cut": {[]string{whole[:len(whole)-8]}, append(slices.Clone(faults), "gpu4 mlx5_4 unverified")},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for i, text := range c.files {
				write(folder, fmt.Sprint("ports-", i, ".json"), text)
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
