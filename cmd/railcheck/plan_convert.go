package main

import (
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
)

func (a *app) planConvertCommand() *cobra.Command {
	cmd := a.command("convert PLAN", message.New("plan.convert-help"),
		"railcheck plan convert cutsheet.xlsx -o plan.yaml",
		"railcheck plan convert cutsheet.xlsx --columns 'a_device=From,a_port=Slot+Port'")
	cmd.PreRunE = a.requireOnePlan
	output := cmd.Flags().StringP("output", "o", "", a.say(message.New("plan.convert-flag-output")))
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.convertPlan(a.planPath(args), *output) }
	return cmd
}

func (a *app) convertPlan(path, output string) error {
	p, err := a.loadPlan(path)
	if err != nil {
		return err
	}
	// loadPlan has told of the other skipped rows.
	a.tellSkipped(p, func(reason string) bool { return !mayHideCables(reason) })
	if err := a.writePlan(output, p); err != nil {
		return err
	}
	if !isStdout(output) {
		a.tell(message.New("plan.wrote", "file", output, "devices", len(p.Devices), "links", len(p.Links)))
	}
	if refusedRows(p) > 0 {
		return exitIncomplete
	}
	return nil
}
