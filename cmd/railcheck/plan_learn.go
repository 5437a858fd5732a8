package main

import (
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify"
)

func (a *app) planLearnCommand() *cobra.Command {
	var files collectors.FileOptions
	cmd := a.command("learn EVIDENCE...", message.New("learn.help"), `railcheck plan learn snapshot.json.gz -o plan.xlsx
railcheck plan learn ibnetdiscover.txt > plan.csv`)
	cmd.Args = argCount(1, -1)
	output := cmd.Flags().StringP("output", "o", "", a.say(message.New("learn.flag-output")))
	a.fileFlags(cmd, &files)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		seen, err := a.readEvidence(cmd.Context(), args, files)
		if err != nil {
			return err
		}
		if len(seen.Readings) == 0 {
			return message.Error("run.nothing-read", "files", args)
		}
		learned := verify.Learn(seen)
		var gaps []message.Text
		for _, problem := range learned.Problems {
			gaps = append(gaps, problem.Message)
		}
		a.warn(gaps...)
		if len(learned.Links) == 0 {
			return message.Error("learn.no-links", "files", args)
		}
		if err := a.writePlan(*output, learned); err != nil {
			return err
		}
		a.tell(message.New("learn.done", "cables", len(learned.Links), "devices", len(learned.Devices)))
		return nil
	}
	return cmd
}
