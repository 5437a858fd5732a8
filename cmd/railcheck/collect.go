package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// collecting holds the flags of collect.
type collecting struct {
	access accessFlags
	files  collectors.FileOptions
	here   collectors.LocalOptions

	plan, output, commands string
	check, raw, local      bool
}

func (a *app) collectCommand() *cobra.Command {
	c := collecting{access: accessFlags{lang: a.lang}}
	cmd := a.command("collect [EVIDENCE...] -o SNAPSHOT", message.New("collect.help"), `railcheck collect --inventory switches.csv --user audit -o monday.json.gz --raw
railcheck collect saved-output/ putty.log -o hall.json.gz
railcheck collect --inventory switches.csv --user audit --check
railcheck collect --local -o gpu07.json.gz
railcheck collect --commands eos`)
	flags := cmd.Flags()
	flags.StringVar(&c.plan, "plan", "", a.say(message.New("collect.flag-plan")))
	flags.StringVarP(&c.output, "output", "o", "", a.say(message.New("collect.flag-output")))
	flags.StringVar(&c.commands, "commands", "", a.say(message.New("collect.flag-commands")))
	flags.BoolVar(&c.check, "check", false, a.say(message.New("collect.flag-check")))
	flags.BoolVar(&c.raw, "raw", false, a.say(message.New("collect.flag-raw")))
	a.fileFlags(cmd, &c.files)
	a.localFlags(cmd, &c)
	c.access.flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, evidence []string) error {
		if err := c.checkLocal(cmd); err != nil {
			return err
		}
		switch {
		case c.commands != "" && (c.check || c.raw || len(evidence) > 0), c.check && (c.output != "" || c.raw || len(evidence) > 0):
			return message.Error("collect.one-job")
		case c.commands != "":
			return a.printCommands(&c)
		case c.check:
			return a.checkAccess(cmd.Context(), &c)
		case c.output == "":
			return message.Error("collect.no-output")
		}
		return a.collect(cmd.Context(), &c, evidence)
	}
	return cmd
}

func (a *app) printCommands(c *collecting) error {
	lines, err := collectors.Commands(c.commands, c.access.sudo)
	if err != nil {
		return err
	}
	return a.writeFile(c.output, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
		return err
	})
}

func (a *app) collect(ctx context.Context, c *collecting, evidence []string) error {
	live := c.plan != "" || c.access.inventory != "" || len(evidence) == 0 && !c.local
	if c.raw && (!live && !c.local || c.output == "-") {
		return message.Error("collect.raw-needs")
	}
	var err error
	if live {
		if c.files.Inventory, err = a.collectTargets(c); err != nil {
			return err
		}
	}
	seen, err := a.readEvidence(ctx, evidence, c.files)
	if err != nil {
		return err
	}
	if err := a.canWrite(c.output); err != nil {
		return err
	}
	raw := newRawArchive()
	if c.local {
		readings, err := a.collectLocal(ctx, c, raw)
		if err != nil {
			return err
		}
		seen.Readings = append(seen.Readings, readings...)
	}
	if live {
		opts, err := a.collectOptions(&c.access)
		if err != nil {
			return err
		}
		if c.raw {
			opts.Raw = raw.add
		}
		readings, err := a.collectLive(ctx, c.files.Inventory, opts)
		if err != nil {
			return err
		}
		seen.Readings = append(seen.Readings, readings...)
	}
	if err := a.writeFile(c.output, gzippedIfNamed(c.output, seen.Write)); err != nil {
		return err
	}
	if c.raw {
		if err := a.writeFile(rawPath(c.output), raw.write); err != nil {
			return err
		}
		a.tell(message.New("collect.raw-kept", "file", rawPath(c.output)))
	}
	return a.sumUp(seen.Readings, c.output, ctx.Err() != nil)
}

func (a *app) collectTargets(c *collecting) ([]access.Target, error) {
	var p *plan.Plan
	if path := cmp.Or(c.plan, a.site.Plan); path != "" {
		var err error
		if p, err = a.loadPlan(path); err != nil {
			return nil, err
		}
	}
	targets, err := a.targets(&c.access, p)
	for i := range targets {
		targets[i].Platform = cmp.Or(c.files.Platform, targets[i].Platform)
	}
	return targets, err
}

// canWrite finds a mistyped output before a hall is read for nothing.
func (a *app) canWrite(path string) error {
	if path == "-" {
		return nil
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return message.Error("cli.cannot-write", "file", path, "cause", err)
	}
	return a.guardInputs(path)
}

// sumUp says what was not read, one line for each cause, and ends with the exit code.
func (a *app) sumUp(readings []*snapshot.Reading, output string, interrupted bool) error {
	read := map[string]bool{}
	for _, reading := range readings {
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

// gapsByCause lists the failures that cost cables: a device's, or that of its neighbours or ports.
func gapsByCause(readings []*snapshot.Reading) []message.Text {
	type gap struct {
		via     snapshot.SourceKind
		why     message.Text
		devices []string
	}
	var gaps []*gap
	byCause := map[[2]string]*gap{}
	for _, reading := range readings {
		failure := cmp.Or(reading.Failure, reading.Tables.Neighbors.Failure, reading.Tables.Ports.Failure)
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
