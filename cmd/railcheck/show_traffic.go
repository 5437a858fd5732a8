package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
)

func (a *app) showTrafficCommand() *cobra.Command {
	var o showOptions
	cmd := a.command("traffic RESULTS...", message.New("script.show-help"),
		"railcheck show traffic results/",
		"railcheck show traffic all_reduce.log --format csv")
	cmd.Args = argCount(1, -1)
	cmd.Flags().StringVar(&o.format, "format", "text", a.say(message.New("run.flag-table-format")))
	a.addFileFlags(cmd, &o.files)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.showTraffic(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) showTraffic(ctx context.Context, o *showOptions, results []string) error {
	if err := oneOf("--format", o.format, "text", "csv", "json"); err != nil {
		return err
	}
	seen, err := a.requireEvidence(ctx, "evidence", results, o.files)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(seen.Readings, func(r *snapshot.Reading) bool { return r.Fabric != nil && len(r.Fabric.Tests) > 0 }) {
		return message.Error("script.no-tests")
	}
	return a.writeFile("", func(w io.Writer) error { return render.Traffic(w, seen, o.format) })
}
