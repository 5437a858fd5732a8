package testhall

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/railcheck/railcheck/verify/report"
)

// Manual is the text of docs/findings.md, which it looks for from the test's folder upwards.
var Manual = sync.OnceValues(func() (string, error) {
	const deepestPackage = 3
	path := filepath.Join("docs", "findings.md")
	page, err := os.ReadFile(path)
	for up := 0; os.IsNotExist(err) && up < deepestPackage; up++ {
		path = filepath.Join("..", path)
		page, err = os.ReadFile(path)
	}
	return string(page), err
})

var (
	firstCell = regexp.MustCompile("(?m)^\\| `[^|]*")
	code      = regexp.MustCompile("`([^`]+)`")
)

// CodesIn lists the codes in the first column of a page's tables.
func CodesIn(page string) []string {
	var codes []string
	for _, cell := range firstCell.FindAllString(page, -1) {
		for _, match := range code.FindAllStringSubmatch(cell, -1) {
			codes = append(codes, match[1])
		}
	}
	return codes
}

var documented = sync.OnceValues(func() ([]string, error) {
	page, err := Manual()
	return CodesIn(page), err
})

// WantDocumented fails a test whose report has a kind that is not in the table of kinds, or a code that the manual lacks.
func WantDocumented(t *testing.T, r *report.Report) {
	t.Helper()
	codes, err := documented()
	if err != nil {
		t.Fatal(err)
	}
	kinds := report.Kinds()
	for _, finding := range r.Findings {
		if !slices.Contains(kinds, finding.Kind) {
			t.Errorf("the table of kinds lacks %q", finding.Kind)
		}
	}
	used := map[string]bool{}
	for _, c := range r.Cables {
		used[string(c.Status)], used[c.Reason] = true, true
	}
	for _, fix := range r.Fixes {
		used[fix.Pattern] = true
	}
	for _, gap := range r.NotChecked {
		used[gap.Reason] = true
	}
	for name := range used {
		if name != "" && !slices.Contains(codes, name) {
			t.Errorf("docs/findings.md lacks %q", name)
		}
	}
}
