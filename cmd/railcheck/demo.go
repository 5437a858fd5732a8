package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/board"
	"github.com/railcheck/railcheck/cmd/railcheck/internal/site"
	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/samples/sim"
)

const (
	demoFaults = 4
	demoSeed   = 1
)

// demoHall is a small simulated cluster, and what is needed to read it.
type demoHall struct {
	plan    *plan.Plan
	fabric  *sim.Fabric
	targets []access.Target
	options collectors.Options
	cover   render.Cover
}

type demoOptions struct {
	report reportFlags
	listen listenFlags
	serve  bool
}

func (a *app) demoCommand() *cobra.Command {
	o := demoOptions{report: reportFlags{format: "text"}}
	cmd := a.command("demo", message.New("demo.help"),
		"railcheck demo",
		"railcheck demo --out report --lang zh",
		"railcheck demo --serve")
	cmd.Args = argCount(0, 0)
	cmd.Flags().BoolVar(&o.serve, "serve", false, a.say(message.New("board.flag-serve")))
	a.addFolderFlags(cmd, &o.report, "railcheck-demo")
	a.addListenFlags(cmd, &o.listen)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context(), &o) }
	return cmd
}

func (a *app) demo(ctx context.Context, o *demoOptions) error {
	a.site = site.Site{} // a hall's settings are not the demo's
	if err := a.prepareOutputs(&o.report); err != nil {
		return err
	}
	a.handlesInterrupt.Store(true)
	p, err := a.demoPlan(o.report.out)
	if err != nil {
		return err
	}
	fabric, err := sim.Start(p, sim.Options{Faults: demoFaults, Seed: demoSeed, GPUs: true})
	if err != nil {
		return err
	}
	defer fabric.Close()
	// The fabric's keys go in the output folder, because the temporary one may be read-only.
	keys, err := os.MkdirTemp(o.report.out, ".keys")
	if err != nil {
		return message.Error("cli.cannot-write", "file", o.report.out, "cause", err)
	}
	defer func() { _ = os.RemoveAll(keys) }() // they open nothing once the fabric has stopped

	hall := &demoHall{plan: p, fabric: fabric, cover: render.Cover{Project: a.say(message.New("demo.project"))}}
	if err := a.loadDemoAccess(hall, keys); err != nil {
		return err
	}
	a.tell(message.New("demo.started", "devices", len(p.Devices), "cables", len(p.Links)))
	if o.serve {
		return a.serveDemo(ctx, hall, &o.listen)
	}
	return a.verifyDemo(ctx, hall, &o.report)
}

// demoPlan writes the plan to a file and reads it back, so that jobs can name its rows.
func (a *app) demoPlan(folder string) (*plan.Plan, error) {
	generated, err := generate.Plan(generate.Spec{Hosts: 8, Rails: 4, Radix: 16})
	if err != nil {
		return nil, err
	}
	file := filepath.Join(folder, "demo-plan.csv")
	if err := a.writePlan(file, generated); err != nil {
		return nil, err
	}
	return a.loadPlan(file)
}

// loadDemoAccess writes the fabric's inventory and credentials, and reads them as it would a user's.
func (a *app) loadDemoAccess(hall *demoHall, folder string) error {
	files, err := a.writeAccess(hall.fabric, filepath.Join(folder, "inventory.csv"))
	if err != nil {
		return err
	}
	credentials, _, err := access.LoadCredentials(files.credentials, "")
	if err != nil {
		return err
	}
	hall.options = collectors.Options{Credentials: credentials, KnownHosts: files.knownHosts, SSHConfig: "none"}
	hall.targets, _, err = access.LoadInventory(files.inventory, "")
	return err
}

func (a *app) verifyDemo(ctx context.Context, hall *demoHall, f *reportFlags) error {
	readings, err := a.collectLive(ctx, hall.targets, hall.options)
	if err != nil {
		return err
	}
	v := &verification{live: true}
	v.Plan, v.Cover = hall.plan, hall.cover
	v.Snapshot = &snapshot.Snapshot{Readings: readings}
	if err := a.writeFile(filepath.Join(f.out, "demo-job.log"), text(hall.fabric.SlowJobLog())); err != nil {
		return err
	}
	file := filepath.Join(f.out, "demo-traffic.csv")
	if err := a.simulateTraffic(hall.fabric.Traffic(demoSeed), v.Plan, v.Snapshot, file); err != nil {
		return err
	}
	results, err := a.requireEvidence(ctx, "evidence", []string{file}, collectors.FileOptions{Checksums: true})
	if err != nil {
		return err
	}
	v.Snapshot.Readings = append(v.Snapshot.Readings, results.Readings...)
	a.finishReading(ctx, v, true)
	// Finding the planted faults is the demo's success.
	if err := a.runAndPublish(f, v); !errors.Is(err, exitFail) {
		return err
	}
	return nil
}

// serveDemo runs the board on the demo's fabric. It saves no state, since each run has a new fabric.
func (a *app) serveDemo(ctx context.Context, hall *demoHall, l *listenFlags) error {
	hall.options.Via = []string{"snmp"}
	return a.runBoard(ctx, board.Config{
		Hall: board.Hall{Plan: hall.plan, Targets: hall.targets}, Collect: hall.options,
		Render:      render.Options{Lang: a.lang, Cover: hall.cover},
		MinInterval: defaultMinInterval, Interval: defaultMinInterval, Simulator: hall,
	}, l, func() (string, error) { return "", nil })
}

// Restore puts a cable where the plan has it, for a visitor of the board.
func (h *demoHall) Restore(device, port string) error {
	return h.fabric.Restore(sim.Port{Device: device, Name: port})
}

// Pull unplugs a cable, for a visitor of the board.
func (h *demoHall) Pull(device, port string) error {
	return h.fabric.Move(map[sim.Port]sim.Port{{Device: device, Name: port}: {}})
}
