package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

func (a *app) exportNetBoxCommand() *cobra.Command {
	var f exportFlags
	cmd := a.command("netbox PLAN [EVIDENCE...]", message.New("netbox.export-help"),
		"railcheck export netbox plan.xlsx -o cables.csv",
		"railcheck export netbox plan.xlsx report/snapshot.json.gz -o as-built.csv")
	a.addExportFlags(cmd, &f)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.exportNetBox(cmd.Context(), &f, args) }
	return cmd
}

func (a *app) exportNetBox(ctx context.Context, f *exportFlags, args []string) error {
	r, err := a.reportToExport(ctx, f, args)
	if err != nil {
		return err
	}
	var gaps []plan.Text
	err = a.writeExport(f, r, func(w io.Writer, _ render.Options) (err error) {
		gaps, err = render.NetBox(w, r)
		return err
	})
	a.warn(gaps...)
	if err == nil && len(gaps) > 0 {
		return exitIncomplete
	}
	return err
}
