package collectors

import (
	"context"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/internal/transport/sweep"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// sweeps makes a task of each target that is the way into an InfiniBand subnet. A sweep that fails is evidence
// about the fabric, so it shows in a report although the host itself was read.
func (r *run) sweeps(targets []access.Target) ([]task, error) {
	var tasks []task
	seen := map[string]bool{}
	for _, target := range targets {
		if target.Adapter == "" {
			continue
		}
		from := snapshot.Sweep{Host: target.Device, Adapter: target.Adapter}
		target.Device = from.String()
		if seen[target.Device] {
			continue
		}
		seen[target.Device] = true
		subnet, err := sweep.New(target.Adapter, r.tables())
		if err != nil {
			return nil, err
		}
		login := r.Credentials.Login(target.Group)
		t := task{
			target: &target, location: target.Address + " " + target.Adapter, kind: snapshot.FromSSH, login: &login,
			fabric: &snapshot.Fabric{Sweep: &from},
			read:   failing(snapshot.CauseLogin, message.New("infiniband.needs-ssh")),
		}
		if len(r.Via) == 0 || slices.Contains(r.Via, string(snapshot.FromSSH)) {
			if _, err := r.openSSH(login); err != nil {
				return nil, err
			}
			t.read = func(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
				return nil, r.dialer.Shell(ctx, request, func(shell commands.Shell, sudo bool) error {
					return runSweep(subnet, shell, sudo, request)
				})
			}
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

func runSweep(subnet *sweep.Sweep, shell commands.Shell, sudo bool, request transport.Request) error {
	var keep func([]byte)
	if request.Keep != nil {
		keep = func(log []byte) { request.Keep("sweep.log", log) }
	}
	readings, err := subnet.Run(shell, sudo, keep)
	for _, reading := range readings {
		request.Saw(reading)
	}
	return err
}

// sweptSwitches holds the names of the switches that sweeps saw. A sweep tells all that such a switch could.
type sweptSwitches map[string]bool

func (s sweptSwitches) add(reading *snapshot.Reading) {
	if reading.Failure == nil && !reading.FactoryName && reading.System.Role != plan.Host {
		s[strings.ToLower(reading.Name)] = true
	}
}

func (s sweptSwitches) has(t task) bool {
	name := strings.ToLower(t.target.Device)
	short, _, _ := strings.Cut(name, ".")
	return s[name] || s[short]
}
