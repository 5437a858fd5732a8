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
	"go.uber.org/goleak"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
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

func writeFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// isolate keeps the keys, agent and configuration of whoever runs the tests out of them.
func isolate(t testing.TB) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("SSH_AUTH_SOCK", "")
}

func simulate(t testing.TB, p *plan.Plan, opts sim.Options) (*sim.Fabric, []access.Target, collectors.Options) {
	t.Helper()
	isolate(t)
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
	login := access.Login{User: sim.User, Password: secret, SNMPCommunity: secret, TLSCA: writeFile(t, "ca.pem", string(fabric.CA))}
	return fabric, targets, collectors.Options{
		Credentials: &access.Credentials{Default: login}, KnownHosts: writeFile(t, "known_hosts", string(fabric.KnownHosts)),
	}
}

func collect(t testing.TB, targets []access.Target, opts collectors.Options) []*snapshot.Reading {
	t.Helper()
	var readings []*snapshot.Reading
	if err := collectors.Collect(t.Context(), targets, opts, func(r *snapshot.Reading) { readings = append(readings, r) }); err != nil {
		t.Fatal(err)
	}
	return readings
}

// collectOne reads one device, and holds the call to returning soon after its timeout and to leaving no goroutine.
func collectOne(t *testing.T, address string, opts collectors.Options) *snapshot.Reading {
	t.Helper()
	const slack = 20 * time.Second
	before, start := goleak.IgnoreCurrent(), time.Now()
	readings := collect(t, []access.Target{{Device: "leaf01", Address: address}}, opts)
	if took := time.Since(start); opts.Timeout > 0 && took > opts.Timeout+slack {
		t.Errorf("took %v with a timeout of %v", took, opts.Timeout)
	}
	// The test's own server winds up its side of a connection in its own time.
	var leak error
	for deadline := time.Now().Add(slack); time.Now().Before(deadline); {
		if leak = goleak.Find(before); leak == nil {
			break
		}
	}
	if leak != nil || len(readings) != 1 {
		t.Fatalf("%d readings; %v", len(readings), leak)
	}
	return readings[0]
}

func wantFailure(t *testing.T, got *snapshot.Failure, cause snapshot.Cause, words string) {
	t.Helper()
	if got == nil {
		t.Fatalf("no failure, want %s", cause)
	}
	if got.Cause != cause || !strings.Contains(got.Message.String(), words) {
		t.Errorf("got %s: %v\nwant %s, saying %q", got.Cause, got.Message, cause, words)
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
			if diff := cmp.Diff(want, statuses(t, p, collect(t, targets, opts))); diff != "" {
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
		got := statuses(t, p, collect(t, targets, opts))
		if first == nil {
			first = got
		}
		// Three swaps and a pulled plug touch seven cables.
		if diff := cmp.Diff(first, got); diff != "" || len(got) < 7 {
			t.Errorf("%s finds %d cables, and differs from SNMP:\n%s", via, len(got), diff)
		}
	}
}

func TestASilentDeviceTimesOutOnEveryTransport(t *testing.T) {
	fabric, targets, opts := simulate(t, twoTier(1, 1, 0), sim.Options{})
	fabric.Silence("leaf0", true)
	opts.Timeout = time.Second
	for _, target := range targets {
		if target.Device == "leaf0" {
			t.Run(target.Via[0], func(t *testing.T) {
				opts.Via = target.Via
				wantFailure(t, collectOne(t, target.Address, opts).Failure, snapshot.CauseTimeout, "access list")
			})
		}
	}
}

// With one place and an hour's timeout, the last device is reached only if the others give way, both in the queue
// and at the password's guard.
func TestSilentDevicesHoldUpNoOtherAndAnInterruptKeepsWhatWasRead(t *testing.T) {
	for _, via := range everyTransport {
		t.Run(via, func(t *testing.T) {
			fabric, targets, opts := simulate(t, twoTier(4, 1, 0), sim.Options{Via: []string{via}})
			last := targets[len(targets)-1].Device
			for _, target := range targets {
				fabric.Silence(target.Device, target.Device != last)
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
				wantFailure(t, r.Failure, snapshot.CauseInterrupted, "stopped")
			}
		})
	}
}

func TestOnlyTheTablesAskedForAreRead(t *testing.T) {
	_, targets, opts := simulate(t, twoTier(1, 1, 0), sim.Options{})
	opts.CablingOnly = true
	for _, r := range collect(t, targets, opts) {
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
	for _, r := range collect(t, targets, opts) {
		if (r.Failure == nil) != (r.FiledAs == targets[0].Device) {
			t.Errorf("%s: %+v", r.FiledAs, r.Failure)
		}
	}
}

func TestBadUsageIsAnErrorBeforeAnythingIsDialled(t *testing.T) {
	isolate(t)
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
		"not a private key":        {login: access.Login{SSHKey: writeFile(t, "key", "hello")}},
		"a jump host is written":   {login: access.Login{Jump: "user:hunter2@127.0.0.1"}},
	} {
		opts := collectors.Options{Via: c.via, Credentials: &access.Credentials{Default: c.login}}
		err := collectors.Collect(t.Context(), []access.Target{{Device: "a", Address: "127.0.0.1:1"}}, opts, func(*snapshot.Reading) { t.Error("a reading") })
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
