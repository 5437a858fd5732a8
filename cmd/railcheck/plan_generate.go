package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

type generateOptions struct {
	hosts, rails, radix   int
	preset, parts, output string
	extend                string
	// given reports whether a flag was on the command line.
	given func(flag string) bool
}

func (a *app) planGenerateCommand() *cobra.Command {
	cmd := a.command("generate [SPEC]", message.New("generate.help"),
		"railcheck plan generate --hosts 128 --rails 8 --radix 64 -o plan.xlsx",
		"railcheck plan generate samples/specs/teaching.yaml --parts parts.csv",
		"railcheck plan generate --hosts 256 --extend plan.xlsx -o grown.xlsx")
	cmd.Args = argCount(0, 1)
	flags := cmd.Flags()
	o := generateOptions{given: flags.Changed}
	flags.IntVar(&o.hosts, "hosts", 0, a.say(message.New("generate.flag-hosts")))
	flags.IntVar(&o.rails, "rails", 8, a.say(message.New("generate.flag-rails")))
	flags.IntVar(&o.radix, "radix", 64, a.say(message.New("generate.flag-radix")))
	flags.StringVar(&o.preset, "preset", "", a.say(message.New("generate.flag-preset")))
	flags.StringVar(&o.extend, "extend", "", a.say(message.New("grow.flag-extend")))
	flags.StringVar(&o.parts, "parts", "", a.say(message.New("generate.flag-parts")))
	flags.StringVarP(&o.output, "output", "o", "", a.say(message.New("generate.flag-output")))
	cmd.RunE = func(*cobra.Command, []string) error { return a.generatePlan(&o, flags.Arg(0)) }
	return cmd
}

// generatePlan builds a plan from the flags and, unless specFile is empty, from that spec.
func (a *app) generatePlan(o *generateOptions, specFile string) (err error) {
	var spec generate.Spec
	if specFile != "" {
		a.noteInput("spec", specFile)
		spec, err = a.site.LoadSpec(specFile)
		if err != nil {
			return err
		}
		a.noteRecoded(a.site.Recoded()...)
	}
	if err := o.override(&spec); err != nil {
		return err
	}
	if specFile == "" && spec.Hosts == 0 {
		return message.Error("generate.no-hosts")
	}
	old := &plan.Plan{}
	if o.extend != "" {
		old, err = a.loadPlan(o.extend)
		if err != nil {
			return err
		}
	}
	step := a.startStep(message.New("progress.generating"))
	p, err := generate.Extend(spec, old)
	step.end()
	if err != nil && specFile != "" {
		return message.Error("cli.cannot-read", "file", specFile, "cause", err)
	}
	if err != nil {
		return err
	}
	if err := a.writePlan(o.output, p); err != nil {
		return err
	}
	if !isStdout(o.output) {
		a.tell(message.New("generate.wrote", "file", o.output, "devices", len(p.Devices), "links", len(p.Links)))
	}
	if err := a.writeParts(o.parts, p); err != nil || o.extend == "" {
		return err
	}
	return a.tellGrowth(a.comparePlans(old, p))
}

// tellGrowth fails if cables that are in use would have to move.
func (a *app) tellGrowth(d *plan.Diff) error {
	disturbed := slices.Concat(d.Moved, d.Removed)
	if len(disturbed) == 0 {
		a.tell(message.New("grow.all-stay", "add", len(d.Added)))
		return nil
	}
	a.tell(message.New("grow.work", "add", len(d.Added), "move", len(d.Moved), "remove", len(d.Removed)))
	first := disturbed[0].Old.A
	a.warn(message.New("grow.must-move", "count", len(disturbed), "device", first.Device, "port", first.Port))
	return exitFail
}

// override puts the flags that were given into the spec.
func (o *generateOptions) override(spec *generate.Spec) error {
	sizes := []struct {
		flag  string
		value int
		field *int
	}{
		{"hosts", o.hosts, &spec.Hosts},
		{"rails", o.rails, &spec.Rails},
		{"radix", o.radix, &spec.Radix},
	}
	for _, size := range sizes {
		if !o.given(size.flag) {
			continue
		}
		// The spec would take zero as a request for its default.
		if size.value < 1 {
			return message.Error("generate.not-positive", "flag", size.flag)
		}
		*size.field = size.value
	}
	spec.Preset = cmp.Or(o.preset, spec.Preset)
	return nil
}
