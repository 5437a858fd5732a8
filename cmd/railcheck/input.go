package main

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// noteInput records a file that the run reads, so that reports list it and no output replaces it.
func (a *app) noteInput(role, path string) {
	if input := (report.Input{Role: role, File: path}); !slices.Contains(a.inputs, input) {
		a.inputs = append(a.inputs, input)
	}
}

// loadPlan reads a plan with the columns of --columns or of the site, and warns of the rows that it refused or doubts.
// It says and records nothing if the file is no plan.
func (a *app) loadPlan(path string) (*plan.Plan, error) {
	p, err := plan.Load(path, plan.LoadOptions{Columns: a.site.Columns})
	if err != nil {
		return nil, err
	}
	for _, file := range p.Files {
		a.noteInput("plan", file)
	}
	var doubts []message.Text
	for _, problem := range p.Problems {
		if problem.Kind != plan.Skipped {
			doubts = append(doubts, message.New("cli.cannot-read", "file", problem.Source.Text(), "cause", problem.Message))
		}
	}
	a.warn(doubts...)
	a.tellSkipped(p, true)
	return p, nil
}

// planAndRest loads the plan of a command whose arguments are PLAN [EVIDENCE...], and returns the evidence.
// Where the site names a plan, a first argument that is no plan is evidence too.
func (a *app) planAndRest(args []string) (*plan.Plan, []string, error) {
	if len(args) > 0 {
		mustBePlan := a.site.Plan == "" || args[0] == a.site.Plan
		if mustBePlan || isFile(args[0]) {
			if p, err := a.loadPlan(args[0]); err == nil || mustBePlan {
				return p, args[1:], err
			}
		}
	}
	if a.site.Plan == "" {
		return nil, nil, message.Error("cli.no-plan")
	}
	p, err := a.loadPlan(a.site.Plan)
	return p, args, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// checksummedInputs lists the inputs for a report. Credentials are left out: a checksum would help to guess them.
func (a *app) checksummedInputs() []report.Input {
	var listed []report.Input
	for _, input := range a.inputs {
		if input.Role == "credentials" {
			continue
		}
		if input.SHA256 == "" {
			input.SHA256 = checksum(input.File)
		}
		listed = append(listed, input)
	}
	return listed
}

// checksum is empty for what cannot be read twice, such as a pipe.
func checksum(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}
