package main

import (
	"bytes"
	"os"
	"testing"
)

const (
	samplePlan     = "../../samples/plans/plan.csv"
	sampleToday    = "../../samples/saved/today"
	sampleLastWeek = "../../samples/saved/last-week"
)

// runInProcess runs a command line and requires its exit code.
func runInProcess(t *testing.T, want exitCode, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, remarks bytes.Buffer
	if code := (&app{stdout: &out, stderr: &remarks}).run(t.Context(), args); code != want {
		t.Fatalf("railcheck %v exits %d, want %d\n%s%s", args, code, want, &out, &remarks)
	}
	return out.String(), remarks.String()
}

func putFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// skipIfShort marks a test that takes seconds.
func skipIfShort(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("slow")
	}
}
