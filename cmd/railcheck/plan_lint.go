package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

func (a *app) planLintCommand() *cobra.Command {
	cmd := a.command("lint PLAN", message.New("lint.help"), "railcheck plan lint plan.xlsx\nrailcheck plan lint plan.csv --format json --parts parts.csv")
	cmd.Args = argCount(0, 1)
	flags := cmd.Flags()
	format := flags.String("format", "text", a.say(message.New("lint.flag-format")))
	all := flags.Bool("all", false, a.say(message.New("lint.flag-all")))
	parts := flags.String("parts", "", a.say(message.New("lint.flag-parts")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := a.site.Plan
		if len(args) > 0 {
			path = args[0]
		} else if path == "" {
			return usageError(cmd)
		}
		if err := oneOf("--format", *format, "text", "json"); err != nil {
			return err
		}
		// Not loadPlan, which would warn of the refused rows that lint lists.
		p, err := plan.Load(path, plan.LoadOptions{Columns: a.site.Columns})
		if err != nil {
			return err
		}
		for _, file := range p.Files {
			a.noteInput("plan", file)
		}
		if err := a.writeParts(*parts, p); err != nil {
			return err
		}
		mistakes := p.Lint()
		if err := a.writeFile("", func(w io.Writer) error {
			return render.Lint(w, p, mistakes, *format, render.Options{Lang: a.lang, All: *all})
		}); err != nil {
			return err
		}
		return lintCode(p, mistakes)
	}
	return cmd
}

func lintCode(p *plan.Plan, mistakes []plan.Mistake) exitCode {
	faults, refused := 0, 0
	for _, m := range mistakes {
		if !m.Warning {
			faults++
		}
	}
	for _, problem := range p.Problems {
		if problem.Kind == plan.Refused {
			refused++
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
