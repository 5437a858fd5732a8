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

// serving holds the flags of serve.
type serving struct {
	access    accessFlags
	judging   judging
	listening listening

	minInterval, interval time.Duration
	state                 string
}

func (a *app) serveCommand() *cobra.Command {
	var s serving
	cmd := a.command("serve PLAN", message.New("board.serve"), `railcheck serve plan.xlsx --inventory switches.csv
railcheck serve plan.xlsx --inventory switches.csv --listen :8443 --https-cert board.pem --https-key board.key`)
	cmd.Args = argCount(0, 1)
	flags := cmd.Flags()
	flags.DurationVar(&s.minInterval, "min-interval", defaultMinInterval, a.say(message.New("board.flag-min-interval")))
	flags.DurationVar(&s.interval, "interval", defaultInterval, a.say(message.New("board.flag-interval")))
	flags.StringVar(&s.state, "state", "", a.say(message.New("board.flag-state")))
	a.listeningFlags(cmd, &s.listening)
	a.judgingFlags(cmd, &s.judging)
	s.access.lang = a.lang
	s.access.flags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := append(args, a.site.Plan)[0]
		if path == "" {
			return usageError(cmd)
		}
		if !flags.Changed("interval") {
			s.interval = max(s.interval, s.minInterval)
		}
		return a.serve(cmd.Context(), &s, path)
	}
	return cmd
}

func (a *app) serve(ctx context.Context, s *serving, path string) error {
	t, err := a.newTrial(&s.judging)
	if err != nil {
		return err
	}
	settings := slices.Clone(a.inputs)
	load := func() (hall board.Hall, err error) {
		a.inputs = slices.Clone(settings)
		if t.plan, err = a.loadPlan(path); err != nil {
			return hall, err
		}
		if hall.Targets, err = a.targets(&s.access, t.plan); err != nil {
			return hall, err
		}
		hall.Plan, hall.Inputs = t.plan, a.checksummedInputs()
		hall.Targets, err = targetsInScope(hall.Targets, t)
		return hall, err
	}
	config := board.Config{
		Reload: load, PlanPath: path, Verify: t.options(), Render: render.Options{Lang: a.lang, Cover: t.Cover},
		MinInterval: s.minInterval, Interval: s.interval,
		StateDir: cmp.Or(s.state, filepath.Base(path)+".board"), WriteFile: a.replaceFile,
	}
	if config.Hall, err = load(); err != nil {
		return err
	}
	if config.Collect, err = a.collectOptions(&s.access); err != nil {
		return err
	}
	return a.runBoard(ctx, config, &s.listening)
}

// runBoard serves until ctx ends.
func (a *app) runBoard(ctx context.Context, config board.Config, l *listening) error {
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
	a.invite(l, listener.Addr(), auth)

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
