package verify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// asFiles gives a hall's readings as files of some age. Each is there with the given chance in three.
func asFiles(h *testhall.Hall, random *rand.Rand, age time.Duration, thirds int) []*snapshot.Reading {
	var files []*snapshot.Reading
	for _, r := range h.Snapshot().Readings {
		if random.IntN(3) >= thirds {
			continue
		}
		file := *r
		file.Source = snapshot.Source{Kind: snapshot.FromFile, Location: fmt.Sprint(random.Uint64())}
		file.Time, file.Clock = testhall.HallTime.Add(-age), snapshot.FileClock
		files = append(files, &file)
	}
	return files
}

// twoStates gives one random hall as it was planned, and as it is after some mistakes.
func twoStates(random *rand.Rand) (right, faulty *testhall.Hall) {
	seed := random.Uint64()
	right, faulty = randomHall(rand.New(rand.NewPCG(seed, 0))), randomHall(rand.New(rand.NewPCG(seed, 0)))
	link := faulty.Plan.Links[random.IntN(len(faulty.Plan.Links))]
	port := link.A.Device + ":" + link.A.Port
	switch random.IntN(3) {
	case 0:
		misplug(faulty, random)
	case 1:
		faulty.Unplug(port)
	case 2:
		faulty.Port(port).SpeedMbps = 100000
	}
	return right, faulty
}

// showsFault reports whether any of these readings holds a fact that the hall as planned would not give.
func showsFault(readings []*snapshot.Reading, right *testhall.Hall) bool {
	for _, r := range readings {
		for _, p := range r.Ports {
			isPlanned := right.Built[r.Name+":"+p.Name] != ""
			if isPlanned && (p.Oper == snapshot.Down || p.SpeedMbps != 400000) {
				return true
			}
		}
		for _, n := range r.Neighbors {
			near, far := r.Name+":"+n.LocalPort, n.SystemName+":"+n.PortID
			// Without the port's state, an entry that names a spare port may merely linger from before it was put right.
			mayLinger := len(r.Ports) == 0 && (right.Built[near] == "" || right.Built[far] == "")
			touchesPlan := right.Built[near] != "" || right.Built[far] != ""
			if right.Built[near] != far && touchesPlan && !mayLinger {
				return true
			}
		}
	}
	return false
}

var ages = []time.Duration{0, 30 * time.Second, 5 * time.Minute, time.Hour, 3 * 24 * time.Hour, 60 * 24 * time.Hour}

// mixedEvidence is part of what a faulty hall says today, and part of what it said while it was right.
func mixedEvidence(random *rand.Rand, right, faulty *testhall.Hall) (today, all []*snapshot.Reading) {
	today = asFiles(faulty, random, 0, 1+random.IntN(3))
	for _, r := range today {
		switch random.IntN(6) {
		case 0:
			r.Ports, r.Tables.Ports = nil, snapshot.Table{}
		case 1:
			r.Neighbors, r.Tables.Neighbors = r.Neighbors[:random.IntN(1+len(r.Neighbors))], snapshot.Table{State: snapshot.Partial}
		}
	}
	all = slices.Clone(today)
	for range random.IntN(3) {
		all = append(all, asFiles(right, random, ages[random.IntN(len(ages))], 1+random.IntN(3))...)
	}
	return today, all
}

func TestLessOrOlderEvidenceHidesNoFault(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		right, faulty := twoStates(random)
		today, all := mixedEvidence(random, right, faulty)
		if !showsFault(today, right) {
			t.Skip("the fault is not in what was read")
		}
		if r := testhall.MustRun(t, faulty.Plan, &snapshot.Snapshot{Readings: all}, verify.Options{}); r.Verdict == report.Pass {
			t.Errorf("a faulty hall passes on %d readings of today and %d older ones", len(today), len(all)-len(today))
		}
	})
}

func TestOlderFaultsMoveNoCableThatIsSeenRight(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		right, faulty := twoStates(random)
		today := asFiles(right, random, 0, 1)
		all := slices.Concat(today, asFiles(faulty, random, time.Duration(1+random.IntN(1000))*time.Hour, 3))
		r := testhall.MustRun(t, right.Plan, &snapshot.Snapshot{Readings: all}, verify.Options{})
		for _, c := range r.Cables[:len(right.Plan.Links)] {
			isAtCable := func(r *snapshot.Reading) bool { return r.Name == c.A.Device || r.Name == c.Z.Device }
			if slices.ContainsFunc(today, isAtCable) && c.Status != report.OK && c.Status != report.Degraded {
				t.Errorf("%v to %v is seen right today, and is %s %s", c.A.Endpoint, c.Z.Endpoint, c.Status, c.Reason)
			}
		}
	})
}

func TestTheOrderOfFilesDoesNotMatter(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		right, faulty := twoStates(random)
		_, all := mixedEvidence(random, right, faulty)
		outline := func() []string {
			r := testhall.MustRun(t, faulty.Plan, &snapshot.Snapshot{Readings: all}, verify.Options{})
			return slices.Concat([]string{string(r.Verdict)}, testhall.NotOK(r), testhall.FindingLines(r), testhall.JobLines(r))
		}
		want := outline()
		shuffle(random, all)
		if diff := cmp.Diff(want, outline()); diff != "" {
			t.Error(diff)
		}
	})
}
