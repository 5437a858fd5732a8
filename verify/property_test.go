package verify

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
	"pgregory.net/rapid"
)

// forSeeds runs a property on the same fabrics in every run, so that a failure can be repeated by its name.
func forSeeds(t *testing.T, property func(t *testing.T, random *rand.Rand)) {
	failed := 0
	for seed := range uint64(seeds) {
		if !t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { property(t, rand.New(rand.NewPCG(seed, 0))) }) {
			if failed++; failed == 3 {
				return
			}
		}
	}
}

const seeds = 500

// randomHall is a rail fabric or any graph at all, with some spare ports and, half of the time, racks.
func randomHall(random *rand.Rand) *hall {
	h := railHall(1+random.IntN(6), 1+random.IntN(4), random.IntN(3))
	if random.IntN(3) == 0 {
		h = newHall()
		names := []string{"gpu1", "gpu2", "gpu3", "leaf1", "leaf10", "spine1"}
		for range 1 + random.IntN(20) {
			var ends [2]string
			for i, pick := range random.Perm(len(names))[:2] {
				ends[i] = fmt.Sprintf("%s:swp%d", names[pick], len(h.ports[names[pick]])+1)
			}
			h.add(ends[0], ends[1])
		}
	}
	racked := random.IntN(2) == 0
	for i := range h.plan.Devices {
		d := &h.plan.Devices[i]
		for spare := range random.IntN(3) {
			h.spare(fmt.Sprintf("%s:swp%d", d.Name, 60+spare))
		}
		if racked {
			d.Rack, d.U = fmt.Sprint("A", 8+random.IntN(3)), 1+i
		}
	}
	return h
}

// misplug moves plugs round, between devices too, and lets the mistakes overlap.
func (h *hall) misplug(random *rand.Rand) {
	for range 1 + random.IntN(5) {
		var ports []string
		one := random.IntN(2 * len(h.plan.Devices))
		for i, d := range h.plan.Devices {
			for _, port := range h.ports[d.Name] {
				if i == one || one >= len(h.plan.Devices) {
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
		h.move(pairs...)
	}
}

// do carries out a job as a crew would, and fails on a move that no one could make.
func (h *hall) do(t *testing.T, fix report.Fix, planned map[string]string) {
	t.Helper()
	leaves, fills := map[string]string{}, map[string]bool{}
	for _, m := range fix.Moves {
		if m.From != nil {
			if _, twice := leaves[spell(*m.From)]; twice || h.built[spell(*m.From)] == "" {
				t.Fatalf("%s: no plug to take from %v", fix.Message, *m.From)
			}
			if leaves[spell(*m.From)] = ""; m.To != nil {
				leaves[spell(*m.From)] = spell(*m.To)
			}
		}
	}
	var pairs, fresh []string
	for _, m := range fix.Moves {
		switch {
		case m.To == nil:
			h.unplug(spell(*m.From))
		case m.From == nil:
			fresh = append(fresh, spell(*m.To))
		default:
			pairs = append(pairs, spell(*m.From), spell(*m.To))
		}
	}
	for to := range slices.Chunk(pairs, 2) {
		if _, freed := leaves[to[1]]; fills[to[1]] || h.built[to[1]] != "" && !freed {
			t.Fatalf("%s: %s is occupied", fix.Message, to[1])
		}
		fills[to[1]] = true
	}
	h.move(pairs...)
	for _, port := range fresh {
		if h.built[port] != "" || h.built[planned[port]] != "" {
			t.Fatalf("%s: %s or its peer is occupied", fix.Message, port)
		}
		h.plug(port, planned[port])
	}
}

func isNamingDoubt(r *report.Report) bool {
	return slices.ContainsFunc(r.Fixes, func(fix report.Fix) bool { return fix.Pattern == "port-naming" })
}

func TestFixesRestoreThePlan(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		planned := maps.Clone(h.built)
		h.misplug(random)
		misplaced, strays := 0, 0
		for a, z := range h.built {
			if a < z && planned[a] != z {
				if misplaced++; planned[a] == "" && planned[z] == "" {
					strays++
				}
			}
		}
		r := h.run(t, Options{})
		if isNamingDoubt(r) {
			t.Skip("nearly all hosts were misplugged alike")
		}
		random.Shuffle(len(r.Fixes), func(i, j int) { r.Fixes[i], r.Fixes[j] = r.Fixes[j], r.Fixes[i] })
		moves := 0
		for _, fix := range r.Fixes {
			h.do(t, fix, planned)
			for _, m := range fix.Moves {
				if m.From != nil {
					moves++
				}
			}
		}
		for a, z := range planned {
			if h.built[a] != z {
				t.Fatalf("%s is joined to %q after these jobs:\n%s", a, h.built[a], strings.Join(jobLines(r), "\n"))
			}
		}
		// A cable with both plugs in spare ports cannot be put right by one move.
		if moves > misplaced+strays {
			t.Errorf("%d moves for %d misplaced cables:\n%s", moves, misplaced, strings.Join(jobLines(r), "\n"))
		}
	})
}

func TestStatusesAreTheTruth(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		h.misplug(random)
		h.unplug(spell(report.Endpoint{h.plan.Links[0].A.Device, h.plan.Links[0].A.Port}))
		h.makeNoise(random)
		r := h.run(t, Options{})
		for i, c := range r.Cables[:len(h.plan.Links)] {
			a, z := spell(c.A.Endpoint), spell(c.Z.Endpoint)
			want := report.Miswired
			if h.built[a] == z {
				want = report.OK
			} else if h.built[a] == "" && h.built[z] == "" {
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
func (h *hall) makeNoise(random *rand.Rand) {
	for _, d := range h.plan.Devices {
		switch random.IntN(6) {
		case 0:
			h.callItself(d.Name, d.Name+".dc1.example.net")
		case 1:
			h.callItself(d.Name, strings.ToUpper(d.Name))
		case 2:
			h.leaveUnnamed(d.Name, "localhost")
		case 3:
			h.leaveUnnamed(d.Name, "")
		}
		style := random.IntN(5)
		h.announce(d.Name, func(n *snapshot.Neighbor) {
			switch port := d.Name + ":" + n.PortID; style {
			case 0:
				n.PortID, n.PortKind, n.PortDescription = macOf(port), snapshot.MAC, n.PortID
			case 1:
				n.PortID, n.PortKind, n.PortDescription = macOf(port), snapshot.MAC, "fabric link, do not unplug"
			case 2:
				n.PortID, n.PortKind = fmt.Sprint(h.port(port).Index), snapshot.Local
			case 3:
				n.PortID, n.PortDescription = strings.ToUpper(n.PortID)+".0", "swp1"
			}
		})
	}
	for _, port := range slices.Sorted(maps.Keys(h.built)) {
		if random.IntN(8) == 0 {
			h.hear(port, "idrac-"+strings.ReplaceAll(port, ":", "-")+":NIC.1")
		}
	}
}

func TestNoiseRaisesNoAlarm(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		h.makeNoise(random)
		for _, d := range h.plan.Devices {
			if random.IntN(3) == 0 {
				h.unread(d.Name)
			}
		}
		r := h.run(t, Options{})
		if r.Summary.OK+r.Summary.Unverified != len(r.Cables) || r.Verdict == report.Fail || len(r.Fixes) > 0 {
			t.Errorf("%s on a right fabric: %q\n%q", r.Verdict, notOK(r), jobLines(r))
		}
	})
}

// Whatever is hidden or misspelled, a cable in the wrong place never passes on a neighbour's word.
func TestNoPassWithoutEvidence(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		h.misplug(random)
		h.makeNoise(random)
		for _, d := range h.plan.Devices {
			if random.IntN(3) == 0 {
				h.unread(d.Name)
			}
		}
		r := h.run(t, Options{})
		if slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Kind == "inferred" }) {
			t.Skip("a box is taken for the one that it is cabled as")
		}
		for _, c := range r.Cables[:len(h.plan.Links)] {
			right := h.built[spell(c.A.Endpoint)] == spell(c.Z.Endpoint)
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
		h.misplug(random)
		h.makeNoise(random)
		want := outline(h.run(t, Options{}))
		s := h.snapshot()
		shuffle(random, s.Readings)
		for _, r := range s.Readings {
			shuffle(random, r.Ports)
			shuffle(random, r.Neighbors)
		}
		shuffle(random, h.plan.Links)
		shuffle(random, h.plan.Devices)
		for i := range h.plan.Links {
			if link := &h.plan.Links[i]; random.IntN(2) == 0 {
				link.A, link.Z = link.Z, link.A
			}
		}
		if diff := cmp.Diff(want, outline(mustRun(t, h.plan, s, Options{}))); diff != "" {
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
		h := newHall()
		for range rapid.IntRange(1, 8).Draw(t, "rows") {
			h.add(port(), port())
		}
		for range rapid.IntRange(0, 4).Draw(t, "swaps") {
			h.swap(port(), port())
		}
		for range rapid.IntRange(0, 8).Draw(t, "lies") {
			if at := port(); h.reading(endpointOf(at).Device) != nil {
				if rapid.Bool().Draw(t, "alone") {
					h.deafen(at)
				}
				h.hear(at, port()).FactoryName = rapid.Bool().Draw(t, "factory")
			}
		}
		h.unread(devices.Draw(t, "unread"))
		before := fmt.Sprint(h.plan, values(h.snapshot().Readings))
		r := h.run(t, Options{BringUp: rapid.Bool().Draw(t, "bring-up")})
		if s := r.Summary; s.OK+s.Miswired+s.Down+s.Degraded+s.Unverified+s.Pending != len(h.plan.Links) {
			t.Fatalf("%+v for %d rows", s, len(h.plan.Links))
		}
		r.AmendedPlan()
		h.audit(t)
		Learn(h.snapshot())
		if after := fmt.Sprint(h.plan, values(h.snapshot().Readings)); after != before {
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
