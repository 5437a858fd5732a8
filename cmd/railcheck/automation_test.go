package main

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// awkwardEvidence is the sample with a leaf whose name needs escaping in every format.
func awkwardEvidence(t *testing.T) (plan, evidence string) {
	t.Helper()
	const name = `leaf"01\<&>`
	text, err := os.ReadFile(samplePlan)
	if err != nil {
		t.Fatal(err)
	}
	quoted := `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	plan = putFile(t, filepath.Join(t.TempDir(), "plan.csv"), strings.ReplaceAll(string(text), "leaf01", quoted))
	return plan, filepath.Join(sampleToday, "leaf02.log")
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	metrics, _ := runInProcess(t, exitFail, "verify", samplePlan, sampleToday, "--format", "prometheus", "--port-counters")
	for _, want := range []string{
		`railcheck_verdict{verdict="fail"} 1`, `railcheck_cables{status="miswired"} 2`, `railcheck_cables{status="pending"} 0`,
		`railcheck_port_crc_errors_total{device="leaf01",port="swp2"} 3990`, `railcheck_port_up{device="leaf02",port="swp35"} 0`,
	} {
		if !strings.Contains(metrics, want+"\n") {
			t.Errorf("no %s in:\n%s", want, metrics)
		}
	}
	if strings.Contains(metrics, "fec_corrected") {
		t.Error("a counter that no device gave has a sample")
	}
	if _, err := exec.LookPath("promtool"); err != nil && os.Getenv("CI") == "" {
		t.Skip("promtool is not installed")
	}
	awkward, _ := runInProcess(t, exitPass, "audit", putFile(t, filepath.Join(t.TempDir(), "ip.json"),
		`[{"ifindex":2,"ifname":"a\"b\\c","flags":["UP","LOWER_UP"],"mtu":9000,"operstate":"UP","link_type":"ether"}]`),
		filepath.Join(sampleLastWeek, "leaf01.log"), "--format", "prometheus", "--port-counters")
	for _, text := range []string{metrics, awkward} {
		cmd := exec.Command("promtool", "check", "metrics")
		cmd.Stdin = strings.NewReader(text)
		if said, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("promtool: %v\n%s", err, said)
		}
	}
	if !strings.Contains(awkward, `port="a\"b\\c"`) {
		t.Errorf("the port's name is not escaped:\n%s", awkward)
	}
}

func TestJUnitSkipsWhatWasNotSeen(t *testing.T) {
	t.Parallel()
	plan, evidence := awkwardEvidence(t)
	text, _ := runInProcess(t, exitFail, "verify", plan, evidence, "--format", "junit")
	var document struct {
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	failures, skipped := 0, map[string]bool{}
	for _, c := range document.Cases {
		if c.Failure != nil {
			failures++
		}
		skipped[c.Name] = c.Skipped != nil
	}
	if failures == 0 || failures != document.Failures || !skipped[`leaf"01\<&>`] || !skipped["fec"] || skipped["mtu"] {
		t.Errorf("%d failures, and skipped %v, in:\n%s", failures, skipped, text)
	}
}
