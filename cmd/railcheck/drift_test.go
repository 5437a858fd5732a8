package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan/generate"
)

func saveSnapshot(tb testing.TB, path string, seen *snapshot.Snapshot) {
	tb.Helper()
	if err := new(app).writeFile(path, gzippedIfNamed(path, seen.Write)); err != nil {
		tb.Fatal(err)
	}
}

// passAWeek makes every stored snapshot a week older.
func (h *simulatedHall) passAWeek() {
	paths, err := filepath.Glob(filepath.Join(h.dir, "weeks", "*.json.gz"))
	h.must(err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		h.must(err)
		seen, err := snapshot.Read(bytes.NewReader(data))
		h.must(err)
		for _, r := range seen.Readings {
			r.Time = r.Time.AddDate(0, 0, -7)
		}
		saveSnapshot(h.tb, path, seen)
	}
}

func TestTenWeeksBringMailInTheRightOnes(t *testing.T) {
	h := newSimulatedHall(t, generate.Spec{Hosts: 4, Rails: 2, Radix: 8}, 0)
	host, links := h.host()
	h.save("railcheck.yaml", "plan: plan.csv\ninventory: inventory.csv\ncredentials: inventory.credentials.yaml\n"+
		"waivers: waivers.yaml\nvia: [snmp]\ntimeout: 5s\n")
	waive := func(expires string) func() {
		return func() {
			h.save("waivers.yaml", fmt.Sprintf("waivers: [{device: %s, reason: in repair, expires: %s}]\n", host.Name, expires))
		}
	}
	noWaiver := func() { h.save("waivers.yaml", "waivers: []\n") }
	swap := func() { h.swap(links[0], links[1]) }
	nothing := func() {}
	for i, week := range []struct {
		event         func()
		code          exitCode
		mail, verdict string
	}{
		{noWaiver, exitPass, "", "pass"},
		{nothing, exitPass, "", "pass"},
		{swap, exitFail, `(?s)^CHANGED.*swap the cables`, "fail"},
		{nothing, exitPass, `^\d faults are still open, at ` + host.Name + `.*\n$`, "fail"},
		{waive("2999-01-01"), exitPass, "", "pass"},
		{waive("2020-01-01"), exitFail, `waiver expired on 2020-01-01`, "fail"},
		{func() { swap(); noWaiver() }, exitFail, `Fixed: `, "pass"},
		{nothing, exitPass, "", "pass"},
		{func() { h.must(h.fabric.Hang(host.Name, true)) }, exitIncomplete, `(?s)^INCOMPLETE.*` + host.Name, "incomplete"},
		{func() { h.must(h.fabric.Hang(host.Name, false)) }, exitPass, "", "pass"},
	} {
		h.passAWeek()
		week.event()
		stdout, stderr := runInProcess(t, week.code, "drift", filepath.Join(h.dir, "weeks"), "--live",
			"--metrics", filepath.Join(h.dir, "railcheck.prom"), "--site", filepath.Join(h.dir, "railcheck.yaml"))
		mail := stdout + stderr
		if (mail == "") != (week.mail == "") || !regexp.MustCompile(week.mail).MatchString(mail) {
			t.Errorf("week %d brings the mail %q, want %q", i+1, mail, week.mail)
		}
		if !strings.Contains(h.read("railcheck.prom"), `railcheck_verdict{verdict="`+week.verdict+`"} 1`) {
			t.Errorf("the metrics of week %d lack the verdict %s", i+1, week.verdict)
		}
	}
	if stored, _ := os.ReadDir(filepath.Join(h.dir, "weeks")); len(stored) != 10 {
		t.Errorf("the folder holds %d files, want 10", len(stored))
	}
}
