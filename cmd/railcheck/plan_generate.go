package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

type specFile struct {
	Format    string `yaml:"format"`
	plan.Spec `yaml:",inline"`
}

func (a *app) planGenerateCommand() *cobra.Command {
	cmd := a.command("generate [SPEC]", message.New("generate.help"), `railcheck plan generate --hosts 128 --rails 8 --radix 64 -o plan.xlsx
railcheck plan generate samples/specs/teaching.yaml --parts parts.csv`)
	cmd.Args = argCount(0, 1)
	flags := cmd.Flags()
	var given plan.Spec
	flags.IntVar(&given.Hosts, "hosts", 0, a.say(message.New("generate.flag-hosts")))
	flags.IntVar(&given.Rails, "rails", 8, a.say(message.New("generate.flag-rails")))
	flags.IntVar(&given.Radix, "radix", 64, a.say(message.New("generate.flag-radix")))
	flags.StringVar(&given.Preset, "preset", "", a.say(message.New("generate.flag-preset")))
	parts := flags.String("parts", "", a.say(message.New("generate.flag-parts")))
	output := flags.StringP("output", "o", "", a.say(message.New("generate.flag-output")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := a.generate(cmd, args, given)
		if err != nil {
			return err
		}
		if err := a.writePlan(*output, p); err != nil {
			return err
		}
		if *output != "" && *output != "-" {
			a.tell(message.New("generate.wrote", "file", *output, "devices", len(p.Devices), "links", len(p.Links)))
		}
		return a.writeParts(*parts, p)
	}
	return cmd
}

// generate builds the spec that args names, with the flags that were given laid over it.
func (a *app) generate(cmd *cobra.Command, args []string, given plan.Spec) (*plan.Plan, error) {
	var file specFile
	if len(args) > 0 {
		if err := a.readSettings("spec", args[0], &file); err != nil {
			return nil, err
		}
	}
	for _, flag := range []struct {
		name  string
		value int
		into  *int
	}{{"hosts", given.Hosts, &file.Hosts}, {"rails", given.Rails, &file.Rails}, {"radix", given.Radix, &file.Radix}} {
		if !cmd.Flags().Changed(flag.name) {
			continue
		}
		// In a spec, zero asks for the default.
		if flag.value < 1 {
			return nil, message.Error("generate.not-positive", "flag", flag.name)
		}
		*flag.into = flag.value
	}
	if given.Preset != "" {
		file.Preset = given.Preset
	}
	if len(args) == 0 && file.Hosts == 0 {
		return nil, message.Error("generate.no-hosts")
	}
	p, err := plan.Generate(file.Spec)
	if err != nil && len(args) > 0 {
		return nil, message.Error("cli.cannot-read", "file", args[0], "cause", err)
	}
	return p, err
}

// writeParts writes the plan's parts count as CSV, if path names a file.
func (a *app) writeParts(path string, p *plan.Plan) error {
	if path == "" {
		return nil
	}
	return a.writeFile(path, func(w io.Writer) error { return render.Parts(w, p.Parts(), "csv", render.Options{Lang: a.lang}) })
}
