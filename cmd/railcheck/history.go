package main

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

type historyOptions struct {
	plan, format string
}

func (a *app) historyCommand() *cobra.Command {
	var o historyOptions
	cmd := a.command("history FOLDER DEVICE[:PORT]", message.New("drift.history-help"),
		"railcheck history snapshots/ leaf01:swp3",
		"railcheck history snapshots/ leaf01 --format csv")
	cmd.Args = argCount(2, 2)
	cmd.Flags().StringVar(&o.plan, "plan", "", a.say(message.New("drift.history-flag-plan")))
	cmd.Flags().StringVar(&o.format, "format", "text", a.say(message.New("run.flag-table-format")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.history(cmd.Context(), &o, args[0], args[1]) }
	return cmd
}

func (a *app) history(ctx context.Context, o *historyOptions, folder, name string) error {
	if err := oneOf("--format", o.format, "text", "csv", "json"); err != nil {
		return err
	}
	p, err := a.loadOptionalPlan(o.plan)
	if err != nil {
		return err
	}
	stored, err := a.snapshotsIn(ctx, folder)
	if err != nil {
		return err
	}
	// A port's name may have a colon of its own, as et-0/0/1:2 has.
	device, port, _ := strings.Cut(strings.Replace(name, "：", ":", 1), ":")
	wanted := []report.Endpoint{{Device: device, Port: port}}
	ports := verify.History(p, a.reread(ctx, stored.paths), wanted, verify.Options{Aliases: a.site.Aliases})
	if len(ports) == 0 {
		return message.Error("drift.history-unknown", "folder", folder, "name", name)
	}
	return a.writeFile("", func(w io.Writer) error { return render.History(w, ports, o.format) })
}
