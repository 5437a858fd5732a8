package main

import (
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

func (a *app) planDiffCommand() *cobra.Command {
	cmd := a.command("diff OLD NEW", message.New("grow.diff-help"), "railcheck plan diff rev-a.xlsx rev-b.xlsx -o work.csv")
	cmd.Args = argCount(2, 2)
	output := cmd.Flags().StringP("output", "o", "", a.say(message.New("grow.flag-output")))
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.diffPlans(args[0], args[1], *output) }
	return cmd
}

func (a *app) diffPlans(oldPath, newPath, output string) error {
	if _, err := exportFormat("", output, "csv"); err != nil {
		return err
	}
	before, err := a.loadPlan(oldPath)
	if err != nil {
		return err
	}
	after, err := a.loadPlan(newPath)
	if err != nil {
		return err
	}
	d := a.comparePlans(before, after)
	if err := a.writeFile(output, d.WriteCSV); err != nil {
		return err
	}
	a.tell(message.New("grow.work", "add", len(d.Added), "move", len(d.Moved), "remove", len(d.Removed)))
	a.warn(changesWithoutRows(d)...)
	isWhole := before.IsWhole() && after.IsWhole()
	if !isWhole {
		a.warn(message.New("grow.diff-not-whole"))
	}
	switch {
	case len(d.Added)+len(d.Moved)+len(d.Removed) > 0:
		return exitFail
	case !isWhole:
		return exitIncomplete
	}
	return nil
}

func (a *app) comparePlans(before, after *plan.Plan) *plan.Diff {
	defer a.startStep(message.New("progress.comparing-plans")).end()
	return plan.Compare(before, after)
}

// changesWithoutRows tells of what a revision changes without touching a port.
func changesWithoutRows(d *plan.Diff) []plan.Text {
	var texts []plan.Text
	if len(d.Relabelled) > 0 {
		first := d.Relabelled[0]
		texts = append(texts, message.New("grow.relabelled", "count", len(d.Relabelled), "old", first.Old.Label, "new", first.New.Label))
	}
	if len(d.Respecified) > 0 {
		end := d.Respecified[0].New.A
		texts = append(texts, message.New("grow.respecified", "count", len(d.Respecified), "device", end.Device, "port", end.Port))
	}
	if len(d.Relocated) > 0 {
		texts = append(texts, message.New("grow.relocated", "count", len(d.Relocated), "device", d.Relocated[0]))
	}
	return texts
}
