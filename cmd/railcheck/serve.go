package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/board"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
)

const (
	defaultMinInterval = 2 * time.Second
	defaultInterval    = 15 * time.Second
)

type serveOptions struct {
	access accessFlags
	checks checkFlags
	listen listenFlags

	minInterval, interval time.Duration
	state                 string
}

func (a *app) serveCommand() *cobra.Command {
	var o serveOptions
	cmd := a.command("serve PLAN", message.New("board.serve"),
		"railcheck serve plan.xlsx --inventory switches.csv",
		"railcheck serve plan.xlsx --inventory switches.csv --listen :8443 --https-cert board.pem --https-key board.key")
	cmd.PreRunE = a.requireOnePlan
	flags := cmd.Flags()
	flags.DurationVar(&o.minInterval, "min-interval", defaultMinInterval, a.say(message.New("board.flag-min-interval")))
	flags.DurationVar(&o.interval, "interval", defaultInterval, a.say(message.New("board.flag-interval")))
	flags.StringVar(&o.state, "state", "", a.say(message.New("board.flag-state")))
	a.addListenFlags(cmd, &o.listen)
	a.addCheckFlags(cmd, &o.checks)
	a.addAccessFlags(cmd, &o.access)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !flags.Changed("interval") {
			o.interval = max(o.interval, o.minInterval)
		}
		return a.serve(cmd.Context(), &o, a.planPath(args))
	}
	return cmd
}

func (a *app) serve(ctx context.Context, o *serveOptions, path string) error {
	v, err := a.newVerification(&o.checks)
	if err != nil {
		return err
	}
	settings := slices.Clone(a.inputs)
	load := func() (board.Hall, error) {
		a.inputs = slices.Clone(settings) // forget the files of the plan as it was
		return a.loadHall(o, path)
	}
	hall, err := load()
	if err != nil {
		return err
	}
	collect, err := a.collectorOptions(&o.access)
	if err != nil {
		return err
	}
	return a.runBoard(ctx, board.Config{
		Hall: hall, Reload: load, PlanPath: path,
		Collect: collect, Verify: v.Options, Render: render.Options{Lang: a.lang, Cover: v.Cover},
		MinInterval: o.minInterval, Interval: o.interval,
		StateDir: cmp.Or(o.state, filepath.Base(path)+".board"), WriteFile: a.replaceFile,
	}, &o.listen)
}

// loadHall reads the plan and the inventory. The board has it done again whenever the plan's file changes.
func (a *app) loadHall(o *serveOptions, path string) (board.Hall, error) {
	p, err := a.loadPlan(path)
	if err != nil {
		return board.Hall{}, err
	}
	targets, err := a.targets(&o.access, p)
	if err != nil {
		return board.Hall{}, err
	}
	targets, err = a.targetsInScope(&o.checks, targets, p)
	return board.Hall{Plan: p, Targets: targets, Inputs: a.checksummedInputs()}, err
}

// runBoard serves until ctx ends.
func (a *app) runBoard(ctx context.Context, config board.Config, l *listenFlags) error {
	tuneGarbageCollectorToServe()
	config.Release, config.Tell = releaseName(), a.tell
	b, err := board.New(config)
	if err != nil {
		return err
	}
	listener, err := l.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	if config.StateDir != "" {
		if err := os.MkdirAll(config.StateDir, 0o700); err != nil {
			return message.Error("board.no-state-folder", "folder", config.StateDir, "cause", err)
		}
	}
	auth, err := l.auth(listener.Addr(), config.StateDir)
	if err != nil {
		return err
	}
	a.tell(message.New("board.started", "cables", len(config.Hall.Plan.Links), "gap", config.MinInterval))
	a.printLinks(l, listener.Addr(), auth)

	ctx, stop := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		b.Run(ctx)
	}()
	err = serveUntil(ctx, listener, b.Handler(auth))
	stop()
	<-stopped
	return err
}
