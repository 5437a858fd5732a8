package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify"
)

type learnOptions struct {
	files  collectors.FileOptions
	output string
}

func (a *app) planLearnCommand() *cobra.Command {
	var o learnOptions
	cmd := a.command("learn EVIDENCE...", message.New("learn.help"),
		"railcheck plan learn snapshot.json.gz -o plan.xlsx",
		"railcheck plan learn ibnetdiscover.txt > plan.csv")
	cmd.Args = argCount(1, -1)
	cmd.Flags().StringVarP(&o.output, "output", "o", "", a.say(message.New("learn.flag-output")))
	a.addFileFlags(cmd, &o.files)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.learnPlan(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) learnPlan(ctx context.Context, o *learnOptions, evidence []string) error {
	seen, err := a.requireEvidence(ctx, "evidence", evidence, o.files)
	if err != nil {
		return err
	}
	step := a.startStep(message.New("progress.generating"))
	learned := verify.Learn(seen)
	step.end()
	var gaps []message.Text
	for _, problem := range learned.Problems {
		gaps = append(gaps, problem.Message)
	}
	a.warn(gaps...)
	if len(learned.Links) == 0 {
		return message.Error("learn.no-links", "files", evidence)
	}
	if err := a.writePlan(o.output, learned); err != nil {
		return err
	}
	a.tell(message.New("learn.done", "cables", len(learned.Links), "devices", len(learned.Devices)))
	return nil
}
