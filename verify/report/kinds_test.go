package report_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestTheManualListsEveryKindAndNoOther(t *testing.T) {
	page, err := testhall.Manual()
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(page, "\n## Finding kinds\n")
	section, _, _ = strings.Cut(section, "\n## ")
	listed := testhall.CodesIn(section)
	slices.Sort(listed)
	testhall.WantLines(t, "kinds in the manual", listed, report.Kinds()...)
}

func TestSeverityOutranksHarm(t *testing.T) {
	for _, kind := range report.Kinds() {
		failure := report.Finding{Kind: report.KindUnidentified, Severity: report.Error}
		warning := report.Finding{Kind: kind, Severity: report.Warning}
		if warning.Rank() <= failure.Rank() {
			t.Errorf("a %s warning comes before an error", kind)
		}
	}
}
