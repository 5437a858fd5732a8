package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/scheduler"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// rankFlags describe a job and the hosts that it runs on.
type rankFlags struct {
	sizes placement.Parallelism
	hosts placement.Options
}

// rankSizeFlags are those that ask for a rank table.
var rankSizeFlags = []string{"tp", "pp", "dp"}

func (a *app) rankFlags(cmd *cobra.Command, job *rankFlags) {
	flags := cmd.Flags()
	flags.IntVar(&job.sizes.Tensor, "tp", 1, a.say(message.New("export.flag-tp")))
	flags.IntVar(&job.sizes.Pipeline, "pp", 1, a.say(message.New("export.flag-pp")))
	flags.IntVar(&job.sizes.Data, "dp", 0, a.say(message.New("export.flag-dp")))
	flags.IntVar(&job.hosts.GPUs, "gpus", 0, a.say(message.New("export.flag-gpus")))
	flags.StringSliceVar(&job.hosts.RDMANames, "hca", nil, a.say(message.New("export.flag-hca")))
}

func (a *app) exportRanksCommand() *cobra.Command {
	cmd := a.command("ranks PLAN [EVIDENCE...]", message.New("export.ranks-help"), `railcheck export ranks plan.csv --tp 8 --pp 4 --dp 32 -o ranks.csv
railcheck export ranks plan.csv report/snapshot.json.gz --tp 4 --gpus 8 --format text`)
	var e exporting
	var job rankFlags
	a.exportingFlags(cmd, &e)
	a.rankFlags(cmd, &job)
	format := cmd.Flags().String("format", "", a.say(message.New("export.flag-ranks-format")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := exportFormat(*format, e.output, "csv", "text", "json")
		if err != nil {
			return err
		}
		r, err := a.exportReport(cmd.Context(), &e, args)
		if err != nil {
			return err
		}
		ranks, err := a.placeRanks(r, &job)
		if err != nil {
			return err
		}
		return a.writeExport(&e, r, func(w io.Writer, _ render.Options) error { return scheduler.Ranks(w, ranks, format) })
	}
	return cmd
}

// placeRanks tells which groups must cross which tier.
func (a *app) placeRanks(r *report.Report, job *rankFlags) (*placement.RankTable, error) {
	t, err := placement.Build(r, job.hosts)
	if err != nil {
		return nil, err
	}
	a.warn(slices.Concat(t.Notes, t.LeftOut)...)
	ranks, err := t.Ranks(job.sizes)
	if err != nil {
		return nil, err
	}
	a.warn(ranks.LeftOut...)
	for _, text := range ranks.Summary {
		a.tell(text)
	}
	return ranks, nil
}
