package main

import (
	"cmp"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

// readPlan reads a plan with the columns and the encoding of the flags or the site. It records nothing if the file is no plan.
func (a *app) readPlan(path string) (*plan.Plan, error) {
	defer a.startStep(message.New("progress.plan")).end()
	p, err := plan.Load(path, plan.LoadOptions{
		Columns: a.site.Columns, Encoding: a.site.Encoding, NetBoxToken: os.Getenv("RAILCHECK_NETBOX_TOKEN"),
	})
	if err != nil {
		return nil, err
	}
	for _, file := range p.Files {
		a.noteInput("plan", file)
	}
	a.noteRecoded(p.Recoded...)
	return p, nil
}

// loadPlan reads a plan, and warns of the rows that were refused or are in doubt.
func (a *app) loadPlan(path string) (*plan.Plan, error) {
	p, err := a.readPlan(path)
	if err != nil {
		return nil, err
	}
	var doubts []message.Text
	for _, problem := range p.Problems {
		if problem.Kind != plan.Skipped {
			doubts = append(doubts, message.New("cli.cannot-read", "file", problem.Source.Text(), "cause", problem.Message))
		}
	}
	a.warn(doubts...)
	a.tellSkipped(p, mayHideCables)
	return p, nil
}

// loadOptionalPlan loads the plan of a --plan flag, or else the site's. With neither, the plan is nil.
func (a *app) loadOptionalPlan(flag string) (*plan.Plan, error) {
	path := cmp.Or(flag, a.site.Plan)
	if path == "" {
		return nil, nil
	}
	return a.loadPlan(path)
}

// planPath is the plan of a command whose only argument is PLAN: that argument, or else the site's plan.
func (a *app) planPath(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	return a.site.Plan
}

// requireOnePlan checks the arguments of such a command. It runs once the site file has been read.
func (a *app) requireOnePlan(cmd *cobra.Command, args []string) error {
	if len(args) > 1 || a.planPath(args) == "" {
		return usageError(cmd)
	}
	return nil
}

// planAndEvidence loads the plan of a command whose arguments are PLAN [EVIDENCE...], and returns the evidence's paths.
// Where the site names a plan, a first argument that is no plan is evidence too.
func (a *app) planAndEvidence(args []string) (*plan.Plan, []string, error) {
	if len(args) > 0 {
		mustBePlan := a.site.Plan == "" || args[0] == a.site.Plan || plan.IsServer(args[0])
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

// mayHideCables picks the reasons for skipping a row of which every command tells.
func mayHideCables(reason string) bool {
	return slices.Contains([]string{"cancelled", "ends-at-panel", "hidden-sheet", "later", "no-peer", "other-sheet", "other-file"}, reason)
}

// tellSkipped counts the skipped rows by reason, for the reasons that are wanted.
func (a *app) tellSkipped(p *plan.Plan, wanted func(reason string) bool) {
	var firsts []plan.Problem
	counts := map[string]int{}
	for _, problem := range p.Problems {
		if problem.Kind != plan.Skipped || !wanted(problem.Reason) {
			continue
		}
		if counts[problem.Reason] == 0 {
			firsts = append(firsts, problem)
		}
		counts[problem.Reason]++
	}
	for _, first := range firsts {
		a.tell(message.New("plan.skipped", "count", counts[first.Reason], "cause", first.Message, "place", first.Source.Text()))
	}
}

func refusedRows(p *plan.Plan) int {
	count := 0
	for _, problem := range p.Problems {
		if problem.Kind == plan.Refused {
			count++
		}
	}
	return count
}

// writePlan writes a plan in the format that the path's extension names, or as CSV where it has none.
func (a *app) writePlan(path string, p *plan.Plan) error {
	return a.writeFile(path, func(w io.Writer) error { return p.Write(w, cmp.Or(extension(path), "csv")) })
}

// writeParts writes the plan's parts count as CSV, if path names a file.
func (a *app) writeParts(path string, p *plan.Plan) error {
	if path == "" {
		return nil
	}
	return a.writeFile(path, func(w io.Writer) error { return render.Parts(w, p.Parts(), "csv", render.Options{Lang: a.lang}) })
}
