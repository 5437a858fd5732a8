package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const overSSH = "--via ssh --known-hosts known_hosts "

func TestRealDaemons(t *testing.T) {
	planned := []string{
		"gpu01 rail0 leaf01 swp1", "gpu01 rail1 leaf02 swp1", "gpu02 rail0 leaf01 swp2", "gpu02 rail1 leaf02 swp2",
		"leaf01 swp3 spine01 swp1", "leaf01 swp4 spine01 swp2", "leaf02 swp3 spine01 swp3", "leaf02 swp4 spine01 swp4",
	}
	l := startLab(t, append([]string{"gpu01 rail0 leaf02 swp1", "gpu01 rail1 leaf01 swp1"}, planned[2:]...))
	l.write("plan.csv", "a_device,a_port,z_device,z_port\n"+strings.ReplaceAll(strings.Join(planned, "\n"), " ", ",")+"\n")
	l.on("gpu02", "ip link set rail1 down")
	l.on("spine01", "kill $(cat /run/snmpd.pid /run/sshd.pid)")
	want := []string{"gpu01 rail0 miswired", "gpu01 rail1 miswired", "gpu02 rail1 down", "spine01 unreachable"}

	for _, way := range []struct {
		name, flags string
		secrets     []string
	}{
		{"v2c", "--via snmp", markersOf("COMMUNITY")},
		{"v3", "--via snmp --snmp-user railcheck --snmp-auth SHA256", markersOf("AUTH", "PRIV")},
		{"root", overSSH + "--user root --ssh-key id", markersOf("PASSPHRASE")},
		{"sudo", overSSH + "--user railcheck --sudo", markersOf("RAILCHECK_PASSWORD")},
		{"jump", overSSH + "--user root --ssh-key id --jump 192.0.2.2", markersOf("PASSPHRASE")},
	} {
		t.Run(way.name, func(t *testing.T) {
			eventually(t, func() string {
				l.railcheck(t, way.secrets, "collect --inventory inventory.csv --raw -o "+way.name+".json.gz "+way.flags).wantExit(t, 3)
				return cmp.Diff(want, faultsIn(t, l.railcheck(t, nil, "verify plan.csv --format json "+way.name+".json.gz")))
			})
			live := l.railcheck(t, way.secrets, "verify plan.csv --inventory inventory.csv --format json --out "+way.name+" "+way.flags)
			live.wantExit(t, 1)
			if diff := cmp.Diff(want, faultsIn(t, live)); diff != "" {
				t.Errorf("live (-want +got):\n%s", diff)
			}
			// A device that gave nothing leaves no raw reply.
			replayed := l.railcheck(t, nil, "verify plan.csv --format json "+way.name+".raw.zip")
			if diff := cmp.Diff(want[:3], faultsIn(t, replayed)); diff != "" {
				t.Errorf("replayed (-want +got):\n%s", diff)
			}
		})
	}

	t.Run("a failure names its remedy", func(t *testing.T) {
		wrong := func(variable string) []string { return append(slices.Clone(markers), variable+"=MARKER-wrong") }
		for words, c := range map[string]struct {
			flags   string
			secrets []string
		}{
			"pass --sudo":             {overSSH + "--user railcheck", markers},
			"was refused":             {overSSH + "--user railcheck", wrong("RAILCHECK_PASSWORD")},
			"--accept-new-host-keys":  {"--via ssh --user railcheck", markers},
			"check the community":     {"--via snmp --timeout 3s", wrong("RAILCHECK_SNMP_COMMUNITY")},
			"check --snmp-user":       {"--via snmp --snmp-user stranger", markers},
			"authentication password": {"--via snmp --snmp-user railcheck --snmp-auth SHA256", wrong("RAILCHECK_SNMP_AUTH_PASSWORD")},
			"privacy password":        {"--via snmp --snmp-user railcheck --snmp-auth SHA256", wrong("RAILCHECK_SNMP_PRIV_PASSWORD")},
		} {
			got := l.railcheck(t, c.secrets, "collect --inventory inventory.csv -o failed.json "+c.flags)
			if !strings.Contains(got.stderr, words) {
				t.Errorf("%s does not say %q:\n%s", c.flags, words, got.stderr)
			}
		}
	})

	t.Run("drift sees two changes", func(t *testing.T) {
		collect := "collect --inventory inventory.csv " + overSSH + "--user railcheck --sudo -o "
		l.railcheck(t, markers, collect+"before.json.gz")
		if same := l.railcheck(t, nil, "drift sudo.json.gz before.json.gz"); same.exit == 1 {
			t.Errorf("nothing has changed, but:\n%s", same.stdout)
		}
		l.on("gpu02", "ip link set rail0 down")
		l.on("leaf02", "ip link set swp3 mtu 1500")
		l.railcheck(t, markers, collect+"after.json.gz")
		changed := l.railcheck(t, nil, "drift before.json.gz after.json.gz --plan plan.csv --format json")
		changed.wantExit(t, 1)
		var changes []string // the other findings are the faults against the plan
		for _, f := range reportOf(t, changed).Findings {
			if f.Kind != "unreachable" && f.Kind != "cross-rail" && f.Kind != "down" {
				changes = append(changes, f.Kind+" "+f.Device+" "+f.Port)
			}
		}
		slices.Sort(changes)
		if diff := cmp.Diff([]string{"link-down gpu02 rail0", "mtu-changed leaf02 swp3"}, changes); diff != "" {
			t.Errorf("(-want +got):\n%s%s", diff, l.railcheck(t, nil, "drift before.json.gz after.json.gz --plan plan.csv").stdout)
		}
	})

	wantNoMarkerIn(t, l.folder)
}

type liveReport struct {
	Cables []struct {
		A      struct{ Device, Port string }
		Status string
	}
	Findings []struct{ Kind, Severity, Device, Port string }
}

func reportOf(t *testing.T, run ran) (report liveReport) {
	t.Helper()
	if err := json.Unmarshal([]byte(run.stdout), &report); err != nil {
		t.Fatal(err, run.stderr)
	}
	return report
}

// faultsIn lists the cables that are not ok, and the devices that gave nothing.
func faultsIn(t *testing.T, run ran) []string {
	t.Helper()
	var faults []string
	report := reportOf(t, run)
	for _, cable := range report.Cables {
		if cable.Status != "ok" {
			faults = append(faults, fmt.Sprintf("%s %s %s", cable.A.Device, cable.A.Port, cable.Status))
		}
	}
	for _, finding := range report.Findings {
		if finding.Kind == "unreachable" {
			faults = append(faults, finding.Device+" unreachable")
		}
	}
	slices.Sort(faults)
	return faults
}
