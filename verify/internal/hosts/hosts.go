// Package hosts judges the inside of GPU hosts: their cards, PCIe links, addresses, domains and rank tables.
package hosts

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// server is a host whose inside was read.
type server struct {
	*fabric.Device
	report.Affinity
	// rails are the planned ports that belong to a GPU.
	rails []railPort
	// pairs are the GPUs and NICs that talk to each other: those of the rails, else each GPU and its nearest NICs.
	pairs []pair
	// groups are its GPUs by the NICs beside them.
	groups []*gpuGroup
	// paths lead from each GPU to its cable.
	paths []report.Path
	// kind are the hosts of its kind, itself among them.
	kind *hostKind
	// short is set when a GPU or a NIC is missing, and misplaced when a rail's NIC is far from its GPU.
	// Either explains why the host differs from the others of its kind.
	short, misplaced bool
	// lacksGPU is set when the missing card is a GPU, and unlinked when GPUs lack a link between them.
	lacksGPU, unlinked bool
}

type pair struct{ gpu, nic int }

// hostRun gathers the outcome of the host checks.
type hostRun struct {
	check.Outcome
	f *fabric.Fabric
	// servers are all that were read, and judged those of them that are in scope.
	servers, judged []*server
	kinds           []*hostKind
	// unread names the hosts in scope that should hold GPUs and gave no dump.
	unread []string
	// inWrongPod holds the hosts that a rank table puts in another super pod than their cards are in.
	inWrongPod map[*fabric.Device]plan.Text
}

// checks run in this order, since a missing card explains a distance, and both explain an odd host.
var checks = []func(*hostRun){
	checkMissingCards, checkDistances, checkPCIeLinks, checkACS, checkGPULinks, checkGPUPorts, checkOddHosts,
	checkAddresses, checkNetHealth, checkDomains, checkRankTables,
}

// Check follows each GPU through PCIe and its NIC to its cable.
func Check(f *fabric.Fabric) check.Outcome {
	run := &hostRun{f: f}
	rails := railsByNetwork(f)
	for _, d := range f.Devices {
		if d.Tier() > 0 {
			continue
		}
		if h := d.Host; h != nil && !h.IsEmpty() {
			s := &server{Device: d, Affinity: report.AffinityOf(h)}
			s.findRails(f, rails)
			s.groups = s.groupGPUs()
			run.servers = append(run.servers, s)
			if d.InScope {
				run.judged = append(run.judged, s)
			}
			if len(s.GPUs) > 0 || h.AllDevices {
				continue
			}
		}
		if d.InScope && holdsGPUs(f, d, len(rails) > 0) {
			run.unread = append(run.unread, d.Name)
		}
	}
	run.kinds = sortIntoKinds(run.servers)
	for _, check := range checks {
		check(run)
	}
	run.gap(noHostDump, run.unread)
	run.Paths = make(map[*fabric.Device][]report.Path, len(run.judged))
	for _, s := range run.judged {
		run.Paths[s.Device] = s.paths
	}
	return run.Outcome
}

// holdsGPUs reports whether the plan makes a GPU host of a device. In a plan without rails any host may be one.
func holdsGPUs(f *fabric.Fabric, d *fabric.Device, planHasRails bool) bool {
	if f.Plan == nil {
		return f.Options.Profile.Acceptance && d.Role == plan.Host
	}
	return d.Planned != nil && d.Role == plan.Host && (!planHasRails || slices.ContainsFunc(d.Ports, func(p *fabric.Port) bool {
		_, onRail := railOf(f, p)
		return onRail || p.PlannedEnd() != nil && p.PlannedEnd().GPU != nil
	}))
}

// coverageOf is the coverage of a check that has not yet looked at any host.
func (run *hostRun) coverageOf(name string) report.Coverage {
	return report.Coverage{Check: name, Title: message.New("host.title-" + name), InsideHosts: true}
}

// cover records on how many hosts a check had its facts. It counts those that gave no dump at all.
func (run *hostRun) cover(name string, checked, lacking int) {
	coverage := run.coverageOf(name)
	coverage.Checked, coverage.Of = checked, checked+lacking+len(run.unread)
	if coverage.Of > 0 {
		run.Coverage = append(run.Coverage, coverage)
	}
}

const noHostDump = "no-host-dump"

// gap says in one line which hosts could not be judged for a reason.
func (run *hostRun) gap(reason string, hosts []string) {
	if len(hosts) == 0 {
		return
	}
	gap := report.NotChecked{
		Reason: reason, About: report.SubjectOf(hosts...),
		Message: message.New("host.gap-"+reason, "count", len(hosts), "hosts", words.SomeOf(hosts)),
	}
	if len(hosts) == 1 {
		gap.Device = hosts[0]
	}
	if reason == noHostDump {
		gap.Brief = message.New("host.no-dump-brief", "count", len(hosts))
	}
	run.NotChecked = append(run.NotChecked, gap)
}

func (run *hostRun) gaps(byReason map[string][]string) (hosts int) {
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		run.gap(reason, byReason[reason])
		hosts += len(byReason[reason])
	}
	return hosts
}

// report adds a finding about a part of a host. The marks are the cards and bridges to show on its PCIe tree.
func (run *hostRun) report(
	kind string, severity report.Severity, s *server, part string, text plan.Text, marks ...string,
) report.Finding {
	finding := check.DeviceFinding(kind, severity, s.Device, part, text)
	finding.PCIe = marks
	run.Findings = append(run.Findings, finding)
	return finding
}

func (run *hostRun) job(pattern string, owner report.Owner, at *fabric.Device, what, why plan.Text, findings ...report.Finding) {
	run.Fixes = append(run.Fixes, check.Fix(pattern, owner, at, what, why, findings...))
}

func (s *server) isVirtual() bool { return s.Host.Virtual != nil && *s.Host.Virtual }

// needsNoNIC reports whether the accelerators have network ports of their own.
func (s *server) needsNoNIC() bool {
	return slices.ContainsFunc(s.GPUs, func(c report.Card) bool { return c.Port != "" })
}

// gpuNumbered is the place in GPUs of the one with this index, or -1.
func (s *server) gpuNumbered(index int) int {
	return slices.IndexFunc(s.GPUs, func(c report.Card) bool { return c.Index != nil && *c.Index == index })
}

// nicOf is the place in NICs of the one behind a port, or -1.
func (s *server) nicOf(p *fabric.Port) int {
	detail := p.Detail()
	for _, is := range []func(c report.Card) bool{
		func(c report.Card) bool { return c.Name != "" && (c.Name == detail.RDMAName || s.Port(c.Name) == p) },
		func(c report.Card) bool { return c.Port != "" && s.Port(c.Port) == p },
		func(c report.Card) bool { return c.Address != "" && c.Address == detail.PCIAddress },
	} {
		if n := slices.IndexFunc(s.NICs, is); n >= 0 {
			return n
		}
	}
	return -1
}

// portOf is the port of a NIC, or of an accelerator that has its own. It may be nil.
func (s *server) portOf(c *report.Card) *fabric.Port { return cmp.Or(s.Port(c.Port), s.Port(c.Name)) }

func (s *server) isRail(nic int) bool {
	return slices.ContainsFunc(s.rails, func(r railPort) bool { return r.nic == nic })
}

func (s *server) isFlat() bool { return s.Host.Layout == snapshot.FlatTree }
