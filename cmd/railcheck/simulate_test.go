package main

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"
)

func TestTheCommandThatSimulatePrintsFindsItsFaults(t *testing.T) {
	skipIfShort(t)
	folder := t.TempDir()
	runProgram(t, folder, nil, "railcheck", "plan", "generate", "--hosts", "4", "-o", "plan.csv").wantExit(t, 0)
	simulator := exec.CommandContext(t.Context(),
		"railcheck", "simulate", "plan.csv", "--faults", "1", "--inventory-out", "sim.csv")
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
}
