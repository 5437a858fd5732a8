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

// schedulerOptions are the flags of the three exports that tell a scheduler or NCCL about the topology.
type schedulerOptions struct {
	exportFlags
	hosts placement.Options

	slurmFormat    string
	slurmBlockSize int
	kubernetesKeys []string
}

// topologyWriter writes a file for a scheduler, and says which hosts it left out.
type topologyWriter func(io.Writer, *placement.Topology, render.Options) ([]plan.Text, error)

func (a *app) exportSlurmCommand() *cobra.Command {
	var o schedulerOptions
	cmd := a.command("slurm PLAN [EVIDENCE...]", message.New("export.slurm-help"),
		"railcheck export slurm plan.csv -o topology.conf",
		"railcheck export slurm plan.csv report/snapshot.json.gz --format block -o topology.conf")
	a.addExportFlags(cmd, &o.exportFlags)
	cmd.Flags().StringVar(&o.slurmFormat, "format", "", a.say(message.New("export.flag-slurm-format")))
	cmd.Flags().IntVar(&o.slurmBlockSize, "block-size", 0, a.say(message.New("export.flag-block-size")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := exportFormat(o.slurmFormat, "", "tree", "block"); err != nil {
			return err
		}
		return a.exportTopology(cmd.Context(), &o, args, o.writeSlurm)
	}
	return cmd
}

// writeSlurm takes blocks by default where there are domains, which a tree of switches cannot show.
func (o *schedulerOptions) writeSlurm(w io.Writer, t *placement.Topology, opts render.Options) ([]plan.Text, error) {
	form := scheduler.SlurmOptions{
		Blocks:    o.slurmFormat == "block" || o.slurmFormat == "" && t.HasDomains(),
		BlockSize: o.slurmBlockSize,
		YAML:      slices.Contains([]string{"yaml", "yml"}, extension(o.output)),
	}
	if !form.Blocks && form.BlockSize != 0 {
		return nil, message.Error("export.needs-block")
	}
	return scheduler.Slurm(w, t, form, opts)
}

func (a *app) exportKubernetesCommand() *cobra.Command {
	var o schedulerOptions
	cmd := a.command("kubernetes PLAN [EVIDENCE...]", message.New("export.kubernetes-help"),
		"railcheck export kubernetes plan.csv report/snapshot.json.gz -o label-nodes.sh",
		"railcheck export kubernetes plan.csv --keys network.topology.nvidia.com/leaf,network.topology.nvidia.com/spine")
	a.addExportFlags(cmd, &o.exportFlags)
	cmd.Flags().StringSliceVar(&o.kubernetesKeys, "keys", nil, a.say(message.New("export.flag-keys")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.exportTopology(cmd.Context(), &o, args, o.writeKubernetes)
	}
	return cmd
}

func (o *schedulerOptions) writeKubernetes(w io.Writer, t *placement.Topology, opts render.Options) ([]plan.Text, error) {
	return scheduler.Kubernetes(w, t, o.kubernetesKeys, opts)
}

func (a *app) exportNCCLCommand() *cobra.Command {
	var o schedulerOptions
	cmd := a.command("nccl PLAN [EVIDENCE...]", message.New("export.nccl-help"),
		"railcheck export nccl plan.csv report/snapshot.json.gz -o nccl-hca.txt",
		"railcheck export nccl plan.csv --hca mlx5_0,mlx5_3,mlx5_4,mlx5_5")
	a.addExportFlags(cmd, &o.exportFlags)
	cmd.Flags().StringSliceVar(&o.hosts.RDMANames, "hca", nil, a.say(message.New("export.flag-hca")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.exportTopology(cmd.Context(), &o, args, scheduler.NCCL)
	}
	return cmd
}

// exportTopology exits as incomplete when the file lacks a host of the plan, or its domain.
func (a *app) exportTopology(ctx context.Context, o *schedulerOptions, args []string, write topologyWriter) error {
	r, err := a.reportToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return err
	}
	step := a.startStep(message.New("progress.placing"))
	t, err := placement.Build(r, o.hosts)
	step.end()
	if err != nil {
		return err
	}
	var leftOut []plan.Text
	err = a.writeExport(&o.exportFlags, r, func(w io.Writer, opts render.Options) (err error) {
		leftOut, err = write(w, t, opts)
		return err
	})
	a.warn(slices.Concat(t.Notes, leftOut)...)
	if err == nil && len(leftOut) > 0 {
		return exitIncomplete
	}
	return err
}
