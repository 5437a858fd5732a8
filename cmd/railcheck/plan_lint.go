package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan/lint"
	"github.com/railcheck/railcheck/render"
)

type lintOptions struct {
	format, parts string
	all           bool
}

func (a *app) planLintCommand() *cobra.Command {
	var o lintOptions
	cmd := a.command("lint PLAN", message.New("lint.help"),
		"railcheck plan lint plan.xlsx",
		"railcheck plan lint plan.csv --format json --parts parts.csv")
	cmd.PreRunE = a.requireOnePlan
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "text", a.say(message.New("lint.flag-format")))
	flags.BoolVar(&o.all, "all", false, a.say(message.New("lint.flag-all")))
	flags.StringVar(&o.parts, "parts", "", a.say(message.New("lint.flag-parts")))
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.lintPlan(&o, a.planPath(args)) }
	return cmd
}

func (a *app) lintPlan(o *lintOptions, path string) error {
	if err := oneOf("--format", o.format, "text", "json"); err != nil {
		return err
	}
	// loadPlan would warn of the refused rows, which lint lists itself.
	p, err := a.readPlan(path)
	if err != nil {
		return err
	}
	if err := a.writeParts(o.parts, p); err != nil {
		return err
	}
	step := a.startStep(message.New("progress.checking"))
	mistakes := lint.Check(p)
	step.end()
	err = a.writeFile("", func(w io.Writer) error {
		return render.Lint(w, p, mistakes, o.format, render.Options{Lang: a.lang, All: o.all})
	})
	if err != nil {
		return err
	}
	return lintCode(mistakes, refusedRows(p))
}

// lintCode is exitIncomplete where the only errors are refused rows, each of which is among the mistakes.
func lintCode(mistakes []lint.Mistake, refused int) exitCode {
	faults := 0
	for _, m := range mistakes {
		if !m.Warning {
			faults++
		}
	}
	switch {
	case faults > refused:
		return exitFail
	case refused > 0:
		return exitIncomplete
	}
	return exitPass
}
