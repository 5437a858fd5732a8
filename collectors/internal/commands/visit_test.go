package commands

import (
	"io"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestARefusalNamesItsCauseAndRemedy(t *testing.T) {
	lldp, ports := fact.Command{Run: "lldpctl", Root: true}, fact.Command{Run: "show interfaces"}
	for _, c := range []struct {
		command     fact.Command
		sudo        bool
		text, words string
		cause       snapshot.Cause
	}{
		{lldp, true, "ops is not in the sudoers file.", "sudo refused", snapshot.CausePermission},
		{lldp, false, "Permission denied", "sudo", snapshot.CausePermission},
		{lldp, false, "sh: lldpctl: not found", "LLDP seems to be off", snapshot.CauseUnavailable},
		{ports, false, "% Invalid input", "does not offer", snapshot.CauseUnavailable},
		{ports, false, "Error: request timed out", "failed on the device", snapshot.CauseTimeout},
		{ports, false, "port swp1\nport swp2\n", "show interfaces", snapshot.CauseUnavailable},
		{ports, false, "Hello", "not understood", snapshot.CauseNotUnderstood},
	} {
		_, err := parse(c.command, Reply{Status: 1, Errors: c.text}, c.sudo)
		if got := fact.Explain(err); got.Cause != c.cause || !strings.Contains(got.Message.String(), c.words) {
			t.Errorf("%q gives %s: %s; want %s: %s", c.text, got.Cause, got.Message, c.cause, c.words)
		}
	}
}

func TestABriefTableAfterADetailedOneLosesNothing(t *testing.T) {
	detailed := snapshot.Neighbor{LocalPort: "swp1", SystemName: "gpu01", PortID: "rail0", Address: "192.0.2.1"}
	brief := snapshot.Neighbor{LocalPort: "swp1", SystemName: "gpu01", PortID: "rail0"}
	command := func(run string, n snapshot.Neighbor) fact.Command {
		return fact.Command{Run: run, Gives: fact.Neighbors, Parse: func(fact.Input) ([]*snapshot.Reading, error) {
			return []*snapshot.Reading{{Neighbors: []snapshot.Neighbor{n}}}, nil
		}}
	}
	visit := Visit{
		Platform: &fact.Platform{Commands: []fact.Command{command("detailed", detailed), command("brief", brief)}},
		Tables:   fact.AllTables, Replies: Replies{"detailed": {Output: "x"}, "brief": {Output: "x"}},
	}
	reading, _, err := visit.Reading(nil)
	if err != nil || len(reading.Neighbors) != 1 || reading.Neighbors[0] != detailed {
		t.Errorf("got %+v, %v", reading, err)
	}
}

func TestALiveReadingIsFinished(t *testing.T) {
	const links = `[{"ifindex":2,"ifname":"eth0","flags":["UP","LOWER_UP"],"mtu":1500,"operstate":"UP","link_type":"ether"}]`
	for name, facts := range map[string]string{"cumulus": "eth0> detail.management=true", "linux": "eth0> detail.management="} {
		visit := Visit{Platform: platform.Named(name), Tables: fact.Ports, PromptName: "localhost"}
		visit.Replies = Replies{"ip -j -d -s -s address show": {Output: links}}
		reading, _, err := visit.Reading(io.EOF)
		if err != nil {
			t.Fatal(err)
		}
		facttest.Check(t, reading, "name=localhost; factory_name=true\n"+facts)
	}
}
