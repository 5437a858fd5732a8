package main

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/verify/report"
)

// startSimulator serves plan.csv, and gives the command that verifies it.
func startSimulator(t *testing.T, folder string, flags ...string) string {
	t.Helper()
	args := append([]string{"simulate", "plan.csv", "--inventory-out", "sim.csv"}, flags...)
	simulator := exec.CommandContext(t.Context(), "railcheck", args...)
	simulator.Dir = folder
	printed, err := simulator.StdoutPipe()
	if err == nil {
		err = simulator.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = simulator.Wait() }) // the test's context has killed it
	command, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return command
}

func TestTheCommandThatSimulatePrintsFindsItsFaults(t *testing.T) {
	skipIfShort(t)
	folder := t.TempDir()
	runProgram(t, folder, nil, "railcheck", "plan", "generate", "--hosts", "4", "-o", "plan.csv").wantExit(t, 0)
	command := startSimulator(t, folder, "--faults", "1")
	verified := runProgram(t, folder, nil, strings.Fields(command)...)
	verified.wantExit(t, 1)
	if !strings.Contains(verified.stdout, "2 miswired") {
		t.Errorf("the first fault is a swap, but:\n%s", verified.stdout)
	}

	access := strings.Fields(command)[3:]
	checked := runProgram(t, folder, nil, append([]string{"railcheck", "collect", "--check"}, access...)...)
	checked.wantExit(t, 0)
	for _, via := range []string{"snmp", "gnmi", "ssh"} {
		if !strings.Contains(checked.stdout, via) {
			t.Errorf("--check did not try %s:\n%s", via, checked.stdout)
		}
	}
	const optics = "  not read            module part/serial, optical power and module thresholds\n                      SNMP gives no optics"
	if !strings.Contains(checked.stdout, optics) {
		t.Errorf("facts with one outcome do not share a line:\n%s", checked.stdout)
	}
}

func TestSimulatorDevelopsFaultsWhileItRuns(t *testing.T) {
	skipIfShort(t)
	folder := t.TempDir()
	runProgram(t, folder, nil, strings.Fields("railcheck plan generate --hosts 2 --rails 2 --radix 8 -o plan.csv")...).wantExit(t, 0)
	for _, flag := range []string{"--errors=leaf01", "--flap=leaf01:swp99", "--hang=leaf99"} {
		runProgram(t, folder, nil, "railcheck", "simulate", "plan.csv", "--inventory-out", "sim.csv", flag).wantExit(t, 2)
	}
	command := startSimulator(t, folder, "--via", "gnmi", "--errors", "leaf01:swp1", "--flap", "leaf02:swp1", "--hang", "spine01")
	verified := runProgram(t, folder, nil, append(strings.Fields(command), "--soak", "10s", "--timeout", "10s", "--format", "json")...)
	verified.wantExit(t, 1)
	for _, kind := range []string{report.KindErrors, report.KindFlapping, report.KindUnreachable} {
		if !strings.Contains(verified.stdout, `"`+kind+"@") {
			t.Errorf("no finding of kind %s:\n%s", kind, verified.stdout)
		}
	}
}
