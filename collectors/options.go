package collectors

import (
	"time"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
)

const (
	defaultTimeout  = time.Minute
	defaultParallel = 128
)

// Options says what Collect reads, and how.
type Options struct {
	// Via lists the transports to read: "snmp", "gnmi", "ssh". Empty means those that have credentials.
	Via []string
	// CablingOnly reads just the neighbours and the state of each port, which is much quicker than reading everything.
	CablingOnly bool
	Credentials *access.Credentials
	// Timeout is the time that each device is given. The default is a minute.
	// Time in which railcheck itself waits for a processor does not count.
	Timeout time.Duration
	// Parallel is how many devices are read at once. The default is 128.
	Parallel int

	// KnownHosts is the file of SSH host keys. The default is OpenSSH's.
	KnownHosts string
	// AcceptNewHostKeys adds the key of a host that KnownHosts lacks. A changed key is always refused.
	AcceptNewHostKeys bool
	// SSHConfig is the OpenSSH client configuration to follow. The default is ~/.ssh/config; "none" reads none.
	SSHConfig string

	// Progress, if set, is told how many readings have been handed over and how many there will be.
	Progress func(done, total int)
	// Raw, if set, is given each device's replies without secrets. Saved as device/name, ReadFiles replays them.
	Raw func(device, name string, data []byte)
}

func (o Options) tables() fact.TableSet {
	if o.CablingOnly {
		return fact.Ports | fact.Neighbors
	}
	return fact.AllTables
}
