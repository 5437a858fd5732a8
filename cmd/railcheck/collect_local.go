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

func (a *app) addLocalFlags(cmd *cobra.Command, o *collectOptions) {
	flags := cmd.Flags()
	flags.BoolVar(&o.local, "local", false, a.say(message.New("local.flag-local")))
	flags.DurationVar(&o.host.Listen, "lldp-wait", lldpInterval, a.say(message.New("local.flag-lldp-wait")))
	flags.StringSliceVar(&o.host.Adapters, "adapter", nil, a.say(message.New("local.flag-adapter")))
}

// collectLocal reads the host that railcheck runs on.
func (a *app) collectLocal(ctx context.Context, o *collectOptions) ([]*snapshot.Reading, error) {
	a.handlesInterrupt.Store(true)
	opts := o.host
	opts.Device = o.files.Device
	opts.Sudo, opts.Timeout = o.access.sudo, o.access.options.Timeout
	opts.Note = a.tell
	return collectors.CollectLocal(ctx, opts)
}
