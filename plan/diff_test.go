package plan

import (
	"strings"
	"testing"
)

// revision makes a plan of rows such as "gpu1 e0 leaf1 swp1 LABEL".
func revision(rows ...string) *Plan {
	p := &Plan{}
	seen := map[string]bool{}
	for _, row := range rows {
		cells := append(strings.Fields(row), "")
		p.Links = append(p.Links, Link{A: End{Device: cells[0], Port: cells[1]}, Z: End{Device: cells[2], Port: cells[3]}, Label: cells[4]})
		for _, name := range []string{cells[0], cells[2]} {
			if !seen[name] {
				p.Devices, seen[name] = append(p.Devices, Device{Name: name}), true
			}
		}
	}
	return p
}

func TestWorkBetweenRevisions(t *testing.T) {
	old := revision("gpu1 e0 leaf1 Ethernet1", "gpu2 e0 leaf1 Ethernet2")
	for name, test := range map[string]struct {
		old, now *Plan
		want     string
	}{
		"another order and spelling": {old, revision("LEAF1 Et2 gpu2 e0", "gpu1 e0 LEAF1 Et1"), ""},
		"a swap, written from the other end": {
			old, revision("leaf1 Ethernet2 gpu1 e0", "gpu2 e0 leaf1 Ethernet1"),
			"move,leaf1,Ethernet2,gpu1,e0,leaf1,Ethernet1,gpu1,e0,\nmove,gpu2,e0,leaf1,Ethernet1,gpu2,e0,leaf1,Ethernet2,\n",
		},
		"another port of the host": {
			old, revision("gpu1 e1 leaf1 Ethernet1", "gpu2 e0 leaf1 Ethernet2"), "move,gpu1,e1,leaf1,Ethernet1,gpu1,e0,leaf1,Ethernet1,\n",
		},
		"another host on the port": {
			old, revision("gpu3 e0 leaf1 Ethernet1", "gpu2 e0 leaf1 Ethernet2"),
			"remove,gpu1,e0,leaf1,Ethernet1,,,,,\nadd,gpu3,e0,leaf1,Ethernet1,,,,,\n",
		},
		"both ends of a labelled cable": {
			revision("gpu1 e0 leaf1 p1 C1"), revision("gpu1 e1 leaf2 p7 C1"), "move,gpu1,e1,leaf2,p7,C1,gpu1,e0,leaf1,p1,C1\n",
		},
		"a label that went to another cable": {
			revision("gpu1 e0 leaf1 p1 C1"), revision("gpu2 e0 leaf2 p1 C1"), "remove,gpu1,e0,leaf1,p1,C1,,,,,\nadd,gpu2,e0,leaf2,p1,C1,,,,,\n",
		},
	} {
		var out strings.Builder
		if err := Compare(test.old, test.now).WriteCSV(&out); err != nil {
			t.Fatal(err)
		}
		if header, got, _ := strings.Cut(out.String(), "\n"); got != test.want || !strings.HasPrefix(header, "change,a_device,") {
			t.Errorf("%s: got\n%swant\n%s", name, &out, test.want)
		}
	}
}
