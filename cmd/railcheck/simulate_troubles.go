package main

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/samples/sim"
)

const secondsBetweenFlaps = 10

// troubles are the faults that a simulated fabric develops while it runs. Ports are given as DEVICE:PORT.
type troubles struct {
	errors, flaps, hangs []string
	after                time.Duration
}

func (a *app) addTroubleFlags(cmd *cobra.Command, t *troubles) {
	flags := cmd.Flags()
	flags.StringSliceVar(&t.errors, "errors", nil, a.say(message.New("sim.flag-errors")))
	flags.StringSliceVar(&t.flaps, "flap", nil, a.say(message.New("sim.flag-flap", "seconds", secondsBetweenFlaps)))
	flags.StringSliceVar(&t.hangs, "hang", nil, a.say(message.New("sim.flag-hang")))
	flags.DurationVar(&t.after, "after", 0, a.say(message.New("sim.flag-after")))
}

func simulatedPort(text string) sim.Port {
	device, port, _ := strings.Cut(text, ":")
	return sim.Port{Device: device, Name: port}
}

// check finds the names that the fabric lacks, and hangs the devices that are to hang from the start.
func (t *troubles) check(fabric *sim.Fabric) error {
	var failures []error
	for _, port := range slices.Concat(t.errors, t.flaps) {
		if !strings.Contains(port, ":") {
			return message.Error("sim.not-a-port", "text", port)
		}
		failures = append(failures, fabric.AddErrors(simulatedPort(port), 0))
	}
	for _, device := range t.hangs {
		failures = append(failures, fabric.Hang(device, t.after <= 0))
	}
	return cmp.Or(failures...)
}

// run makes the troubles until ctx ends.
func (t *troubles) run(ctx context.Context, fabric *sim.Fabric) error {
	for second, wait := 0, t.after; ; second, wait = second+1, time.Second {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
		var failures []error
		for _, device := range t.hangs {
			failures = append(failures, fabric.Hang(device, true))
		}
		for _, port := range t.errors {
			failures = append(failures, fabric.AddErrors(simulatedPort(port), 1))
		}
		for _, port := range t.flaps {
			if second%secondsBetweenFlaps == 0 {
				failures = append(failures, fabric.Flap(simulatedPort(port)))
			}
		}
		if err := cmp.Or(failures...); err != nil {
			return err
		}
	}
}
