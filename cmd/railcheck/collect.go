package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/bundle"
	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

type collectOptions struct {
	access accessFlags
	files  collectors.FileOptions
	host   collectors.LocalOptions

	plan, output, commands, profile string
	check, raw, local               bool
}

func (a *app) collectCommand() *cobra.Command {
	var o collectOptions
	cmd := a.command("collect [EVIDENCE...] -o SNAPSHOT", message.New("collect.help"),
		"railcheck collect --inventory switches.csv --user audit -o monday.json.gz --raw",
		"railcheck collect saved-output/ putty.log -o hall.json.gz",
		"railcheck collect --inventory switches.csv --user audit --check",
		"railcheck collect --local -o gpu07.json.gz",
		"railcheck collect --commands eos")
	flags := cmd.Flags()
	flags.StringVar(&o.plan, "plan", "", a.say(message.New("collect.flag-plan")))
	flags.StringVarP(&o.output, "output", "o", "", a.say(message.New("collect.flag-output")))
	flags.StringVar(&o.commands, "commands", "", a.say(message.New("collect.flag-commands")))
	flags.BoolVar(&o.check, "check", false, a.say(message.New("collect.flag-check")))
	flags.StringVar(&o.profile, "profile", "", a.say(message.New("accept.flag-profile")))
	flags.BoolVar(&o.raw, "raw", false, a.say(message.New("collect.flag-raw")))
	a.addFileFlags(cmd, &o.files)
	a.addLocalFlags(cmd, &o)
	a.addAccessFlags(cmd, &o.access)
	cmd.RunE = func(cmd *cobra.Command, evidence []string) error {
		if err := o.validate(cmd, evidence); err != nil {
			return err
		}
		switch {
		case o.commands != "":
			return a.printCommands(&o)
		case o.check:
			return a.checkAccess(cmd.Context(), &o)
		}
		return a.collect(cmd.Context(), &o, evidence)
	}
	return cmd
}

// validate refuses flags that belong to different jobs: printing the commands, checking access and making a snapshot.
func (o *collectOptions) validate(cmd *cobra.Command, evidence []string) error {
	for _, flag := range []string{"lldp-wait", "adapter"} {
		if !o.local && cmd.Flags().Changed(flag) {
			return message.Error("local.flag-needs-local", "flag", flag)
		}
	}
	if o.profile != "" && !o.check {
		return message.Error("accept.profile-needs-check")
	}
	makesSnapshot := o.local || o.raw || len(evidence) > 0
	if o.commands != "" && (o.check || makesSnapshot) {
		return message.Error("collect.one-job")
	}
	if o.check && (o.output != "" || makesSnapshot) {
		return message.Error("collect.one-job")
	}
	return nil
}

func (a *app) printCommands(o *collectOptions) error {
	lines, err := collectors.Commands(o.commands, o.access.sudo)
	if err != nil {
		return err
	}
	return a.writeText(o.output, strings.Join(lines, "\n")+"\n")
}

func (a *app) collect(ctx context.Context, o *collectOptions, evidence []string) (err error) {
	if o.output == "" {
		return message.Error("collect.no-output")
	}
	hasOtherSource := o.local || len(evidence) > 0
	remote := o.plan != "" || o.access.inventory != "" || !hasOtherSource
	getsReplies := remote || o.local
	if o.raw && (!getsReplies || isStdout(o.output)) {
		return message.Error("collect.raw-needs")
	}
	if remote {
		o.files.Inventory, _, err = a.collectTargets(o)
		if err != nil {
			return err
		}
	}
	seen, err := a.awaitEvidence("evidence", a.startReading(ctx, evidence, o.files))
	if err != nil {
		return err
	}
	outputs := []string{o.output}
	if o.raw {
		outputs = append(outputs, rawPath(o.output))
	}
	if err := a.canWrite(outputs...); err != nil {
		return err
	}
	replies := bundle.NewRawArchive()
	if o.raw {
		o.host.Raw, o.access.options.Raw = replies.Add, replies.Add
	}
	if o.local {
		readings, err := a.collectLocal(ctx, o)
		if err != nil {
			return err
		}
		seen.Readings = append(seen.Readings, readings...)
	}
	if remote {
		readings, err := a.collectRemote(ctx, o)
		if err != nil {
			return err
		}
		seen.Readings = append(seen.Readings, readings...)
	}
	if readNothing(seen) && isFile(o.output) && !isStream(o.output) {
		a.warn(append(gapsByCause(seen.Readings), message.New("output.nothing-read", "file", o.output))...)
		return exitIncomplete
	}
	if err := a.writeFile(o.output, gzippedIfNamed(o.output, seen.Write)); err != nil {
		return err
	}
	if o.raw {
		if err := a.writeFile(rawPath(o.output), replies.Write); err != nil {
			return err
		}
		a.tell(message.New("collect.raw-kept", "file", rawPath(o.output)))
	}
	return a.sumUp(seen.Readings, o.output, ctx.Err() != nil)
}

func (a *app) collectRemote(ctx context.Context, o *collectOptions) ([]*snapshot.Reading, error) {
	opts, err := a.collectorOptions(&o.access)
	if err != nil {
		return nil, err
	}
	return a.collectLive(ctx, o.files.Inventory, opts)
}

func (a *app) collectTargets(o *collectOptions) ([]access.Target, *plan.Plan, error) {
	p, err := a.loadOptionalPlan(o.plan)
	if err != nil {
		return nil, nil, err
	}
	targets, err := a.targets(&o.access, p)
	for i := range targets {
		targets[i].Platform = cmp.Or(o.files.Platform, targets[i].Platform)
	}
	return targets, p, err
}

// rawPath is beside the snapshot: monday.json.gz gives monday.raw.zip.
func rawPath(snapshotPath string) string {
	return strings.TrimSuffix(strings.TrimSuffix(snapshotPath, ".gz"), ".json") + ".raw.zip"
}

// sumUp says what was not read, one line for each cause, and ends with the exit code.
func (a *app) sumUp(readings []*snapshot.Reading, output string, interrupted bool) error {
	read := map[string]bool{}
	for _, reading := range readings {
		if reading.OfFabric() && reading.Failure == nil {
			continue
		}
		name := cmp.Or(reading.FiledAs, reading.Name, reading.Source.Location)
		read[name] = read[name] || reading.Failure == nil
	}
	count := 0
	for _, ok := range read {
		if ok {
			count++
		}
	}
	a.warn(gapsByCause(readings)...)
	a.tell(message.New("collect.done", "read", count, "count", len(read), "file", output))
	if count < len(read) || interrupted {
		return exitIncomplete
	}
	return nil
}

// gapsByCause lists the failures that leave cables unseen, with one text for all the devices that failed alike.
func gapsByCause(readings []*snapshot.Reading) []message.Text {
	type gap struct {
		via     snapshot.SourceKind
		why     message.Text
		devices []string
	}
	var gaps []*gap
	byCause := map[[2]string]*gap{}
	for _, reading := range readings {
		failure := cablingFailure(reading)
		if failure == nil || reading.Source.Kind == snapshot.FromFile { // files are warned of as they are read
			continue
		}
		key := [2]string{string(reading.Source.Kind), cmp.Or(failure.Message.Key(), failure.Message.String())}
		if byCause[key] == nil {
			byCause[key] = &gap{via: reading.Source.Kind, why: failure.Message}
			gaps = append(gaps, byCause[key])
		}
		byCause[key].devices = append(byCause[key].devices, cmp.Or(reading.FiledAs, reading.Name))
	}
	texts := make([]message.Text, len(gaps))
	for i, g := range gaps {
		texts[i] = message.New("collect.gap", "device", g.devices[0], "via", string(g.via), "cause", g.why)
		if more := len(g.devices) - 1; more > 0 {
			texts[i] = message.New("collect.gaps", "device", g.devices[0], "count", more, "via", string(g.via), "cause", g.why)
		}
	}
	return texts
}
