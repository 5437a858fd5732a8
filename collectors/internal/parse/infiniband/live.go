package infiniband

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// An adapter's name goes into a command line, so it may hold nothing that a shell or a tool would act on.
var adapterPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z][A-Za-z0-9_-]{0,62})(?:[:/]([1-9]))?$`)
})

// Sweep is one discovery of a subnet, through one port of a host.
type Sweep struct {
	visit commands.Visit
}

// NewSweep prepares a sweep through an adapter, named as "mlx5_0" or, with its port, "mlx4_0:2".
func NewSweep(adapter string, tables fact.TableSet) (*Sweep, error) {
	parts := adapterPattern().FindStringSubmatch(adapter)
	if parts == nil {
		return nil, message.Error("infiniband.bad-adapter", "adapter", textfile.Printable(adapter))
	}
	// The tools report nodes that do not answer on standard error, and exit with 1 when a port has counted errors.
	through := " -C " + parts[1] + " -P " + cmp.Or(parts[2], "1") + " 2>&1; true"
	tools := &fact.Platform{Name: "linux", Commands: []fact.Command{
		{Run: "ibnetdiscover" + through, Root: true},
		// With no thresholds, a port that is not listed has counted nothing.
		{Run: "ibqueryerrors --skip-sl --threshold-file /dev/null" + through, Root: true, Gives: fact.Counters},
	}}
	return &Sweep{commands.Visit{Platform: tools, Tables: tables}}, nil
}

// Run gives a reading for each device of the subnet. keep, which may be nil, takes the output as a terminal log.
func (s *Sweep) Run(shell commands.Shell, sudo bool, keep func(log []byte)) ([]*snapshot.Reading, error) {
	visit := s.visit
	visit.Sudo = sudo
	stopped := visit.RunShell(shell)
	lines := visit.Lines()
	found, ran := visit.Replies[lines[0]]
	if !ran {
		return nil, stopped
	}
	if keep != nil {
		keep(visit.Log(""))
	}
	if !isTopology(found.Output) {
		return nil, refusal("ibnetdiscover", found.Output)
	}
	subnet, _ := readTopology(found.Output)
	if len(subnet.nodes) < 2 {
		return nil, fact.Fail(snapshot.CauseUnavailable, message.New("infiniband.alone"))
	}
	subnet.identify(nil)
	var uncounted error
	if len(lines) > 1 {
		switch counted, ran := visit.Replies[lines[1]]; {
		case !ran:
			uncounted = stopped
		case !isErrorReport(counted.Output):
			uncounted = refusal("ibqueryerrors", counted.Output)
		default:
			counts, _ := new(together).match(readErrorReport(counted.Output), subnet)
			for p, counters := range counts {
				p.counters = counters
			}
		}
	}
	readings := newConverter(&snapshot.Reading{Source: snapshot.Source{Format: "ibnetdiscover"}}).readings(subnet)
	if uncounted != nil {
		failed := snapshot.Table{State: snapshot.Failed, Failure: fact.Explain(uncounted)}
		for _, reading := range readings {
			reading.Tables.Counters = failed
		}
	}
	return readings, nil
}

func refusal(tool, output string) error {
	said := commands.Excerpt(output)
	switch {
	case strings.Contains(output, "not found"):
		return fact.Fail(snapshot.CauseUnavailable, message.New("infiniband.no-tool", "tool", tool))
	case strings.HasPrefix(output, "sudo: "), strings.Contains(output, "sudoers"):
		return fact.Fail(snapshot.CausePermission, message.New("ssh.sudo-refused", "command", tool, "text", said))
	case strings.Contains(output, "UMAD port"), strings.Contains(output, "Failed to open"):
		return fact.Fail(snapshot.CausePermission, message.New("infiniband.cannot-open", "tool", tool))
	}
	return fact.Fail(snapshot.CauseNotUnderstood, message.New("infiniband.failed", "tool", tool, "text", said))
}
