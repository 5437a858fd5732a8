package infiniband

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// SweepCommands lists what sweeps the subnet behind an adapter's port. The caller has checked that both are safe
// in a command line. The first command's output is for ReadSweep, and the second's for Sweep.AddCounters.
func SweepCommands(adapter, port string) []fact.Command {
	// The tools report nodes that do not answer on standard error, and exit with 1 when a port has counted errors.
	through := " -C " + adapter + " -P " + port + " 2>&1; true"
	return []fact.Command{
		{Run: "ibnetdiscover" + through, Root: true},
		// With no thresholds, a port that is not listed has counted nothing.
		{Run: "ibqueryerrors --skip-sl --threshold-file /dev/null" + through, Root: true, Gives: fact.Counters},
	}
}

// Sweep is what one run of SweepCommands saw.
type Sweep struct {
	subnet *subnet
}

// ReadSweep reads the output of ibnetdiscover.
func ReadSweep(output string) (*Sweep, error) {
	if !isTopology(output) {
		return nil, toolFailure("ibnetdiscover", output)
	}
	subnet, _ := readTopology(output)
	if len(subnet.nodes) < 2 {
		return nil, fact.Fail(snapshot.CauseUnavailable, message.New("infiniband.alone"))
	}
	subnet.identify(nil)
	return &Sweep{subnet}, nil
}

// AddCounters reads the output of ibqueryerrors.
func (s *Sweep) AddCounters(output string) error {
	if !isErrorReport(output) {
		return toolFailure("ibqueryerrors", output)
	}
	counts, _ := s.subnet.placeErrors(readErrorReport(output))
	for p, counters := range counts {
		p.counters = counters
	}
	return nil
}

// Readings gives a reading for each device of the subnet.
func (s *Sweep) Readings() []*snapshot.Reading {
	return newConverter(&snapshot.Reading{Source: snapshot.Source{Format: "ibnetdiscover"}}).readings(s.subnet)
}

func toolFailure(tool, output string) error {
	refusal, quote := fact.Refused(output)
	switch {
	case refusal == fact.SudoRefused:
		return fact.Fail(snapshot.CausePermission, message.New("ssh.sudo-refused", "command", tool, "text", quote))
	case strings.Contains(output, "not found"):
		return fact.Fail(snapshot.CauseUnavailable, message.New("infiniband.no-tool", "tool", tool))
	case fact.HasAny(output, "UMAD port", "Failed to open"):
		return fact.Fail(snapshot.CausePermission, message.New("infiniband.cannot-open", "tool", tool))
	}
	return fact.Fail(refusal.Cause(), message.New("infiniband.failed", "tool", tool, "text", fact.Quote(output)))
}
