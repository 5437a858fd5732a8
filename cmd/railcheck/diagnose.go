package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/hostlist"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify"
)

// mostJobHosts is far above the largest cluster, and keeps a mistyped range from filling the memory.
const mostJobHosts = 1 << 18

func (a *app) diagnoseCommand() *cobra.Command {
	// The job is the scope, so the site's selectors are switched off.
	o := verifyOptions{checks: checkFlags{only: []string{}, except: []string{}}}
	var nodes []string
	cmd := a.command("diagnose PLAN [EVIDENCE...] [LOGS...]", message.New("diagnose.help"),
		"railcheck diagnose plan.xlsx slurm-4711.out --live --soak 1m",
		"railcheck diagnose plan.xlsx today/ dmesg/ --nodes 'gpu[017-048]' --baseline last-week.json.gz --out job",
		"railcheck diagnose plan.xlsx --nodes gpu017,gpu093")
	flags := cmd.Flags()
	flags.StringArrayVar(&nodes, "nodes", nil, a.say(message.New("diagnose.flag-nodes")))
	flags.BoolVar(&o.live, "live", false, a.say(message.New("diagnose.flag-live")))
	flags.StringVar(&o.baseline, "baseline", "", a.say(message.New("run.flag-baseline")))
	flags.DurationVar(&o.soak, "soak", 0, a.say(message.New("run.flag-soak")))
	flags.StringVar(&o.checks.profile, "profile", "", a.say(message.New("run.flag-profile")))
	a.addFileFlags(cmd, &o.files)
	a.addReportFlags(cmd, &o.report)
	a.addAccessFlags(cmd, &o.access)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		hosts, err := expandNodes(nodes)
		if err != nil {
			return err
		}
		return a.diagnose(cmd.Context(), &o, hosts, args)
	}
	return cmd
}

// expandNodes also takes names with white space between them, as "scontrol show hostnames" prints them.
func expandNodes(nodes []string) ([]string, error) {
	list := hostlist.Parse(strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(nodes, " "), ", ", ",")), ","))
	if list.Count() > mostJobHosts {
		return nil, message.Error("diagnose.too-many-nodes", "limit", mostJobHosts)
	}
	hosts := slices.Collect(list.Names())
	if len(nodes) > 0 && len(hosts) == 0 {
		return nil, message.Error("diagnose.empty-nodes")
	}
	return hosts, nil
}

func (a *app) diagnose(ctx context.Context, o *verifyOptions, hosts, args []string) error {
	p, evidence, err := a.planAndEvidence(args)
	if err != nil {
		return err
	}
	v, err := a.newVerification(&o.checks)
	if err != nil {
		return err
	}
	v.Plan, v.live = p, o.asksDevices()
	if err := a.prepareRun(ctx, o, v, evidence); err != nil {
		return err
	}
	if v.live {
		if err := a.readJobDevices(ctx, o, v, hosts); err != nil {
			return err
		}
	}
	a.finishReading(ctx, v, o.report.listsInputs())
	step := a.startStep(message.New("progress.checking"))
	r, err := verify.Diagnose(p, v.Snapshot, v.Options, hosts)
	step.end()
	if err != nil {
		return err
	}
	r.Inputs = v.Inputs
	return a.publish(&o.report, v, r)
}

// readJobDevices reads only the devices on the job's paths.
func (a *app) readJobDevices(ctx context.Context, o *verifyOptions, v *verification, hosts []string) error {
	step := a.startStep(message.New("progress.checking"))
	scope, err := verify.JobScope(v.Plan, v.Snapshot, v.Options, hosts)
	step.end()
	if err != nil {
		return err
	}
	onPaths := map[string]bool{}
	for _, name := range scope {
		onPaths[strings.ToLower(name)] = true
	}
	o.files.Inventory = slices.DeleteFunc(o.files.Inventory, func(target access.Target) bool {
		// An adapter is the way into a whole InfiniBand subnet, and a row without a name may be any device.
		return target.Device != "" && target.Adapter == "" && !onPaths[strings.ToLower(target.Device)]
	})
	return a.readDevices(ctx, o, v)
}
