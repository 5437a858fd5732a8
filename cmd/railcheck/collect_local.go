package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// lldpInterval is the 30 seconds at which switches send by default, and some slack.
const lldpInterval = 35 * time.Second

func (a *app) localFlags(cmd *cobra.Command, c *collecting) {
	flags := cmd.Flags()
	flags.BoolVar(&c.local, "local", false, a.say(message.New("local.flag-local")))
	flags.DurationVar(&c.here.Listen, "lldp-wait", lldpInterval, a.say(message.New("local.flag-lldp-wait")))
	flags.StringSliceVar(&c.here.Adapters, "adapter", nil, a.say(message.New("local.flag-adapter")))
}

func (c *collecting) checkLocal(cmd *cobra.Command) error {
	if c.local && (c.check || c.commands != "") {
		return message.Error("collect.one-job")
	}
	for _, flag := range []string{"lldp-wait", "adapter"} {
		if !c.local && cmd.Flags().Changed(flag) {
			return message.Error("local.flag-needs-local", "flag", flag)
		}
	}
	return nil
}

func (a *app) collectLocal(ctx context.Context, c *collecting, raw *rawArchive) ([]*snapshot.Reading, error) {
	a.windsDown.Store(true)
	opts := c.here
	opts.Device, opts.Sudo, opts.Timeout, opts.Note = c.files.Device, c.access.sudo, c.access.options.Timeout, a.tell
	if c.raw {
		opts.Raw = raw.add
	}
	return collectors.CollectLocal(ctx, opts)
}
