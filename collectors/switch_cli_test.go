package collectors_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
)

func TestSimulatedSwitchesAreReadThroughTheirCommandLines(t *testing.T) {
	for platform, prefix := range map[string]string{"ruijie": "FHGigabitEthernet 0/", "onyx": "Eth1/"} {
		t.Run(platform, func(t *testing.T) {
			p := twoTier(3, 2, 1)
			for i := range p.Devices {
				if p.Devices[i].Role != plan.Host {
					p.Devices[i].Platform = platform
				}
			}
			for i := range p.Links {
				for _, end := range []*plan.End{&p.Links[i].A, &p.Links[i].Z} {
					end.Port = strings.Replace(end.Port, "swp", prefix, 1)
				}
			}
			fabric, all, opts := simulate(t, p, sim.Options{Via: []string{"ssh"}})
			first, second := sim.Port{Device: "leaf0", Name: prefix + "1"}, sim.Port{Device: "leaf0", Name: prefix + "2"}
			pulled := sim.Port{Device: "leaf1", Name: prefix + "4"}
			if err := fabric.Move(map[sim.Port]sim.Port{first: second, second: first, pulled: {}}); err != nil {
				t.Fatal(err)
			}
			want := map[string]string{"gpu0 rail0": "miswired", "gpu1 rail0": "miswired", "leaf1 " + prefix + "4": "down"}

			raw := t.TempDir()
			opts.Raw = func(device, _ string, data []byte) {
				if err := os.WriteFile(filepath.Join(raw, device+".log"), data, 0o600); err != nil {
					t.Error(err)
				}
			}
			// Only the switches are read, and their platform is left to be detected.
			switches := all[:0]
			for _, target := range all {
				if !strings.HasPrefix(target.Device, "gpu") {
					switches = append(switches, target)
				}
			}
			live := transporttest.Collect(t, switches, opts)
			replayed, err := collectors.ReadFiles(t.Context(), []string{raw}, collectors.FileOptions{})
			if err != nil {
				t.Fatal(err)
			}
			for source, readings := range map[string][]*snapshot.Reading{"live": live, "replayed": replayed.Readings} {
				if diff := cmp.Diff(want, statuses(t, p, readings)); diff != "" {
					t.Errorf("%s (-want +got):\n%s", source, diff)
				}
				for _, reading := range readings {
					facttest.Check(t, reading, "system.platform="+platform+"; ids.#=1; ports.0.optic.present=true\n"+
						"tables.neighbors.state=complete; tables.ports.state=complete\n"+
						"tables.counters.state=complete; tables.optics.state=complete\n"+
						prefix+"1> speed_mbps=400000; mtu=9000; counters.crc_errors.value=0")
				}
			}
		})
	}
}

func TestSavedSessionsOfRuijieAndOnyx(t *testing.T) {
	const neighbor = `[{"Eth1/1": [{"Remote chassis id": "02:00:5e:00:00:11", "Remote port-id": "rail6"}]}]` + "\n"
	const asked, failed = "show lldp interfaces ethernet remote | json-print\n", "name=leaf07; tables.neighbors.state=failed"
	const read = "name=leaf07; system.platform=onyx; tables.neighbors.state=complete; neighbors.#=1"
	for name, c := range map[string]struct{ prompt, typed, facts string }{
		"a plain prompt":          {"leaf07 > ", asked + neighbor, read},
		"a cluster's prompt":      {"leaf07 [pair-a: standby] # ", asked + neighbor, read},
		"in configuration mode":   {"leaf07 [standalone: master] (config) # ", asked + neighbor, read},
		"Onyx's unknown layout":   {"leaf07 > ", asked + `{"peers": [{"on": "Eth1/1"}]}` + "\n", failed},
		"Onyx's brief form":       {"leaf07 > ", "sh lldp remote\nPeer    On\ngpu011  Eth1/1\n", failed},
		"Ruijie's unknown layout": {"leaf07#", "show lldp neighbors\nPeer    On\ngpu011  FH0/1\n", failed},
	} {
		t.Run(name, func(t *testing.T) {
			log := c.prompt + "show version\n" + "Product name: Onyx\nProduct release: 3.10.4100\n"
			if strings.HasPrefix(name, "Ruijie") {
				log = c.prompt + "show version\nSystem description : Ruijie Switch(S6980)\nSystem software version : RGOS 12.5\n"
			}
			path := transporttest.WriteFile(t, "session.log", log+c.prompt+c.typed+c.prompt)
			got, err := collectors.ReadFiles(t.Context(), []string{path}, collectors.FileOptions{})
			if err != nil || len(got.Readings) != 1 {
				t.Fatal(err, got)
			}
			facttest.Check(t, got.Readings[0], c.facts)
			if warned := len(got.Warnings) > 0; warned != (c.facts == failed) {
				t.Errorf("warnings: %v", got.Warnings)
			}
		})
	}
}
