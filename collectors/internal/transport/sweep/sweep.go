// Package sweep runs the tools that discover an InfiniBand subnet, in a shell on one of its hosts.
package sweep

import (
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Sweep is one discovery of a subnet, through one port of a host.
type Sweep struct {
	visit commands.Visit
}

// New prepares a sweep through an adapter, named as "mlx5_0" or, with its port, "mlx4_0:2".
func New(adapter string, tables fact.TableSet) (*Sweep, error) {
	name, port, err := access.SplitAdapter(adapter)
	if err != nil {
		return nil, err
	}
	tools := &fact.Platform{Name: "linux", Commands: infiniband.SweepCommands(name, port)}
	return &Sweep{commands.Visit{Platform: tools, Tables: tables}}, nil
}

// Run gives a reading for each device of the subnet. keep, which may be nil, takes the output as a terminal log.
func (s *Sweep) Run(shell commands.Shell, sudo bool, keep func(log []byte)) ([]*snapshot.Reading, error) {
	visit := s.visit
	visit.Sudo = sudo
	stopped := visit.RunShell(shell)
	lines := visit.Lines()
	discovery, ran := visit.Replies[lines[0]]
	if !ran {
		return nil, stopped
	}
	if keep != nil {
		keep(visit.Log(""))
	}
	subnet, err := infiniband.ReadSweep(discovery.Output)
	if err != nil {
		return nil, err
	}
	// The cables are worth having even if the counters fail.
	var countersErr error
	if len(lines) > 1 {
		countersErr = stopped
		if counters, ran := visit.Replies[lines[1]]; ran {
			countersErr = subnet.AddCounters(counters.Output)
		}
	}
	readings := subnet.Readings()
	for _, reading := range readings {
		fact.Finish(reading, nil)
		if countersErr != nil {
			reading.Tables.Counters = snapshot.Table{State: snapshot.Failed, Failure: fact.Explain(countersErr)}
		}
	}
	return readings, nil
}
