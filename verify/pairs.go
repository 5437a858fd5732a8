package verify

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/traffic"
	"github.com/railcheck/railcheck/verify/report"
)

// PairOptions say which traffic tests to plan. The zero PairOptions cover every link.
type PairOptions struct {
	Cover report.Cover
	// MaxTests is how many tests may run at once. 0 sets no limit.
	MaxTests int
}

// Pairs plans the traffic tests that are still needed. The snapshot may be nil. It may hold evidence, so that tests follow
// the cables as they are, forwarding tables, and the results of earlier tests. Pairs fails as Run does.
func Pairs(p *plan.Plan, s *snapshot.Snapshot, opts Options, pairs PairOptions) (*report.Schedule, error) {
	f, err := prepare(p, s, opts)
	if err != nil {
		return nil, err
	}
	var earlier []report.Finding
	if traffic.HasResults(f) {
		earlier = runStages(f).Findings
	}
	return traffic.Plan(f, earlier, pairs.Cover, max(pairs.MaxTests, 0)), nil
}
