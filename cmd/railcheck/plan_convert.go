package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

func (a *app) planConvertCommand() *cobra.Command {
	cmd := a.command("convert PLAN", message.New("plan.convert-help"), `railcheck plan convert cutsheet.xlsx -o plan.yaml
railcheck plan convert cutsheet.xlsx --columns 'a_device=From,a_port=Slot+Port'`)
	cmd.Args = argCount(0, 1)
	output := cmd.Flags().StringP("output", "o", "", a.say(message.New("plan.convert-flag-output")))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		path := cmp.Or(cmd.Flags().Arg(0), a.site.Plan)
		if path == "" {
			return usageError(cmd)
		}
		p, err := a.loadPlan(path)
		if err != nil {
			return err
		}
		a.tellSkipped(p, false)
		if err := a.writePlan(*output, p); err != nil {
			return err
		}
		if *output != "" && *output != "-" {
			a.tell(message.New("plan.wrote", "file", *output, "devices", len(p.Devices), "links", len(p.Links)))
		}
		if hasRefusedRow(p) {
			return exitIncomplete
		}
		return nil
	}
	return cmd
}

func hasRefusedRow(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Problems, func(problem plan.Problem) bool { return problem.Kind == plan.Refused })
}

// mayHideCables lists the reasons for skipping of which every command tells.
var mayHideCables = []string{"ends-at-panel", "hidden-sheet", "other-sheet", "other-file"}

// tellSkipped counts the skipped rows by reason: those that may hide cables, or the others.
func (a *app) tellSkipped(p *plan.Plan, hiding bool) {
	var firsts []plan.Problem
	counts := map[string]int{}
	for _, problem := range p.Problems {
		if problem.Kind == plan.Skipped && slices.Contains(mayHideCables, problem.Reason) == hiding {
			if counts[problem.Reason]++; counts[problem.Reason] == 1 {
				firsts = append(firsts, problem)
			}
		}
	}
	for _, first := range firsts {
		a.tell(message.New("plan.skipped", "count", counts[first.Reason], "cause", first.Message, "place", first.Source.Text()))
	}
}
