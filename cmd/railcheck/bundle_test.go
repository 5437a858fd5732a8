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

func TestNoOutputHoldsATypedPassword(t *testing.T) {
	t.Parallel()
	logs, out := t.TempDir(), t.TempDir()
	putFile(t, filepath.Join(logs, "eos.cfg"), "snmp-server host 192.0.2.1 MARKER\n")
	putFile(t, filepath.Join(logs, "jump.log"), "ops@jump:~$ sshpass -p MARKER ssh leaf09 lldpctl\nMARKER: Permission denied\nops@jump:~$ ")
	args := []string{"verify", samplePlan, sampleLastWeek, logs, "--out", out, "--raw", "--format", "json"}
	first := runProgram(t, ".", nil, append([]string{"railcheck"}, args...)...)
	wantNoMarkerIn(t, out)
	if again := runProgram(t, ".", nil, "railcheck", "verify", filepath.Join(out, "evidence.zip"), "--format", "json"); again.stdout != first.stdout {
		t.Errorf("the replay differs:\n%s", cmp.Diff(first.stdout, again.stdout))
	}
	if !strings.Contains(first.stderr, `line 1, "sshpass …": this is an error message, not output: "… Permission denied"`) {
		t.Errorf("the failed command is not named:\n%s", first.stderr)
	}
}
