package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/scheduler"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// rankFlags describe a training job and the hosts that it runs on.
type rankFlags struct {
	sizes placement.Parallelism
	hosts placement.Options
}

func (a *app) addRankFlags(cmd *cobra.Command, f *rankFlags) {
	flags := cmd.Flags()
	flags.IntVar(&f.sizes.Tensor, "tp", 1, a.say(message.New("export.flag-tp")))
	flags.IntVar(&f.sizes.Pipeline, "pp", 1, a.say(message.New("export.flag-pp")))
	flags.IntVar(&f.sizes.Data, "dp", 0, a.say(message.New("export.flag-dp")))
	flags.IntVar(&f.hosts.GPUs, "gpus", 0, a.say(message.New("export.flag-gpus")))
	flags.StringSliceVar(&f.hosts.RDMANames, "hca", nil, a.say(message.New("export.flag-hca")))
}

type ranksOptions struct {
	exportFlags
	ranks  rankFlags
	format string
}

func (a *app) exportRanksCommand() *cobra.Command {
	var o ranksOptions
	cmd := a.command("ranks PLAN [EVIDENCE...]", message.New("export.ranks-help"),
		"railcheck export ranks plan.csv --tp 8 --pp 4 --dp 32 -o ranks.csv",
		"railcheck export ranks plan.csv report/snapshot.json.gz --tp 4 --gpus 8 --format text")
	a.addExportFlags(cmd, &o.exportFlags)
	a.addRankFlags(cmd, &o.ranks)
	cmd.Flags().StringVar(&o.format, "format", "", a.say(message.New("export.flag-ranks-format")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.exportRanks(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) exportRanks(ctx context.Context, o *ranksOptions, args []string) error {
	format, err := exportFormat(o.format, o.output, "csv", "text", "json", "hccl")
	if err != nil {
		return err
	}
	r, err := a.reportToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return err
	}
	ranks, err := a.placeRanks(r, &o.ranks)
	if err != nil {
		return err
	}
	err = a.writeExport(&o.exportFlags, r, func(w io.Writer, _ render.Options) error {
		if format == "hccl" {
			return scheduler.HCCL(w, ranks)
		}
		return scheduler.Ranks(w, ranks, format)
	})
	if err == nil && ranks.LacksDomains {
		return exitIncomplete
	}
	return err
}

// placeRanks makes the rank table, and tells which groups must cross which tier.
func (a *app) placeRanks(r *report.Report, f *rankFlags) (*placement.RankTable, error) {
	defer a.startStep(message.New("progress.placing")).end()
	t, err := placement.Build(r, f.hosts)
	if err != nil {
		return nil, err
	}
	a.warn(t.Notes...)
	a.warn(t.UnknownDomains()...)
	ranks, err := t.Ranks(f.sizes)
	if err != nil {
		return nil, err
	}
	a.warn(ranks.LeftOut...)
	for _, text := range ranks.Summary {
		a.tell(text)
	}
	return ranks, nil
}
