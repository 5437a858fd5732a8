package testhall

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// Fataler is a *testing.T, a *testing.B or a *rapid.T.
type Fataler interface {
	Helper()
	Fatal(args ...any)
}

// Run verifies the hall against its plan.
func (h *Hall) Run(t Fataler, opts verify.Options) *report.Report {
	t.Helper()
	return MustRun(t, h.Plan, h.Snapshot(), opts)
}

// Audit verifies the hall with no plan.
func (h *Hall) Audit(t Fataler) *report.Report {
	t.Helper()
	return MustRun(t, nil, h.Snapshot(), verify.Options{})
}

// MustRun is verify.Run for a test. It also holds the report's codes against the manual.
func MustRun(t Fataler, p *plan.Plan, s *snapshot.Snapshot, opts verify.Options) *report.Report {
	t.Helper()
	r, err := verify.Run(p, s, opts)
	if err != nil {
		t.Fatal(err)
	}
	if test, isTest := t.(*testing.T); isTest {
		WantDocumented(test, r)
	}
	return r
}

// NotOK lists the cables that are not right, as "gpu1:eth0 down no-link", by their A ends.
func NotOK(r *report.Report) []string {
	var lines []string
	for _, c := range r.Cables {
		if c.Status != report.OK {
			lines = append(lines, strings.TrimSpace(Spell(c.A.Endpoint)+" "+string(c.Status)+" "+c.Reason))
		}
	}
	return lines
}

// FindingLines lists the findings as "cross-rail gpu1".
func FindingLines(r *report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, strings.TrimSpace(f.Kind+" "+f.Device))
	}
	return lines
}

// JobLines lists the jobs as "swap: gpu1: swap the cables in…".
func JobLines(r *report.Report) []string {
	var lines []string
	for _, fix := range r.Fixes {
		lines = append(lines, fix.Pattern+": "+fix.Message.String())
	}
	return lines
}

// WantLines fails a test unless the lines are as wanted, in order.
func WantLines(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got  %s\n want %s", what, strings.Join(got, "\n      "), strings.Join(want, "\n      "))
	}
}

// TextsOf lists all that a report says to people about its findings and jobs.
func TextsOf(r *report.Report) []plan.Text {
	var texts []plan.Text
	for _, f := range r.Findings {
		texts = append(texts, f.Message)
	}
	for _, fix := range r.Fixes {
		texts = append(texts, fix.Message, fix.Why)
	}
	for _, gap := range r.NotChecked {
		texts = append(texts, gap.Message)
	}
	return texts
}

// HasPlaceholder reports whether a text still has a brace of its catalogue entry.
func HasPlaceholder(text string) bool { return strings.ContainsAny(text, "{}") }
