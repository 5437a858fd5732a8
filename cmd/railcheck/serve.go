package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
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
		"railcheck serve plan.xlsx --inventory switches.csv --listen :8443")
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
	v.Plan = hall.Plan
	if err := v.checkNetworks(); err != nil {
		return err
	}
	collect, err := a.collectorOptions(&o.access)
	if err != nil {
		return err
	}
	identity := hallIdentity{plan: path, inventory: cmp.Or(o.access.inventory, a.site.Inventory), only: v.Options.Only}
	return a.runBoard(ctx, board.Config{
		Hall: hall, Reload: load, PlanPath: path, InventoryPath: identity.inventory,
		Collect: collect, Verify: v.Options, Render: render.Options{Lang: a.lang, Cover: v.Cover},
		MinInterval: o.minInterval, Interval: o.interval, WriteFile: a.replaceFile,
	}, &o.listen, func() (string, error) { return identity.openStateFolder(o.state) })
}

// loadHall reads the plan and the inventory. The board has it done again whenever either file changes.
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

// runBoard serves until ctx ends. It opens the state folder only when nothing else can stop the board,
// so that a mistyped command takes none. A board whose folder is "" saves nothing.
func (a *app) runBoard(ctx context.Context, config board.Config, l *listenFlags, openStateFolder func() (string, error)) error {
	paceHeap(servingPace)
	config.Release, config.Tell = releaseName(), a.tell
	certificate, err := l.givenCertificate()
	if err := cmp.Or(config.Check(config.Hall), err); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", l.address)
	if err != nil {
		return message.Error("board.cannot-listen", "address", l.address, "cause", err)
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr)
	config.StateDir, err = openStateFolder()
	if err != nil {
		return err
	}
	unlock, err := lockStateFolder(config.StateDir)
	if err != nil {
		return err
	}
	defer unlock()
	token, err := keptToken(config.StateDir)
	if err == nil && certificate == nil {
		certificate, err = l.ownCertificate(bound.IP, config.StateDir)
	}
	if err != nil {
		return err
	}
	if certificate != nil {
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{*certificate}, MinVersion: tls.VersionTLS12})
	}
	b, err := board.New(config)
	if err != nil {
		return err
	}
	if config.StateDir != "" {
		a.tell(message.New("board.state-in", "folder", config.StateDir))
	}
	a.tell(message.New("board.started", "cables", len(config.Hall.Plan.Links), "gap", config.MinInterval))
	a.printLinks(l, bound, token, certificate)

	ctx, stop := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		b.Run(ctx)
	}()
	err = serveUntil(ctx, listener, b.Handler(board.Auth{Token: token, Hosts: l.hostNames()}))
	stop()
	<-stopped
	return err
}
