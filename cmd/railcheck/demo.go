package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
)

const (
	demoFaults = 4
	demoSeed   = 1
)

// demo is a small simulated cluster, and the way into it.
type demo struct {
	plan    *plan.Plan
	fabric  *sim.Fabric
	targets []access.Target
	options collectors.Options
	keys    string
}

func (a *app) demoCommand() *cobra.Command {
	r := reporting{format: "text", graph: "svg"}
	cmd := a.command("demo", message.New("demo.help"), "railcheck demo\nrailcheck demo --out report --lang zh\nrailcheck demo --serve")
	cmd.Args = argCount(0, 0)
	cmd.Flags().StringVar(&r.out, "out", "railcheck-demo", a.say(message.New("run.flag-out")))
	a.graphFlags(cmd, &r)
	serve := cmd.Flags().Bool("serve", false, a.say(message.New("board.flag-serve")))
	var l listening
	a.listeningFlags(cmd, &l)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a.site = site{} // a hall's settings are not the demo's
		if err := a.prepare(&r); err != nil {
			return err
		}
		d, err := a.startDemo(r.out)
		if err != nil {
			return err
		}
		defer d.stop()
		if *serve {
			return a.serveDemo(cmd.Context(), d, &l)
		}
		return a.runDemo(cmd.Context(), d, &r)
	}
	return cmd
}

func (a *app) startDemo(folder string) (*demo, error) {
	a.windsDown.Store(true)
	designed, err := plan.Generate(plan.Spec{Hosts: 8, Rails: 4, Radix: 16})
	if err != nil {
		return nil, err
	}
	// The plan goes through its file, so that jobs can name its rows.
	file, d := filepath.Join(folder, "demo-plan.csv"), &demo{}
	if err := a.writeFile(file, func(w io.Writer) error { return designed.Write(w, "csv") }); err != nil {
		return nil, err
	}
	if d.plan, err = a.loadPlan(file); err != nil {
		return nil, err
	}
	if d.fabric, err = sim.Start(d.plan, sim.Options{Faults: demoFaults, Seed: demoSeed, GPUs: true}); err != nil {
		return nil, err
	}
	if err := a.admitToDemo(d, folder); err != nil {
		d.stop()
		return nil, err
	}
	a.tell(message.New("demo.started", "devices", len(d.plan.Devices), "cables", len(d.plan.Links), "faults", demoFaults))
	return d, nil
}

// admitToDemo keeps the fabric's keys in the output folder, because the temporary one may be read-only.
func (a *app) admitToDemo(d *demo, folder string) error {
	var err error
	if d.keys, err = os.MkdirTemp(folder, ".keys"); err != nil {
		return message.Error("cli.cannot-write", "file", folder, "cause", err)
	}
	x, err := a.writeAccess(d.fabric, filepath.Join(d.keys, "inventory.csv"))
	if err != nil {
		return err
	}
	d.options = x.options
	d.options.SSHConfig = "none"
	if d.options.Credentials, _, err = access.LoadCredentials(x.credentials, ""); err != nil {
		return err
	}
	d.targets, _, err = access.LoadInventory(x.inventory, "")
	return err
}

func (d *demo) stop() {
	_ = d.fabric.Close()     // the demo is over either way
	_ = os.RemoveAll(d.keys) // these keys die with the fabric
}

func (a *app) runDemo(ctx context.Context, d *demo, r *reporting) error {
	readings, err := a.collectLive(ctx, d.targets, d.options)
	if err != nil {
		return err
	}
	t := &trial{plan: d.plan, seen: &snapshot.Snapshot{Readings: readings}, live: true}
	a.closeEvidence(ctx, t, true)
	t.Cover.Project = a.say(message.New("demo.project"))
	// Finding the planted faults is the demo's success.
	if err := a.conclude(r, t); !errors.Is(err, exitFail) {
		return err
	}
	return nil
}
