package plan

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/internal/message"
)

type object = map[string]any

// netBoxPort makes a port from "device name" or "device name frontport". Ids are names, so they repeat between kinds.
func netBoxPort(text string) (kind string, port object) {
	words := append(strings.Fields(text), "interface")
	name, _, _ := strings.Cut(words[0], "@") // leaf1@2 is another device of that name
	return "dcim." + words[2], object{
		"id": words[0] + "/" + words[1], "name": words[1], "display": words[1] + " (a label)",
		"device": object{"id": words[0], "name": name},
	}
}

// netBoxCable takes each side as ports with commas between.
func netBoxCable(id int, a, b string) object {
	side := func(text string) (ends []object) {
		for end := range strings.SplitSeq(text, ",") {
			kind, port := netBoxPort(end)
			ends = append(ends, object{"object_type": kind, "object_id": port["id"], "object": port})
		}
		return ends
	}
	return object{"id": id, "a_terminations": side(a), "b_terminations": side(b), "status": object{"value": "planned"}}
}

func netBoxFront(panel, front, rear string, position int) object {
	_, port := netBoxPort(panel + " " + front)
	port["rear_port"], port["rear_port_position"] = object{"id": panel + "/" + rear, "name": rear}, position
	return port
}

func with(o object, key string, value any) object {
	o[key] = value
	return o
}

func wholeList(items ...object) object { return object{"count": len(items), "results": items} }

func loadReplies(t *testing.T, replies ...any) (*Plan, error) {
	t.Helper()
	folder := t.TempDir()
	for i, reply := range replies {
		data, err := json.MarshalIndent(reply, "", " ")
		if text, isText := reply.(string); isText {
			data = []byte(text)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".json")), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return Load(folder, LoadOptions{})
}

func inARow(values ...any) string {
	var text strings.Builder
	for _, value := range values {
		_ = json.NewEncoder(&text).Encode(value)
	}
	return text.String()
}

func TestNetBoxReplies(t *testing.T) {
	first := func() object { return netBoxCable(1, "gpu1 eth0", "leaf1 swp1") }
	second := netBoxCable(2, "gpu2 eth0", "leaf1 swp2")
	const one, two = "gpu1 eth0 > leaf1 swp1", "gpu1 eth0 > leaf1 swp1; gpu2 eth0 > leaf1 swp2"
	page := func(link, query string, item object) object {
		return object{"count": 2, link: "https://netbox.invalid/api/dcim/cables/?" + query, "results": []object{item}}
	}
	throughPanels := wholeList(netBoxCable(1, "gpu1 eth0", "p1 1 frontport"), netBoxCable(2, "p1 1 rearport", "p2 1 rearport"),
		netBoxCable(3, "p2 7 frontport", "leaf1 swp1"))
	mapped := func(panel, front string) object {
		_, port := netBoxPort(panel + " " + front)
		return with(port, "rear_ports", []object{{"position": 1, "rear_port": panel + "/1", "rear_port_position": 2}})
	}
	interfaceTo := func(near, far string, cable int) object {
		_, port := netBoxPort(near)
		_, peer := netBoxPort(far)
		port["connected_endpoints"], port["connected_endpoints_type"] = []object{peer}, "dcim.interface"
		return with(port, "cable", object{"id": cable})
	}
	nautobot := func(port string) object {
		_, end := netBoxPort(port)
		return with(end, "object_type", "dcim.interface")
	}
	trace := func(status string) [][]any {
		cable := object{"id": 2, "url": "/api/dcim/cables/2/", "status": status}
		return [][]any{{[]object{nautobot("gpu2 eth0")}, cable, []object{nautobot("leaf1 swp2")}}}
	}
	for name, c := range map[string]struct {
		replies []any
		want    string
	}{
		"bare list":         {[]any{[]object{first(), second}}, two},
		"pages":             {[]any{page("next", "offset=1", first()), page("previous", "limit=1", second)}, two},
		"pages in one file": {[]any{inARow(page("next", "offset=1", first()), page("previous", "limit=1", second))}, two},
		"a record a line":   {[]any{inARow(first(), second)}, two},
		"the second page of a file is cut": {
			[]any{wholeList(first()), inARow(wholeList(second)) + `{"count": 1, "res`}, one + "; 0 refused unreadable-file",
		},
		"brief": {[]any{wholeList(object{"id": 1, "url": "/api/dcim/cables/1/"}), wholeList(first())}, one + "; 0 refused missing-page"},
		"an old reply beside a new one": {
			[]any{wholeList(first(), second), wholeList(first(), netBoxCable(2, "gpu2 eth0", "leaf1 swp9"))}, one + "; 2 refused two-versions",
		},
		"a trace":                      {[]any{wholeList(first()), trace("planned")}, two},
		"a trace of a cable that goes": {[]any{wholeList(first()), trace("decommissioning")}, one + "; 1 skipped disabled"},
		"a status of the site's own":   {[]any{wholeList(first(), with(netBoxCable(2, "a 1", "b 1"), "status", "on-hold"))}, one + "; 2 skipped later"},
		"a jumper that goes": {[]any{
			wholeList(first(), with(netBoxCable(2, "gpu2 eth0", "p1 1 frontport"), "status", "decommissioning")),
			wholeList(interfaceTo("gpu2 eth0", "leaf1 swp2", 2), interfaceTo("leaf1 swp2", "gpu2 eth0", 3)),
		}, one + "; 2 skipped disabled; 2 skipped disabled"},
		"a breakout seen from its legs": {[]any{wholeList(
			interfaceTo("gpu1 eth0", "leaf1 swp1", 1), interfaceTo("a 1", "leaf1 swp2", 2), interfaceTo("b 1", "leaf1 swp2", 2),
		)}, one + "; 2 refused several-ports; 3 refused several-ports"},
		"a breakout in a cassette": {[]any{
			wholeList(first(), netBoxCable(2, "a 1", "p1 1 frontport"), netBoxCable(3, "b 1", "p1 2 frontport"),
				netBoxCable(4, "leaf1 swp2", "p1 R rearport")),
			wholeList(netBoxFront("p1", "1", "R", 1), netBoxFront("p1", "2", "R", 2)),
		}, one + "; 2 refused several-ports; 3 refused several-ports; 4 skipped through-panel"},
		"a shuffle box": {[]any{
			wholeList(first(), netBoxCable(2, "gpu2 eth0", "p1 1 frontport"), netBoxCable(3, "p1 A rearport", "leaf1 swp2")),
			wholeList(with(mapped("p1", "1"), "rear_ports", []object{{"rear_port": "p1/A"}, {"rear_port": "p1/B"}})),
		}, one + "; 2 refused several-ports; 3 skipped ends-at-panel"},
		"one page saved twice": {
			[]any{page("next", "offset=1", first()), page("next", "offset=1", first())}, one + "; 0 refused missing-page",
		},
		"half of each of two sites": {
			[]any{page("next", "site=a", first()), page("previous", "site=b", second)},
			two + "; 0 refused missing-page; 0 refused missing-page",
		},
		"no network cables": {[]any{wholeList(first(), with(netBoxCable(2, "a 1", "b 1"), "status", "Decommissioning"),
			netBoxCable(3, "gpu1 1 powerport", "pdu 1 poweroutlet"), netBoxCable(4, "leaf1 swp9", "x 1 providernetwork"),
		)}, one + "; 2 skipped disabled; 3 skipped power; 4 skipped outside"},
		"namesake in another site": {[]any{wholeList(first(), netBoxCable(2, "gpu2 eth0", "leaf1@2 swp1"))}, one + "; 2 refused same-name"},
		"several ends": {
			[]any{wholeList(netBoxCable(1, "gpu1 eth0,gpu2 eth0", "leaf1 swp1,leaf1 swp2"), netBoxCable(2, "leaf1 swp3", "a 1,b 1"))},
			two + "; 2 refused several-ports",
		},
		"port mappings of 4.5": {
			[]any{throughPanels, wholeList(mapped("p1", "1"), mapped("p2", "7"))}, one + "; 2 skipped through-panel; 3 skipped through-panel",
		},
		"panel without its ports": {
			[]any{wholeList(first(), netBoxCable(2, "gpu2 eth0", "p1 1 frontport"))}, one + "; 2 refused unknown-panel",
		},
		"interfaces know the path": {
			[]any{throughPanels, wholeList(interfaceTo("gpu1 eth0", "leaf1 swp1", 1), interfaceTo("leaf1 swp1", "gpu1 eth0", 3))},
			one + "; 1 skipped through-panel; 2 skipped through-panel; 3 skipped through-panel; 2 skipped mirror",
		},
		"crossed pair of fibres": {[]any{
			wholeList(netBoxCable(1, "gpu1 eth0", "p1 1 frontport,p1 2 frontport"), netBoxCable(2, "p1 R rearport", "p2 R rearport"),
				netBoxCable(3, "p2 2 frontport,p2 1 frontport", "leaf1 swp1")),
			wholeList(netBoxFront("p1", "1", "R", 1), netBoxFront("p1", "2", "R", 2),
				netBoxFront("p2", "1", "R", 1), netBoxFront("p2", "2", "R", 2)),
		}, one + "; 2 skipped through-panel; 3 skipped through-panel; 3 skipped through-panel"},
		"Nautobot's legs": {[]any{wholeList(object{"id": "x", "termination_a_type": "dcim.interface", "terminations": object{
			"a": object{"1": nautobot("gpu1 eth0"), "2": nautobot("gpu2 eth0")},
			"b": object{"1": nautobot("leaf1 swp1"), "2": nautobot("leaf1 swp2")},
		}})}, two},
		"Nautobot without depth": {[]any{wholeList(first(), object{
			"id": "x", "termination_a_type": "dcim.interface", "termination_a_id": "y",
			"termination_b_type": "dcim.interface", "termination_b_id": "z",
		})}, one + "; 2 refused incomplete"},
	} {
		p, err := loadReplies(t, c.replies...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := outline(p); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestNetBoxDevicesAndLengths(t *testing.T) {
	cable := with(with(netBoxCable(1, "gpu1 eth0", "leaf1 swp1"), "length", 10), "length_unit", object{"value": "ft"})
	p, err := loadReplies(t, wholeList(cable), wholeList(
		object{
			"id": "gpu1", "name": "gpu1", "device_role": object{"slug": "gpu-server"},
			"primary_ip": nil, "oob_ip": object{"address": "192.0.2.1/24"},
		},
		object{
			"id": "leaf1", "name": "leaf1", "role": object{"name": "Leaf"}, "platform": object{"slug": "arista-eos"},
			"rack": object{"name": "B12"}, "position": 41.5, "oob_ip": object{"address": "2001:db8::1/64"},
		},
		object{"id": "leaf1@2", "name": "leaf1", "rack": object{"name": "Z9"}},
		object{"id": "pdu", "name": "pdu"},
	))
	if err != nil {
		t.Fatal(err)
	}
	want := []Device{{Name: "gpu1", Role: Host}, {Name: "leaf1", Role: Leaf, Platform: "eos", Rack: "B12", U: 41, Address: "2001:db8::1"}}
	if diff := cmp.Diff(want, p.Devices); diff != "" || len(p.Problems) > 0 || p.Links[0].LengthM != 3.048 {
		t.Error(diff, outline(p), p.Links[0].LengthM)
	}
}

func TestACutNetBoxReplyIsAnError(t *testing.T) {
	data, _ := json.Marshal(wholeList(netBoxCable(1, "a 1", "b 1"), netBoxCable(2, "a 2", "b 2")))
	if p, err := loadText(string(data[:len(data)-30]), ""); err == nil {
		t.Error(outline(p))
	}
}

func TestNetBoxCorpus(t *testing.T) {
	const corpus = "../../shared/corpus/integrations/"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus of real files is absent")
	}
	for file, want := range map[string]string{
		"netbox-2.cables.json":         "console",
		"netbox.cables-no-ends.json":   message.New("plan.skip-no-peer").String(),
		"netbox-2.trace.json":          "test1-core1 em1 > test1-core2 Ethernet11",
		"written.netbox-4.cables.json": "gpu01 ens1np0 > leaf01 swp1; 0 refused missing-page; 2 refused unknown-panel",
	} {
		p, err := Load(corpus+file, LoadOptions{})
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && outline(p) != want {
			t.Errorf("%s gives %+v, %v; want %s", file, p, err, want)
		}
	}
}
