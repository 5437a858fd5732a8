package traffic_test

import (
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// BenchmarkTraffic plans and judges the tests of 16,384 GPUs on three tiers. Compare each with "verify", which has no results.
func BenchmarkTraffic(b *testing.B) {
	h := generated(b, generate.Spec{Hosts: 2048})
	built := testhall.New()
	for _, link := range h.plan.Links {
		built.Plug(link.A.Device+":"+link.A.Port, link.Z.Device+":"+link.Z.Port)
	}
	plain := built.Snapshot()
	h.evidence.Readings = slices.Clone(plain.Readings)
	leaf := h.leafOf(h.nics[5000])
	h.slowCable(h.nics[77], 0.5)
	h.slowCable(h.exits[leaf][3], 0.5)
	s := h.pairs(report.CoverAll)
	h.play(s)
	h.wantBlamed(spell(h.nics[77]), leaf)
	b.Logf("%d tests in %d rounds", s.Tests(), len(s.Rounds))

	run := func(s *snapshot.Snapshot) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				testhall.MustRun(b, h.plan, s, verify.Options{})
			}
		}
	}
	b.Run("verify", run(plain))
	b.Run("judge", run(&h.evidence))
	b.Run("plan", func(b *testing.B) {
		for b.Loop() {
			if _, err := verify.Pairs(h.plan, plain, verify.Options{}, verify.PairOptions{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
