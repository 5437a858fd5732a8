package verify_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
	"pgregory.net/rapid"
)

// forSeeds runs a property on the same fabrics in every run, so that a failure can be repeated by its name.
func forSeeds(t *testing.T, property func(t *testing.T, random *rand.Rand)) {
	failed := 0
	for seed := range uint64(seeds) {
		if !t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { property(t, rand.New(rand.NewPCG(seed, 0))) }) {
			failed++
			if failed == 3 {
				return
			}
		}
	}
}

const seeds = 500

// randomHall is a rail fabric or any graph at all, with some spare ports and, half of the time, racks.
func randomHall(random *rand.Rand) *testhall.Hall {
	h := testhall.RailHall(1+random.IntN(6), 1+random.IntN(4), random.IntN(3))
	if random.IntN(3) == 0 {
		h = testhall.New()
		names := []string{"gpu1", "gpu2", "gpu3", "leaf1", "leaf10", "spine1"}
		for range 1 + random.IntN(20) {
			var ends [2]string
			for i, pick := range random.Perm(len(names))[:2] {
				ends[i] = fmt.Sprintf("%s:swp%d", names[pick], len(h.Ports[names[pick]])+1)
			}
			h.Add(ends[0], ends[1])
		}
	}
	racked := random.IntN(2) == 0
	for i := range h.Plan.Devices {
		d := &h.Plan.Devices[i]
		for spare := range random.IntN(3) {
			h.Spare(fmt.Sprintf("%s:swp%d", d.Name, 60+spare))
		}
		if racked {
			d.Rack, d.U = fmt.Sprint("A", 8+random.IntN(3)), 1+i
		}
	}
	return h
}

// misplug moves plugs round, between devices too, and lets the mistakes overlap.
func misplug(h *testhall.Hall, random *rand.Rand) {
	for range 1 + random.IntN(5) {
		var ports []string
		one := random.IntN(2 * len(h.Plan.Devices))
		for i, d := range h.Plan.Devices {
			for _, port := range h.Ports[d.Name] {
				if i == one || one >= len(h.Plan.Devices) {
					ports = append(ports, d.Name+":"+port)
				}
			}
		}
		random.Shuffle(len(ports), func(i, j int) { ports[i], ports[j] = ports[j], ports[i] })
		ports = ports[:min(len(ports), 2+random.IntN(3))]
		var pairs []string
		for i, port := range ports {
			pairs = append(pairs, port, ports[(i+1)%len(ports)])
		}
		h.Move(pairs...)
	}
}

func isNamingDoubt(r *report.Report) bool {
	return slices.ContainsFunc(r.Fixes, func(fix report.Fix) bool { return fix.Pattern == "port-naming" })
}

func TestFixesRestoreThePlan(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		planned := maps.Clone(h.Built)
		misplug(h, random)
		misplaced, strays := 0, 0
		for a, z := range h.Built {
			if a < z && planned[a] != z {
				misplaced++
				if planned[a] == "" && planned[z] == "" {
					strays++
				}
			}
		}
		r := h.Run(t, verify.Options{})
		if isNamingDoubt(r) {
			t.Skip("nearly all hosts were misplugged alike")
		}
		random.Shuffle(len(r.Fixes), func(i, j int) { r.Fixes[i], r.Fixes[j] = r.Fixes[j], r.Fixes[i] })
		moves := 0
		for _, fix := range r.Fixes {
			h.Do(t, fix, planned)
			for _, m := range fix.Moves {
				if m.From != nil {
					moves++
				}
			}
		}
		for a, z := range planned {
			if h.Built[a] != z {
				t.Fatalf("%s is joined to %q after these jobs:\n%s", a, h.Built[a], strings.Join(testhall.JobLines(r), "\n"))
			}
		}
		// A cable with both plugs in spare ports cannot be put right by one move.
		if moves > misplaced+strays {
			t.Errorf("%d moves for %d misplaced cables:\n%s", moves, misplaced, strings.Join(testhall.JobLines(r), "\n"))
		}
	})
}

func TestStatusesAreTheTruth(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		misplug(h, random)
		h.Unplug(testhall.Spell(report.Endpoint{Device: h.Plan.Links[0].A.Device, Port: h.Plan.Links[0].A.Port}))
		makeNoise(h, random)
		r := h.Run(t, verify.Options{})
		for i, c := range r.Cables[:len(h.Plan.Links)] {
			a, z := testhall.Spell(c.A.Endpoint), testhall.Spell(c.Z.Endpoint)
			want := report.Miswired
			if h.Built[a] == z {
				want = report.OK
			} else if h.Built[a] == "" && h.Built[z] == "" {
				want = report.Down
			}
			if c.Status != want {
				t.Errorf("%s to %s is %s, reported %s %s", a, z, want, c.Status, c.Reason)
			}
			covers := func(f report.Finding) bool { return f.Severity == report.Error && slices.Contains(f.Cables, i) }
			if covered := slices.ContainsFunc(r.Findings, covers); covered != (want != report.OK) {
				t.Errorf("%s to %s is %s, and covered by an error: %t", a, z, want, covered)
			}
		}
	})
}

// makeNoise changes how devices spell themselves, never where they are.
func makeNoise(h *testhall.Hall, random *rand.Rand) {
	for _, d := range h.Plan.Devices {
		switch random.IntN(6) {
		case 0:
			h.CallItself(d.Name, d.Name+".dc1.example.net")
		case 1:
			h.CallItself(d.Name, strings.ToUpper(d.Name))
		case 2:
			h.LeaveUnnamed(d.Name, "localhost")
		case 3:
			h.LeaveUnnamed(d.Name, "")
		}
		style := random.IntN(5)
		h.Announce(d.Name, func(n *snapshot.Neighbor) {
			switch port := d.Name + ":" + n.PortID; style {
			case 0:
				n.PortID, n.PortKind, n.PortDescription = testhall.MACOf(port), snapshot.MAC, n.PortID
			case 1:
				n.PortID = testhall.MACOf(port)
				n.PortKind = snapshot.MAC
				n.PortDescription = "fabric link, do not unplug"
			case 2:
				n.PortID, n.PortKind = fmt.Sprint(h.Port(port).Index), snapshot.Local
			case 3:
				n.PortID, n.PortDescription = strings.ToUpper(n.PortID)+".0", "swp1"
			}
		})
	}
	for _, port := range slices.Sorted(maps.Keys(h.Built)) {
		if random.IntN(8) == 0 {
			h.Hear(port, "idrac-"+strings.ReplaceAll(port, ":", "-")+":NIC.1")
		}
	}
}

func TestNoiseRaisesNoAlarm(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		makeNoise(h, random)
		for _, d := range h.Plan.Devices {
			if random.IntN(3) == 0 {
				h.Unread(d.Name)
			}
		}
		r := h.Run(t, verify.Options{})
		if r.Summary.OK+r.Summary.Unverified != len(r.Cables) || r.Verdict == report.Fail || len(r.Fixes) > 0 {
			t.Errorf("%s on a right fabric: %q\n%q", r.Verdict, testhall.NotOK(r), testhall.JobLines(r))
		}
	})
}

// Whatever is hidden or misspelled, a cable in the wrong place never passes on a neighbour's word.
func TestNoPassWithoutEvidence(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		misplug(h, random)
		makeNoise(h, random)
		for _, d := range h.Plan.Devices {
			if random.IntN(3) == 0 {
				h.Unread(d.Name)
			}
		}
		r := h.Run(t, verify.Options{})
		if slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Kind == "inferred" }) {
			t.Skip("a box is taken for the one that it is cabled as")
		}
		for _, c := range r.Cables[:len(h.Plan.Links)] {
			right := h.Built[testhall.Spell(c.A.Endpoint)] == testhall.Spell(c.Z.Endpoint)
			if c.Status != report.Unverified && (c.Status == report.OK) != right {
				t.Errorf("%v to %v is %s, and in place: %t", c.A.Endpoint, c.Z.Endpoint, c.Status, right)
			}
		}
	})
}

func TestOrderDoesNotMatter(t *testing.T) {
	outline := func(r *report.Report) []string {
		lines := []string{fmt.Sprint(r.Verdict, r.Summary)}
		for _, f := range r.Findings {
			lines = append(lines, f.ID)
		}
		for _, fix := range r.Fixes {
			lines = append(lines, fix.ID+" "+fix.Message.String())
		}
		return lines
	}
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		misplug(h, random)
		makeNoise(h, random)
		want := outline(h.Run(t, verify.Options{}))
		s := h.Snapshot()
		shuffle(random, s.Readings)
		for _, r := range s.Readings {
			shuffle(random, r.Ports)
			shuffle(random, r.Neighbors)
		}
		shuffle(random, h.Plan.Links)
		shuffle(random, h.Plan.Devices)
		for i := range h.Plan.Links {
			if link := &h.Plan.Links[i]; random.IntN(2) == 0 {
				link.A, link.Z = link.Z, link.A
			}
		}
		if diff := cmp.Diff(want, outline(testhall.MustRun(t, h.Plan, s, verify.Options{}))); diff != "" {
			t.Error(diff)
		}
	})
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// Evidence may say anything at all. A run must still end, account for every row, and change no input.
func TestAnyEvidenceGivesAReport(t *testing.T) {
	devices := rapid.SampledFrom([]string{"gpu1", "gpu2", "leaf1", "LEAF1.dc", "spine1", "stranger", ""})
	ports := rapid.SampledFrom([]string{"swp1", "swp2", "swp3", "swp1s0", "swp1s1", "eth0", "1", ""})
	rapid.Check(t, func(t *rapid.T) {
		port := func() string { return devices.Draw(t, "device") + ":" + ports.Draw(t, "port") }
		h := testhall.New()
		for range rapid.IntRange(1, 8).Draw(t, "rows") {
			h.Add(port(), port())
		}
		for range rapid.IntRange(0, 4).Draw(t, "swaps") {
			h.Swap(port(), port())
		}
		for range rapid.IntRange(0, 8).Draw(t, "lies") {
			if at := port(); h.Reading(testhall.EndpointOf(at).Device) != nil {
				if rapid.Bool().Draw(t, "alone") {
					h.Deafen(at)
				}
				h.Hear(at, port()).FactoryName = rapid.Bool().Draw(t, "factory")
			}
		}
		h.Unread(devices.Draw(t, "unread"))
		before := fmt.Sprint(h.Plan, values(h.Snapshot().Readings))
		r := h.Run(t, verify.Options{BringUp: rapid.Bool().Draw(t, "bring-up")})
		if s := r.Summary; s.OK+s.Miswired+s.Down+s.Degraded+s.Unverified+s.Pending != len(h.Plan.Links) {
			t.Fatalf("%+v for %d rows", s, len(h.Plan.Links))
		}
		r.AmendedPlan()
		h.Audit(t)
		verify.Learn(h.Snapshot())
		if after := fmt.Sprint(h.Plan, values(h.Snapshot().Readings)); after != before {
			t.Fatal("an input was changed")
		}
	})
}

func values[T any](pointers []*T) []T {
	list := make([]T, len(pointers))
	for i, p := range pointers {
		list[i] = *p
	}
	return list
}
