// Package sim serves a plan as a fabric on loopback, over SNMP, gNMI and SSH, for rehearsals and tests.
//
// It shares no code with the collectors, but it does share their authors' assumptions, so it proves
// nothing about a vendor's format.
package sim

import (
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// What every simulated device accepts. Secret is the password and the SNMP community, and protects nothing.
const (
	User   = "railcheck"
	Secret = "simulated"
)

const loopback = "127.0.0.1:0"

// Options shape a simulated fabric.
type Options struct {
	// Faults is how many mistakes to plant, at places chosen by Seed.
	Faults int
	Seed   uint64
	// GPUs gives each host a GPU for each of its rails, on a PCIe tree that SSH can read.
	// With any Faults there is then one more: a NIC in the wrong slot.
	GPUs bool
	// Latency is added to every round trip.
	Latency time.Duration
	// Via lists the protocols to serve, of "snmp", "gnmi" and "ssh". Empty is all three.
	Via []string
}

// Endpoint is where one device answers one protocol.
type Endpoint struct {
	Device, Via, Address string
}

// Fabric is a running simulation. Its methods may be called from any goroutine.
type Fabric struct {
	// Endpoints lists every device once for each protocol.
	Endpoints []Endpoint
	// KnownHosts holds the SSH host keys, and CA the PEM certificate that gNMI's TLS chains to.
	KnownHosts, CA []byte
	// Planted describes the mistakes that Options.Faults asked for.
	Planted []plan.Text

	latency    time.Duration
	booted     time.Time
	devices    []*device
	byName     map[string]*device
	closers    []io.Closer
	serving    sync.WaitGroup
	roundTrips atomic.Int64

	// mu guards every port's state.
	mu sync.RWMutex
}

// Start cables the plan, plants the faults and starts to listen.
func Start(p *plan.Plan, opts Options) (*Fabric, error) {
	f := &Fabric{latency: opts.Latency, booted: time.Now().AddDate(0, 0, -90), byName: map[string]*device{}}
	f.cable(p)
	if err := f.plant(opts.Faults, opts.Seed); err != nil {
		return nil, err
	}
	f.fitGPUs(p, opts.GPUs)
	if opts.GPUs && opts.Faults > 0 {
		f.misplaceNIC()
		f.strandTray()
	}
	for _, protocol := range []struct {
		via   string
		serve func() error
	}{{"snmp", f.serveSNMP}, {"gnmi", f.serveGNMI}, {"ssh", f.serveSSH}} {
		if len(opts.Via) > 0 && !slices.Contains(opts.Via, protocol.via) {
			continue
		}
		if err := protocol.serve(); err != nil {
			return nil, errors.Join(message.Error("sim.cannot-listen", "via", protocol.via, "cause", err), f.Close())
		}
	}
	return f, nil
}

// RoundTrips counts how often the devices have answered. A client has waited out the latency for each.
func (f *Fabric) RoundTrips() int { return int(f.roundTrips.Load()) }

// Close stops every device.
func (f *Fabric) Close() error {
	for _, closer := range f.closers {
		_ = closer.Close() // a listener may already have been closed by its server
	}
	f.serving.Wait()
	return nil
}

type closerFunc func()

func (c closerFunc) Close() error {
	c()
	return nil
}
