package main

import (
	"context"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/board"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/samples/sim"
)

// serveDemo runs the board on the demo's fabric. It saves no state, since each run has a new fabric.
func (a *app) serveDemo(ctx context.Context, d *demo, l *listening) error {
	d.options.Via = []string{"snmp"}
	return a.runBoard(ctx, board.Config{
		Hall: board.Hall{Plan: d.plan, Targets: d.targets}, Collect: d.options,
		Render:      render.Options{Lang: a.lang, Cover: render.Cover{Project: a.say(message.New("demo.project"))}},
		MinInterval: defaultMinInterval, Interval: defaultMinInterval, Simulator: demoCrew{d.fabric},
	}, l)
}

// demoCrew does a visitor's work on the simulated fabric.
type demoCrew struct{ fabric *sim.Fabric }

func (c demoCrew) Restore(device, port string) error {
	return c.fabric.Restore(sim.Port{Device: device, Name: port})
}

func (c demoCrew) Pull(device, port string) error {
	return c.fabric.Move(map[sim.Port]sim.Port{{Device: device, Name: port}: {}})
}
