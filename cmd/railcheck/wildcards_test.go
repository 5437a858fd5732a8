package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWildcardsThatNoShellExpanded(t *testing.T) {
	t.Parallel()
	saved := filepath.Join(t.TempDir(), "hall [3]")
	if err := os.CopyFS(saved, os.DirFS(sampleToday)); err != nil {
		t.Fatal(err)
	}
	want, _ := runInProcess(t, exitFail, "verify", samplePlan, saved)
	if got, _ := runInProcess(t, exitFail, "verify", samplePlan, filepath.Join(saved, "*")); got != want {
		t.Errorf("the pattern gives\n%s\nand its folder gives\n%s", got, want)
	}
	if _, said := runInProcess(t, exitCannotRun, "verify", samplePlan, filepath.Join(saved, "*.none")); !strings.Contains(said, "*.none") {
		t.Errorf("a pattern that matches nothing is not named: %s", said)
	}
	if _, said := runInProcess(t, exitCannotRun, "show", "inventory", filepath.Join(saved, "*")); !strings.Contains(said, "show inventory FILE") {
		t.Errorf("several files were taken for one: %s", said)
	}
}
