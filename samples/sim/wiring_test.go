package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/plan"
)

// cabled joins two rails of each host to two leaves. It opens no socket.
func cabled(hosts int) *Fabric {
	p := &plan.Plan{Devices: []plan.Device{{Name: "leaf0", Role: plan.Leaf}, {Name: "leaf1", Role: plan.Leaf}}}
	for h := range hosts {
		host := fmt.Sprint("gpu", h)
		p.Devices = append(p.Devices, plan.Device{Name: host, Role: plan.Host})
		for rail := range 2 {
			p.Links = append(p.Links, plan.Link{
				A: plan.End{Device: host, Port: fmt.Sprint("rail", rail)},
				Z: plan.End{Device: fmt.Sprint("leaf", rail), Port: fmt.Sprint("swp", h+1)},
			})
		}
	}
	f := &Fabric{booted: time.Now(), byName: map[string]*device{}}
	f.cable(p)
	return f
}

// wantPeers states the device at the far end of each port of gpu0, or "" for a port with no link.
func wantPeers(t *testing.T, f *Fabric, want ...string) {
	t.Helper()
	got := make([]string, len(f.byName["gpu0"].ports))
	for i, p := range f.byName["gpu0"].ports {
		if p.peer != nil && p.peer.peer == p {
			got[i] = p.peer.device.name
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPlugsAreSwappedPulledAndRestored(t *testing.T) {
	f, rail0, rail1 := cabled(1), Port{"gpu0", "rail0"}, Port{"gpu0", "rail1"}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(f.Move(map[Port]Port{rail0: rail1, rail1: rail0}))
	wantPeers(t, f, "leaf1", "leaf0")
	must(f.Move(map[Port]Port{rail0: {}}))
	wantPeers(t, f, "", "leaf0")
	must(f.Restore(rail0))
	wantPeers(t, f, "leaf0", "")
}

func TestAMoveThatNobodyCouldMakeChangesNothing(t *testing.T) {
	f, rail0 := cabled(1), Port{"gpu0", "rail0"}
	for _, to := range []Port{{"gpu0", "rail1"}, {"gpu0", "rail7"}} {
		if err := f.Move(map[Port]Port{rail0: to}); err == nil || !strings.Contains(err.Error(), to.Name) {
			t.Errorf("a move to %v gives %v", to, err)
		}
		wantPeers(t, f, "leaf0", "leaf1")
	}
}

func TestASeedPlantsTheSameFaults(t *testing.T) {
	planted := func(seed uint64) string {
		f := cabled(16)
		if err := f.plant(5, seed); err != nil || len(f.Planted) != 5 {
			t.Fatal(err, f.Planted)
		}
		return fmt.Sprint(f.Planted)
	}
	first, again, other := planted(1), planted(1), planted(2)
	if first != again || first == other {
		t.Errorf("seed 1 plants %s, then %s; seed 2 plants %s", first, again, other)
	}
}

func TestMoreFaultsThanCablesAreRefused(t *testing.T) {
	if err := cabled(1).plant(3, 1); err == nil {
		t.Error("three faults were planted on two cables")
	}
}
