package collectors_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

func TestOnlyTheFaultyHostsOfTheCorpusFailAnAudit(t *testing.T) {
	paths, _ := filepath.Glob("../../shared/corpus/hosts/*/*")
	if len(paths) == 0 {
		t.Skip("the corpus of real device output is not at ../shared/corpus")
	}
	var failed []string
	for _, path := range paths {
		evidence, err := collectors.ReadFiles(t.Context(), []string{path}, collectors.FileOptions{})
		if err != nil || strings.Contains(path, ".want.") {
			continue // the parsers' own test says which files are refused
		}
		result, err := verify.Run(nil, &snapshot.Snapshot{Readings: evidence.Readings}, verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if result.Verdict == report.Fail {
			failed = append(failed, filepath.Base(path))
		}
	}
	if want := []string{"8npu-link-flaps.npu-info.txt", "910a-faults.npu-info.txt", "acs-redirect", "nic-names-differ"}; !slices.Equal(failed, want) {
		t.Errorf("%v failed, want %v", failed, want)
	}
}
