package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/scheduler"
	"github.com/railcheck/railcheck/verify/placement"
)

// topologyWriter writes a file for a scheduler, and says which hosts it left out.
type topologyWriter func(io.Writer, *placement.Topology, render.Options) ([]plan.Text, error)

func (a *app) exportSlurmCommand() *cobra.Command {
	cmd := a.command("slurm PLAN [EVIDENCE...]", message.New("export.slurm-help"), `railcheck export slurm plan.csv -o topology.conf
railcheck export slurm plan.csv report/snapshot.json.gz --format block -o topology.conf`)
	var e exporting
	a.exportingFlags(cmd, &e)
	format := cmd.Flags().String("format", "tree", a.say(message.New("export.flag-slurm-format")))
	size := cmd.Flags().Int("block-size", 0, a.say(message.New("export.flag-block-size")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := exportFormat(*format, "", "tree", "block")
		if err != nil {
			return err
		}
		write := scheduler.SlurmTree
		if format == "block" {
			write = func(w io.Writer, t *placement.Topology, opts render.Options) ([]plan.Text, error) {
				return scheduler.SlurmBlocks(w, t, *size, opts)
			}
		} else if *size != 0 {
			return message.Error("export.needs-block")
		}
		return a.exportTopology(cmd.Context(), &e, args, placement.Options{}, write)
	}
	return cmd
}

func (a *app) exportKubernetesCommand() *cobra.Command {
	cmd := a.command("kubernetes PLAN [EVIDENCE...]", message.New("export.kubernetes-help"), `railcheck export kubernetes plan.csv report/snapshot.json.gz -o label-nodes.sh
railcheck export kubernetes plan.csv --keys network.topology.nvidia.com/leaf,network.topology.nvidia.com/spine`)
	var e exporting
	a.exportingFlags(cmd, &e)
	keys := cmd.Flags().StringSlice("keys", nil, a.say(message.New("export.flag-keys")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.exportTopology(cmd.Context(), &e, args, placement.Options{}, func(w io.Writer, t *placement.Topology, opts render.Options) ([]plan.Text, error) {
			return scheduler.Kubernetes(w, t, *keys, opts)
		})
	}
	return cmd
}

func (a *app) exportNCCLCommand() *cobra.Command {
	cmd := a.command("nccl PLAN [EVIDENCE...]", message.New("export.nccl-help"), `railcheck export nccl plan.csv report/snapshot.json.gz -o nccl-hca.txt
railcheck export nccl plan.csv --hca mlx5_0,mlx5_3,mlx5_4,mlx5_5`)
	var e exporting
	var how placement.Options
	a.exportingFlags(cmd, &e)
	cmd.Flags().StringSliceVar(&how.RDMANames, "hca", nil, a.say(message.New("export.flag-hca")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.exportTopology(cmd.Context(), &e, args, how, scheduler.NCCL)
	}
	return cmd
}

// exportTopology exits as incomplete when the file lacks a host of the plan.
func (a *app) exportTopology(ctx context.Context, e *exporting, args []string, how placement.Options, write topologyWriter) error {
	r, err := a.exportReport(ctx, e, args)
	if err != nil {
		return err
	}
	t, err := placement.Build(r, how)
	if err != nil {
		return err
	}
	var leftOut []plan.Text
	err = a.writeExport(e, r, func(w io.Writer, opts render.Options) (err error) {
		leftOut, err = write(w, t, opts)
		return err
	})
	a.warn(slices.Concat(t.Notes, t.LeftOut, leftOut)...)
	if err == nil && len(t.LeftOut)+len(leftOut) > 0 {
		return exitIncomplete
	}
	return err
}
