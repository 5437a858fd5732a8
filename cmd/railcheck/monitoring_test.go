package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func monitoringSample(t *testing.T, name string) (path, text string) {
	t.Helper()
	path = filepath.Join(filepath.Dir(samplePlan), "..", "monitoring", name)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(data)
}

func TestAlertRules(t *testing.T) {
	t.Parallel()
	metrics, _ := runInProcess(t, exitFail, "verify", samplePlan, sampleToday, "--format", "prometheus")
	_, rules := monitoringSample(t, "railcheck.rules.yml")
	for _, name := range regexp.MustCompile(`railcheck_\w+`).FindAllString(rules, -1) {
		if !strings.Contains(metrics, "# TYPE "+name+" ") {
			t.Errorf("the rules use %s, which is no metric", name)
		}
	}
	if _, err := exec.LookPath("promtool"); err != nil && os.Getenv("CI") == "" {
		t.Skip("promtool is not installed")
	}
	tests, _ := monitoringSample(t, "railcheck.rules.test.yml")
	if said, err := exec.CommandContext(t.Context(), "promtool", "test", "rules", tests).CombinedOutput(); err != nil {
		t.Errorf("promtool: %v\n%s", err, said)
	}
}

func TestTheServiceUsesFlagsThatExist(t *testing.T) {
	t.Parallel()
	_, service := monitoringSample(t, "railcheck-drift.service")
	command := regexp.MustCompile(`(?m)^ExecStart=\S+ (.*)$`).FindStringSubmatch(service)[1]
	runInProcess(t, exitPass, append(strings.Fields(command), "--help")...)
}
