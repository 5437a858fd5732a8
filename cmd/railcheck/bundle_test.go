package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBundleGivesTheSameReport(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	waivers := putFile(t, filepath.Join(folder, "waivers.yaml"),
		"waivers:\n  - {id: 'down@leaf02:swp35~spine02:1/3', reason: on order, expires: 2999-01-01}\n")
	for _, lang := range []string{"en", "zh"} {
		first, _ := runInProcess(t, exitFail, "verify", samplePlan, sampleToday, "--baseline", sampleLastWeek, "--waivers", waivers,
			"--only", "rack=B11", "--profile", "acceptance", "--out", folder, "--raw", "--format", "json", "--lang", lang)
		again, _ := runInProcess(t, exitFail, "verify", filepath.Join(folder, "evidence.zip"), "--format", "json", "--lang", lang)
		if diff := cmp.Diff(first, again); diff != "" || !strings.Contains(first, `"applied"`) {
			t.Errorf("in %s (-first +again):\n%s\n%s", lang, diff, first)
		}
	}
}

func TestStoredBundleGivesItsVerdict(t *testing.T) {
	t.Parallel()
	stdout, _ := runInProcess(t, exitFail, "verify", "internal/bundle/testdata/evidence-1.zip", "--format", "json")
	for _, want := range []string{
		`"ok":12,"miswired":2,"down":1,"degraded":1`, `"state":"applied"`, `"label":"C-005"`, `"rack":"B12"`, `"max_age_hours"`,
	} {
		if !strings.Contains(stdout, want) {
			t.Errorf("the report lacks %s:\n%s", want, stdout)
		}
	}
}

func TestInputLeftOutOfTheBundleIsNamed(t *testing.T) {
	t.Parallel()
	config := putFile(t, filepath.Join(t.TempDir(), "eos.cfg"), "snmp-server community MARKER ro\n")
	_, stderr := runInProcess(t, exitPass, "verify", samplePlan, sampleLastWeek, config, "--out", t.TempDir(), "--raw")
	if !strings.Contains(stderr, "eos.cfg seems to hold a password") {
		t.Errorf("no warning in:\n%s", stderr)
	}
}
