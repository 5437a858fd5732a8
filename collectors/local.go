package collectors

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport/local"
	"github.com/railcheck/railcheck/collectors/internal/transport/sweep"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// LocalOptions says how CollectLocal reads this host.
type LocalOptions struct {
	// Device is the name to file the reading under. The default is the host's own.
	Device string
	// Listen is how long to listen for LLDP frames where lldpd does not answer. Zero is not at all.
	Listen time.Duration
	// Adapters are the ways into the InfiniBand subnets to sweep, written as Target.Adapter is.
	Adapters []string
	// Sudo runs the tools that need root through sudo.
	Sudo bool
	// Timeout is the time that the tools are given, and then each sweep. The default is a minute.
	Timeout time.Duration
	// Note, if set, is told what is being waited for, and what more could be read.
	Note func(plan.Text)
	// Raw is as in Options.
	Raw func(device, name string, data []byte)
}

// CollectLocal reads the Linux host that it runs on. The first reading is the host's, and any others are of
// the subnets that were swept. It needs no root. When ctx ends it returns what has been read.
func CollectLocal(ctx context.Context, opts LocalOptions) ([]*snapshot.Reading, error) {
	if runtime.GOOS != "linux" {
		return nil, message.Error("local.linux-only")
	}
	if opts.Timeout < 0 || opts.Listen < 0 {
		return nil, message.Error("local.negative")
	}
	shell := local.Shell(ctx, cmp.Or(opts.Timeout, defaultTimeout))
	return opts.read(ctx, local.Machine{Top: "/", Shell: shell, Root: os.Geteuid() == 0})
}

func (o LocalOptions) read(ctx context.Context, machine local.Machine) ([]*snapshot.Reading, error) {
	sweeps := make([]*sweep.Sweep, len(o.Adapters))
	for i, adapter := range o.Adapters {
		subnet, err := sweep.New(adapter, fact.AllTables)
		if err != nil {
			return nil, err
		}
		sweeps[i] = subnet
	}
	if o.Note == nil {
		o.Note = func(plan.Text) {}
	}
	if o.Raw == nil {
		o.Raw = func(string, string, []byte) {}
	}
	machine.Sudo, machine.Listen, machine.Note = o.Sudo && !machine.Root, o.Listen, o.Note
	host, log := machine.Read(ctx)
	host.FiledAs, host.Source.Kind = o.Device, snapshot.FromLocal
	own := cmp.Or(o.Device, host.Name)
	// Hosts that are all called "localhost" must not be filed as one.
	if !host.FactoryName {
		host.FiledAs = own
	} else if o.Device == "" {
		o.Note(message.New("local.factory-name", "name", host.Name))
	}
	o.Raw(own, "local.log", log)

	readings := []*snapshot.Reading{host}
	for i, subnet := range sweeps {
		from := snapshot.Sweep{Host: own, Adapter: o.Adapters[i]}
		name := from.String()
		seen, err := subnet.Run(machine.Shell, machine.Sudo, func(log []byte) { o.Raw(name, "sweep.log", log) })
		if err != nil {
			seen = []*snapshot.Reading{{FiledAs: name, Failure: fact.Explain(err), Fabric: &snapshot.Fabric{Sweep: &from}}}
		}
		now := time.Now().UTC().Truncate(time.Millisecond)
		for _, reading := range seen {
			reading.Source.Kind, reading.Source.Location = snapshot.FromLocal, name
			reading.Time, reading.Clock = now, snapshot.CollectorClock
		}
		readings = append(readings, seen...)
	}
	// A sweep is never the default: the command is fanned out, and a subnet needs only one.
	if i := slices.IndexFunc(host.Ports, isOnInfiniBand); i >= 0 && len(sweeps) == 0 {
		o.Note(message.New("local.could-sweep", "adapter", host.Ports[i].Detail.RDMAName))
	}
	return readings, nil
}

func isOnInfiniBand(p snapshot.Port) bool {
	return p.Oper == snapshot.Up && p.Detail != nil && p.Detail.GUID != "" && p.Detail.RDMAName != ""
}
