package collectors_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
	"github.com/railcheck/railcheck/verify"
)

var everyTransport = []string{"snmp", "gnmi", "ssh"}

// twoTier cables each rail of each host to that rail's leaf, and each leaf to each spine.
func twoTier(hosts, rails, spines int) *plan.Plan {
	p := new(plan.Plan)
	link := func(a, aPort, z, zPort string) {
		p.Links = append(p.Links, plan.Link{A: plan.End{Device: a, Port: aPort}, Z: plan.End{Device: z, Port: zPort}})
	}
	for h := range hosts {
		p.Devices = append(p.Devices, plan.Device{Name: fmt.Sprint("gpu", h), Role: plan.Host})
	}
	for s := range spines {
		p.Devices = append(p.Devices, plan.Device{Name: fmt.Sprint("spine", s), Role: plan.Spine})
	}
	for r := range rails {
		leaf := fmt.Sprint("leaf", r)
		p.Devices = append(p.Devices, plan.Device{Name: leaf, Role: plan.Leaf})
		for h := range hosts {
			link(fmt.Sprint("gpu", h), fmt.Sprint("rail", r), leaf, fmt.Sprint("swp", h+1))
		}
		for s := range spines {
			link(leaf, fmt.Sprint("swp", hosts+s+1), fmt.Sprint("spine", s), fmt.Sprint("swp", r+1))
		}
	}
	return p
}

func simulate(t testing.TB, p *plan.Plan, opts sim.Options) (*sim.Fabric, []access.Target, collectors.Options) {
	t.Helper()
	transporttest.Isolate(t)
	fabric, err := sim.Start(p, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = fabric.Close() })
	var targets []access.Target
	for _, e := range fabric.Endpoints {
		targets = append(targets, access.Target{Device: e.Device, Address: e.Address, Via: []string{e.Via}})
	}
	secret := access.NewSecret(sim.Secret)
	login := access.Login{User: sim.User, Password: secret, SNMPCommunity: secret, TLSCA: transporttest.WriteFile(t, "ca.pem", string(fabric.CA))}
	return fabric, targets, collectors.Options{
		Credentials: &access.Credentials{Default: login}, KnownHosts: transporttest.WriteFile(t, "known_hosts", string(fabric.KnownHosts)),
	}
}

// statuses gives the cables that are not ok, by their first end.
func statuses(t testing.TB, p *plan.Plan, readings []*snapshot.Reading) map[string]string {
	t.Helper()
	report, err := verify.Run(p, &snapshot.Snapshot{Readings: readings}, verify.Options{Now: time.Now()})
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, cable := range report.Cables {
		if status := fmt.Sprint(cable.Status); status != "ok" {
			found[cable.A.Device+" "+cable.A.Port] = status
		}
	}
	return found
}

func TestEveryTransportAndItsRawRepliesGiveTheSameStatuses(t *testing.T) {
	p := twoTier(4, 4, 2)
	fabric, targets, opts := simulate(t, p, sim.Options{})
	port := func(device, name string) sim.Port { return sim.Port{Device: device, Name: name} }
	if err := fabric.Move(map[sim.Port]sim.Port{
		port("gpu0", "rail1"): port("gpu0", "rail2"), port("gpu0", "rail2"): port("gpu0", "rail1"), port("leaf3", "swp5"): {},
	}); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"gpu0 rail1": "miswired", "gpu0 rail2": "miswired", "leaf3 swp5": "down"}
	for _, via := range everyTransport {
		t.Run(via, func(t *testing.T) {
			raw := t.TempDir()
			opts.Via = []string{via}
			opts.Raw = func(device, name string, data []byte) {
				_ = os.Mkdir(filepath.Join(raw, device), 0o700)
				if err := os.WriteFile(filepath.Join(raw, device, name), data, 0o600); err != nil {
					t.Error(err)
				}
			}
			if diff := cmp.Diff(want, statuses(t, p, transporttest.Collect(t, targets, opts))); diff != "" {
				t.Errorf("live (-want +got):\n%s", diff)
			}
			replayed, err := collectors.ReadFiles(t.Context(), []string{raw}, collectors.FileOptions{})
			if err != nil || len(replayed.Warnings) > 0 {
				t.Fatal(err, replayed)
			}
			if diff := cmp.Diff(want, statuses(t, p, replayed.Readings)); diff != "" {
				t.Errorf("replayed (-want +got):\n%s", diff)
			}
		})
	}
}

func TestEveryTransportFindsThePlantedFaults(t *testing.T) {
	p := twoTier(6, 4, 2)
	_, targets, opts := simulate(t, p, sim.Options{Faults: 6, Seed: 11})
	var first map[string]string
	for _, via := range everyTransport {
		opts.Via = []string{via}
		got := statuses(t, p, transporttest.Collect(t, targets, opts))
		if first == nil {
			first = got
		}
		// Three swaps and a pulled plug touch seven cables.
		if diff := cmp.Diff(first, got); diff != "" || len(got) < 7 {
			t.Errorf("%s finds %d cables, and differs from SNMP:\n%s", via, len(got), diff)
		}
	}
}

func hang(t testing.TB, fabric *sim.Fabric, device string) {
	t.Helper()
	if err := fabric.Hang(device, true); err != nil {
		t.Fatal(err)
	}
}

func TestASilentDeviceTimesOutOnEveryTransport(t *testing.T) {
	transporttest.Slow(t)
	for _, via := range everyTransport {
		t.Run(via, func(t *testing.T) {
			fabric, targets, opts := simulate(t, twoTier(1, 1, 0), sim.Options{Via: []string{via}})
			hang(t, fabric, targets[0].Device)
			opts.Via, opts.Timeout = []string{via}, time.Second
			reading := transporttest.CollectOne(t, targets[0].Address, opts)
			transporttest.WantFailure(t, reading.Failure, snapshot.CauseTimeout, "access list")
		})
	}
}

// With one place and an hour's timeout, the last device is reached only if the others give way, both in the queue
// and at the password's guard.
func TestSilentDevicesHoldUpNoOtherAndAnInterruptKeepsWhatWasRead(t *testing.T) {
	transporttest.Slow(t)
	for _, via := range everyTransport {
		t.Run(via, func(t *testing.T) {
			fabric, targets, opts := simulate(t, twoTier(4, 1, 0), sim.Options{Via: []string{via}})
			last := targets[len(targets)-1].Device
			for i := range len(targets) - 1 {
				hang(t, fabric, targets[i].Device)
			}
			opts.Parallel, opts.Timeout = 1, time.Hour
			ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
			defer interrupt()
			var readings []*snapshot.Reading
			err := collectors.Collect(ctx, targets, opts, func(r *snapshot.Reading) {
				readings = append(readings, r)
				interrupt()
			})
			if err != context.Canceled || len(readings) != len(targets) { //nolint:errorlint // it is the context's own error
				t.Fatal(err, readings)
			}
			if r := readings[0]; r.FiledAs != last || len(r.Neighbors) == 0 {
				t.Errorf("first reading: %+v", r)
			}
			for _, r := range readings[1:] {
				transporttest.WantFailure(t, r.Failure, snapshot.CauseInterrupted, "stopped")
			}
		})
	}
}

func TestOnlyTheTablesAskedForAreRead(t *testing.T) {
	_, targets, opts := simulate(t, twoTier(1, 1, 0), sim.Options{})
	opts.CablingOnly = true
	for _, r := range transporttest.Collect(t, targets, opts) {
		if r.Tables.Neighbors.State != snapshot.Complete || r.Tables.Ports.State != snapshot.Complete || r.Tables.Optics.State != snapshot.NotAsked {
			t.Errorf("%s over %s: %+v", r.FiledAs, r.Source.Kind, r.Tables)
		}
	}
}

func TestAGroupHasItsOwnLogin(t *testing.T) {
	_, targets, opts := simulate(t, twoTier(1, 1, 0), sim.Options{Via: []string{"ssh"}})
	opts.Credentials.Groups = map[string]access.Login{"hosts": {Password: opts.Credentials.Default.Password}}
	opts.Credentials.Default.Password = access.NewSecret("another")
	targets[0].Group = "hosts"
	for _, r := range transporttest.Collect(t, targets, opts) {
		if (r.Failure == nil) != (r.FiledAs == targets[0].Device) {
			t.Errorf("%s: %+v", r.FiledAs, r.Failure)
		}
	}
}

func TestBadUsageIsAnErrorBeforeAnythingIsDialled(t *testing.T) {
	transporttest.Isolate(t)
	community := access.NewSecret("c")
	for words, c := range map[string]struct {
		via   []string
		login access.Login
	}{
		"no credentials":           {},
		"not a transport":          {via: []string{"telnet"}},
		"several transports apply": {login: access.Login{User: "u", SNMPCommunity: community}},
		"SNMP needs a community":   {via: []string{"snmp"}},
		"not an SNMPv3 protocol":   {login: access.Login{SNMPUser: "u", SNMPAuth: "SHA3"}},
		"not a private key":        {login: access.Login{SSHKey: transporttest.WriteFile(t, "key", "hello")}},
		"a jump host is written":   {login: access.Login{Jump: "user:hunter2@127.0.0.1"}},
	} {
		opts := collectors.Options{Via: c.via, Credentials: &access.Credentials{Default: c.login}}
		err := collectors.Collect(t.Context(), []access.Target{{Device: "a", Address: "127.0.0.1:1"}}, opts, func(*snapshot.Reading) { t.Error("a reading") })
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
